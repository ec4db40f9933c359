"""Independent rows fitted by weighted least squares, as in lm, glm and nls."""

import math
from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from linbook.arrays import Array, Positions
from linbook.fits.covariance import Covariance
from linbook.fits.intervals import MeanFit
from linbook.fits.profile import profile_limit
from linbook.least_squares import Solution


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Leverage(MeanFit):
    """A fit in which each row has a leverage and a residual of its own.

    ``sandwich``, which ``robust`` sets, makes a covariance to replace the usual one.
    """

    solution: Solution
    sandwich: Callable[["Leverage"], Covariance] | None = None

    needs = "independent rows fitted by least squares, as by lm, glm or nls"

    @property
    @abstractmethod
    def dispersion(self) -> float:
        """The variance of a row of weight one."""

    @cached_property
    def covariance(self) -> Covariance:
        """Var(b) = σ²(X'WX)⁻¹, and X'WX = R'R, so that L = σR⁻¹."""
        if self.sandwich:
            return self.sandwich(self)
        root = math.sqrt(self.dispersion) * self.solution.R_inverse
        return self.covariance_from(root)

    def covariance_from(self, root: Array) -> Covariance:
        """A root, with the degrees of freedom that this model's tests have."""
        return Covariance(root, self.solution.centre, self.df_residual)

    @property
    def working_weights(self) -> Array:
        """The W of the last least-squares step."""
        return self.sample.w

    @property
    def working_residuals(self) -> Array:
        """The residuals of the last least-squares step."""
        return self.raw_residuals

    @property
    def variance(self) -> Array:
        """V(μ): each row's variance, apart from its weight and the dispersion."""
        return np.ones(len(self.mean))

    @property
    def leverage(self) -> Array:
        """h = w x'(X'WX)⁻¹x, made exactly 1 where the fit must pass through a row."""
        h = self.working_weights * self.solution.unscaled_variances(self.sample.X)
        return np.where(h > 1 - 1e-12, 1.0, h)

    @property
    def separated_rows(self) -> Positions:
        """Rows that are predicted ever better, as an estimate runs off to infinity."""
        return np.zeros(0, dtype=np.intp)

    @property
    def pearson_residuals(self) -> Array:
        """Residuals scaled to have equal variance, with zero where the weight is."""
        if (w := self.sample.weights) is None:
            return self.raw_residuals
        return np.sqrt(w) * np.where(w > 0, self.raw_residuals, 0)

    @property
    def deviance_residuals(self) -> Array:
        """Residuals whose squares add up to what the fit minimized."""
        return self.pearson_residuals

    def notes(self) -> list[str]:
        return [*self.covariance.notes, *super().notes()]

    @abstractmethod
    def _rise(self, j: int) -> Callable[[float], float]:
        """The rise in misfit, over the dispersion, with coefficient j held fixed."""

    @property
    def _profile_steps(self) -> Array:
        return self._se

    def _profile_limits(self, multiple: float) -> Array:
        if self.sandwich:
            raise ValueError(
                "A profile interval rests on the model's variance, and would ignore "
                "the robust errors. Leave method out."
            )
        limits = np.full((len(self.names), 2), np.nan)
        for j in np.flatnonzero(self._se > 0).tolist():
            b, step = self.estimate[j], multiple * self._profile_steps[j]
            limits[j] = [
                profile_limit(self._rise(j), b, s, multiple) for s in (-step, step)
            ]
        return limits

    def _with_same_errors(self, fit: Self) -> Self:
        return replace(fit, sandwich=self.sandwich) if self.sandwich else fit
