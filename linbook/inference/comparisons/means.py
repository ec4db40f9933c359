"""Adjusted means."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from linbook.distributions import critical_value
from linbook.fits import Fit
from linbook.inference.comparisons.cells import Cells, Names, adjusted_cells, index_of
from linbook.tables import NotedTable, table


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


def table_of_means(cells: Cells, level: float) -> NotedTable:
    linear, se, df = cells.estimates(cells.L, cells.offset)
    margin = critical_value(level, df) * se
    bands = np.array([linear, linear - margin, linear + margin])
    estimate, lower, upper = cells.fit.carry_back(bands)
    se = se * abs(cells.fit.response_slope(linear))
    values = np.column_stack([estimate, se, lower, upper])
    rows = index_of(cells.labels([*cells.by, *cells.compared]))
    result = table(values, rows, ("estimate", "se", "lower", "upper"))
    notes = cells.notes(estimate)
    if cells.fit.link != "identity":
        notes.append(f"Found on the {cells.fit.link} scale, and carried back.")
    return NotedTable.of(result, notes)
