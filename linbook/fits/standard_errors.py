"""Tests and intervals for the coefficients, from their covariance."""

from abc import abstractmethod

import numpy as np
import pandas as pd

from linbook.arrays import Array, lengths
from linbook.distributions import two_sided_p
from linbook.fits.base import Fit
from linbook.fits.covariance import Covariance
from linbook.fits.misfit import Misfit
from linbook.messages import choose
from linbook.tables import labels, table


class StandardErrors(Fit):
    """A fit whose coefficients have standard errors, and so tests and intervals."""

    needs = "standard errors, and so a fit without a penalty"

    @property
    def se(self) -> "pd.Series[float]":
        r"""The standard errors: square roots of the diagonal of :attr:`vcov`.

        >>> from linbook import datasets, lm
        >>> lm("dist ~ speed", datasets.load("cars")).se.round(3).to_dict()
        {'(Intercept)': 6.758, 'speed': 0.416}
        """
        return pd.Series(self._se, labels(self.names), name="se")

    @property
    def vcov(self) -> pd.DataFrame:
        r"""The estimated covariance matrix of the coefficients.

        .. math::
            \widehat{\operatorname{Var}}(\hat\beta) = \hat\sigma^2 (X^\top W X)^{-1}

        >>> from linbook import datasets, lm
        >>> lm("dist ~ speed", datasets.load("cars")).vcov.round(2)
                     (Intercept)  speed
        (Intercept)        45.68  -2.66
        speed              -2.66   0.17
        """
        root = np.where(np.isnan(self.estimate)[:, None], np.nan, self.covariance.root)
        return table(root @ root.T, self.names, self.names)

    @property
    def df_residual(self) -> int:
        """The residual degrees of freedom :math:`n - p`, not counting aliases in p.

        >>> from linbook import datasets, lm
        >>> lm("dist ~ speed", datasets.load("cars")).df_residual
        48
        """
        return self.n - self.rank

    def tidy(self) -> pd.DataFrame:
        r"""Each coefficient, with a two-sided test that its true value is zero.

        .. math:: t_j = \hat\beta_j / \operatorname{se}(\hat\beta_j)

        The statistic is referred to the t distribution when a variance has been
        estimated, and otherwise to the normal.

        >>> from linbook import datasets, lm
        >>> lm("dist ~ speed", datasets.load("cars")).tidy().round(3)
                     estimate     se  statistic  p_value
        (Intercept)   -17.579  6.758     -2.601    0.012
        speed           3.932  0.416      9.464    0.000
        """
        b, se = self.estimate, self._se
        t = b / np.where(se > 0, se, np.nan)
        p_value = two_sided_p(t, self.covariance.degrees(np.eye(len(b))))
        headings = ("estimate", "se", "statistic", "p_value")
        return table(np.array([b, se, t, p_value]).T, self.names, headings)

    def confint(self, level: float = 0.95, method: str = "wald") -> pd.DataFrame:
        r"""A confidence interval for each coefficient.

        .. math:: \hat\beta_j \pm t^* \operatorname{se}(\hat\beta_j)

        For glm and multinomial, :math:`t^*` is a normal quantile (a Wald interval).
        For glm and nls, ``method="profile"`` is better in small samples. It gives the
        values at which, with the other coefficients fitted again, the deviance or SSE
        has risen by less than :math:`t^{*2}` times the dispersion. Such a limit may be
        infinite, as under separation, and is NaN if the refits fail.

        >>> from linbook import datasets, lm
        >>> lm("dist ~ speed", datasets.load("cars")).confint().round(2)
                     lower  upper
        (Intercept) -31.17  -3.99
        speed         3.10   4.77
        """
        b = self.estimate
        multiple = self.covariance.multiple(level, np.eye(len(b)))
        if choose("method", method, ("wald", "profile")) == "wald":
            limits = b[:, None] + np.outer(multiple * self._se, [-1, 1])
        else:
            limits = self._profile_limits(float(np.max(multiple)))
        return table(limits, self.names, ("lower", "upper"))

    @property
    @abstractmethod
    def covariance(self) -> Covariance: ...

    @property
    def rank(self) -> int:
        """The number of coefficients that are not aliased."""
        return int(np.count_nonzero(~np.isnan(self.estimate)))

    def combine(self, C: Array) -> Array:
        """Cb, with NaN for each row that the data cannot estimate."""
        return C @ self.estimate

    @property
    def misfit(self) -> Misfit | None:
        """What was minimized. Without one, terms are tested by their covariance."""
        return None

    def check_same_errors(self, other: "StandardErrors") -> None:
        """Refuse to be tested against a fit, of this kind, whose errors differ."""

    def _profile_limits(self, multiple: float) -> Array:
        raise ValueError(
            f"Profile intervals are for lm, glm and nls, not {self.kind}. "
            "Leave method out."
        )

    @property
    def _se(self) -> Array:
        se = lengths(self.covariance.root, axis=1)
        return np.where(np.isnan(self.estimate), np.nan, se)
