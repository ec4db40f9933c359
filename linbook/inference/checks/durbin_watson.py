"""Is each error like the one before it?"""

import math
from typing import NamedTuple

import numpy as np
from scipy import special

from linbook.arrays import Array
from linbook.fits import Fit, NormalErrors

EXACT_BELOW = 100


class DurbinWatson(NamedTuple):
    statistic: float
    p_value: float


def durbin_watson(fit: Fit) -> DurbinWatson:
    r"""Test whether neighbouring errors are positively correlated.

    .. math::
        d = \frac{\sum_{i=2}^n (e_i - e_{i-1})^2}{\sum_{i=1}^n e_i^2}
        \approx 2 (1 - \hat\rho)

    The rows are taken in the order of the data, so sort them by time first. The result
    has a ``statistic`` and a ``p_value``, the chance of so small a d from independent
    normal errors. That is exact below 100 rows, and then a normal approximation.

    >>> from linbook import datasets, durbin_watson, lm
    >>> test = durbin_watson(lm("dist ~ speed", datasets.load("cars")))
    >>> round(test.statistic, 3), round(test.p_value, 3)
    (1.676, 0.095)
    """
    fit = NormalErrors.required(fit, "durbin_watson")
    n, df, w = fit.n, fit.df_residual, fit.sample.w
    if df < 2 or not fit.sse:
        raise ValueError(
            "durbin_watson needs residuals that are not all zero, and at least two "
            "more rows than coefficients."
        )
    e = fit.pearson_residuals[w > 0]
    Q = (np.sqrt(w)[:, None] * fit.solution.basis(fit.sample.X))[w > 0]
    d = float(np.sum(np.diff(e) ** 2) / (e @ e))
    if n < EXACT_BELOW:
        # The residuals are Nz for independent normal z, so d = Σλz² / Σz².
        N = np.linalg.qr(Q, mode="complete").Q[:, Q.shape[1] :]
        eigenvalues = np.linalg.svd(np.diff(N, axis=0), compute_uv=False) ** 2
        eigenvalues = np.pad(eigenvalues, (0, df - len(eigenvalues)))
        return DurbinWatson(d, _chance_of_negative(eigenvalues - d))
    # Σλ and Σλ², from traces that need no n by n matrix.
    steps = np.diff(Q, axis=0)
    bends = np.diff(steps, axis=0, prepend=0, append=0)
    first = 2 * (n - 1) - np.sum(steps**2)
    second = 2 * (3 * n - 4) - 2 * np.sum(bends**2) + np.sum((steps.T @ steps) ** 2)
    variance = 2 * (second - first**2 / df) / (df * (df + 2))
    return DurbinWatson(d, float(special.ndtr((d - first / df) / math.sqrt(variance))))


def _chance_of_negative(a: Array) -> float:
    """P(Σaz² < 0), by inverting the moment generating function M(s) = Π(1 - 2as)^-½.

    The path of integration crosses the real axis where M(s)/s is least, which keeps
    the digits of a tiny probability.
    """
    if a.min() >= 0:
        return 0.0

    def log_m(s: Array) -> Array:
        return np.asarray(-np.log(1 - 2 * np.outer(s, a)).sum(axis=1) / 2)

    crossings = np.linspace(0.005, 0.995, 199) / (2 * a.min())
    c = crossings[np.argmin(log_m(crossings) - np.log(-crossings))]
    # Steps that widen geometrically reach far along the slow tail.
    reach, step = min(-c, c - 1 / (2 * a.min())), 0.1
    u = np.arange(step / 2, 40, step)
    s = c + 1j * reach * np.sinh(u)
    heights = (np.exp(log_m(s)) / -s).real * reach * np.cosh(u)
    return min(float(heights.sum() * step / math.pi), 1.0)
