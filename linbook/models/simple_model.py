"""A straight-line model whose truth is known, for seeing what estimates do."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import Any, overload

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from linbook.arrays import Array, Seed, lengths, random_generator
from linbook.least_squares import solve
from linbook.messages import check_count

_CELLS_AT_ONCE = 2**16


@dataclass(frozen=True)
class SimpleModel:
    r"""A simple linear model with known parameters.

    .. math::
        Y_i = \beta_0 + \beta_1 x_i + \varepsilon_i, \qquad
        \varepsilon_i \sim N(0, \sigma^2) \text{ independently}

    >>> from linbook import SimpleModel
    >>> SimpleModel(intercept=50_000, slope=5_000, sigma=4_000).mean(10)
    100000.0
    """

    intercept: float
    slope: float
    sigma: float

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if not isinstance(value, Real) or not math.isfinite(value):
                raise ValueError(f"{name} must be a finite number, not {value!r}.")
        if self.sigma < 0:
            raise ValueError(
                f"sigma is a standard deviation, so cannot be {self.sigma}."
            )

    @overload
    def mean(self, x: float) -> float: ...
    @overload
    def mean(self, x: ArrayLike) -> Array | float: ...
    def mean(self, x: ArrayLike) -> Array | float:
        r"""The true mean at x: a number for a number, and otherwise an array.

        .. math:: \operatorname{E}(Y) = \beta_0 + \beta_1 x

        >>> from linbook import SimpleModel
        >>> SimpleModel(intercept=1, slope=2, sigma=1).mean([0, 1, 2])
        array([1., 3., 5.])
        """
        mean = self.intercept + self.slope * _numbers(x)
        return mean if mean.ndim else float(mean)

    def distribution(self, x: ArrayLike) -> Any:
        r"""The distribution of Y at x, as a frozen ``scipy.stats`` normal.

        .. math:: Y \sim N(\beta_0 + \beta_1 x, \sigma^2)

        >>> from linbook import SimpleModel
        >>> model = SimpleModel(intercept=50_000, slope=5_000, sigma=4_000)
        >>> print(model.distribution(10).sf(110_000).round(5))
        0.00621
        """
        from scipy import stats  # Slow to import, and needed nowhere else.

        if self.sigma == 0:
            raise ValueError("With sigma = 0, Y is not random. Use mean(x) instead.")
        return stats.norm(self.mean(x), self.sigma)

    def simulate(self, x: ArrayLike, seed: Seed = None) -> pd.DataFrame:
        r"""One sample, with a response drawn at each x.

        .. math:: y_i = \beta_0 + \beta_1 x_i + \sigma z_i, \qquad z_i \sim N(0, 1)

        ``seed`` is a number or a NumPy generator. Without it, every sample differs.

        >>> from linbook import SimpleModel
        >>> model = SimpleModel(intercept=1, slope=2, sigma=1)
        >>> model.simulate([0, 1], seed=1).round(2)
             x     y
        0  0.0  1.35
        1  1.0  3.82
        """
        values = _design_points(x)
        errors = self.sigma * random_generator(seed).standard_normal(len(values))
        return pd.DataFrame({"x": values, "y": self.mean(values) + errors})

    def sampling_distribution(
        self, x: ArrayLike, repeats: int = 10_000, seed: Seed = None
    ) -> pd.DataFrame:
        r"""The least-squares results from many samples at the same x, a row for each.

        .. math:: \hat\beta = \beta + (X^\top X)^{-1} X^\top \varepsilon

        The columns are ``intercept``, ``slope``, ``intercept_se``, ``slope_se`` and
        ``sigma``. The first row is the fit to ``simulate(x, seed)``.

        >>> from linbook import SimpleModel
        >>> model = SimpleModel(intercept=1, slope=2, sigma=1)
        >>> draws = model.sampling_distribution(range(10), seed=1)
        >>> draws["slope"].agg(["mean", "std"]).round(2).tolist()
        [2.0, 0.11]
        """
        check_count("repeats", repeats, least=1)
        values = _design_points(x)
        n = len(values)
        if n < 3 or np.ptp(values) == 0:
            raise ValueError("x needs at least three values, not all the same.")
        X = np.column_stack([np.ones(n), values])
        solution = solve(X, np.zeros(n), intercept=True)
        Q, root = solution.basis(X), solution.root

        # Every sample has the same X, so one factorization serves them all.
        generator = random_generator(seed)
        results = np.empty((repeats, 5))
        size = _CELLS_AT_ONCE // n + 1
        for start in range(0, repeats, size):
            rows = results[start : start + size]
            z = generator.standard_normal((len(rows), n))
            effects = z @ Q
            z -= effects @ Q.T
            rows[:, :2] = [self.intercept, self.slope] + self.sigma * effects @ root.T
            rows[:, 4] = self.sigma * lengths(z, axis=1) / math.sqrt(n - 2)
        results[:, 2:4] = np.outer(results[:, 4], lengths(root, axis=1))
        columns = ["intercept", "slope", "intercept_se", "slope_se", "sigma"]
        return pd.DataFrame(results, columns=columns, copy=False)


def _numbers(x: ArrayLike) -> Array:
    try:
        return np.asarray(x, dtype=float)
    except (TypeError, ValueError):
        raise ValueError("x must be a number, or a list of numbers.") from None


def _design_points(x: ArrayLike) -> Array:
    values = np.atleast_1d(_numbers(x))
    if values.ndim > 1 or not np.isfinite(values).all():
        raise ValueError("x must be a flat list of numbers, none missing or infinite.")
    return values
