"""Ways of coding a factor of k levels as k - 1 columns, other than by dummies.

Each gives a matrix with a row for each level, whose columns sum to zero.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from linbook.arrays import Array

MOST_POLYNOMIAL_LEVELS = 95


def sum_coding(k: int) -> Array:
    """Each level but the last, against the mean of all the levels."""
    return np.vstack([np.eye(k - 1), -np.ones(k - 1)])


def helmert_coding(k: int) -> Array:
    """Each level but the first, against the mean of those before it."""
    return np.eye(k, k - 1, -1) * np.arange(1, k) - np.triu(np.ones((k, k - 1)))


def polynomial_coding(k: int) -> Array:
    """A line, a quadratic and so on, across levels taken to be equally spaced."""
    if k > MOST_POLYNOMIAL_LEVELS:
        raise ValueError(
            f"Polynomial coding takes at most {MOST_POLYNOMIAL_LEVELS} levels, not {k}."
        )
    return np.column_stack(orthonormal(np.arange(float(k)), k - 1, []))


CODINGS = {"sum": sum_coding, "helmert": helmert_coding, "poly": polynomial_coding}


def column_endings(coding: str, levels: tuple[str, ...]) -> tuple[str, ...]:
    """What R adds to a factor's name, for each of its k - 1 columns."""
    places = range(1, len(levels))
    if coding == "poly":
        return tuple({1: ".L", 2: ".Q", 3: ".C"}.get(j, f"^{j}") for j in places)
    return levels[1:] if coding == "treatment" else tuple(map(str, places))


def orthonormal(x: Array, degree: int, learnt: list[float]) -> list[Array]:
    """Polynomials in x, each perpendicular to those of lower degree."""
    replay = iter(learnt.copy())

    def learn(statistic: Callable[..., Any], *arguments: Array) -> float:
        """The statistic of the fitted rows, whichever rows these are."""
        if (value := next(replay, None)) is None:
            learnt.append(value := float(statistic(*arguments)))
        return value

    x = x - learn(np.mean, x)
    ones = np.ones_like(x)
    columns, length = [0 * ones, ones / learn(np.linalg.norm, ones)], 0.0
    for _ in range(degree):
        raised = x * columns[-1] - length * columns[-2]
        raised -= learn(np.dot, raised, columns[-1]) * columns[-1]
        length = learn(np.linalg.norm, raised)
        columns.append(raised / length)
    return columns[2:]
