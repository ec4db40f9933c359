"""Adjusted means, and the differences between them."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from linbook.arrays import Array, Positions, lengths
from linbook.distributions import critical_value
from linbook.fits import Fit, LinearPredictor, MeanFit
from linbook.fits.summary import number
from linbook.formula.values import label
from linbook.inference.contrasts import HEADINGS, estimates
from linbook.inference.multiplicity import METHODS, Family
from linbook.inference.reference_grid import Points, ReferenceGrid
from linbook.messages import check_level, choose, listing
from linbook.tables import NotedTable, table

MOST_PAIRS = 50_000

Names = str | Sequence[str]


def means(
    fit: Fit,
    factor: Names,
    by: Names | None = None,
    at: Mapping[str, Any] | None = None,
    *,
    level: float = 0.95,
) -> pd.DataFrame:
    r"""The model's mean at each level of a factor, with all else made equal.

    .. math:: \hat\mu_i = \frac1J \sum_{j=1}^J x_{ij}^\top \hat\beta

    Here :math:`j` runs over every combination of the other factors' levels, however
    many rows each has, and each covariate is held at its mean. A nested factor is
    averaged within its nest. A mean that the data cannot estimate, as when it needs
    an empty cell, is NaN. These are the estimated marginal means of R's emmeans.

    ``factor`` and ``by`` each name a predictor, or a list of them. ``at`` gives other
    values for a covariate, or some of a factor's levels, as ``{"x": [10, 20]}``.
    An offset is held at its mean: for a rate, set the exposure to 1 with ``at``.

    A GLM's means are averaged on the scale of the link and then carried back. With a
    response such as ``log(y)`` they are means of ``log(y)``. The result is a DataFrame
    that prints, beneath it, what was averaged over and what was held fixed.

    >>> from linbook import datasets, lm, means
    >>> fit = lm("weight ~ litter + mother", datasets.load("foster_rats"))
    >>> means(fit, "mother").round(2)
            estimate    se  lower  upper
    mother
    A          55.23  1.95  51.32  59.15
    B          58.75  2.09  54.55  62.95
    I          53.40  1.95  49.49  57.32
    J          48.48  2.04  44.39  52.57
    Averaged equally over the levels of litter.
    """
    return table_of_means(adjusted_cells(fit, factor, by, at, "means"), level)


def table_of_means(cells: "Cells", level: float) -> NotedTable:
    linear, se, df = cells.estimates(cells.L, cells.offset)
    margin = critical_value(level, df) * se
    bands = np.array([linear, linear - margin, linear + margin])
    estimate, lower, upper = cells.fit.carry_back(bands)
    se = se * abs(cells.fit.response_slope(linear))
    values = np.column_stack([estimate, se, lower, upper])
    rows = _index(cells.labels([*cells.by, *cells.compared]))
    result = table(values, rows, ("estimate", "se", "lower", "upper"))
    notes = cells.notes(estimate)
    if cells.fit.link != "identity":
        notes.append(f"Found on the {cells.fit.link} scale, and carried back.")
    return NotedTable.of(result, notes)


def pairwise(
    fit: Fit,
    factor: Names,
    by: Names | None = None,
    adjust: str = "tukey",
    *,
    at: Mapping[str, Any] | None = None,
    level: float = 0.95,
) -> pd.DataFrame:
    r"""Every difference between two of the :func:`means`, allowing for their number.

    .. math::
        \hat\mu_j - \hat\mu_i \pm c \operatorname{se}(\hat\mu_j - \hat\mu_i)

    The multiple :math:`c` is chosen so that all :math:`m = k(k - 1)/2` intervals among
    :math:`k` means cover at once, with chance ``level``. The p-values are adjusted to
    match. Each level of ``by`` has a family of its own.

    ============== ===================================================================
    ``adjust``     :math:`c`, where :math:`\alpha` is 1 − ``level``
    ============== ===================================================================
    tukey          the studentized range's :math:`q_{k, \nu}(\alpha) / \sqrt2`
    bonferroni     :math:`t_\nu(\alpha / 2m)`
    holm           as Bonferroni's, with p-values that are smaller
    scheffe        :math:`\sqrt{(k - 1) F_{k - 1, \nu}(\alpha)}`, for every contrast
    none           :math:`t_\nu(\alpha / 2)`, right for one pair chosen beforehand
    ============== ===================================================================

    A GLM's differences stay on the scale of the link. For a logit or a log,
    ``np.exp`` turns an estimate and its limits into an odds ratio or a ratio of means.

    >>> from linbook import datasets, lm, pairwise
    >>> fit = lm("weight ~ group", datasets.load("plant_growth"))
    >>> pairwise(fit, "group").round(3)
                 estimate     se  statistic  p_value  lower  upper
    group
    trt1 - ctrl    -0.371  0.279     -1.331    0.391 -1.062  0.320
    trt2 - ctrl     0.494  0.279      1.772    0.198 -0.197  1.185
    trt2 - trt1     0.865  0.279      3.103    0.012  0.174  1.556
    P-values and 95% intervals allow for 3 comparisons, by Tukey's method.
    """
    check_level(level)
    adjust = choose("adjust", str(adjust).replace("é", "e"), METHODS)
    cells = adjusted_cells(fit, factor, by, at, "pairwise")
    families = _families(cells)
    first, second = np.hstack(
        [rows[np.array(np.triu_indices(len(rows), 1))] for rows in families]
    )
    C, offset = (part[second] - part[first] for part in (cells.L, cells.offset))
    estimate, se, df = cells.estimates(C, offset)
    t = estimate / np.where(se > 0, se, np.nan)

    p_value, multiple = np.full((2, len(t)), np.nan)
    start = 0
    for rows in families:
        family = Family(len(rows), _rank(C[start : start + len(rows) - 1]))
        own = start + np.flatnonzero(np.isfinite(t[start : start + family.pairs]))
        if len(own):
            p_value[own], multiple[own] = METHODS[adjust](
                t[own], df[own], family, level
            )
        start += family.pairs

    margin = np.where(se == 0, 0, multiple * se)
    columns = [estimate, se, t, p_value, estimate - margin, estimate + margin]
    result = table(
        np.column_stack(columns), _pair_index(cells, first, second), HEADINGS
    )
    notes = cells.notes(estimate)
    if cells.fit.link != "identity":
        notes.append(f"Differences are on the {cells.fit.link} scale.")
    return NotedTable.of(result, notes + _adjustment(adjust, level, families, cells.by))


class Cells(NamedTuple):
    """The means that were asked for: on the scale of the link, they are Lb + offset."""

    fit: MeanFit
    grid: ReferenceGrid
    compared: list[str]
    by: list[str]
    points: Points
    L: Array
    offset: Array

    def estimates(self, C: Array, offset: Array) -> tuple[Array, Array, Array]:
        """Each row's estimate, standard error and degrees of freedom."""
        estimate, se = estimates(self.fit, C)
        df, known = np.full(len(C), self.fit.covariance.df, float), se > 0
        df[known] = self.fit.mean_degrees(C[known])
        return estimate + offset, se, df

    def labels(self, names: list[str]) -> "dict[str, pd.Index[Any]]":
        settings = self.grid.settings
        return {n: pd.Index(settings[n].labels)[self.points[n]] for n in names}

    def conditions(self) -> list[str]:
        """What became of the predictors that are not shown."""
        grid = self.grid
        others = [name for name in grid.predictors if name not in self.points]
        values = {name: grid.settings[name].labels for name in others}
        averaged = listing(name for name in others if len(values[name]) > 1)
        held = [f"{n} = {brief(v[0])}" for n, v in values.items() if len(v) == 1]
        if grid.offset is not None and grid.design.terms.offsets:
            held.append(f"the offset at its mean, {number(grid.offset)}")
        notes = [f"Averaged equally over the levels of {averaged}."] if averaged else []
        return [*notes, f"With {listing(held)}."] if held else notes

    def notes(self, estimate: Array) -> list[str]:
        grid, notes = self.grid, self.conditions()
        interacting = dict.fromkeys(
            name
            for names in map(grid.names_in, grid.design.terms.terms)
            if not set(names).isdisjoint(self.compared)
            for name in names
            if name not in self.points and name not in grid.nests
        )
        if interacting:
            notes.append(
                f"In this model the effect of {listing(self.compared)} depends on "
                f"{listing(interacting)}: see how with by= or at=."
            )
        if np.isnan(estimate).any():
            notes.append("NaN marks what the data cannot estimate.")
        return notes


