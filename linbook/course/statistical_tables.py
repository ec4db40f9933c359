"""The tables that a question may ask a paper to print, by ``tables:`` at its top."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy import stats

Rows = list[list[str]]
_DF = [*range(1, 51), 60, 80, 100, 120]


def _by_df(
    tops: Sequence[float], value: Callable[[float, float], float], decimals: int
) -> Rows:
    rows = [
        [str(df), *(f"{value(top, df):.{decimals}f}" for top in tops)] for df in _DF
    ]
    return [["df", *(f"{top:g}" for top in tops)], *rows]


def normal() -> tuple[str, Rows]:
    steps = np.arange(10) / 100
    rows = [
        [f"{z:.1f}", *(f"{p:.4f}" for p in stats.norm.cdf(z + steps))]
        for z in np.arange(35) / 10
    ]
    caption = r"The standard normal distribution: $P(Z \le z)$"
    return caption, [["$z$", *(f"{step:.2f}" for step in steps)], *rows]


def t() -> tuple[str, Rows]:
    tails = [0.1, 0.05, 0.025, 0.01, 0.005, 0.001]
    limit = [r"$\infty$", *(f"{z:.3f}" for z in stats.norm.isf(np.array(tails)))]
    caption = "The $t$ distribution: the value with this probability above it"
    return caption, [*_by_df(tails, lambda p, df: float(stats.t.isf(p, df)), 3), limit]


def f() -> tuple[str, Rows]:
    caption = (
        r"The $F$ distribution: the value with 5\% above it. The numerator's degrees "
        "of freedom are across, and the denominator's down"
    )
    tops = range(1, 9)
    return caption, _by_df(tops, lambda top, df: float(stats.f.isf(0.05, top, df)), 2)


def chi_squared() -> tuple[str, Rows]:
    tails = [0.975, 0.95, 0.1, 0.05, 0.025, 0.01, 0.001]
    caption = r"The $\chi^2$ distribution: the value with this probability above it"
    return caption, _by_df(tails, lambda p, df: float(stats.chi2.isf(p, df)), 3)


TABLES = {"normal": normal, "t": t, "F": f, "chi-squared": chi_squared}
