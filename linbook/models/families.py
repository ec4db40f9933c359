"""The response distributions and the links of generalized linear models."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from scipy import special

from linbook.arrays import EPSILON, Array
from linbook.distributions import normal_log_likelihood
from linbook.messages import choose

Function = Callable[[Array], Array]


@dataclass(frozen=True)
class Link:
    """η = g(μ), its inverse, and dμ/dη as a function of η and μ."""

    name: str
    linear: Function
    mean: Function
    slope: Callable[[Array, Array], Array]


def _thin_tail(slope: Array, failure: Array, mu: Array) -> Array:
    """A slope with the same rounding error as 1 - μ, so that the two cancel.

    As in R, neither the slope nor the chance of failure falls below ε.
    """
    return np.maximum(slope * (1 - mu) / np.maximum(failure, EPSILON), EPSILON)


LINKS = {
    link.name: link
    for link in [
        Link("identity", np.positive, np.positive, lambda eta, mu: np.ones_like(eta)),
        Link("log", np.log, np.exp, lambda eta, mu: mu),
        Link("inverse", np.reciprocal, np.reciprocal, lambda eta, mu: -(mu**2)),
        Link("sqrt", np.sqrt, np.square, lambda eta, mu: 2 * eta),
        Link(
            "logit",
            special.logit,
            lambda eta: 1 / (1 + np.exp(-eta)),
            lambda eta, mu: mu * (1 - mu),
        ),
        Link(
            "probit",
            special.ndtri,
            special.ndtr,
            lambda eta, mu: _thin_tail(
                np.exp(-(eta**2) / 2) / math.sqrt(2 * math.pi), special.ndtr(-eta), mu
            ),
        ),
        Link(
            "cloglog",
            lambda mu: np.log(-np.log1p(-mu)),
            lambda eta: -np.expm1(-np.exp(eta)),
            lambda eta, mu: _thin_tail(
                np.exp(eta - np.exp(eta)), np.exp(-np.exp(eta)), mu
            ),
        ),
        Link(
            "cauchit",
            lambda mu: np.tan(math.pi * (mu - 0.5)),
            lambda eta: np.arctan2(1, -eta) / math.pi,
            lambda eta, mu: 1 / (math.pi * (1 + eta**2)),
        ),
    ]
}


@dataclass(frozen=True)
class Family:
    """A response with mean μ and variance φV(μ)/w, and the link that it is fitted by.

    ``log_likelihood`` takes y, μ, the weights, the binomial trials and the deviance.
    """

    name: str
    link: Link
    other_links: tuple[str, ...]
    variance: Function
    unit_deviance: Callable[[Array, Array], Array]
    log_likelihood: Callable[[Array, Array, Array, Array, float], float]
    start: Callable[[Array, Array], Array] = lambda y, w: y
    limits: tuple[float, float] = (0, math.inf)
    estimates_dispersion: bool = True

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle by name, since the functions have none."""
        return choose_family, (self.name, self.link.name)

    @property
    def counts_successes(self) -> bool:
        return self.limits == (0, 1)

    def mean(self, eta: Array) -> Array:
        """μ for fitting: out of range if η is, and never on a limit by rounding."""
        low, high = self.limits
        with np.errstate(all="ignore"):
            mu = self.link.mean(eta)
        if self.link.name == "sqrt":
            return np.copysign(mu, eta)
        if self.link.name in ("identity", "inverse"):
            return mu
        if high == 1 and self.link.name != "log":
            return np.clip(mu, low + EPSILON, high - EPSILON)
        return np.maximum(mu, 1e-150)

    def deviance(self, y: Array, mu: Array, w: Array) -> float:
        """The deviance, which is infinite if any mean is impossible."""
        low, high = self.limits
        if not (low < mu.min() and mu.max() < high):
            return math.inf
        return max(float(w @ self.unit_deviance(y, mu)), 0.0)


def _y_log_ratio(y: Array, mu: Array) -> Array:
    """y log(y / μ), which is zero when y is."""
    logarithm: Array = np.log(y / mu + (y == 0))
    return y * logarithm


def _binomial(y: Array, mu: Array, w: Array, trials: Array, deviance: float) -> float:
    m, k = trials.round(), (trials * y).round()
    ways = special.gammaln(m + 1) - special.gammaln(k + 1) - special.gammaln(m - k + 1)
    return float(w / trials @ (ways + k * np.log(mu) + (m - k) * np.log1p(-mu)))


def _poisson(y: Array, mu: Array, w: Array, trials: Array, deviance: float) -> float:
    if not are_whole(y):
        return math.nan
    return float(w @ (y * np.log(mu) - mu - special.gammaln(y + 1)))


def _gamma(y: Array, mu: Array, w: Array, trials: Array, deviance: float) -> float:
    """As in R, the shape is estimated from the deviance."""
    if deviance == 0:
        return math.inf
    shape = w.sum() / deviance
    z = shape * y / mu
    return float(w @ (shape * np.log(z) - z - np.log(y) - special.gammaln(shape)))


def _quasi(family: Family) -> Family:
    """The same mean and variance, with a dispersion to estimate and no likelihood."""
    return replace(
        family,
        name=f"quasi{family.name}",
        log_likelihood=lambda *_: math.nan,
        estimates_dispersion=True,
    )


def are_whole(counts: Array) -> bool:
    return bool((abs(counts - counts.round()) <= 1e-3).all())


_POISSON = Family(
    "poisson",
    LINKS["log"],
    ("identity", "sqrt"),
    variance=lambda mu: mu,
    unit_deviance=lambda y, mu: 2 * (_y_log_ratio(y, mu) - (y - mu)),
    log_likelihood=_poisson,
    start=lambda y, w: y + 0.1,
    estimates_dispersion=False,
)
_BINOMIAL = Family(
    "binomial",
    LINKS["logit"],
    ("probit", "cloglog", "cauchit", "log", "identity"),
    variance=lambda mu: mu * (1 - mu),
    unit_deviance=lambda y, mu: 2 * (_y_log_ratio(y, mu) + _y_log_ratio(1 - y, 1 - mu)),
    log_likelihood=_binomial,
    start=lambda y, w: (w * y + 0.5) / (w + 1),
    limits=(0, 1),
    estimates_dispersion=False,
)
_GAMMA = Family(
    "gamma",
    LINKS["inverse"],
    ("log", "identity"),
    variance=np.square,
    unit_deviance=lambda y, mu: 2 * ((y - mu) / mu - np.log(y / mu)),
    log_likelihood=_gamma,
)
FAMILIES = {
    family.name: family
    for family in [
        Family(
            "gaussian",
            LINKS["identity"],
            ("log", "inverse"),
            variance=np.ones_like,
            unit_deviance=lambda y, mu: (y - mu) ** 2,
            log_likelihood=lambda y, mu, w, trials, sse: normal_log_likelihood(sse, w),
            limits=(-math.inf, math.inf),
        ),
        _BINOMIAL,
        _quasi(_BINOMIAL),
        _POISSON,
        _quasi(_POISSON),
        _GAMMA,
        replace(
            _GAMMA,
            name="exponential",
            link=LINKS["log"],
            other_links=("inverse", "identity"),
            log_likelihood=lambda y, mu, w, *_: -float(w @ (np.log(mu) + y / mu)),
            estimates_dispersion=False,
        ),
    ]
}


def choose_family(name: str, link: str | None) -> Family:
    family = FAMILIES[choose("family", name, FAMILIES)]
    if link is None:
        return family
    links = [family.link.name, *family.other_links]
    link = choose(f"The link of the {family.name} family", link, links)
    return replace(family, link=LINKS[link])
