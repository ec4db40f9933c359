"""Adjusted means, drawn with their intervals or joined by lines."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from linbook.arrays import Array
from linbook.fits import Fit, LinearPredictor
from linbook.formula.values import label
from linbook.inference.comparisons.cells import Cells, Names, adjusted_cells
from linbook.inference.comparisons.means import table_of_means
from linbook.inference.comparisons.reference_grid import ReferenceGrid
from linbook.plots.style import (
    INK,
    ORANGE,
    caption,
    check_groups,
    dodge,
    given_or_new,
    group_style,
    joined,
    label_levels,
    legend,
    response_label,
)


def means(
    fit: Fit,
    factor: Names | None = None,
    by: Names | None = None,
    ax: Axes | None = None,
    *,
    at: Mapping[str, Any] | None = None,
    level: float = 0.95,
) -> Axes:
    r"""The adjusted :func:`~linbook.means` of a factor, each with its own interval.

    .. math:: \hat\mu_i \pm t^* \operatorname{se}(\hat\mu_i)

    ``factor`` is by default the first in the formula. Two means can differ clearly
    though their intervals overlap, so compare them with :func:`~linbook.pairwise`.

    >>> from linbook import datasets, lm, plots
    >>> fit = lm("weight ~ litter + mother", datasets.load("foster_rats"))
    >>> plots.means(fit, "mother").get_xlabel()
    'mother'
    """
    if factor is None:
        [factor] = _factors(fit, at, "plots.means", by, 1)
    cells = adjusted_cells(fit, factor, by, at, "plots.means")
    return _draw(cells, ax, level, lines=False, interval=True)


def interaction(
    fit: Fit,
    factor: Names | None = None,
    by: Names | None = None,
    ax: Axes | None = None,
    *,
    at: Mapping[str, Any] | None = None,
    interval: bool = False,
    level: float = 0.95,
) -> Axes:
    r"""The means of one factor, joined by a line for each level of another.

    .. math:: \mu_{ij} = \mu + \alpha_i + \beta_j + \gamma_{ij}

    The lines are parallel when every :math:`\gamma_{ij}` is zero. A model without the
    interaction forces that on them, so the data's own means are then added as open
    marks. By default the factors are the first two that interact, with the one that
    has more levels along the axis. For a numeric predictor, see :func:`effect`.

    >>> from linbook import datasets, lm, plots
    >>> fit = lm("breaks ~ wool * tension", datasets.load("warpbreaks"))
    >>> plots.interaction(fit).get_xlabel()
    'tension'
    """
    question = "plots.interaction"
    if factor is None and by is None:
        by, factor = _factors(fit, at, question, None, 2)
    elif factor is None:
        [factor] = _factors(fit, at, question, by, 1)
    elif by is None:
        [by] = _factors(fit, at, question, factor, 1)
    cells = adjusted_cells(fit, factor, by, at, question)
    if len(_positions(cells, cells.compared)[1]) == 1:
        name = cells.compared[0]
        raise ValueError(
            f"{name} has only one value here, so there is nothing to join. If it is a "
            f'number, use plots.effect(fit, "{name}", by="{cells.by[0]}").'
        )
    return _draw(cells, ax, level, lines=True, interval=interval)


def _factors(
    fit: Fit, at: Mapping[str, Any] | None, question: str, taken: Any, count: int
) -> list[str]:
    """The first few factors that are not taken, those in interactions before others."""
    grid = ReferenceGrid.of(LinearPredictor.required(fit, question), at)
    sizes = {name: len(setting.labels) for name, setting in grid.settings.items()}
    terms = [
        [name for name in grid.names_in(term) if sizes[name] > 1]
        for term in grid.design.terms.terms
    ]
    used = grid.columns_meant(taken)
    if used or count > 1:
        terms.sort(key=lambda names: len(names) < 2 or not set(used) <= set(names))
    found = list(dict.fromkeys(n for names in terms for n in names if n not in used))
    if len(found) < count:
        raise ValueError(
            f"{fit.formula} has too few factors for {question}. Fit factor(x) if a "
            "number is a label, or draw a numeric predictor with plots.effect."
        )
    return sorted(found[:count], key=sizes.__getitem__)


def _draw(
    cells: Cells, ax: Axes | None, level: float, *, lines: bool, interval: bool
) -> Axes:
    table = table_of_means(cells, level)
    places, levels = _positions(cells, cells.compared)
    group, groups = _positions(cells, cells.by)
    check_groups(len(groups), cells.by)
    observed = _observed(cells) if lines else None
    ax = given_or_new(ax)
    handles: list[Line2D] = []
    for index in range(len(groups)):
        color, marker, dash = group_style(index)
        color = color if cells.by else ORANGE
        own = group == index
        x, rows = places[own] + interval * dodge(index, len(groups)), table[own]
        style: dict[str, Any] = {"color": color, "marker": marker, "markersize": 6}
        handles += ax.plot(x, rows["estimate"], ls=dash if lines else "none", **style)
        if interval:
            ax.vlines(x, rows["lower"], rows["upper"], color, linewidth=1.4)
        if observed is not None:
            ax.plot(x, observed[own], ls="none", fillstyle="none", **style)
    if observed is not None:
        handles.append(Line2D([], [], color=INK, marker="o", fillstyle="none", lw=0))
        groups.append("observed")
    if cells.by:
        legend(ax, handles, groups, cells.by)
    label_levels(ax, levels)
    ax.set(xlabel=joined(cells.compared), ylabel=response_label(cells.fit))
    bars = f", with {100 * level:g}% intervals" if interval else ""
    caption(ax, [f"Fitted means{bars}.", *cells.conditions()])
    return ax


def _positions(cells: Cells, names: list[str]) -> tuple[Any, list[str]]:
    """Each mean's place among the combinations of some predictors, and their labels."""
    keys = cells.grid.key(names[::-1], cells.points)
    _, first, places = np.unique(keys, return_index=True, return_inverse=True)
    labels = cells.labels(names).values()
    return places, [joined(label(part[row]) for part in labels) for row in first]


def _observed(cells: Cells) -> Array | None:
    """The data's mean in each cell, if the model does not give each cell its own."""
    grid, names, sample = cells.grid, list(cells.points), cells.fit.sample
    if any(set(names) <= set(grid.names_in(t)) for t in grid.design.terms.terms):
        return None
    if sample.offset is not None or not all(
        grid.settings[name].is_factor for name in names
    ):
        return None
    rows = pd.DataFrame({"sum": sample.w * sample.y, "w": sample.w})
    totals = rows.groupby([grid.settings[name].of_row for name in names]).sum()
    wanted = pd.MultiIndex.from_arrays(list(cells.points.values()))
    return (totals["sum"] / totals["w"]).reindex(wanted).to_numpy()
