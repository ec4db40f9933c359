"""Tables that fit: wordy columns wrap, and a long table runs over pages."""

from collections.abc import Callable

from docutils import nodes

from linbook.site.markup.nodes import Box, ancestors

_LINE = 84  # Characters across the page, roughly.
_LONG = 12  # Rows.
_ALIGNMENTS = {"text-right": "r", "text-center": "c"}


def table(node: nodes.table, written: Callable[[nodes.Element], str]) -> str:
    """The table as LaTeX, given a function that writes a cell's contents."""
    head, body = "", ""
    rows = list(node.findall(nodes.row))
    columns = _columns([list(row.findall(nodes.entry)) for row in rows])
    # Rows of several lines need parting.
    gap = r"\addlinespace[3pt]" if "Y" in columns else ""
    for row in rows:
        cells = [written(cell).strip() for cell in row.findall(nodes.entry)]
        if isinstance(row.parent, nodes.thead):
            head += " & ".join(rf"\tablehead{{{c}}}" for c in cells) + "\\\\\\midrule\n"
        else:
            body += " & ".join(f"{{}}{cell}" for cell in cells) + f"\\\\{gap}\n"
    boxed = any(isinstance(above, Box) for above in ancestors(node))
    if len(rows) > _LONG and not boxed:
        kind, head = "longbooktable", head + "\\endhead\n"
    else:
        kind = "widebooktable" if "Y" in columns else "booktable"
    return f"\n\\{kind}{{{columns}}}{{\\toprule\n{head}{body}\\bottomrule}}\n"


def _columns(rows: list[list[nodes.entry]]) -> str:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    room = _LINE - 3 * (len(widths) - 1)
    fair = room / len(widths) if sum(widths) > room else room
    # The root keeps a column of phrases from being crushed by one of sentences.
    shares = {n: width**0.6 for n, width in enumerate(widths) if width > fair}
    columns = ""
    for n, cell in enumerate(rows[-1]):
        if n in shares:
            columns += f"Y{{{len(shares) * shares[n] / sum(shares.values()):.3f}}}"
        else:
            columns += _ALIGNMENTS.get("".join(cell["classes"]), "l")
    return columns


def _width(cell: nodes.entry) -> float:
    """In characters of prose. Code is wider, and a formula narrower than its TeX."""
    scales: dict[type, float] = {nodes.math: 0.45, nodes.literal: 1.15}
    texts = cell.findall(nodes.Text)
    return sum(len(text) * scales.get(type(text.parent), 1) for text in texts)
