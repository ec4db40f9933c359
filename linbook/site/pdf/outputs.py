"""Typesets a table that a cell shows, from the HTML that the site shows for it."""

import re
from dataclasses import dataclass
from typing import Any

from bs4 import BeautifulSoup, Tag
from docutils import nodes
from sphinx.transforms.post_transforms import SphinxPostTransform

from linbook.site import internals
from linbook.site.markup.nodes import Box, ancestors
from linbook.site.pdf import characters

_LONG = 24  # Rows.
_NUMBER = re.compile(r"[\W\de]*|NaN|-?inf")  # With any signs, brackets and stars.
_MINUS = re.compile(r"(?:(?<![^ (\[])|(?<=\de))-(?=\d)")


class ShownTable(nodes.General, nodes.Element):
    """A cell's output, as ``latex``."""


@dataclass(frozen=True)
class _Cell:
    text: str = ""
    span: int = 1  # Zero where a cell to the left runs over this one.


class TypesetTables(SphinxPostTransform):
    default_priority = internals.BEFORE_OUTPUTS_ARE_CHOSEN
    formats = ("latex",)

    def run(self, **kwargs: Any) -> None:
        for output, html in internals.html_outputs(self.document):
            page = BeautifulSoup(html, "html.parser")
            if not page.select("tbody td"):  # An empty frame says more as text.
                continue
            # LaTeX cannot run a table over the pages of a coloured box.
            free = not any(isinstance(above, Box) for above in ancestors(output))
            parts = [
                _table(part, free)
                if part.name == "table"
                else rf"\outputnote{{{characters.prose(part.text)}}}"
                for part in page.select("table, p:not(table p)")
            ]
            output.replace_self(ShownTable(latex="\n".join(["", *parts, ""])))


def _table(table: Tag, may_run_on: bool) -> str:
    head = _grid(table.select("thead tr"))
    groups = [_grid(group.select("tr")) for group in table.select("tbody")]
    body = [row for group in groups for row in group]
    labels = len(table.select("tbody:first-of-type tr:first-child th"))
    sides = [
        "r" if n >= labels and all(_NUMBER.fullmatch(c.text) for c in column) else "l"
        for n, column in enumerate(zip(*body, strict=False))
    ]
    top = "".join(_row(row, r"\tablehead") for row in _closed_up(head, labels))
    top = "\\toprule\n" + (top and top + "\\midrule\n")
    kind = "outputtable"
    if len(body) > _LONG and may_run_on:
        kind, top = "longoutputtable", top + "\\endhead\n"
    caption = characters.prose(table.caption.text) if table.caption else ""
    rows = "\\midrule\n".join("".join(map(_row, group)) for group in groups)
    return rf"\{kind}{{{caption}}}{{{''.join(sides)}}}{{{top}{rows}\bottomrule}}"


def _grid(rows: list[Tag]) -> list[list[_Cell]]:
    """A cell for every row and column, whatever spans the HTML has."""
    grid: list[dict[int, _Cell]] = [{} for _ in rows]
    for y, row in enumerate(rows):
        x = 0
        for cell in row.select("th, td"):
            while x in grid[y]:
                x += 1
            across, down = (int(str(cell.get(k, "1"))) for k in ("colspan", "rowspan"))
            for below in grid[y + 1 : y + down]:
                below.update(dict.fromkeys(range(x, x + across), _Cell()))
            grid[y].update(dict.fromkeys(range(x, x + across), _Cell(span=0)))
            grid[y][x] = _Cell(cell.text.strip(), across)
    return [[row[x] for x in sorted(row)] for row in grid]


def _closed_up(head: list[list[_Cell]], labels: int) -> list[list[_Cell]]:
    """Pandas gives the index's name a row of its own, even if the corner is free."""
    if len(head) < 2:
        return head
    *rest, names, last = head
    if any(cell.text for cell in names[:labels] + last[labels:]):
        return head
    return [*rest, last[:labels] + names[labels:]]


def _row(cells: list[_Cell], style: str = "") -> str:
    written = []
    for cell in cells:
        signed = _MINUS.sub("−", cell.text)
        tex = f"{style}{{{characters.prose(signed)}}}"
        if cell.span > 1:
            written.append(rf"\multicolumn{{{cell.span}}}{{c}}{{{tex}}}")
        elif cell.span:
            written.append(tex)
    return " & ".join(written) + "\\\\\n"
