"""Rows that belong together: those of one cluster, or with the same predictors."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from linbook.arrays import Positions
from linbook.fits import Fit
from linbook.formula import Column, Factor, missing
from linbook.messages import listing

Cluster = str | ArrayLike | None


def group_codes(columns: Iterable[Column], rows: Positions) -> Positions:
    """A number from 0 up for each of these rows, shared by rows that are alike."""
    codes = np.zeros(len(rows), dtype=np.intp)
    for column in columns:
        values = column.codes if isinstance(column, Factor) else column
        own, distinct = pd.factorize(values[rows])
        codes = pd.factorize(codes.astype(np.int64) * len(distinct) + own)[0]
    return codes


def cluster_codes(fit: Fit, cluster: str | ArrayLike) -> Positions:
    """The cluster of each row of positive weight."""
    column = fit.specification.frame.line_up(cluster, "cluster")
    rows = np.flatnonzero(fit.sample.w)
    if (unknown := missing(column)[rows]).any():
        raise ValueError(
            f"cluster is missing in row {listing(fit.index[rows[unknown]], 3)}. "
            "Fill it in, or drop those rows before fitting."
        )
    codes = group_codes([column], rows)
    if not codes.any():
        raise ValueError(
            "Every row is in one cluster, so nothing shows how clusters differ. "
            "Clustered errors need at least two, and are reliable with 30 or more."
        )
    return codes
