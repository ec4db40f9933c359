"""A question's random numbers, and how it turns down a draw."""

import hashlib
import json
from collections.abc import Sequence
from typing import TypeVar

import numpy as np

T = TypeVar("T")


class UnfitDrawError(ValueError):
    """These numbers would not make a fair question, so others must be drawn."""


def require(condition: object) -> None:
    """Draw again unless the condition holds."""
    if not condition:
        raise UnfitDrawError("What this line requires does not hold.")


class Dice(np.random.RandomState):
    """Random numbers that depend on some names alone.

    NumPy promises that ``RandomState`` will never change its numbers, and makes no
    such promise for ``default_rng``.

    >>> Dice("seed", "question", "student").rounded(10, 20, 1)
    10.7
    """

    def __init__(self, *names: str) -> None:
        digest = hashlib.sha256(json.dumps(names).encode()).digest()
        super().__init__(np.frombuffer(digest, "<u4"))

    def rounded(self, low: float, high: float, decimals: int = 0) -> float:
        """A number in the range, with no more decimals than will be shown."""
        return round(self.uniform(low, high), decimals)

    def pick(self, *options: T) -> T:
        """One of the options, such as a story."""
        return options[self.randint(len(options))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return [items[i] for i in self.permutation(len(items))]
