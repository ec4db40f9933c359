"""A frame as SVG. Matplotlib would take fifty times as long, for every student."""

from collections.abc import Callable, Iterator
from html import escape

import numpy as np

from linbook.arrays import Array
from linbook.plots.style import COLORS
from linbook.teaching import Area, Frame, Line, Panel, Points, Rects, Segments, Text
from linbook.teaching.explorables.drawing import ticks
from linbook.teaching.explorables.marks import Mark

_WIDTH, _LINE, _LETTER = 380, 20, 7
_SYMBOLS = {
    "circle": "m-3.4 0a3.4 3.4 0 1 0 6.8 0a3.4 3.4 0 1 0-6.8 0",
    "square": "m-3-3h6v6h-6z",
    "triangle": "m0-4.6 4.2 7.2h-8.4z",
    "cross": "m0-2 3-3 2 2-3 3 3 3-2 2-3-3-3 3-2-2 3-3-3-3 2-2z",
}
_ANCHORS = {"left": "start", "center": "middle", "right": "end"}


def panels(frame: Frame) -> list[str]:
    """A picture for each panel, so that a narrow page can stack them."""
    return [_panel(panel) for panel in frame.panels]


def _panel(panel: Panel) -> str:
    x, y, legend = panel.x_axis, panel.y_axis, Frame(panel).legend
    x_ticks, y_ticks = ticks(x), ticks(y)
    left = 30 + _LETTER * max(map(len, y_ticks.values()), default=0)
    top = 10 + _LINE * (bool(panel.title) + bool(legend))
    width = _WIDTH - left - 16
    height = round(width * (panel.aspect or 0.66))
    bottom = top + height

    def place(axis: str, values: Array) -> Array:
        if axis == "x":
            return width * (values - x.low) / (x.high - x.low)
        return height * (y.high - values) / (y.high - y.low)

    across = left + place("x", np.array(list(x_ticks), float))
    down = top + place("y", np.array(list(y_ticks), float))
    axes = f"M{left} {top}V{bottom}h{width}"
    axes += "".join(f"M{at:.1f} {bottom}v4" for at in across)
    axes += "".join(f"M{left} {at:.1f}h-4" for at in down)
    body = [
        f'<path d="{axes}" fill="none" style="stroke:{_color("grey")}"/>',
        *map(_text, across, [bottom + 14] * len(across), x_ticks.values()),
        *(
            _text(left - 7, at, name, "right")
            for at, name in zip(down, y_ticks.values(), strict=True)
        ),
        _text(left + width / 2, bottom + 34, x.label),
        f'<g transform="rotate(-90)">{_text(-top - height / 2, 10, y.label)}</g>',
        f'<g font-weight="600">{_text(left, 12, panel.title, "left")}</g>',
        *_legend(legend, left, top - 16),
        f'<svg x="{left}" y="{top}" width="{width}" height="{height}">',
        *(_mark(mark, place) for mark in panel.marks if not mark.is_hidden),
        "</svg>",
    ]
    size = f'width="{_WIDTH}" height="{bottom + 46}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {_WIDTH} '
        f'{bottom + 46}" font-size="13" style="font-family:var(--font-ui,sans-serif);'
        f'fill:{_color("ink")}">{"".join(body)}</svg>'
    )


def _legend(marks: list[Mark], left: float, height: float) -> Iterator[str]:
    for mark in marks:
        if isinstance(mark, Points):
            outline = f"M{left + 10} {height}{_SYMBOLS[mark.style.symbol]}"
        else:
            outline = f"M{left} {height - 2}h20v4h-20z"
            if isinstance(mark, Line | Segments):
                outline = f"M{left} {height}h20"
        yield f'<path d="{outline}" style="{_paint(mark)}"/>'
        yield _text(left + 24, height, mark.label, "left")
        left += 34 + _LETTER * len(mark.label)


def _mark(mark: Mark, place: Callable[[str, Array], Array]) -> str:
    columns = map(place, mark.axes.values(), mark.arrays)
    rows = np.column_stack(list(columns)).round(1).tolist()
    match mark:
        case Text():
            notes = zip(rows, mark.texts, strict=True)
            shapes = [_text(x, y, text, mark.style.align) for (x, y), text in notes]
            return f'<g style="{_paint(mark)}">{"".join(shapes)}</g>'
        case Points():
            outline = "".join(f"M{x} {y}{_SYMBOLS[mark.style.symbol]}" for x, y in rows)
        case Segments():
            outline = "".join("M{} {} {} {}".format(*row) for row in rows)
        case Rects():
            outline = "".join(f"M{a} {b}H{c}V{d}H{a}z" for a, b, c, d in rows)
        case Area():
            edge = [row[:2] for row in rows] + [row[::2] for row in reversed(rows)]
            outline = "M" + " ".join(f"{x} {y}" for x, y in edge)
        case _:
            outline = "M" + " ".join(f"{x} {y}" for x, y in rows)
    if "nan" in outline:
        raise ValueError(f"In a question, {mark.kind} cannot have a missing value.")
    return f'<path d="{outline}" style="{_paint(mark)}"/>'


def _paint(mark: Mark) -> str:
    style, color = mark.style, _color(mark.style.color)
    if not isinstance(mark, Line | Segments):
        edge = f";stroke:{color}" if isinstance(mark, Rects) else ""
        return f"fill:{color};fill-opacity:{style.opacity}{edge}"
    width = (2 if isinstance(mark, Line) else 1.2) * style.size
    dashes = ";stroke-dasharray:6 4" if style.dashed else ""
    pen = f"stroke:{color};stroke-width:{width:g};opacity:{style.opacity}"
    return f"fill:none;{pen}{dashes}"


def _color(name: str) -> str:
    """The page's, in either theme, or the book's where there is no page."""
    return f"var(--plot-{name},{COLORS[name]})"


def _text(x: float, y: float, text: str, align: str = "center") -> str:
    place = f'x="{x:.1f}" y="{y + 4.5:.1f}" text-anchor="{_ANCHORS[align]}"'
    return f"<text {place}>{escape(text)}</text>"
