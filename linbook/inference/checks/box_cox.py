"""Which power of the response suits a linear model best?"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from linbook.arrays import Array
from linbook.distributions import critical_value
from linbook.fits import Fit, LinearPredictor, NormalErrors

POWERS = np.arange(-20, 21) / 10
FARTHEST = 20
CELLS_AT_ONCE = 2**19


@dataclass(frozen=True)
class BoxCox:
    power: float
    lower: float
    upper: float
    _heights: Array = field(repr=False, compare=False)

    @property
    def profile(self) -> "pd.Series[float]":
        powers = pd.Index(POWERS, name="power", copy=True)
        return pd.Series(self._heights, powers, name="log_likelihood", copy=True)


@np.errstate(all="ignore")
def box_cox(fit: Fit, level: float = 0.95) -> BoxCox:
    r"""The power of a positive response under which the linear model is likeliest.

    .. math::
        y^{(\lambda)} = \frac{y^\lambda - 1}{\lambda}, \qquad
        \ell(\lambda) = -\frac n2 \log \mathrm{SSE}(\lambda)
        + (\lambda - 1) \sum_i \log y_i + \text{a constant}

    A power of zero means the logarithm. ``power`` maximizes :math:`\ell`, and from
    ``lower`` to ``upper`` are the powers that a likelihood-ratio test does not reject:
    choose a simple one among them. ``profile`` is :math:`\ell` at powers from −2 to 2,
    ready to plot. A limit that lies beyond ±20 is given as infinite.

    >>> from linbook import box_cox, datasets, lm
    >>> best = box_cox(lm("dist ~ speed", datasets.load("cars")))
    >>> [round(power, 2) for power in (best.lower, best.power, best.upper)]
    [0.22, 0.43, 0.67]
    """
    from scipy.optimize import brentq, minimize_scalar  # Slow to import.

    drop = critical_value(level, math.inf) ** 2 / 2
    height = _profile(_checked(fit))

    def profile(powers: Array) -> Array:
        batches = np.array_split(
            powers[:, None], len(powers) * fit.n // CELLS_AT_ONCE + 1
        )
        heights = np.concatenate([height(batch) for batch in batches])
        return np.where(np.isnan(heights), -np.inf, heights)

    powers, heights = POWERS, (shown := profile(POWERS))
    if max(heights[0], heights[-1]) > heights.max() - drop:
        powers = np.union1d(POWERS, np.arange(-FARTHEST, FARTHEST + 1))
        heights = profile(powers)
    if (k := int(heights.argmax())) in (0, len(powers) - 1):
        raise ValueError(
            f"The likelihood is still rising at a power of {powers[k]:g}. The response "
            "varies too little, relative to its size, for a power to change its shape."
        )

    def depth(power: float, floor: float = 0) -> float:
        return floor - float(height(power))

    bounds = powers[k - 1], powers[k + 1]
    best = minimize_scalar(depth, bounds=bounds, options={"xatol": 1e-6})
    power, floor = float(best.x), -best.fun - drop

    def limit(side: int) -> float:
        rejected = powers[(heights < floor) & (side * (powers - power) > 0)][::side]
        if not len(rejected):
            return side * math.inf
        return float(brentq(depth, power, rejected[0], (floor,), xtol=1e-6))

    return BoxCox(power, limit(-1), limit(1), shown)


def _checked(fit: Fit) -> LinearPredictor:
    NormalErrors.required(fit, "box_cox", "a fit from lm")
    linear = LinearPredictor.required(fit, "box_cox", "a fit from lm")
    name, y = fit.specification.left.text, fit.sample.y[fit.sample.w > 0]
    if y.min() <= 0:
        raise ValueError(
            f"box_cox needs a positive response, but {name} holds {y.min():g}. If "
            "these are counts, try glm. Otherwise add a constant that has a meaning."
        )
    if fit.sample.offset is not None:
        raise ValueError("An offset has no meaning once y is transformed. Remove it.")
    if not linear.df_residual or y.min() == y.max():
        raise ValueError(f"Every power of {name} is fitted exactly, so none is best.")
    return linear


def _profile(fit: LinearPredictor) -> Callable[[Any], Any]:
    """X is the same for every power, so one factorization serves them all."""
    rows = np.flatnonzero(fit.sample.w)
    X, y, weights, *_ = (
        fit.sample if fit.n == len(fit.sample.y) else fit.sample.take(rows)
    )
    root_w: Any = 1.0 if weights is None else np.sqrt(weights)
    Q, n = (root_w * fit.solution.basis(X).T.copy()).T, fit.n
    # In units of its geometric mean, Σ log y is zero and no power overflows.
    logs = np.log(y)
    constant = (
        n * (math.log(n / (2 * math.pi)) - 1) / 2 - logs.sum() + np.log(root_w).sum()
    )
    logs -= logs.mean()

    def height(power: Any) -> Any:
        """ℓ for one power, or for a column of them."""
        power = power + 1e-100  # So that zero gives its limit, the logarithm.
        z = np.expm1(power * logs)
        z *= root_w / power
        z -= z @ Q @ Q.T
        return constant - n / 2 * np.log(np.vecdot(z, z) + 1e-300)

    return height
