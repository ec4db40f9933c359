"""Non-linear least squares."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real

import numpy as np
import pandas as pd

from linbook.arrays import Array, Positions
from linbook.fits import NormalErrors, Resampled, Summary
from linbook.fits.summary import sigma_fact
from linbook.formula import (
    Call,
    Column,
    Data,
    Frame,
    MissingColumnError,
    Node,
    Sample,
    Scope,
    Weights,
    as_numbers,
    column_node,
    parse,
    specify,
)
from linbook.least_squares import Solution, solve
from linbook.messages import listing
from linbook.models.responses import numeric_response


def nls(
    formula: str, data: Data, start: Mapping[str, float], weights: Weights = None
) -> "NonlinearFit":
    r"""Fit a curve that is not linear in its parameters, by least squares.

    .. math:: \hat\theta = \arg\min_\theta \sum_i w_i (y_i - f(x_i; \theta))^2

    The right side of ``formula`` is ordinary arithmetic, and ``start`` gives a first
    guess at each parameter in it. Standard errors and intervals treat f as linear
    near the estimate. If the search fails, a ``ValueError`` says why.

    >>> from linbook import datasets, nls
    >>> treated = datasets.load("puromycin").query("state == 'treated'")
    >>> nls("rate ~ vm * conc / (k + conc)", treated, start={"vm": 200, "k": 0.1})
    nls: rate ~ vm * conc/(k + conc)
    vm    212.683743
    k       0.064121
    """
    parsed = parse(formula)
    start = _check_start(start, parsed.right)
    columns = [name for name in parsed.right.names if name not in start]
    try:
        specification = specify(parsed, data, weights, columns).detached({})
    except MissingColumnError as error:
        raise ValueError(f"{error} If it is a parameter, add it to start.") from None
    frame, y = specification.frame, numeric_response(specification)
    theta = np.array(list(start.values()), dtype=float)
    curve = _Curve(parsed.right, tuple(start), Scope(frame.columns), frame.n)
    curve.check(frame)
    if not np.isfinite(curve.mean(theta)).all():
        raise ValueError(
            f"{parsed.right.text} is infinite or undefined in some rows at the start "
            "values. Choose other values, or check the data."
        )
    sample = Sample(np.empty((frame.n, 0)), y, frame.weights, None, intercept=False)
    theta, jacobian, solution = _search(curve, sample, theta)
    return NonlinearFit(
        specification=specification,
        sample=sample._replace(X=jacobian),
        solution=solution,
        _curve=curve,
        _theta=theta,
    ).with_warnings()


def _check_start(start: Mapping[str, float], right: Node) -> dict[str, float]:
    if not hasattr(start, "keys") or not len(start):
        raise ValueError('start must name each parameter, as in {"a": 1, "b": 0.5}.')
    for name, value in start.items():
        if name not in right.names:
            raise ValueError(
                f"start has {name!r}, which is not in the formula. Remove it."
            )
        if not isinstance(value, Real) or not math.isfinite(value):
            raise ValueError(
                f"The start value of {name} must be a number, not {value!r}."
            )
    for node in right.walk():
        learns = isinstance(node, Call) and node.function in ("poly", "scale")
        if learns and any(name in start for name in node.names):
            raise ValueError(f"{node.text} cannot hold a parameter. Write it out.")
    return dict(start)


@dataclass(frozen=True)
class _Curve:
    """The right side of the formula on some rows, as a function of the parameters."""

    node: Node
    parameters: tuple[str, ...]
    scope: Scope
    n: int

    def on(self, columns: Mapping[str, Column], n: int) -> "_Curve":
        return _Curve(
            self.node, self.parameters, Scope(columns, dict(self.scope.memory)), n
        )

    def take(self, rows: Positions) -> "_Curve":
        return self.on({k: v[rows] for k, v in self.scope.columns.items()}, len(rows))

    def check(self, frame: Frame) -> None:
        """Refuse infinite measurements, as every other model does."""
        for name, column in frame.columns.items():
            if isinstance(column, np.ndarray):
                Scope(frame.columns).variable(column_node(name), frame)

    def mean(self, theta: Array) -> Array:
        values = dict(zip(self.parameters, map(np.asarray, theta), strict=True))
        scope = Scope({**self.scope.columns, **values}, self.scope.memory)
        with np.errstate(all="ignore"):
            mean = as_numbers(scope.evaluate(self.node), self.node.text)
        return np.broadcast_to(mean, self.n)

    def jacobian(self, theta: Array) -> Array:
        """Im f(θ + ih) / h is the derivative, with no subtraction to lose digits."""
        steps = 1e-20 * np.where(theta == 0, 1e-20, abs(theta))
        shifted = theta + 1j * np.diag(steps)
        slopes = np.array([self.mean(point).imag for point in shifted]).T / steps
        return np.where(np.isfinite(slopes), slopes, 0)


def _search(
    curve: _Curve, sample: Sample, start: Array
) -> tuple[Array, Array, Solution]:
    """The estimate, the derivatives there, and the linear problem that they make."""
    from scipy.optimize import least_squares  # Slow to import, and needed only here.

    y, root_w = sample.y, np.sqrt(sample.w)
    if (n := np.count_nonzero(root_w)) < len(start):
        raise ValueError(
            f"{len(start)} parameters need as many rows, but there are {n}."
        )

    def residuals(theta: Array) -> Array:
        # A huge residual turns the search back from where the curve is undefined.
        e = root_w * (curve.mean(theta) - y)
        return np.where(abs(e) < 1e145, e, 1e145)

    def derivatives(theta: Array) -> Array:
        return root_w[:, None] * curve.jacobian(theta)

    theta = least_squares(
        residuals,
        start,
        derivatives,
        method="lm",
        x_scale="jac",
        ftol=1e-15,
        xtol=1e-15,
        gtol=1e-15,
        max_nfev=2000,
    ).x
    jacobian, e = curve.jacobian(theta), y - curve.mean(theta)
    with np.errstate(all="ignore"):
        solution = solve(jacobian, e, sample.weights, intercept=False)
    stopped = listing(
        f"{k} = {v:.4g}" for k, v in zip(curve.parameters, theta, strict=True)
    )
    if solution.rank < len(theta):
        names = listing(np.array(curve.parameters)[solution.aliased])
        raise ValueError(
            f"The data cannot determine {names} at {stopped}. "
            "Remove a redundant parameter, or try other start values."
        )
    # At a minimum, the residuals are perpendicular to the derivatives.
    allowed = 1e-5 * np.linalg.norm(root_w * e) + 1e-12 * np.linalg.norm(root_w * y)
    if not np.linalg.norm(solution.effects) <= allowed:
        raise ValueError(
            f"nls did not converge: it stopped at {stopped}. Try other start values."
        )
    return theta + solution.estimate, jacobian, solution


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class NonlinearFit(NormalErrors):
    r"""The result of :func:`nls`, a fit of :math:`Y = f(x; \theta) + \varepsilon`.

    >>> from linbook import datasets, nls
    >>> cars = datasets.load("cars")
    >>> fit = nls("dist ~ a * speed^b", cars, start={"a": 1, "b": 1})
    >>> fit.coef.round(2).to_dict()
    {'a': 0.59, 'b': 1.55}
    """

    _curve: _Curve
    _theta: Array

    def summary(self) -> Summary:
        """The parameters and the residual standard error, laid out as R's.

        >>> from linbook import datasets, nls
        >>> cars = datasets.load("cars")
        >>> summary = nls("dist ~ a * speed^b", cars, start={"a": 1, "b": 1}).summary()
        >>> str(summary).splitlines()[-1]
        'Residual standard error: 15.06 on 48 degrees of freedom'
        """
        call = f"nls(formula = {self.formula})"
        return Summary(
            call,
            self.tidy(),
            "t",
            [[sigma_fact(self.sigma, self.df_residual)]],
            self.notes(),
        )

    @property
    def kind(self) -> str:
        return "nls"

    @property
    def columns(self) -> tuple[str, ...]:
        return self._curve.parameters

    @property
    def estimate(self) -> Array:
        return self._theta

    def linearize(self, frame: Frame) -> tuple[Array, Array]:
        curve = self._curve.on(frame.columns, frame.n)
        curve.check(frame)
        return curve.mean(self._theta), curve.jacobian(self._theta)

    def refit(self, formula: str, rows: pd.DataFrame) -> "NonlinearFit":
        names = parse(formula).right.names
        start = {
            k: v for k, v in zip(self.names, self._theta, strict=True) if k in names
        }
        return self._with_same_errors(nls(formula, rows, start, self.sample.weights))

    def resample(self, rows: Positions) -> Resampled:
        try:
            theta = _search(
                self._curve.take(rows), self.sample.take(rows), self._theta
            )[0]
        except ValueError:
            theta = np.nan * self._theta
        return Resampled(theta, lambda others: self._curve.take(others).mean(theta))
