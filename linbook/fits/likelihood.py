"""A maximized likelihood, and the criteria that are built on it."""

import math
from abc import abstractmethod

from linbook.fits.base import Fit


class Likelihood(Fit):
    """A fit that maximizes a likelihood."""

    needs = "a likelihood, as from lm or glm"

    @property
    @abstractmethod
    def log_likelihood(self) -> float:
        r"""The log-likelihood :math:`\ell` at its maximum."""

    @property
    def aic(self) -> float:
        r"""Akaike's criterion. As in R, k counts an estimated σ as a parameter.

        .. math:: \mathrm{AIC} = -2\ell + 2k

        >>> from linbook import datasets, lm
        >>> round(lm("dist ~ speed", datasets.load("cars")).aic, 2)
        419.16
        """
        return -2 * self.log_likelihood + 2 * self.parameters

    @property
    def bic(self) -> float:
        r"""The Bayesian information criterion.

        .. math:: \mathrm{BIC} = -2\ell + k \log n

        >>> from linbook import datasets, lm
        >>> round(lm("dist ~ speed", datasets.load("cars")).bic, 2)
        424.89
        """
        return -2 * self.log_likelihood + math.log(self.cases) * self.parameters

    @property
    @abstractmethod
    def parameters(self) -> int:
        """The k of the information criteria."""

    @property
    def cases(self) -> float:
        """The n of BIC."""
        return self.n
