"""What a variable can be: numbers, a factor, or several columns of numbers."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from linbook.arrays import Array, Mask, Positions
from linbook.messages import listing

# Sums of squares of values outside these limits cannot be held in a float.
LARGEST, SMALLEST = 1e140, 1e-140

MOST_COLUMNS = 5_000
MOST_CELLS = 10**9

DAY = np.timedelta64(1, "D")

NUMBER = re.compile(r"[-+−]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")


@dataclass(frozen=True)
class Factor:
    """Row i has the label ``levels[codes[i]]``, or is missing if its code is -1.

    Text is kept apart from a category until we know that it does not spell numbers.
    ``coding`` names the columns that stand for the factor in a design.
    """

    codes: Positions
    levels: tuple[str, ...]
    kind: Literal["category", "logical", "text"] = "category"
    coding: str = "treatment"

    def __getitem__(self, rows: Mask | Positions) -> "Factor":
        return Factor(self.codes[rows], self.levels, self.kind)

    def counts(self) -> Positions:
        return np.bincount(self.codes.ravel(), minlength=len(self.levels))

    def with_levels(self, levels: Sequence[str]) -> "Factor":
        """The same labels, coded afresh. Those not among the levels become missing."""
        if tuple(levels) == self.levels and len(set(levels)) == len(levels):
            return Factor(self.codes, self.levels)
        place = {level: code for code, level in enumerate(levels)}
        recode = np.array([place.get(old, -1) for old in self.levels] + [-1], np.intp)
        return Factor(recode[self.codes], tuple(levels))

    def used_levels(self) -> list[str]:
        return [self.levels[code] for code in np.flatnonzero(self.counts())]


@dataclass(frozen=True)
class Matrix:
    """Several columns that enter a model together, such as a polynomial's."""

    columns: Array
    labels: tuple[str, ...]


Value = NDArray[Any] | Factor | Matrix


def numbered(columns: Array) -> Value:
    """Columns labelled 1, 2, and so on. As in R, a lone column has no label."""
    if columns.shape[1] == 1:
        return columns[:, 0]
    return Matrix(columns, tuple(str(j + 1) for j in range(columns.shape[1])))


def logical(truth: Any) -> Factor:
    return Factor(np.asarray(truth, dtype=np.intp), ("FALSE", "TRUE"), "logical")


def labelled(codes: Any, labels: Sequence[str], *, text: bool = False) -> Factor:
    """A factor in which equal labels are merged, and an empty one is missing."""
    levels = tuple(level for level in dict.fromkeys(labels) if level)
    factor = Factor(np.asarray(codes, dtype=np.intp), tuple(labels))
    if len(levels) < len(labels):
        factor = factor.with_levels(levels)
    return Factor(factor.codes, levels, "text" if text else "category")


def as_factor(value: Value, name: str) -> Factor:
    """A factor with only the levels that occur, in their order or else sorted."""
    if isinstance(value, Matrix):
        raise ValueError(f"{name} has several columns, so it cannot be a factor.")
    if not isinstance(value, Factor):
        value = value / DAY if value.dtype.kind == "m" else value
        codes, distinct = pd.factorize(np.atleast_1d(value), sort=True)
        _check_levels(len(distinct), name)
        if (codes < 0).any():
            raise ValueError(f"{name} is undefined in some rows. Correct or drop them.")
        return labelled(codes, [label(item) for item in pd.Index(distinct)])
    levels = value.used_levels()
    _check_levels(len(levels), name)
    if value.kind == "text":
        numeric = all(map(NUMBER.fullmatch, levels))
        levels.sort(key=read_number if numeric else _alphabetical)
    return value.with_levels(levels)


def _check_levels(count: int, name: str) -> None:
    if count > MOST_COLUMNS:
        raise ValueError(
            f"{name} has {count:,} levels, but a design may have only "
            f"{MOST_COLUMNS:,} columns. Merge levels, or leave it out."
        )


def as_numbers(value: Value, name: str) -> Array:
    """One column of numbers. TRUE and FALSE count as 1 and 0."""
    if isinstance(value, Matrix):
        raise ValueError(f"{name} has several columns, but one is needed here.")
    if not isinstance(value, Factor):
        return value
    if value.kind == "logical":
        return value.codes.astype(float)
    raise ValueError(
        f"{name} holds labels ({listing(value.levels, 3)}), but numbers are needed "
        "here. Use a numeric column, or convert it with pd.to_numeric."
    )


def has_usable_size(values: Array) -> bool:
    """A quick test that nearly all data pass, and that NaN and infinity fail."""
    return bool(SMALLEST**2 < values @ values < LARGEST**2)


def check_size(values: Array, name: str) -> None:
    largest = abs(values).max(initial=0)
    if not (largest == 0 or SMALLEST <= largest <= LARGEST):
        raise ValueError(
            f"{name} is of size {largest:.0e}, too extreme to square. Rescale it."
        )


def read_number(text: str) -> float:
    return float(text.replace("−", "-"))


def label(item: object) -> str:
    """A level or a constant as R writes it: TRUE, 2, 0.5, 1e+05."""
    if isinstance(item, bool | np.bool_):
        return "TRUE" if item else "FALSE"
    if isinstance(item, int | np.integer):
        return str(item)
    if isinstance(item, float | np.floating) and math.isfinite(item):
        value = float(item) + 0.0
        rounded = value if value.is_integer() else float(f"{value:.15g}")
        fixed = np.format_float_positional(rounded, trim="-")
        return min(fixed, np.format_float_scientific(rounded, trim="-"), key=len)
    if isinstance(item, datetime):
        return str(item).removesuffix(" 00:00:00")
    return clean(str(item))


def clean(text: str) -> str:
    """Labels that look the same are the same: no padding, and one code for é."""
    return unicodedata.normalize("NFC", text.strip())


def _alphabetical(text: str) -> tuple[str, str, str]:
    """Dictionary order: letters first, then accents, then small before capital."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(c for c in letters if not unicodedata.combining(c))
    return plain, letters, text.swapcase()