def adjusted_cells(
    fit: Fit,
    factor: Names,
    by: Names | None,
    at: Mapping[str, Any] | None,
    question: str,
) -> Cells:
    model = MeanFit.required(fit, question)
    grid = ReferenceGrid.of(LinearPredictor.required(fit, question), at)
    named, groups = grid.columns_meant(factor), grid.columns_meant(by)
    if not named or not set(named).isdisjoint(groups):
        raise ValueError(f"{question} needs a factor that is not also in by.")
    groups = grid.with_nests(groups)
    if set(named) <= set(groups):
        raise ValueError(
            f"{listing(groups[:1])} is nested in {listing(named)}, so each of its "
            "levels has only one mean. Exchange the two, or leave out by."
        )
    compared = [name for name in grid.with_nests(named) if name not in groups]
    points = grid.points([*compared, *groups])
    return Cells(model, grid, compared, groups, points, *grid.average(points))


def _families(cells: Cells) -> list[Positions]:
    """The rows of the means at each level of ``by``, which lie together."""
    count = len(cells.L)
    levels = np.reshape([cells.points[name] for name in cells.by], (-1, count))
    starts = 1 + np.flatnonzero(np.diff(levels).any(axis=0))
    families = [rows for rows in np.split(np.arange(count), starts) if len(rows) > 1]
    if not families:
        name = cells.compared[0]
        raise ValueError(
            f"{name} has only one value here, so there is nothing to compare. If it is "
            f'a number, fit factor({name}), or give values with at={{"{name}": [...]}}.'
        )
    if (pairs := sum(math.comb(len(rows), 2) for rows in families)) > MOST_PAIRS:
        raise ValueError(
            f"That is {pairs:,} comparisons, and the limit is {MOST_PAIRS:,}. "
            "Choose some levels with at=, or divide them with by=."
        )
    return families


