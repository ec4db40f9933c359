"""A least-squares problem, served centred and in blocks that fit in the cache."""

from collections.abc import Iterator

import numpy as np

from linbook.arrays import Array

BLOCK_CELLS = 2**16


def row_blocks(rows: int, columns: int) -> Iterator[slice]:
    size = max(BLOCK_CELLS // (columns + 1), 8 * columns)
    return (slice(start, start + size) for start in range(0, rows, size))


def centred_blocks(X: Array, centre: Array) -> Iterator[tuple[slice, Array]]:
    moved = np.count_nonzero(centre)
    for rows in row_blocks(*X.shape):
        yield rows, X[rows] - centre if moved else X[rows]


class Problem:
    """X, y and the weights, with an origin in the middle of the data.

    With an intercept (the first column), moving the origin changes no slope, and
    it stops a large constant, such as a year, from using up the digits.
    """

    def __init__(
        self, X: Array, y: Array, weights: Array | None, intercept: bool
    ) -> None:
        self.X, self.y, self.weights = X, y, weights
        origin = np.zeros(X.shape[1] + 1)
        if intercept:
            # Medians of a few rows: unlike means, they leave whole numbers whole.
            step = len(y) // 32 + 1
            sample = np.column_stack([X[::step, 1:], y[::step]])
            sample.sort(axis=0)
            away_from_zero = (sample[0] > 0) | (sample[-1] < 0)
            origin[1:] = sample[len(sample) // 2] * away_from_zero
        self.centre, self.level = origin[:-1], origin[-1]

    def blocks(self) -> Iterator[tuple[slice, Array, Array]]:
        """Rows of X and y, measured from the origin."""
        for rows, Z in centred_blocks(self.X, self.centre):
            yield rows, Z, self.y[rows] - self.level

    def weighted_blocks(self) -> Iterator[tuple[Array, Array]]:
        for rows, Z, y in self.blocks():
            if self.weights is None:
                yield Z, y
            else:
                root = np.sqrt(self.weights[rows])
                yield root[:, None] * Z, root * y

    def weigh(self, values: Array, rows: slice = slice(None)) -> Array:
        return values if self.weights is None else values * self.weights[rows]


def squared_lengths(X: Array, centre: Array, root: Array) -> Array:
    """z'LL'z for each centred row z of X."""
    squares, ones = np.empty(len(X)), np.ones(root.shape[1])
    for rows, Z in centred_blocks(X, centre):
        product = root.T @ Z.T
        np.matmul(ones, np.square(product, out=product), out=squares[rows])
    return squares


def centre_combinations(C: Array, centre: Array) -> Array:
    """Rows that make the same combinations from the centred coefficients."""
    return C - C[:, :1] * centre


def uncentre_coefficients(centred: Array, centre: Array) -> Array:
    """Move the intercept (the first row) from the centre back to zero."""
    moved = centred.copy()
    moved[:1] -= centre @ centred
    return moved


def uncentre_factor(R: Array, centre: Array) -> Array:
    """The triangular factor of the columns as they were before centring."""
    moved = R.copy()
    moved[:1] += R[:1, :1] * centre
    return moved
