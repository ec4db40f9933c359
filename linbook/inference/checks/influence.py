"""How far each row moves the fit, found without leaving any out."""

import numpy as np
import pandas as pd

from linbook.arrays import Array, lengths
from linbook.fits import Fit, Leverage
from linbook.tables import table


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
    free, dispersion = _free(h), fit.dispersion or np.nan
    with np.errstate(divide="ignore", invalid="ignore"):
        standardized = d / np.sqrt(dispersion * free)
        cooks_distance = (pearson / free) ** 2 * h / (dispersion * fit.rank)
        studentized = np.copysign(np.sqrt(d**2 + h * pearson**2 / free), d)
        if (misfit := fit.misfit) and np.isfinite(misfit.df):
            studentized /= _sigma_without(fit, d, free)
    columns = {
        "fitted": fit.mean,
        "residual": fit.raw_residuals,
        "leverage": h,
        "standardized": standardized,
        "studentized": studentized,
        "cooks_distance": cooks_distance,
    }
    return _counted(fit, np.array(list(columns.values())).T, list(columns))


def dfbetas(fit: Fit) -> pd.DataFrame:
    r"""How many standard errors each row moves each coefficient.

    .. math::
        \frac{\hat\beta_j - \hat\beta_{j(i)}}
             {\hat\sigma_{(i)} \sqrt{(X^\top W X)^{-1}_{jj}}}

    The subscript (i) means that row i is left out. For glm and nls this is a one-step
    approximation, as in R. An aliased coefficient has no column.

    >>> from linbook import datasets, dfbetas, lm
    >>> moves = dfbetas(lm("dist ~ speed", datasets.load("cars")))
    >>> moves.loc[48].round(2).to_dict()
    {'(Intercept)': -0.58, 'speed': 0.77}
    """
    fit = Leverage.required(fit, "dfbetas")
    kept, root = fit.solution.kept, fit.solution.root[fit.solution.kept]
    pull = np.sqrt(fit.working_weights) * _deleted_residuals(fit, fit.leverage)
    moves = fit.solution.basis(fit.sample.X) @ (root.T / lengths(root, axis=1))
    return _counted(fit, pull[:, None] * moves, [fit.names[j] for j in kept])


def dffits(fit: Fit) -> "pd.Series[float]":
    r"""How many standard errors each row moves its own fitted value.

    .. math::
        \frac{\hat y_i - \hat y_{i(i)}}{\hat\sigma_{(i)} \sqrt{h_i}}
        = \frac{e_i \sqrt{h_i}}{\hat\sigma_{(i)} (1 - h_i)}

    >>> from linbook import datasets, dffits, lm
    >>> moves = dffits(lm("dist ~ speed", datasets.load("cars")))
    >>> int(moves.idxmax()), round(float(moves.max()), 2)
    (48, 0.9)
    """
    fit = Leverage.required(fit, "dffits")
    h = fit.leverage
    moves = np.sqrt(h) * _deleted_residuals(fit, h)
    return _counted(fit, moves[:, None], ["dffits"])["dffits"]


def _free(h: Array) -> Array:
    return np.where(h < 1, 1 - h, np.nan)


def _sigma_without(fit: Leverage, e: Array, free: Array) -> Array:
    """σ from the other rows: leaving one out takes e² / (1 - h) from the SSE."""
    df = fit.df_residual - 1 if fit.df_residual > 1 and fit.dispersion > 0 else np.nan
    return np.asarray(np.sqrt(np.maximum(e @ e - e**2 / free, 0) / df))


@np.errstate(divide="ignore", invalid="ignore")
def _deleted_residuals(fit: Leverage, h: Array) -> Array:
    """Each row's error when predicted from the others, over the others' σ."""
    e, free = fit.deviance_residuals, _free(h)
    return e / free / _sigma_without(fit, e, free)


def _counted(fit: Fit, values: Array, columns: list[str]) -> pd.DataFrame:
    """A table without the rows of weight zero."""
    result = table(values, fit.index, columns)
    return result if fit.n == len(values) else result[fit.sample.w > 0]
