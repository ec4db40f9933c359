"""How much the terms of a model overlap."""

import numpy as np
import pandas as pd

from linbook.arrays import Array
from linbook.fits import Fit, LinearPredictor, MeanFit
from linbook.least_squares import triangular_factor
from linbook.messages import warn
from linbook.tables import labels


def vif(fit: Fit) -> "pd.Series[float]":
    r"""How much each term's variance is inflated by its overlap with the others.

    .. math:: \mathrm{VIF}_j = \frac{1}{1 - R_j^2}

    :math:`R_j^2` is from the regression of column j on the other columns. A term with
    several columns, such as a factor, gets the generalized VIF of R's ``car::vif``.

    >>> from linbook import datasets, lm, vif
    >>> fit = lm("sat ~ expend + salary + frac", datasets.load("sat"))
    >>> vif(fit).round(2).to_dict()
    {'expend': 4.2, 'salary': 4.39, 'frac': 1.65}
    """
    fit = LinearPredictor.required(MeanFit.required(fit, "vif"), "vif")
    solution, design = fit.solution, fit.design
    if names := fit.aliased:
        raise ValueError(
            f"The VIF is infinite, since {names} is aliased. Leave it out."
        )
    if not design.terms.intercept:
        warn("With no intercept the columns are not centred, so VIFs may mislead.")
    slopes = slice(int(design.terms.intercept), None)
    R, R_inverse = solution.R[slopes, slopes], solution.R_inverse[slopes, slopes]
    owner = design.term_of_column[slopes]
    factors = [
        np.exp(_log_volume(R[:, owner == t]) + _log_volume(R_inverse[owner == t].T))
        for t in range(len(design.widths))
    ]
    return pd.Series(factors, labels(tuple(design.terms.labels)), float, "vif")


def _log_volume(columns: Array) -> float:
    """log det(A'A)."""
    return 2 * float(np.log(abs(triangular_factor([columns]).diagonal())).sum())
