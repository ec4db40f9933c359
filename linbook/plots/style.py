"""The colours, page-sized axes and point clouds that every plot shares."""

from collections.abc import Iterable
from pathlib import Path
from textwrap import fill
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

STYLE = Path(__file__).with_name("book.mplstyle")

BLUE, ORANGE, GREEN = "#2166ac", "#d95f02", "#1b8a6b"
PURPLE, RED, GREY, INK = "#7b52ab", "#c0392b", "#868d96", "#22272e"
COLORS = {
    "blue": BLUE,
    "orange": ORANGE,
    "green": GREEN,
    "purple": PURPLE,
    "red": RED,
    "grey": GREY,
    "ink": INK,
}

PAGE_WIDTH = 6.6
MOST_GROUPS = 12
CROWD = 5_000  # past this many points, one image is lighter than a shape for each


def panels(
    rows: int = 1, columns: int = 1, *, height: float | None = None, **options: Any
) -> Any:
    """Axes on a new figure as wide as the page, as ``plt.subplots`` gives them.

    >>> from linbook import plots
    >>> left, right = plots.panels(1, 2, sharey=True)
    """
    if height is None:
        height = 3.8 if rows == columns == 1 else rows * (2.9 if columns < 3 else 2.4)
    size = (PAGE_WIDTH, height)
    return plt.subplots(rows, columns, figsize=size, layout="constrained", **options)[1]


def given_or_new(ax: Axes | None) -> Axes:
    if not (ax is None or isinstance(ax, Axes)):
        raise ValueError(
            f"ax must be Matplotlib's axes, not {type(ax).__name__}. To draw a fit "
            'against one of its predictors, use plots.effect(fit, "x").'
        )
    return ax or panels()


def points(x: ArrayLike, y: ArrayLike, ax: Axes | None = None, **style: Any) -> Axes:
    """A scatter plot whose points shrink and fade as they grow in number.

    Named columns label the axes.

    >>> from linbook import datasets, plots
    >>> cars = datasets.load("cars")
    >>> plots.points(cars["speed"], cars["dist"]).get_xlabel()
    'speed'
    """
    ax = given_or_new(ax)
    count = np.size(x)
    size, opacity = (26, 0.85) if count <= 60 else (18, 0.65)
    if count > 250:
        size, opacity = 13, 0.45
    usual: dict[str, Any] = {
        "s": size,
        "alpha": opacity,
        "color": BLUE,
        "linewidths": 0,
    }
    ax.scatter(x, y, rasterized=count > CROWD, **usual | style)
    for values, label in ((x, ax.set_xlabel), (y, ax.set_ylabel)):
        if name := getattr(values, "name", None):
            label(literal(name))
    return ax


def literal(label: object) -> str:
    """A label from the data, which Matplotlib must not read as mathematics."""
    return str(label).replace("$", r"\$")


def group_style(index: int) -> tuple[str, str, str]:
    """The colour, marker and dash of a group, so that colour is never alone."""
    colors = (BLUE, ORANGE, GREEN, PURPLE, RED, GREY)
    markers = "os^DvPX"
    dashes = ("-", "--", "-.", ":")
    return colors[index % 6], markers[index % 7], dashes[index % 4]


def legend(
    ax: Axes, handles: list[Any], labels: list[str], names: Iterable[str]
) -> None:
    """Beside the plot, where it can cover no point."""
    # Matplotlib 3.8 drops a label that starts with an underscore, so they go in later.
    box = ax.legend(
        handles,
        [""] * len(labels),
        title=joined(names),
        loc="upper left",
        bbox_to_anchor=(1, 1),
        alignment="left",
        handlelength=2.6,
    )
    for text, label in zip(box.get_texts(), labels, strict=True):
        text.set_text(label)


def joined(labels: Iterable[object]) -> str:
    return ", ".join(map(literal, labels))


def caption(ax: Axes, sentences: Iterable[str]) -> None:
    """Small print above a plot, wrapped to its width."""
    text = fill(" ".join(sentences), int(16 * _inches(ax)))
    ax.set_title(literal(text), loc="left", fontsize=8.5)


def label_levels(ax: Axes, labels: list[str]) -> None:
    """Name the places 0, 1, 2, ... on the x axis, sideways if they would collide."""
    crowded = len(labels) * max(map(len, labels)) > 12 * _inches(ax)
    ax.set_xticks(range(len(labels)), labels, rotation=90 * crowded)
    ax.set_xlim(-0.5, len(labels) - 0.5)


def dodge(index: int, count: int) -> float:
    """How far to move a group sideways, so that intervals do not hide each other."""
    return min(0.12, 0.6 / count) * (index - (count - 1) / 2)


def check_groups(count: int, names: Iterable[str]) -> None:
    if count > MOST_GROUPS:
        raise ValueError(
            f"{', '.join(names)} has {count:,} levels, and a plot can tell only "
            f"{MOST_GROUPS} apart. Put it along the axis, or choose some with at=."
        )


def response_label(fit: Any) -> str:
    return literal(fit.y.name).replace("`", "")


def _inches(ax: Axes) -> float:
    return float(ax.get_position().width * ax.figure.bbox.width / ax.figure.dpi)