def _rank(C: Array) -> int:
    """k - 1 for a factor, but only 1 for any number of points on a line."""
    C = np.nan_to_num(C)
    sizes = lengths(C, axis=0)
    return int(np.linalg.matrix_rank(C / np.where(sizes > 0, sizes, 1), tol=1e-9))


def _index(labels: "dict[str, pd.Index[Any]]") -> "pd.Index[Any]":
    """Levels keep their own order, in which pandas can then look them up quickly."""
    if len(labels) == 1:
        [(name, only)] = labels.items()
        return only.rename(name)
    codes, levels = zip(*map(pd.factorize, labels.values()), strict=True)
    return pd.MultiIndex(levels, codes, names=list(labels), verify_integrity=False)


def _pair_index(cells: Cells, first: Positions, second: Positions) -> "pd.Index[Any]":
    parts = zip(*cells.labels(cells.compared).values(), strict=True)
    names = [" ".join(map(label, part)) for part in parts]
    names = [f"({name})" if " - " in name else name for name in names]
    pairs = [f"{names[j]} - {names[i]}" for i, j in zip(first, second, strict=True)]
    groups = {name: labels[first] for name, labels in cells.labels(cells.by).items()}
    return _index(groups | {" ".join(cells.compared): pd.Index(pairs)})


def _adjustment(
    adjust: str, level: float, families: list[Positions], by: list[str]
) -> list[str]:
    counts = {math.comb(len(rows), 2) for rows in families}
    if counts == {1}:
        return []
    count = f"{max(counts):,}" if len(counts) == 1 else "the"
    scope = f"{count} comparisons" + (f" within each {listing(by)}" if by else "")
    what = f"P-values and {100 * level:g}% intervals"
    if adjust == "none":
        return [f"{what} make no allowance for {scope}."]
    author = {"scheffe": "Scheffé's", "holm": "Holm's and Bonferroni's"}
    name = author.get(adjust, f"{adjust.title()}'s")
    return [f"{what} allow for {scope}, by {name} method{'s' * (adjust == 'holm')}."]


def brief(value: object) -> str:
    """The value at which a predictor is held, for a note."""
    return number(value) if isinstance(value, float) else label(value)
