"""Least squares by the QR factorization."""

from collections.abc import Iterable

import numpy as np
from scipy.linalg import lapack, solve_triangular

from linbook.arrays import Array


def solve_by_qr(X: Array, y: Array) -> Array:
    """The coefficients b that make the residuals y - Xb shortest.

    Write X = QR, where the columns of Q are perpendicular and of
    length one, and R is upper triangular. The normal equations
    X'Xb = X'y then reduce to Rb = Q'y, which is solved from the
    last row upwards.
    """
    Q, R = np.linalg.qr(X)
    return solve_triangular(R, Q.T @ y)


def triangular_factor(blocks: Iterable[Array]) -> Array:
    """The R of a tall matrix that arrives a block of rows at a time.

    R has the same sums of squares and products as the matrix, so in any
    least-squares problem its few rows can stand in for all of the data.
    """
    factors = [_triangle(block) for block in blocks]
    return factors[0] if len(factors) == 1 else _triangle(np.vstack(factors))


def _triangle(A: Array) -> Array:
    """The R of A = QR, without the cost of forming Q."""
    if not A.size:
        return A[:0]
    packed: Array = lapack.dgeqrf(A, lwork=64 * A.shape[1])[0]
    return np.triu(packed[: A.shape[1]])


def back_substitute(R: Array, right: Array) -> Array:
    """Solve Rb = right, as solve_triangular does, without the cost of its checks."""
    b: Array = lapack.dtrtrs(R, right)[0] if len(R) else right
    return b


def invert_triangular(R: Array) -> Array:
    """The inverse of an upper triangular matrix with no zero on its diagonal."""
    inverse: Array = lapack.dtrtri(R)[0] if len(R) else R
    return inverse
