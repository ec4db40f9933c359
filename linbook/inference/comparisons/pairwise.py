"""Differences between adjusted means."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from linbook.arrays import Array, Positions, lengths
from linbook.fits import Fit
from linbook.formula.values import label
from linbook.inference.comparisons.cells import Cells, Names, adjusted_cells, index_of
from linbook.inference.comparisons.contrasts import HEADINGS
from linbook.inference.comparisons.multiplicity import METHODS, Family
from linbook.messages import check_level, choose, listing
from linbook.tables import NotedTable, table

MOST_PAIRS = 50_000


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


def _pair_index(cells: Cells, first: Positions, second: Positions) -> "pd.Index[Any]":
    parts = zip(*cells.labels(cells.compared).values(), strict=True)
    names = [" ".join(map(label, part)) for part in parts]
    names = [f"({name})" if " - " in name else name for name in names]
    pairs = [f"{names[j]} - {names[i]}" for i, j in zip(first, second, strict=True)]
    groups = {name: labels[first] for name, labels in cells.labels(cells.by).items()}
    return index_of(groups | {" ".join(cells.compared): pd.Index(pairs)})


def _adjustment(
    adjust: str, level: float, families: list[Positions], by: list[str]
) -> list[str]:
    counts = {math.comb(len(rows), 2) for rows in families}
    if counts == {1}:
        return []
    count = f"{max(counts):,}" if len(counts) == 1 else "the"
    scope = f"{count} comparisons" + (f" within each {listing(by)}" if by else "")
    intervals = f"{100 * level:g}% intervals"
    if adjust == "none":
        return [f"P-values and {intervals} make no allowance for {scope}."]
    if adjust == "holm":
        return [
            f"P-values allow for {scope} by Holm's method, and {intervals} by "
            "Bonferroni's."
        ]
    author = "Scheffé" if adjust == "scheffe" else adjust.title()
    return [f"P-values and {intervals} allow for {scope}, by {author}'s method."]
