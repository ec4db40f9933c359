"""What a fit minimized, and how far that falls when columns are added."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

import numpy as np

from linbook.arrays import Array, Mask
from linbook.least_squares import Solution, triangular_factor


class Addition(NamedTuple):
    """The columns ``own`` of X, added to the columns ``others``.

    In the basis Q of the fit, orthonormal ``directions`` span what they add. A test
    takes it for granted that there is no effect along the ``assumed`` directions.
    """

    X: Array
    others: Mask
    own: Mask
    directions: Array
    assumed: Array


@dataclass(frozen=True)
class Misfit(ABC):
    """``value`` is what the fit minimized. A fall in it, over ``dispersion``, is χ².

    ``df`` is infinite if the dispersion is known. Two fits' values can be compared
    only if they have the same ``scale``.
    """

    value: float
    dispersion: float
    df: float
    scale: str

    # The headings, in a table, of the value and of a fall in it.
    heading: ClassVar[str]
    fall_heading: ClassVar[str]

    @abstractmethod
    def of_columns(self, X: Array, columns: Mask) -> tuple[float, int]:
        """The value and the rank with only some columns, the intercept among them."""

    @property
    @abstractmethod
    def gives_likelihood(self) -> bool:
        """Whether ``likelihood_ratio`` can be used."""

    @abstractmethod
    def likelihood_ratio(self, value: float, n: int) -> float:
        """Twice the log-likelihood that a model with another value loses."""

    def fall(self, addition: Addition) -> tuple[int, float]:
        """The degrees of freedom that some columns add, and the fall they bring."""
        X, others, own, *_ = addition
        before, p = self.of_columns(X, others)
        after, q = self.of_columns(X, others | own)
        return q - p, max(before - after, 0)

    def f_ratio(self, df: Array, fall: Array) -> Array:
        per_df = fall / np.where(df != 0, df, np.nan)
        return np.maximum(per_df, 0) / (self.dispersion or math.nan)

    def columns(self, df: Array, fall: Array) -> dict[str, Array]:
        """A table's columns, for rows that end with the residuals."""
        return {self.fall_heading: fall}


@dataclass(frozen=True)
class SumOfSquares(Misfit):
    """No refitting is needed: a fall is the squared length of some of the effects."""

    solution: Solution

    heading, fall_heading = "sse", "sum_sq"

    def of_columns(self, X: Array, columns: Mask) -> tuple[float, int]:
        solution, count = self.solution, int(columns.sum())
        if solution.rank == len(columns) > 2 * count:
            # With few columns, it is quicker to project on them than away from them.
            both = np.column_stack([solution.R[:, columns], solution.effects])
            return self.value + triangular_factor([both])[-1, -1] ** 2, count
        missed = solution.directions_beyond(columns) @ solution.effects
        return self.value + float(missed @ missed), solution.rank - len(missed)

    @property
    def gives_likelihood(self) -> bool:
        return self.value > 0

    def likelihood_ratio(self, value: float, n: int) -> float:
        return n * math.log(value / self.value)

    def fall(self, addition: Addition) -> tuple[int, float]:
        effects = addition.directions @ self.solution.effects
        return len(effects), float(np.sum(effects**2))

    def columns(self, df: Array, fall: Array) -> dict[str, Array]:
        return {"sum_sq": fall, "mean_sq": fall / np.where(df > 0, df, np.nan)}


@dataclass(frozen=True)
class Deviance(Misfit):
    """Each selection of columns is fitted afresh, once, for its deviance and rank."""

    rank: int
    deviance_of: Callable[[Array], tuple[float, int]]
    _known: dict[bytes, tuple[float, int]] = field(default_factory=dict)

    heading, fall_heading = "residual_deviance", "deviance"

    @property
    def gives_likelihood(self) -> bool:
        return math.isinf(self.df)

    def likelihood_ratio(self, value: float, n: int) -> float:
        return value - self.value

    def of_columns(self, X: Array, columns: Mask) -> tuple[float, int]:
        if columns.all():
            return self.value, self.rank
        if (key := columns.tobytes()) not in self._known:
            self._known[key] = self.deviance_of(X[:, columns])
        return self._known[key]
