"""Rosters and answers in, tables of keys and marks out. Every cell is text."""

import csv
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from linbook.course import CourseError
from linbook.datasets.files.reading import read_cells
from linbook.messages import listing

MOST_STUDENTS = 20_000
_FORMULA = re.compile(r"[=+@\t\r']|-(?![\d.]+(e-?\d+)?$)")


@dataclass(frozen=True)
class Row:
    place: str  # Its file and its row, as a spreadsheet counts them.
    student: str
    cells: list[str]


def read(path: Path, id_column: str, whole_rows: bool) -> tuple[Row, list[Row]]:
    """The row of headings, which is the first with ``id_column``, and those below."""
    try:
        lines = read_cells(path)
    except ValueError as error:
        raise CourseError(f"{path}: {error}") from None
    filled = [(number, cells) for number, cells in enumerate(lines, 1) if any(cells)]
    wanted = id_column.strip().casefold()
    for at, (number, headings) in enumerate(filled):
        if wanted in (folded := [heading.casefold() for heading in headings]):
            top, body = Row(f"{path}, row {number}", "", headings), filled[at + 1 :]
            break
    else:
        widest = max((cells for _, cells in filled[:5]), key=len, default=["nothing"])
        raise CourseError(
            f"{path} has no column {id_column!r}; it has {listing(widest, 12)}. "
            "Name the column of students' ids with --id."
        )
    if folded.count(wanted) > 1:
        raise CourseError(f"{top.place}: Two columns are called {id_column!r}.")
    if not 0 < len(body) <= MOST_STUDENTS:
        raise CourseError(f"{path} must have from 1 to {MOST_STUDENTS:,} students.")

    column, rows = folded.index(wanted), []
    for number, cells in body:
        place, count = f"{path}, row {number}", len(headings)
        too_few = len(cells) < (count if whole_rows else column + 1)
        if too_few or any(cells[count:]):
            advice = "Is it cut short?" if too_few else "Put quotes round any comma."
            fault = f"It has {len(cells)} cells under {count} headings."
            raise CourseError(f"{place}: {fault} {advice}")
        # A spreadsheet's own way to keep an id as text is a leading apostrophe.
        rows.append(Row(place, cells[column].removeprefix("'"), cells))
    return top, rows


def roster(path: Path, id_column: str) -> list[str]:
    seen: dict[str, Row] = {}
    for row in read(path, id_column, whole_rows=False)[1]:
        if not row.student or not row.student.isprintable():
            raise CourseError(f"{row.place}: The student's id is missing or damaged.")
        if re.fullmatch(r"\d[.,]\d+E\+\d+", row.student):
            raise CourseError(
                f"{row.place}: A spreadsheet has rounded this id to {row.student}. "
                "Export the roster again, with the ids as text."
            )
        if (first := seen.setdefault(row.student.casefold(), row)) is not row:
            raise CourseError(f"{row.place}: {row.student} is also in {first.place}.")
    return [row.student for row in seen.values()]


def write(path: Path, rows: Iterable[Sequence[str]]) -> None:
    """No cell can become a formula. Excel needs the byte-order mark to read UTF-8."""
    safe = [["'" * bool(_FORMULA.match(cell)) + cell for cell in row] for row in rows]
    plain = all(cell.isascii() for row in safe for cell in row)
    with path.open("w", encoding="utf-8" if plain else "utf-8-sig", newline="") as file:
        csv.writer(file).writerows(safe)
