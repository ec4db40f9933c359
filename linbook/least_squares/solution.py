"""What one factorization leaves behind: enough for every later table."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from linbook.arrays import Array, Mask, Positions, lengths
from linbook.least_squares.aliasing import ALIASED
from linbook.least_squares.problem import (
    centre_combinations,
    centred_blocks,
    squared_lengths,
    uncentre_coefficients,
    uncentre_factor,
)
from linbook.least_squares.qr import invert_triangular, solve_by_qr


@dataclass(frozen=True)
class Solution:
    """The solution of a least-squares problem in which X - centre = QR.

    R has a row for each kept column and a column for every column of X. Aliased
    columns have zeros in ``estimate`` and ``R_inverse``, so they drop out of products.
    """

    estimate: Array
    centred_estimate: Array
    residuals: Array
    centre: Array
    R: Array
    R_inverse: Array
    effects: Array
    kept: Positions
    independence: Array

    @property
    def rank(self) -> int:
        return len(self.kept)

    @property
    def aliased(self) -> Mask:
        aliased = np.ones(len(self.estimate), dtype=bool)
        aliased[self.kept] = False
        return aliased

    @property
    def coef(self) -> Array:
        """The estimate, with NaN for each aliased column."""
        if self.rank == len(self.estimate):
            return self.estimate
        coef = np.full(len(self.estimate), np.nan)
        coef[self.kept] = self.estimate[self.kept]
        return coef

    @property
    def identified_coef(self) -> Array:
        """The estimate, with NaN also wherever an aliased column shares the effect."""
        if self.rank == len(self.estimate):
            return self.estimate
        parts = self.sizes[:, None] * abs(self._uncentre(self._null_space))
        shared = (parts > 1e-10 * parts.sum(axis=0)).any(axis=1)
        return np.where(shared, np.nan, self.coef)

    @property
    def coordinates(self) -> Array:
        """Q'X, the columns of X in the basis Q."""
        return uncentre_factor(self.R, self.centre)

    @cached_property
    def sizes(self) -> Array:
        """The length of each column of X."""
        return lengths(self.coordinates, axis=0)

    @property
    def root(self) -> Array:
        """A matrix L for which LL' is the inverse of X'WX."""
        return self._uncentre(self.R_inverse)

    def basis(self, X: Array) -> Array:
        """Rows of X in the basis Q."""
        return self._centred_product(X, self.R_inverse)

    def unscaled_variances(self, X: Array) -> Array:
        """x'(X'WX)⁻¹x for each row x."""
        return squared_lengths(X, self.centre, self.R_inverse)

    def predict(self, X: Array) -> Array:
        """Xb, taking aliased coefficients as zero."""
        return self._centred_product(X, self.centred_estimate)

    def predict_estimable(self, X: Array) -> Array:
        """Xb, with NaN for a row that breaks a relation among the fitted columns."""
        prediction = self.predict(X)
        if self.rank < len(self.estimate):
            prediction[self._breaks_a_relation(X)] = np.nan
        return prediction

    def combine(self, C: Array) -> Array:
        """Cb, where a row may give the intercept any weight. NaN if not estimable."""
        values = centre_combinations(C, self.centre) @ self.centred_estimate
        if self.rank < len(self.estimate):
            values[self._breaks_a_relation(C)] = np.nan
        return values

    def moved(self, step: Array, residuals: Array, T: Array) -> "Solution":
        """The solution after a change of weights, worked out in the basis Q.

        The effects move by ``step``, and the newly weighted Q has the factor T.
        """
        centred = self.centred_estimate + self.R_inverse @ step
        R = T @ self.R
        return replace(
            self,
            estimate=self.estimate + self.root @ step,
            centred_estimate=centred,
            residuals=residuals,
            R=R,
            R_inverse=self.R_inverse @ invert_triangular(T),
            effects=R @ centred,
        )

    def directions_beyond(self, columns: Mask) -> Array:
        """Orthonormal rows, in the basis Q, that span all that these columns miss.

        Row j of R⁻¹ is perpendicular to every kept column but the j-th.
        """
        aliased = self.aliased
        rows: Array = np.linalg.qr(self.R_inverse[~(columns | aliased)].T).Q.T
        if len(rows) and (stand_ins := columns & aliased & (self.sizes > 0)).any():
            # An aliased column can stand in for a kept one that is left out.
            reach = self.R[:, stand_ins]
            scale = lengths(reach, axis=0) + 1e-6 * self.sizes[stand_ins]
            rotation, singular, _ = np.linalg.svd(rows @ reach / scale)
            rows = rotation.T[np.count_nonzero(singular > 1e-7) :] @ rows
        return rows

    def _breaks_a_relation(self, C: Array) -> Mask:
        Z, null = centre_combinations(C, self.centre), self._null_space
        recipe = abs(self._uncentre(null))
        reach = np.outer(lengths(Z @ self.R_inverse, axis=1), self.sizes @ recipe)
        rounding = 10 * ALIASED * (abs(C) @ recipe + reach)
        broken = abs(Z @ null) > rounding + 1e-8 * (abs(Z) @ abs(null))
        return np.asarray(broken.any(axis=1))

    @cached_property
    def _null_space(self) -> Array:
        """For each aliased column, the combination of centred columns that is zero."""
        aliased = self.R[:, self.aliased]
        null = np.empty((len(self.estimate), aliased.shape[1]))
        null[self.kept] = -solve_by_qr(self.R[:, self.kept], aliased)
        null[self.aliased] = np.eye(null.shape[1])
        return null

    def _uncentre(self, coefficients: Array) -> Array:
        return uncentre_coefficients(coefficients, self.centre)

    def _centred_product(self, X: Array, right: Array) -> Array:
        product = np.empty((len(X), *right.shape[1:]))
        for rows, Z in centred_blocks(X, self.centre):
            np.matmul(Z, right, out=product[rows])
        return product
