"""How far the coefficients vary between samples. Every test and interval uses this."""

import math
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from scipy.linalg import solve_triangular

from linbook.arrays import Array, lengths
from linbook.distributions import critical_value, upper_f
from linbook.least_squares import (
    centre_combinations,
    squared_lengths,
    triangular_factor,
    uncentre_coefficients,
)


class FTest(NamedTuple):
    """An F statistic, its two degrees of freedom, and its upper tail area.

    >>> from linbook import datasets, lm
    >>> lm("dist ~ speed", datasets.load("cars")).f_test.df
    (1, 48)
    """

    statistic: float
    df: tuple[int, float]
    p_value: float


@dataclass(frozen=True)
class Covariance:
    """Var(b) = LL', for any matrix L with a row for each coefficient.

    The standard error of c'b is then the length of c'L. To save digits, L is kept for
    columns that are measured from ``centre``. Each row of a matrix C below is one c.
    """

    centred_root: Array
    centre: Array
    # Infinite if no variance had to be estimated, which turns t into z.
    df: float
    # R makes a GLM's intervals from the normal, even when its tests use t.
    normal_intervals: bool = False
    is_robust: bool = False
    notes: tuple[str, ...] = ()
    # Whether its degrees of freedom hold only for a C that no estimate went into.
    needs_fixed_hypotheses: ClassVar[bool] = False

    @property
    def root(self) -> Array:
        return uncentre_coefficients(self.centred_root, self.centre)

    def scaled(self, C: Array) -> Array:
        """CL, which is a root of the covariance of Cb."""
        return centre_combinations(C, self.centre) @ self.centred_root

    def se(self, C: Array) -> Array:
        return lengths(self.scaled(C), axis=1)

    def variances(self, X: Array) -> Array:
        """The squares of ``se``, by a leaner route, for rows of a design matrix."""
        return squared_lengths(X, self.centre, self.centred_root)

    def degrees(self, C: Array) -> Array | float:
        """The degrees of freedom of each combination's t statistic."""
        return self.df

    def joint_degrees(self, C: Array) -> float:
        """The denominator's degrees of freedom, for testing them all at once."""
        return self.df

    def multiple(self, level: float, C: Array) -> Array | float:
        """How many standard errors each combination's interval reaches."""
        df = math.inf if self.normal_intervals else self.degrees(C)
        multiple: Array | float = critical_value(level, df)
        return multiple

    def wald(self, C: Array, departures: Array, assumed: int = 0) -> FTest:
        """F = d'[Var(Cb)]⁻¹d / q, where d is Cb less its value under the hypothesis.

        The first few rows may be ``assumed`` to hold, and only the other q tested.
        The statistic is NaN if Var(Cb) has no inverse.
        """
        q, scaled = len(C) - assumed, self.scaled(C)
        se = lengths(scaled, axis=1)
        if not (q and (se > 0).all()):
            return FTest(math.nan, (q, self.df), math.nan)
        T = triangular_factor([scaled.T / se])
        if len(T) < len(C) or abs(T.diagonal()).min() < 1e-10:
            return FTest(math.nan, (q, self.df), math.nan)
        z = solve_triangular(T, departures / se, "T", check_finite=False)[assumed:]
        F, df = float(z @ z) / q, self.joint_degrees(C[assumed:])
        return FTest(F, (q, df), float(upper_f(F, q, df)))
