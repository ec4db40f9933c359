"""Allowing for the number of comparisons in a family.

Each method takes a family's t statistics and their degrees of freedom. It gives the
adjusted p-values, and how many standard errors the simultaneous intervals reach.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import special

from linbook.arrays import Array
from linbook.distributions import critical_value, two_sided_p, upper_f
from linbook.inference.comparisons.studentized_range import range_quantile, upper_range


class Family(NamedTuple):
    """All the pairs among some means, whose differences span ``rank`` dimensions."""

    means: int
    rank: int

    @property
    def pairs(self) -> int:
        return math.comb(self.means, 2)


Adjusted = tuple[Array, Array]


def none(t: Array, df: Array, family: Family, level: float) -> Adjusted:
    return two_sided_p(t, df), critical_value(level, df)


def bonferroni(t: Array, df: Array, family: Family, level: float) -> Adjusted:
    """Share the chance of an error equally among the m pairs."""
    m = family.pairs
    p_value = np.minimum(m * two_sided_p(t, df), 1)
    return p_value, critical_value(1 - (1 - level) / m, df)


def holm(t: Array, df: Array, family: Family, level: float) -> Adjusted:
    """Multiply the smallest p by m, the next by m - 1, and so on, keeping the order.

    The method has no intervals of its own, so these are Bonferroni's.
    """
    p_value = two_sided_p(t, df)
    order = np.argsort(p_value)
    stepped = (family.pairs - np.arange(len(t))) * p_value[order]
    p_value[order] = np.minimum(np.maximum.accumulate(stepped), 1)
    return p_value, bonferroni(t, df, family, level)[1]


def tukey(t: Array, df: Array, family: Family, level: float) -> Adjusted:
    """The largest of the |t|, times √2, is a studentized range."""
    k, root_2 = family.means, math.sqrt(2)
    if k == 2:
        return none(t, df, family, level)
    p_value = upper_range(root_2 * abs(t), k, df)
    return p_value, range_quantile(1 - level, k, df) / root_2


def scheffe(t: Array, df: Array, family: Family, level: float) -> Adjusted:
    """The largest t² of any contrast in r dimensions is r times an F."""
    r = family.rank
    if np.isinf(df).all():
        largest = special.chdtri(r, np.full(len(df), 1 - level))
    else:
        largest = r * special.fdtri(r, df, level)
    return upper_f(t**2 / r, r, df), np.sqrt(largest)


METHODS: dict[str, Callable[[Array, Array, Family, float], Adjusted]] = {
    method.__name__: method for method in (tukey, holm, bonferroni, scheffe, none)
}
