"""Tukey's distribution: Q = W / s, the range of k standard normals over an estimated σ.

SciPy has it, but integrates afresh for every value, which takes several seconds
for the pairs of fifty means. Here the inner integral is tabulated once for each k.
Both integrals are plain sums, which are very accurate for a smooth, bell-shaped curve.
"""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np
from scipy import special

from linbook.arrays import Array
from linbook.distributions import critical_value

# The chance of a wider range is too small for a float.
WIDEST = 56.0


def upper_range(q: Array, k: int, df: Array) -> Array:
    """P(Q > q), which is the mean of P(W > qs) over the distribution of s."""
    log_tail = _log_range_tail(k)
    if np.isinf(df).all():
        return np.minimum(np.exp(log_tail(np.minimum(q, WIDEST))), 1)
    # Sum over t = log s, on each side of the place where the terms are largest.
    q, df = q[:, None], df[:, None]
    spread = 1 / np.sqrt(2 * df)
    width = 30 / df + 16 * spread
    count = math.ceil((width / np.minimum(spread / 2, 0.04)).max())
    t = 8 * spread - np.log1p(q**2 / (2 * df)) / 2 - width / count * np.arange(count)
    constant = math.log(2) + df / 2 * (np.log(df / 2) - 1) - special.gammaln(df / 2)
    log_density = constant + df * (t - np.expm1(2 * t) / 2)
    terms = np.exp(log_density + log_tail(np.minimum(q * np.exp(t), WIDEST)))
    return np.asarray(np.minimum(terms.sum(axis=1) * width[:, 0] / count, 1))


def range_quantile(tail: float, k: int, df: Array) -> Array:
    """The q with P(Q > q) = tail, by Newton's method from Bonferroni's bound."""
    df, places = np.unique(df, return_inverse=True)
    bound = critical_value(1 - tail / math.comb(k, 2), df)
    q = np.full(len(df), math.sqrt(2)) * bound
    for _ in range(50):
        here, beyond = (np.log(upper_range(x, k, df)) for x in (q, q * (1 + 1e-5)))
        step = 1e-5 * (math.log(tail) - here) / (beyond - here)
        q = q * np.exp(step)
        if abs(step).max() < 1e-7:
            break
    return np.asarray(q[places])


@lru_cache(maxsize=32)
def _log_range_tail(k: int) -> Callable[[Array], Array]:
    """log P(W > w): the largest is at some z, and not all the rest are above z - w."""
    from scipy.interpolate import make_interp_spline

    w, step = np.append(np.arange(0, 12, 0.06), np.linspace(12, WIDEST, 89)), 0.125
    z = w[:, None] / 2 + np.arange(-8, 8, step)
    below = special.ndtr(z)
    log_largest = math.log(k) - z**2 / 2 + (k - 1) * np.log(below)
    with np.errstate(divide="ignore"):
        log_within = (k - 1) * np.log1p(-special.ndtr(z - w[:, None]) / below)
        log_terms = log_largest + np.log(-np.expm1(log_within))
    log_tail = special.logsumexp(log_terms, 1, step / math.sqrt(2 * math.pi))
    spline: Callable[[Array], Array] = make_interp_spline(w, log_tail, 7)
    return spline
