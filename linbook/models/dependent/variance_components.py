"""The search for a mixed model's variances. It sees arrays, and no formulas.

A group's rows have covariance σ²V, where V = I + ZDZ'. The effects reach only as many
directions as Z has columns, q. So each group is first reduced to q rows, and all that
lies within the groups to one triangular factor. The search never sees the data again.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from linbook.arrays import Array, Mask, Positions
from linbook.least_squares import invert_triangular, tall_factor, triangular_factor
from linbook.models.dependent.reml import counts, criterion

MOST_ITERATIONS = 1000
# An effect's sd, relative to σ, that is as good as zero, and one that makes σ so.
NEGLIGIBLE, OVERWHELMING = 1e-5, 1e9


@dataclass(frozen=True)
class Reduced:
    """``between[c, i, g]`` is column c of [Z U], in the i-th reduced row of group g.

    ``blocks`` gives each effect a number. Effects with the same one are correlated.
    """

    between: Array
    within: Array
    blocks: Positions
    n: int

    @classmethod
    def of(cls, Z: Array, U: Array, group: Positions, blocks: Positions) -> "Reduced":
        """Gram-Schmidt on the columns of Z, in every group at once."""
        q, sizes = len(blocks), np.bincount(group)
        sizes = sizes[sizes > 0]
        starts = sizes.cumsum() - sizes
        columns = np.vstack([Z.T, U.T]).take(np.argsort(group, kind="stable"), axis=1)
        squares = np.add.reduceat(columns[:q] ** 2, starts, axis=1)
        between = np.zeros((len(columns), q, len(sizes)))
        for i in range(q):
            left = np.add.reduceat(columns[i] ** 2, starts)
            # In a group of one, say, a slope adds nothing to the intercept.
            length = np.sqrt(np.where(left > 1e-22 * squares[i], left, np.inf))
            unit = columns[i] / length.repeat(sizes)
            between[i:, i] = np.add.reduceat(columns[i:] * unit, starts, axis=1)
            columns[i:] -= between[i:, i].repeat(sizes, axis=1) * unit
        return cls(between, tall_factor(columns[q:].T), blocks, len(Z))

    @cached_property
    def free(self) -> Mask:
        """The entries of a triangular root of D that are to be estimated."""
        return np.tril(np.equal.outer(self.blocks, self.blocks)).astype(bool)

    def at(self, root: Array, restricted: bool) -> "Trial":
        """Whiten the rows, supposing that D is root root'."""
        q = len(root)
        axes, sd = np.zeros((q, q)), np.zeros(q)
        for block in range(self.blocks[-1] + 1):
            own = slice(*np.searchsorted(self.blocks, [block, block + 1]))
            axes[own, own], sd[own], _ = np.linalg.svd(root[own, own])
        # Along these axes the effects are independent, and of a size near 1 or less.
        axes, sd = axes * np.hypot(1, sd), sd / np.hypot(1, sd)
        white, log_det = self.between.copy(), 0.0
        white[:q] = np.einsum("cig,cj->jig", white[:q], axes)
        for j in range(q):
            # One effect adds aa' to V. For an intercept, undoing that is taking a
            # share of the group's mean from each of its rows.
            a = sd[j] * white[j]
            stretch = np.sqrt(1 + (a * a).sum(axis=0))
            share = a / (stretch * (stretch + 1))
            white -= np.einsum("cig,ig->cg", white, share)[:, None] * a
            log_det += 2 * float(np.log(stretch).sum())
        rows = white[q:].reshape(len(white) - q, -1).T
        T = triangular_factor([np.vstack([self.within, tall_factor(rows)])])
        value = criterion(T, log_det, self.n, restricted)
        return Trial(value, axes, sd, white, T, log_det)

    def is_identified(self) -> bool:
        """Whether every change in D changes the residuals' covariance, and not as σ."""
        trial = self.at(np.eye(len(self.blocks)), restricted=True)
        times = counts(len(trial.T), self.n, restricted=True)
        df, times[-1] = times[-1], 0
        E = _units(self.free)
        changes = E + E.swapaxes(1, 2)
        slope, curvature, _ = trial.derivatives(changes, times)
        traces = np.tensordot(changes, slope)
        information = np.linalg.eigvalsh(-curvature - np.outer(traces, traces) / df)
        return bool(information[0] > 1e-12 * max(information[-1], 100))

    def search(self, restricted: bool) -> "Trial":
        """The best of several descents, since small samples can have several minima."""
        identity = np.eye(len(self.blocks))
        sizes = (1, 0.05, 5, 50) if self.between.shape[-1] < 500 else (1,)
        ends = [self._descend(size * identity, restricted) for size in sizes]
        best = min(ends, key=lambda trial: trial.value)
        return self.at(
            best.axes * np.where(best.sd < NEGLIGIBLE, 0, best.sd), restricted
        )

    def _descend(self, root: Array, restricted: bool) -> "Trial":
        """Newton's method on the root of D, for which no value is out of bounds."""
        trial, step, reach = self.at(root, restricted), np.zeros_like(root), 1.0
        for _ in range(MOST_ITERATIONS):
            gradient, hessian, _ = self.slopes(trial, restricted)
            curvatures, directions = np.linalg.eigh(hessian)
            pull = gradient @ directions
            moves = -pull / np.maximum(abs(curvatures), 1e-12)
            is_last = abs(pull @ moves) < 1e-9 and curvatures[0] > -1e-8
            # Where the criterion curves down, as on a saddle, go as far as is allowed.
            moves = np.where(curvatures < -1e-8, np.copysign(np.inf, -pull), moves)
            while True:
                step[self.free] = directions @ moves.clip(-reach, reach)
                moved = self.at(trial.axes @ (np.diag(trial.sd) + step), restricted)
                if is_last or reach < 1e-7:
                    return moved if moved.value < trial.value + 1e-6 else trial
                if moved.value < trial.value:
                    break
                reach /= 4
            trial, reach = moved, min(2 * reach, 2)
            if abs(trial.axes).max() > OVERWHELMING:
                raise ValueError(
                    "The model fits exactly within every group, so there is no error "
                    "variance. If a group's rows repeat one measurement, keep one row "
                    "for each group and use lm."
                )
        raise ValueError("The variances did not settle. Try fewer random slopes.")

    def slopes(self, trial: "Trial", restricted: bool) -> tuple[Array, Array, Array]:
        """The derivatives, by the chain rule, in the free entries of D's root."""
        E = _units(self.free)
        half = E * trial.sd
        changes = half + half.swapaxes(1, 2)
        times = counts(len(trial.T), self.n, restricted)
        slope, curvature, S = trial.derivatives(changes, times)
        bend = 2 * np.einsum("kia,ij,lja->kl", E, slope, E)
        return np.einsum("kij,ij->k", changes, slope), curvature + bend, S

    def uncertainty(self, trial: "Trial") -> Array:
        """Matrices J for Satterthwaite's method, by the delta method on D's root.

        A combination of whitened coefficients, z of length 1, has an estimated
        variance whose logarithm has variance 2 / (n - p) + 2 Σ (z'Jz)².
        """
        _, hessian, S = self.slopes(trial, restricted=True)
        curvatures, directions = np.linalg.eigh(hessian)
        kept = curvatures > 1e-8
        # As D grows, the coefficients' variances rise and the estimate of σ² falls.
        rates = S[:, :-1, :-1] - S[:, -1:, -1:] * np.eye(len(trial.T) - 1)
        return np.tensordot((directions[:, kept] / curvatures[kept] ** 0.5).T, rates, 1)


