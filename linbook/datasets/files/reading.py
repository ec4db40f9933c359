"""A reader's own file as a table.

``delimited`` and ``workbook`` cut a file into cells, ``layout`` finds the table among
them, and ``entries`` gives each column its type, with the help of ``spelling``.
"""

import os
import unicodedata
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any

import pandas as pd

from linbook.datasets.files.delimited import Delimited
from linbook.datasets.files.entries import Settings, convert, whole_if_so
from linbook.datasets.files.layout import HEAD, Row, find_header, is_units, without_foot
from linbook.datasets.files.workbook import SAVE_AS, Workbook
from linbook.messages import choose, listing

MOST_BYTES = 500 * 10**6

File = str | os.PathLike[str] | IO[Any]


def read_data(
    file: File,
    sheet: str | None = None,
    *,
    text: str | Iterable[str] | bool = False,
    missing: str | float | Iterable[str | float] = (),
    decimal: str | None = None,
    dayfirst: bool | None = None,
    header: int | None = None,
    sep: str | None = None,
) -> pd.DataFrame:
    """The table in a ``.csv``, ``.tsv``, ``.txt`` or ``.xlsx`` file, ready for a model.

    ``file`` is a path or an open file. The separator, the decimal mark, the spelling
    of dates and the row of names are worked out from the file. Where it could be read
    in two ways, an error names the keyword that settles which.

    - ``sheet`` is the name of a workbook's sheet, if several hold tables.
    - ``text`` names the columns to keep as labels, just as they were typed, or is
      ``True`` for all. Codes with leading zeros are kept without being asked.
    - ``missing`` lists what marks a missing value, besides a blank and ``NA``.
    - ``decimal`` is ``"."`` or ``","``, and decides what 1.020 means.
    - ``dayfirst`` is ``True`` if 03/04/2025 is in April, and ``False`` if in March.
    - ``header`` is the number of the row of names, counting from 1.
    - ``sep`` is the character between the cells of a text file.

    >>> from io import StringIO
    >>> from linbook import read_data
    >>> file = StringIO('''Spring survey
    ... site;day;height;price
    ... 01;28.03.2025;170,5;1.020 €
    ... 02;03.04.2025;?;930 €''')
    >>> read_data(file, missing="?")
      site        day  height  price
    0   01 2025-03-28   170.5   1020
    1   02 2025-04-03     NaN    930
    """
    if decimal is not None:
        choose("decimal", decimal, (".", ","))
    if dayfirst is not None:
        dayfirst = choose("dayfirst", dayfirst, (True, False))
    source = _open(file, sheet, sep)
    head = source.head
    if not any(map(any, head)):
        raise ValueError(f"The file is empty, at least in its first {HEAD} rows.")
    if header is not None and header not in range(1, len(head) + 1):
        raise ValueError(f"header must be from 1 to {len(head)}, not {header!r}.")
    top = find_header(head) if header is None else header - 1
    start = top + 1
    if start < len(head) and is_units(head[start], head[start + 1 :]):
        start += 1

    given = source.names(top)
    names = _distinct(given)
    kept = names if text is True else _texts(text or ())
    if unknown := [name for name in kept if name not in names]:
        raise ValueError(
            f"text names {unknown[0]!r}, but the columns are {listing(names, 12)}."
        )
    settings = Settings(kept, _texts(missing), decimal, dayfirst, source.sep)
    as_text = [j for j, n in enumerate(names) if n in kept or settings.missing]
    body = source.body(start, len(names), as_text)
    unused = [
        j
        for j in range(body.shape[1])
        if j >= len(names) or not (given[j] or body[j].notna().any())
    ]
    table = _data_rows(body.drop(columns=unused) if unused else body)
    table.columns = pd.Index([n for j, n in enumerate(names) if j not in unused])
    return convert(table, settings)


def read_cells(file: File) -> list[Row]:
    """Every row of a file as text, with none left out and nothing interpreted."""
    rows = _open(file, None, None).every_row()
    return [[unicodedata.normalize("NFC", cell) for cell in row] for row in rows]


def _open(file: File, sheet: str | None, sep: str | None) -> Delimited | Workbook:
    content: bytes | str
    if isinstance(file, str | os.PathLike):
        path = Path(file).expanduser()
        _check_size(path.stat().st_size)
        content = path.read_bytes()
    elif hasattr(file, "read"):
        content = file.read(MOST_BYTES + 1)
        _check_size(len(content))
    else:
        raise ValueError(
            f"read_data needs a file's name or an open file, not {type(file).__name__}."
        )
    if isinstance(content, bytes) and content.startswith(b"PK\3\4"):
        return Workbook(content, sheet)
    if isinstance(content, bytes) and content.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValueError(f"The file is an old .xls workbook, or is locked. {SAVE_AS}")
    if sheet is not None:
        raise ValueError("The file is text, which has no sheets. Leave out sheet.")
    if sep is not None and len(sep) != 1:
        raise ValueError(f'sep must be one character, such as ";", not {sep!r}.')
    return Delimited(content, sep)


def _check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise ValueError(
            f"The file is larger than {MOST_BYTES // 10**6} MB. "
            "Save only the rows and columns that you need."
        )


def _texts(items: object) -> list[str]:
    several = isinstance(items, Iterable) and not isinstance(items, str)
    return [str(item) for item in (items if several else [items])]  # type: ignore[attr-defined]


def _distinct(row: Row) -> list[str]:
    """Each name on one line. Repeated ones are numbered, so that none is mistaken."""
    names = [unicodedata.normalize("NFC", " ".join(name.split())) for name in row]
    counts = Counter(names)
    for j, name in enumerate(names):
        if not name or counts[name] > 1:
            while not names[j] or names[j] in counts:
                names[j] = f"{names[j] or 'column'}_{j + 1}"
    return names


def _data_rows(body: pd.DataFrame) -> pd.DataFrame:
    has_no_gaps = any(dtype.kind == "i" for dtype in body.dtypes.tolist())
    rows = without_foot(body if has_no_gaps else body.dropna(how="all"))
    if not len(rows):
        raise ValueError("The file has a row of names, but no data below it.")
    if len(rows) < len(body):
        rows = rows.reset_index(drop=True)
        for j, numbers in rows.select_dtypes("float").items():
            rows[j] = whole_if_so(numbers.to_numpy())
    return rows
