"""A text file as rows of cells."""

import csv
import io
import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import infer_dtype

from linbook.datasets.files.entries import MISSING, are_words
from linbook.datasets.files.layout import HEAD, Row
from linbook.datasets.files.spelling import is_value

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_BLOCK = 2**18  # Bytes that are searched at once: few enough to stay in the cache.
_PLAIN = re.compile(
    r"(?:(?:-?(?:0|[1-9]\d{0,14}+)?(?:\.\d++)?(?:[eE][-+]?\d+)?|NA)\n)*+"
)
_DECIMAL_POINT = re.compile(r"\.(?!\d{3}\n)|(?<!\d)0?\.|\d{4}\.")


class Delimited:
    """``head`` is the first rows, which show how pandas should read the others."""

    def __init__(self, content: bytes | str, sep: str | None) -> None:
        text = content if isinstance(content, str) else _decode(content)
        text = text.lstrip("\ufeff")
        text = text.replace("\0", "") if "\0" in text else text
        if hint := re.match(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', text, re.I):
            sep, text = sep or hint[1], text[hint.end() :]
        is_same = len(text) == len(content) and text.isascii()
        self.utf8 = content if is_same and isinstance(content, bytes) else text.encode()
        self.text = text
        self.sep = sep or _separator(list(islice(self._lines(), HEAD)))
        self.rows = _split(self._lines(), self.sep)
        width = max(map(len, self.rows), default=0)
        self.head = [row + [""] * (width - len(row)) for row in self.rows]

    def names(self, header: int) -> Row:
        """R writes no name, and no separator, above the names of its rows."""
        names = self.rows[header]
        below = [row for row in self.rows[header + 1 :] if any(row)]
        if self.sep != "," and below:
            labels = {row[0] for row in below if len(row) == len(names) + 1 and row[-1]}
            if len(labels) == len(below):
                return ["", *names]
        return names

    def every_row(self) -> list[Row]:
        rows: list[Row] = []
        options: dict[str, Any] = {"skipinitialspace": True, "strict": True}
        try:
            for row in csv.reader(self._lines(), delimiter=self.sep, **options):
                rows.append(list(map(str.strip, row)))
        except csv.Error:
            raise ValueError(
                f'In row {len(rows) + 1}, a quotation mark (") is not properly closed.'
            ) from None
        return rows

    def body(self, start: int, width: int, as_text: Collection[int]) -> pd.DataFrame:
        """The rows from ``start``, as Python objects that are yet to be read.

        Plain numbers and words are left to pandas, which is far faster. It would also
        read 007 as 7 and 1.020 as 1.02, so we must be sure that they are plain.
        """
        numbers, whole, words = set(), set(), set()
        for j, cells in enumerate(zip(*self.head[start:], strict=True)):
            if not _PLAIN.fullmatch(head := "\n".join(cells) + "\n"):
                words |= {j} if are_words(cells) else set()
            elif _DECIMAL_POINT.search(head):
                numbers.add(j)
            elif "." not in head:
                whole.add(j)
        if whole and len(self.rows) == HEAD and self._has_leading_zeros():
            whole = set()
        if words and not self._is_tidy():
            words = set()
        plain = (numbers | whole | words) - set(as_text)
        body = self._read(start, plain)
        columns = [cells for _, cells in body.items()]
        doubtful = {j for j in words if infer_dtype(columns[j]) != "string"}
        doubtful |= {j for j in numbers if columns[j].dtype.kind != "f"}
        doubtful |= {j for j in whole if not self._stayed_plain(columns[j].to_numpy())}
        if doubtful & plain:
            body = self._read(start, plain - doubtful)
        for extra in columns[width:]:
            if (row := extra.first_valid_index()) is not None:
                raise self._too_long(start + int(str(row)) + 1)
        return body

    def _stayed_plain(self, numbers: NDArray[Any]) -> bool:
        """Whether a column that began with integers had no 1.020, nor long code."""
        kinds = "if" if self.sep == "," else "i"
        return numbers.dtype.kind in kinds and not (numbers >= 1e15).any()

    def _has_leading_zeros(self) -> bool:
        """Whether any cell starts as 007 does, and not as 09:30 or 01/02/2024."""
        for at in range(0, len(self.utf8), _BLOCK):
            byte = np.frombuffer(self.utf8[at : at + _BLOCK + 3] + b"\n", np.uint8)
            is_digit = (byte - ord("0")) < 10
            is_edge = (byte <= ord(",")) | (byte == self.sep.encode()[-1])
            starts = is_edge[:-3] & (byte[1:-2] == ord("0")) & is_digit[2:-1]
            if starts.any() and (starts & (is_digit | is_edge)[3:]).any():
                return True
        return False

    def _is_tidy(self) -> bool:
        """Whether no cell has spaces round it, or accents apart from their letters."""
        padding = rf' (?:[{re.escape(self.sep)}"\r\n]|(?<=" )|$)'
        return unicodedata.is_normalized("NFC", self.text) and not (
            any(space in self.text for space in "\t\xa0".replace(self.sep, ""))
            or (" " in self.text and re.search(padding, self.text))
        )

    def _lines(self) -> Iterable[str]:
        return io.TextIOWrapper(io.BytesIO(self.utf8), "utf-8")

    def _read(self, start: int, plain: set[int]) -> pd.DataFrame:
        columns = range(len(self.head[0]))
        types = {j: object for j in columns if j not in plain}
        try:
            # It warns of a column of mixed types, which we go on to read again.
            with warnings.catch_warnings(action="ignore"):
                return pd.read_csv(
                    io.BytesIO(self.utf8),
                    sep=self.sep,
                    skiprows=start,
                    names=columns,
                    dtype=types or None,
                    na_values=list(MISSING),
                    keep_default_na=False,
                    skipinitialspace=True,
                    skip_blank_lines=False,
                )
        except pd.errors.ParserError as error:
            if line := re.search(r"fields in line (\d+)", str(error)):
                raise self._too_long(int(line[1])) from None
            raise ValueError(
                f'A quotation mark (") is opened and never closed. {error}'
            ) from None

    def _too_long(self, row: int) -> ValueError:
        return ValueError(
            f"Row {row} has more cells than there are names. Put quotes round any "
            f"entry that holds {self.sep!r}, or pass sep= or header= if the separator "
            "or the row of names was mistaken."
        )


def _decode(content: bytes) -> str:
    from charset_normalizer import from_bytes

    # Its guesses at short files are poor. So it is asked only which of the usual
    # encodings can read the bytes, and cp1252, which can read almost any, comes last.
    found = from_bytes(content, cp_isolation=_ENCODINGS, threshold=100, steps=1)
    best = min(found, key=lambda match: match.encoding == "cp1252", default=None)
    if best is None:
        raise ValueError(
            "The file is neither a workbook nor text in a usual encoding. "
            "Save it as .xlsx, or as CSV in UTF-8."
        )
    return str(best)


def _split(lines: Iterable[str], sep: str) -> list[Row]:
    rows = csv.reader(lines, delimiter=sep, skipinitialspace=True)
    try:
        return [list(map(str.strip, row)) for row in islice(rows, HEAD)]
    except csv.Error as error:
        raise ValueError(f"The file does not hold a table: {error}.") from None


def _separator(lines: list[str]) -> str:
    """The one that cuts the most lines into the same number of cells."""
    lines = [line.strip("\n ") for line in lines if line.strip()]
    opening = "".join(lines)

    def agreement(sep: str) -> int:
        if sep not in opening:
            return 0
        rows = _split(lines, sep)
        width, count = Counter(map(len, reversed(rows))).most_common(1)[0]
        # Spaces lie within names too, and commas within numbers.
        if sep == " " and (len(rows[-1]) == 1 or not any(map(is_value, rows[-1]))):
            return 0
        if sep in ", " and len(rows[0]) == 1 and all(map(is_value, lines[1:])):
            return 0
        return count if width > 1 else sum(len(row) > 1 for row in rows[:1])

    scores = {sep: agreement(sep) for sep in "\t;|,"}
    if any(scores.values()):
        return max(scores, key=scores.__getitem__)
    return " " if agreement(" ") > 0.8 * len(lines) - 1 > 0 else "\t"
