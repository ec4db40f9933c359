"""Intervals for the mean response, and for one new response."""

import numpy as np
import pandas as pd

from linbook.arrays import Array
from linbook.fits.standard_errors import StandardErrors
from linbook.formula import Data, Weights
from linbook.messages import warn
from linbook.tables import table


class MeanFit(StandardErrors):
    """A model for the mean of one numeric response, with standard errors.

    >>> from linbook import MeanFit, datasets, lm
    >>> isinstance(lm("dist ~ speed", datasets.load("cars")), MeanFit)
    True
    """

    needs = "one mean for each row, with its standard error, as from lm or glm"

    def confidence_interval(
        self, new: Data | None = None, level: float = 0.95
    ) -> pd.DataFrame:
        r"""An interval for the *mean* response at each row of ``new``.

        .. math::
            \hat y_0 \pm t^*
            \sqrt{x_0^\top \widehat{\operatorname{Var}}(\hat\beta)\, x_0}

        A GLM's interval is made on the scale of the link and then carried back.
        For nls, :math:`x_0` holds the derivatives of the mean.

        >>> from linbook import datasets, lm
        >>> fit = lm("dist ~ speed", datasets.load("cars"))
        >>> fit.confidence_interval({"speed": 20}).round(2)
             fit  lower  upper
        0  61.07  55.25  66.89
        """
        return self._interval(new, level, noise=0.0)

    def prediction_interval(
        self, new: Data | None = None, level: float = 0.95, *, weights: Weights = None
    ) -> pd.DataFrame:
        r"""An interval for *one new response* at each row of ``new``.

        .. math::
            \hat y_0 \pm t^* \sqrt{\operatorname{se}(\hat y_0)^2 + \hat\sigma^2 / w_0}

        After a weighted fit, give the new rows' ``weights``: a number, an array or
        a column's name. Without them :math:`w_0 = 1`, with a warning, as in R.

        >>> from linbook import datasets, lm
        >>> fit = lm("dist ~ speed", datasets.load("cars"))
        >>> fit.prediction_interval({"speed": 20}).round(2)
             fit  lower  upper
        0  61.07   29.6  92.54
        """
        return self._interval(new, level, self.noise(new, weights))

    def noise(self, new: Data | None, weights: Weights) -> Array | float:
        """The variance of each new response about its mean."""
        raise ValueError(
            "Prediction limits need a fit from lm, nls or mixed, with normal errors, "
            f"not {self.kind}. For the mean, use a confidence interval."
        )

    def _new_weights(self, new: Data | None, weights: Weights) -> Array:
        if weights is None:
            if new is None:
                return self.sample.w
            if self.sample.weights is not None:
                warn("The fit is weighted, so pass weights= for the new rows. Using 1.")
            return np.ones(1)
        return self.specification.new_weights(new, weights)

    @property
    def standardized(self) -> Array | None:
        """Residuals of about unit variance, if the fit has no leverages to use."""
        return None

    def carry_back(self, bands: Array) -> Array:
        """Rows of estimates, lower limits and upper limits, on the response's scale."""
        return bands

    @property
    def link(self) -> str:
        """The function of the mean that the linear predictor is."""
        return "identity"

    def response_slope(self, linear: Array) -> Array:
        """dμ/dη, which carries a standard error back to the response's scale."""
        return np.ones_like(linear)

    def mean_degrees(self, C: Array) -> Array | float:
        """The degrees of freedom of adjusted means, and of their differences."""
        return self.covariance.degrees(C)

    def _interval(
        self, new: Data | None, level: float, noise: Array | float
    ) -> pd.DataFrame:
        frame = self.specification.new_frame(new)
        linear, X = self.linearize(frame)
        multiple = self.covariance.multiple(level, X)
        variance = self.covariance.variances(X)
        # In place, since on many rows fresh memory costs more than the arithmetic.
        del X
        by_row = np.broadcast_to(noise, frame.complete.shape)
        variance += by_row[frame.complete] if frame.dropped else by_row
        margin = np.multiply(multiple, np.sqrt(variance, out=variance), out=variance)
        bands = np.tile(linear, (3, 1))
        bands[1] -= margin
        bands[2] += margin
        limits = frame.spread(self.carry_back(bands).T)
        return table(limits, frame.full_index, ("fit", "lower", "upper"))