class Trial(NamedTuple):
    """The criterion's ``value`` where D's root is ``axes * sd``, and its workings."""

    value: float
    axes: Array
    sd: Array
    white: Array
    T: Array
    log_det: float

    @property
    def scores(self) -> Array:
        """F = Z'V⁻¹UT⁻¹ for each group. Its last column comes from the residuals."""
        q = len(self.sd)
        products = np.einsum("aig,cig->acg", self.white[:q], self.white[q:])
        return np.asarray(invert_triangular(self.T).T @ products)

    @property
    def effects(self) -> Array:
        """DZ'V⁻¹(y - Xb): the best prediction of each group's effects."""
        pulls: Array = self.scores[:, -1] * self.T[-1, -1]
        return pulls.T @ (self.axes * self.sd**2).T

    def derivatives(self, changes: Array, times: Array) -> tuple[Array, Array, Array]:
        """The criterion's slope in D, and its curvature along some changes Δ in D.

        With A = Z'V⁻¹Z and N = F diag(times) F' for each group, the slope is Σ(A - N).
        S = ΣF'ΔF is the rate at which the whitened sums of squares and products fall.
        """
        q, F = len(self.sd), self.scores
        A = np.einsum("aig,big->abg", self.white[:q], self.white[:q])
        N = np.einsum("acg,bcg->abg", F * times[:, None], F)
        flat = F.reshape(-1, F.shape[-1])
        S = np.einsum(
            "kij,iajb->kab", changes, (flat @ flat.T).reshape(2 * F.shape[:2])
        )
        sums = A.reshape(q * q, -1) @ (2 * N - A).reshape(q * q, -1).T
        halfway = np.einsum("kij,jmni->kmn", changes, sums.reshape(q, q, q, q))
        curvature = np.einsum("kmn,lmn->kl", halfway, changes)
        curvature -= np.einsum("kab,lab->kl", S * np.maximum.outer(times, times), S)
        return (A - N).sum(axis=-1), curvature, S


def _units(free: Mask) -> Array:
    """For each free entry, a matrix with a 1 there."""
    return np.eye(free.size)[free.ravel()].reshape(-1, *free.shape)
