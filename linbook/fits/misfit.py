"""What a fit minimized, and how far that falls when columns are added."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

import numpy as np

from linbook.arrays import Array, Mask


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
    def fall(self, addition: Addition) -> tuple[int, float]:
        """The degrees of freedom that some columns add, and the fall they bring."""

    def f_ratio(self, df: Array, fall: Array) -> Array:
        per_df = fall / np.where(df != 0, df, np.nan)
        return np.maximum(per_df, 0) / (self.dispersion or math.nan)

    def columns(self, df: Array, fall: Array) -> dict[str, Array]:
        """A table's columns, for rows that end with the residuals."""
        return {self.fall_heading: fall}


@dataclass(frozen=True)
class SumOfSquares(Misfit):
    """No refitting is needed: a fall is the squared length of some of the effects."""

    effects: Array

    heading, fall_heading = "sse", "sum_sq"

    def fall(self, addition: Addition) -> tuple[int, float]:
        effects = addition.directions @ self.effects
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

    def fall(self, addition: Addition) -> tuple[int, float]:
        X, others, own, *_ = addition
        (before, p), (after, q) = self._of(X, others), self._of(X, others | own)
        return q - p, max(before - after, 0)

    def _of(self, X: Array, columns: Mask) -> tuple[float, int]:
        if columns.all():
            return self.value, self.rank
        if (key := columns.tobytes()) not in self._known:
            self._known[key] = self.deviance_of(X[:, columns])
        return self._known[key]
