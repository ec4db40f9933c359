"""A report's table, written as text, HTML, LaTeX or Markdown."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from textwrap import fill
from typing import NamedTuple

from linbook.tables import NO_MATHS

_LATEX = {sign: "\\" + sign for sign in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    '"': r"\texttt{\char34}",
    "²": r"\textsuperscript{2}",
    "−": "$-$",
    # Braces keep these from joining a neighbour, or the \\ that ends the row above.
    **{sign: f"{{{sign}}}" for sign in "-[*"},
}


class Row(NamedTuple):
    title: str
    cells: Sequence[str]


@dataclass(frozen=True, repr=False)
class Report:
    """The table from :func:`side_by_side`. Printed, it is plain text.

    >>> from linbook import datasets, lm, side_by_side
    >>> report = side_by_side(lm("dist ~ speed", datasets.load("cars")))
    >>> str(report).splitlines()[5].split()
    ['speed', '3.93']
    """

    _head: Sequence[Row]
    _coefficients: Sequence[Row]
    _measures: Sequence[Row]
    _notes: Sequence[str]

    def to_html(self) -> str:
        """A table that carries its own rules, so that a word processor keeps them.

        Save it in a file whose name ends in ``.html``, and open that or copy from it.

        >>> from linbook import datasets, lm, side_by_side
        >>> fit = lm("dist ~ speed", datasets.load("cars"))
        >>> ">3.93</td>" in side_by_side(fit).to_html()
        True
        """
        head, *body = (
            "\n".join(
                _html_row(row, part == 0 == place, place == len(rows) - 1)
                for place, row in enumerate(rows)
            )
            for part, rows in enumerate(self._parts(_html))
        )
        lines = [
            f'<table class="{NO_MATHS}" style="border-collapse:collapse">',
            f"<thead>\n{head}\n</thead>",
            *(f"<tbody>\n{rows}\n</tbody>" for rows in body),
            "</table>",
        ]
        if note := "<br>\n".join(self._written_notes(_html)):
            lines.append(f'<p class="{NO_MATHS}" style="font-size:smaller">{note}</p>')
        return "\n".join(lines)

    def to_latex(self) -> str:
        r"""A ``tabular`` and its notes, to go in a ``table``. It needs no package.

        >>> from linbook import datasets, lm, side_by_side
        >>> fit = lm("dist ~ speed", datasets.load("cars"))
        >>> print(side_by_side(fit).to_latex().splitlines()[4])
        (Intercept) & $-$17.6 \\
        """
        lines = [rf"\begin{{tabular}}{{l{'c' * len(self._head[0].cells)}}}", r"\hline"]
        for rows in self._parts(_latex):
            lines += [" & ".join(row) + r" \\" for row in rows] + [r"\hline"]
        lines.append(r"\end{tabular}")
        if note := "\n".join(self._written_notes(_latex)):
            lines.append(rf"\par\smallskip{{\footnotesize {note}\par}}")
        return "\n".join(lines)

    def to_markdown(self) -> str:
        """A table in the Markdown of GitHub, Quarto and Jupyter.

        >>> from linbook import datasets, lm, side_by_side
        >>> fit = lm("dist ~ speed", datasets.load("cars"))
        >>> print(side_by_side(fit).to_markdown().splitlines()[4])
        | speed | 3.93 |
        """
        names, *rows = (row for part in self._parts(_markdown) for row in part)
        alignments = [":---", *[":---:"] * (len(names) - 1)]
        lines = [f"| {' | '.join(row)} |" for row in [names, alignments, *rows]]
        # The word in front keeps a column's name from starting a list or a heading.
        note = " ".join(self._written_notes(_markdown))
        return "\n".join([*lines, "", f"Notes: {note}"] if note else lines)

    def __repr__(self) -> str:
        head, *body = self._parts(str, minus="-")
        numbers = [row for part in body for row in part]
        for column in range(1, len(head[0])):
            aligned = _on_the_point([row[column] for row in numbers])
            for row, cell in zip(numbers, aligned, strict=True):
                row[column] = cell
        widths = [max(map(len, column)) for column in zip(*head, *numbers, strict=True)]
        rule = "-" * (sum(widths) + 2 * (len(widths) - 1))
        lines = [rule]
        for part in [head, *body]:
            for title, *cells in part:
                row = [title.ljust(widths[0]), *map(str.center, cells, widths[1:])]
                lines.append("  ".join(row).rstrip())
            lines.append(rule)
        notes = (fill(note, max(len(rule), 72)) for note in self._written_notes(str))
        return "\n".join([*lines, *notes])

    def _repr_html_(self) -> str:
        return self.to_html()

    def _parts(
        self, written: Callable[[str], str], minus: str = "−"
    ) -> list[list[list[str]]]:
        """The cells of the head, the coefficients and the measures, ready to write."""
        numbers = [
            [Row(t, [cell.replace("-", minus) for cell in cells]) for t, cells in rows]
            for rows in (self._coefficients, self._measures)
            if rows
        ]
        return [
            [[written(_one_line(text)) for text in (t, *cells)] for t, cells in rows]
            for rows in (self._head, *numbers)
        ]

    def _written_notes(self, written: Callable[[str], str]) -> list[str]:
        return [written(_one_line(note)) for note in self._notes]


def _one_line(text: str) -> str:
    return re.sub(r"[\s\x00-\x1f\x7f]+", " ", text)


def _on_the_point(cells: list[str]) -> list[str]:
    """Numbers padded to one width, with their units digits one above another."""
    wholes = [len(re.split(r"[.e)*]", cell)[0]) for cell in cells]
    cells = [" " * (max(wholes) - n) + c for c, n in zip(cells, wholes, strict=True)]
    return [cell.ljust(max(map(len, cells))) for cell in cells]


def _html(text: str) -> str:
    """ASCII alone, so that a file of it opens rightly in any encoding."""
    return escape(text).encode("ascii", "xmlcharrefreplace").decode()


def _html_row(row: list[str], is_names: bool, last: bool) -> str:
    """Word ignores style sheets, and rules on anything but a cell."""
    style = "padding:2px 10px;border:none;" + is_names * "border-top:1px solid;"
    style += last * "border-bottom:1px solid;"
    cells = []
    for column, text in enumerate(row):
        scope = "col" if is_names else "row" if column == 0 else ""
        tag, role = ("th", f' scope="{scope}"') if scope and text else ("td", "")
        look = "text-align:center" if column else "text-align:left;font-weight:normal"
        cells.append(f'<{tag}{role} style="{style}{look}">{text}</{tag}>')
    return f"<tr>{''.join(cells)}</tr>"


def _latex(text: str) -> str:
    return "".join(_LATEX.get(sign, sign) for sign in text)


def _markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&$~^@{}]|:(?=//|\w+:)", r"\\\g<0>", text)
