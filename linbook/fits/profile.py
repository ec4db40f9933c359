"""Intervals from the likelihood itself, in place of a parabola at its peak."""

import math
from collections.abc import Callable
from functools import cache

MOST_DOUBLINGS = 12


def profile_limit(
    rise: Callable[[float], float], estimate: float, step: float, multiple: float
) -> float:
    """The value, in the direction of ``step``, at which the rise is ``multiple``².

    ``rise`` is how far the misfit rises, over the dispersion, when one coefficient is
    held at a value and the others are fitted again. It is NaN if they cannot be. The
    limit is infinite if the rise stays too small, and NaN if it cannot be followed.
    """
    from scipy.optimize import brentq  # Slow to import.

    @cache
    def excess(value: float) -> float:
        """On this scale the profile is nearly a straight line."""
        return (
            math.sqrt(max(rise(value), 0)) - multiple
            if value != estimate
            else -multiple
        )

    inside, doublings = estimate, 0
    for _ in range(4 * MOST_DOUBLINGS):
        outside = inside + step
        if math.isnan(excess(outside)):
            step /= 4
        elif excess(outside) > 0:
            try:
                return float(brentq(excess, inside, outside, xtol=1e-9 * abs(step)))
            except ValueError:
                break
        elif (doublings := doublings + 1) > MOST_DOUBLINGS:
            return (
                math.copysign(math.inf, step)
                if _still_far(step, inside, estimate)
                else math.nan
            )
        else:
            inside, step = outside, 2 * step
    return math.nan


def _still_far(step: float, inside: float, estimate: float) -> bool:
    """Steps that have shrunk were held back by fits that failed, and prove nothing."""
    return abs(step) > abs(inside - estimate) / 2
