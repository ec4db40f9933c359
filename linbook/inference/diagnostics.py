"""Checks on a fit: influential rows and collinear terms."""

import numpy as np
import pandas as pd

from linbook.arrays import Array
from linbook.fits import Fit, Leverage, LinearPredictor, MeanFit
from linbook.least_squares import triangular_factor
from linbook.messages import warn
from linbook.tables import labels, table


def diagnose(fit: Fit) -> pd.DataFrame:
    r"""How unusual each row is, and how much it moves the fit.

    .. math::
        h_i = w_i x_i^\top (X^\top W X)^{-1} x_i, \qquad
        r_i = \frac{\sqrt{w_i}\, e_i}{\hat\sigma \sqrt{1 - h_i}}, \qquad
        D_i = \frac{r_i^2}{p} \frac{h_i}{1 - h_i}

    These are ``leverage``, ``standardized`` and ``cooks_distance``. ``studentized``
    is :math:`r_i` with σ estimated from the other rows. A row that the fit must pass
    through has leverage 1 and NaN for the rest; rows of weight zero are left out.
    For a GLM the two scaled residuals are R's, built on the deviance residuals.

    >>> from linbook import datasets, diagnose, lm
    >>> checks = diagnose(lm("dist ~ speed", datasets.load("cars")))
    >>> row = checks.loc[48].round(2)
    >>> row[["leverage", "studentized", "cooks_distance"]].tolist()
    [0.07, 3.18, 0.34]
    """
    fit = Leverage.required(fit, "diagnose")
    h, pearson, d = fit.leverage, fit.pearson_residuals, fit.deviance_residuals
    free = np.where(h < 1, 1 - h, np.nan)
    dispersion = fit.dispersion or np.nan
    with np.errstate(divide="ignore", invalid="ignore"):
        standardized = d / np.sqrt(dispersion * free)
        cooks_distance = (pearson / free) ** 2 * h / (dispersion * fit.solution.rank)
        studentized = np.copysign(np.sqrt(d**2 + h * pearson**2 / free), d)
        if (misfit := fit.misfit) and np.isfinite(misfit.df):
            others = np.maximum(d @ d - d**2 / free, 0)
            df = (
                fit.df_residual - 1
                if fit.df_residual > 1 and dispersion > 0
                else np.nan
            )
            studentized /= np.sqrt(others / df)
    columns = {
        "fitted": fit.mean,
        "residual": fit.raw_residuals,
        "leverage": h,
        "standardized": standardized,
        "studentized": studentized,
        "cooks_distance": cooks_distance,
    }
    result = table(np.array(list(columns.values())).T, fit.index, list(columns))
    return result if fit.n == len(h) else result[fit.sample.w > 0]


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
