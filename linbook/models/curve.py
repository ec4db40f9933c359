"""The curve of an nls formula, and the search for its best parameters."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from linbook.arrays import Array, Positions
from linbook.formula import Column, Frame, Node, Sample, Scope, as_numbers, column_node
from linbook.least_squares import Solution, solve
from linbook.messages import listing

MOST_STEPS = 200


@dataclass(frozen=True)
class Curve:
    """The right side of the formula on some rows, as a function of the parameters."""

    node: Node
    parameters: tuple[str, ...]
    scope: Scope
    n: int

    def on(self, columns: Mapping[str, Column], n: int) -> "Curve":
        return Curve(
            self.node, self.parameters, Scope(columns, dict(self.scope.memory)), n
        )

    def take(self, rows: Positions) -> "Curve":
        return self.on({k: v[rows] for k, v in self.scope.columns.items()}, len(rows))

    def holding(self, name: str, value: float) -> "Curve":
        """The curve with one parameter fixed."""
        scope = Scope(
            {**self.scope.columns, name: np.asarray(value)}, self.scope.memory
        )
        return Curve(
            self.node, tuple(p for p in self.parameters if p != name), scope, self.n
        )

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

    @np.errstate(all="ignore")
    def jacobian(self, theta: Array) -> Array:
        """Im f(θ + ih) / h is the derivative, with no subtraction to lose digits."""
        sizes = np.where(theta == 0, 1, abs(theta))
        shifted = np.array([self.mean(t) for t in theta + 1e-30j * np.diag(sizes)])
        slopes = shifted.imag.T / (1e-30 * sizes)
        if (lost := ~np.isfinite(shifted.T)).any():
            # Complex arithmetic cannot pass through infinity, as 1 / (1 + c/0) does.
            steps = 1e-5 * np.diag(sizes)
            rises = np.array(
                [self.mean(theta + h) - self.mean(theta - h) for h in steps]
            )
            slopes[lost] = (rises.T / (2e-5 * sizes))[lost]
        return slopes


class Tangent(NamedTuple):
    """The curve made straight at θ, and the residuals fitted to its derivatives."""

    theta: Array
    jacobian: Array
    solution: Solution
    # The length of the part of the residuals that the derivatives could explain, over
    # that of the whole. At a minimum they are perpendicular, and it is zero.
    offset: float


def search(curve: Curve, sample: Sample, start: Array) -> Tangent:
    """R's search and, if that fails, a more cautious one."""
    if (n := np.count_nonzero(sample.w)) < len(start):
        raise ValueError(
            f"{len(start)} parameters need as many rows, but there are {n}."
        )
    for method in (_gauss_newton, _levenberg_marquardt):
        with np.errstate(all="ignore"):
            end = _tangent(curve, sample, method(curve, sample, start))
        if end.solution.rank == len(start) and end.offset <= 1e-5:
            return end._replace(theta=end.theta + end.solution.estimate)
    stopped = listing(
        f"{k} = {v:.4g}" for k, v in zip(curve.parameters, end.theta, strict=True)
    )
    if end.solution.rank < len(start):
        names = listing(np.array(curve.parameters)[end.solution.aliased])
        raise ValueError(
            f"The data cannot determine {names} at {stopped}. "
            "Remove a redundant parameter, or try other start values."
        )
    raise ValueError(
        f"nls did not converge: it stopped at {stopped}. Try other start values."
    )


def _tangent(
    curve: Curve, sample: Sample, theta: Array, every_digit: bool = True
) -> Tangent:
    jacobian, e = curve.jacobian(theta), sample.y - curve.mean(theta)
    # Where the curve has no slope to follow, its parameter cannot be determined.
    jacobian[:, ~(abs(jacobian) < 1e145).all(axis=0)] = 0
    solution = solve(
        jacobian, e, sample.weights, intercept=False, every_digit=every_digit
    )
    size = np.sqrt(sample.sum_of_squares(e) + 1e-14 * sample.sum_of_squares(sample.y))
    offset = np.linalg.norm(solution.effects) / (size or 1)
    return Tangent(theta, jacobian, solution, float(offset))


def _gauss_newton(curve: Curve, sample: Sample, theta: Array) -> Array:
    """Step to the tangent's solution, or as much of the way as lowers the SSE."""

    def sse(theta: Array) -> float:
        return sample.sum_of_squares(sample.y - curve.mean(theta))

    share, best = 1.0, sse(theta)
    for _ in range(MOST_STEPS):
        tangent = _tangent(curve, sample, theta, every_digit=False)
        if tangent.solution.rank < len(theta) or tangent.offset < 1e-8:
            break
        step = tangent.solution.estimate
        while not (trial := sse(theta + share * step)) < best:
            if (share := share / 2) < 2**-10:
                return theta
        theta, best, share = theta + share * step, trial, min(2 * share, 1)
    return theta


def _levenberg_marquardt(curve: Curve, sample: Sample, start: Array) -> Array:
    from scipy.optimize import least_squares  # Slow to import, and seldom needed.

    root_w = np.sqrt(sample.w)

    def residuals(theta: Array) -> Array:
        # A huge residual turns the search back from where the curve is undefined.
        e = root_w * (curve.mean(theta) - sample.y)
        return np.where(abs(e) < 1e145, e, 1e145)

    def derivatives(theta: Array) -> Array:
        return root_w[:, None] * np.nan_to_num(
            curve.jacobian(theta), posinf=0, neginf=0
        )

    return least_squares(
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
