"""A text file as rows of cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection
from itertools import islice

import pandas as pd

from linbook.datasets.layout import HEAD, Row
from linbook.datasets.spelling import is_value

_SEPARATORS = "\t;|, "
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_PLAIN = re.compile(r"(([-+]?(0|[1-9]\d{0,14}|(?=\.))(\.\d+)?([eE][-+]?\d+)?|NA)?\n)*")
_DECIMAL_POINT = re.compile(r"\.(?!\d{3}\n)|(?<!\d)0?\.|\d{4}\.")


class Delimited:
    """``head`` is the first rows, which show how pandas should read the others."""

    def __init__(self, content: bytes | str, sep: str | None) -> None:
        text = content if isinstance(content, str) else _decode(content)
        text = text.lstrip("\ufeff").replace("\0", "")
        if hint := re.match(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', text, re.I):
            sep, text = sep or hint[1], text[hint.end() :]
        self.text = text
        opening = text[: 2**20]
        lines = list(islice(io.StringIO(opening, newline=None), 4 * HEAD))
        self.sep = sep or _separator(lines[:HEAD])
        self.rows = _split(lines, self.sep)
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

    def body(self, start: int, width: int, as_text: Collection[int]) -> pd.DataFrame:
        """The rows from ``start``, as text, but for columns of plain numbers.

        pandas reads those far faster. It would also read 007 as 7, and 1.020 as 1.02,
        so a column is read again if the rest of it may be less plain than its head.
        """
        heads = ["\n".join(c) + "\n" for c in zip(*self.head[start:], strict=True)]
        plain = {j for j, c in enumerate(heads) if _PLAIN.fullmatch(c)} - {*as_text}
        whole = {j for j in plain if not _DECIMAL_POINT.search(heads[j])}
        plain -= {j for j in whole if "." in heads[j]}
        body = self._read(start, plain)
        kinds = [dtype.kind for dtype in body.dtypes]
        doubtful = {j for j in plain if kinds[j] not in "if"}
        if len(self.rows) == HEAD and whole:
            if self.sep != ",":
                doubtful |= {j for j in whole if kinds[j] == "f"}
            if self._has_codes():
                doubtful |= whole
        if doubtful & plain:
            body = self._read(start, plain - doubtful)
        if len(kinds) > width and (long := body.iloc[:, width:].notna()).any(axis=None):
            raise self._too_long(start + int(long.any(axis=1).argmax()) + 1)
        return body

    def _has_codes(self) -> bool:
        return bool(re.search(r"0(?<![\w.:/-]0)\d+(?![\d:/.-])", self.text))

    def _read(self, start: int, plain: Collection[int]) -> pd.DataFrame:
        columns = range(len(self.head[0]))
        try:
            return pd.read_csv(
                io.BytesIO(self.text.encode()),
                sep=self.sep,
                skiprows=start,
                names=columns,
                dtype={j: object for j in columns if j not in plain},
                na_values=["", "NA"],
                keep_default_na=False,
                skipinitialspace=True,
                skip_blank_lines=False,
                low_memory=False,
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


def _split(lines: list[str], sep: str) -> list[Row]:
    rows = csv.reader(lines, delimiter=sep, skipinitialspace=True)
    try:
        return [list(map(str.strip, row)) for row in islice(rows, HEAD)]
    except csv.Error as error:
        raise ValueError(f"The file does not hold a table: {error}.") from None


def _separator(lines: list[str]) -> str:
    """The one that cuts the most lines into the same number of cells."""
    lines = [line.strip("\n ") for line in lines if line.strip()]

    def agreement(sep: str) -> int:
        if sep not in "".join(lines):
            return 0
        rows = _split(lines, sep)
        width, count = Counter(map(len, reversed(rows))).most_common(1)[0]
        # Spaces lie within names too, and commas within numbers.
        if sep == " " and not any(map(is_value, rows[-1])):
            return 0
        if sep in ", " and len(rows[0]) == 1 and all(map(is_value, lines[1:])):
            return 0
        return count if width > 1 else sum(len(row) > 1 for row in rows[:1])

    best = max(_SEPARATORS[:-1], key=agreement)
    if agreement(best):
        return best
    return " " if agreement(" ") > 0.8 * len(lines) - 1 > 0 else "\t"
