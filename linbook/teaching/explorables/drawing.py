"""One frame drawn by Matplotlib, for print, notebooks and pages without JavaScript.

Sizes are in points, and match those of `web/src/explorable/marks.ts`.
"""

import textwrap
from collections.abc import Mapping
from typing import Any, cast

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis as MatplotlibAxis
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from linbook.plots.style import COLORS, literal, panels
from linbook.teaching.explorables.frames import Axis, Frame, Panel
from linbook.teaching.explorables.labels import decimal_places, written
from linbook.teaching.explorables.marks import (
    Area,
    Line,
    Mark,
    Points,
    Polygon,
    Rects,
    Segments,
    Text,
)

# Each with the width that gives it about the same area as the others.
_MARKERS = {
    "circle": ("o", 5.1),
    "square": ("s", 4.5),
    "triangle": ("^", 6.4),
    "cross": ("X", 6.2),
}


def draw(frame: Frame, settings: Mapping[str, str]) -> Figure:
    """Draw a frame, with the controls' settings and the readouts beneath it."""
    is_tall = len(frame.panels) == 1 and (frame.panels[0].aspect or 0) > 0.6
    grid = panels(1, len(frame.panels), height=4.6 if is_tall else 3.8)
    axes: list[Axes] = list(np.ravel(grid))
    figure = cast(Figure, axes[0].figure)
    for ax, panel in zip(axes, frame.panels, strict=True):
        _draw_panel(ax, panel)
    if legend := frame.legend:
        figure.legend(
            [_key(mark) for mark in legend],
            [literal(mark.label) for mark in legend],
            loc="outside upper center",
            ncols=len(legend) if len(legend) <= 4 else 3,
            frameon=False,
        )
    lines = filter(None, [_listed(settings), _listed(frame.readouts)])
    figure.supxlabel("\n".join(lines), fontsize="medium", linespacing=1.5)
    return figure


def _draw_panel(ax: Axes, panel: Panel) -> None:
    for order, mark in enumerate(panel.marks):
        if not mark.is_hidden:
            _draw_mark(ax, mark, zorder=2 + order / len(panel.marks))
    _draw_axis(ax.xaxis, panel.x_axis)
    _draw_axis(ax.yaxis, panel.y_axis)
    ax.set_xlim(panel.x_axis.low, panel.x_axis.high)
    ax.set_ylim(panel.y_axis.low, panel.y_axis.high)
    ax.set_title(literal(panel.title))
    ax.set_box_aspect(panel.aspect)


def ticks(axis: Axis) -> dict[float, str]:
    """The places that are named along an axis, and their names."""
    if axis.ticks is not None:
        return {place: str(name) for place, name in axis.ticks.items()}
    locator = MaxNLocator(nbins=7, steps=[1, 2, 5, 10])
    places = [float(at) for at in locator.tick_values(axis.low, axis.high)]
    decimals = decimal_places([float(f"{places[1] - places[0]:.1g}")])
    named = zip(places, written(places, decimals), strict=True)
    slack = 1e-9 * (axis.high - axis.low)
    return {at: name for at, name in named if axis.low - slack < at < axis.high + slack}


def _draw_axis(drawn: MatplotlibAxis, axis: Axis) -> None:
    named = ticks(axis)
    drawn.set_ticks(list(named), [literal(name) for name in named.values()])
    drawn.set_label_text(literal(axis.label))


def _draw_mark(ax: Axes, mark: Mark, zorder: float) -> None:
    paint = {**_paint(mark), "zorder": zorder}
    match mark:
        case Points() | Line():
            ax.plot(*mark.arrays, **paint)
        case Segments():
            ends = np.column_stack(mark.arrays).reshape(-1, 2, 2)
            ax.add_collection(LineCollection(list(ends), **paint))
        case Area():
            x, lower, upper = mark.arrays
            ax.fill_between(x, lower, upper, **paint)
        case Polygon():
            corners = np.column_stack(mark.arrays)
            gaps = np.flatnonzero(~np.isfinite(corners).all(axis=1))
            shapes = [s[np.isfinite(s).all(axis=1)] for s in np.split(corners, gaps)]
            ax.add_collection(PolyCollection(shapes, **paint))
        case Rects():
            x0, y0, x1, y1 = mark.arrays
            corners = np.column_stack([x0, y0, x1, y0, x1, y1, x0, y1])
            whole = corners[np.isfinite(corners).all(axis=1)]
            ax.add_collection(PolyCollection(list(whole.reshape(-1, 4, 2)), **paint))
        case Text():
            for x, y, text in zip(*mark.arrays, mark.texts, strict=True):
                ax.text(float(x), float(y), literal(text), clip_on=True, **paint)


def _paint(mark: Mark) -> dict[str, Any]:
    style = mark.style
    color = COLORS[style.color]
    solid = {"color": color, "alpha": style.opacity}
    match mark:
        case Points():
            marker, width = _MARKERS[style.symbol]
            return solid | {
                "linestyle": "none",
                "marker": marker,
                "markersize": width * style.size,
                "markeredgewidth": 0,
            }
        case Line() | Segments():
            return solid | {
                "linewidth": (1.7 if isinstance(mark, Line) else 1) * style.size,
                "linestyle": "dashed" if style.dashed else "solid",
            }
        case Text():
            return solid | {"ha": style.align, "va": "center"}
        case _:
            return {
                "facecolor": to_rgba(color, style.opacity),
                "edgecolor": to_rgba(color, min(1, 3 * style.opacity)),
                "linewidth": 0 if isinstance(mark, Area) else 0.7,
            }


def _key(mark: Mark) -> Artist:
    match mark:
        case Points() | Line() | Segments():
            # One faint line among hundreds would not show in a legend.
            solid: dict[str, Any] = _paint(mark) | {"alpha": 1}
            return Line2D([], [], **solid)
        case Text():
            return Patch(color=COLORS[mark.style.color])
        case _:
            return Patch(**_paint(mark))


def _listed(values: Mapping[str, str]) -> str:
    """Join names and values into lines that break only between them."""
    items = [f"{name}: {text}".replace(" ", "\xa0") for name, text in values.items()]
    return literal(textwrap.fill("     ".join(items), 88, break_on_hyphens=False))
