"""Columns of cells as numbers, dates, truth values or labels."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from linbook.datasets.spelling import read_dates, read_numbers

_MISSING = {
    "",
    "NA",
    "#N/A",
    "#DIV/0!",
    "#VALUE!",
    "#REF!",
    "#NAME?",
    "#NUM!",
    "#NULL!",
}
# These could be labels, so they are missing only among numbers, dates or truth values.
_NO_VALUE = {"na", "n/a", "n.a.", "nan", "null", "."}
_TRUTH = {"true": True, "false": False}
# No measurement starts with a zero, or has more digits than a float can hold.
_CODE = re.compile(r"0\d+|\d{16,}")


@dataclass(frozen=True)
class Settings:
    text: Collection[str]
    missing: Collection[str]
    decimal: str | None
    dayfirst: bool | None
    sep: str | None


def convert(columns: Mapping[str, NDArray[Any]], settings: Settings) -> dict[str, Any]:
    """Each column in its proper type. One that is numeric already is left alone."""
    spelt = {
        name: _Entries(name, cells, settings)
        for name, cells in columns.items()
        if cells.dtype == object
    }
    # A file has one decimal mark, so a column that shows it settles the others.
    marks = {m for e in spelt.values() if len(e.readings) == 1 for m in e.readings}
    if any(len(e.readings) == 2 for e in spelt.values()) and any(
        cells.dtype.kind == "f" and (cells % 1 > 0).any() for cells in columns.values()
    ):
        marks.add(".")
    return {
        name: _whole_if_so(spelt[name].column(marks) if name in spelt else cells)
        for name, cells in columns.items()
    }


def _whole_if_so(column: Any) -> Any:
    """Counts are integers, even if an empty row or a spreadsheet made them floats."""
    if column.dtype.kind != "f" or not column[0].is_integer():
        return column
    whole = abs(column).max() < 2**53 and (column == np.floor(column)).all()
    return column.astype(np.int64) if whole else column


class _Entries:
    """A column's distinct entries, each of which is read once."""

    def __init__(self, name: str, cells: NDArray[Any], settings: Settings) -> None:
        self.name, self.settings = name, settings
        self.codes, distinct = pd.factorize(cells)
        self.cells = distinct.tolist()
        absent = {*_MISSING, *settings.missing}
        labels = map(_label, self.cells)
        self.labels = [None if label in absent else label for label in labels]
        self.values = {
            label: cell
            for label, cell in zip(self.labels, self.cells, strict=True)
            if label and label.lower() not in _NO_VALUE
        }
        self.is_code = name in settings.text or any(map(_CODE.fullmatch, self.values))

    @cached_property
    def texts(self) -> list[str]:
        """The values that a workbook does not hold as numbers already."""
        return [t for t, c in self.values.items() if not isinstance(c, int | float)]

    @cached_property
    def readings(self) -> dict[str, list[float]]:
        return {} if self.is_code else read_numbers(self.texts)

    def column(self, marks: set[str]) -> Any:
        if self.readings:
            numbers = dict(zip(self.texts, self._numbers(marks), strict=True))
            return np.array(self._each(self.values | numbers), float)[self.codes]
        if not self.is_code:
            if all(text.lower() in _TRUTH for text in self.values):
                truth = self._each({text: _TRUTH[text.lower()] for text in self.values})
                flags = pd.array(truth, dtype="boolean")[self.codes]
                return flags if flags.isna().any() else flags.to_numpy(bool)
            dates = read_dates(list(self.values), self.name, self.settings.dayfirst)
            if dates is not None:
                days = self._each(dict(zip(self.values, dates.to_numpy(), strict=True)))
                return np.array(days, dates.to_numpy().dtype)[self.codes]
        if self.is_code and (
            self.name in self.settings.text or all(map(str.isalnum, self.values))
        ):
            # A model takes a categorical as labels, whatever they look like.
            levels = sorted(filter(None, set(self.labels)), key=_natural)
            return pd.Categorical([*self.labels, None], levels)[self.codes]
        return pd.Series([*self.labels, None]).array.take(self.codes)

    def _each(self, meanings: Mapping[str, Any]) -> list[Any]:
        """The meaning of each distinct entry, and last that of an empty cell."""
        return [meanings.get(label or "") for label in self.labels] + [None]

    def _numbers(self, marks: set[str]) -> list[float]:
        readings, decimal = self.readings, self.settings.decimal
        first, *others = readings.values()
        if not others or first == others[0]:
            return first
        if decimal or len(marks) == 1:
            return readings[decimal or min(marks)]
        # Commas between cells go with decimal points, unless 1.020 stands beside 930.
        listed = " ".join(["", *self.texts, ""])
        uneven = re.search(r"\.\d\d0 ", listed) and re.search(r" \d{3} ", listed)
        if self.settings.sep == "," and not uneven:
            return readings["."]
        i = next(i for i, number in enumerate(first) if number != others[0][i])
        raise ValueError(
            f"In {self.name}, {self.texts[i]!r} could be {first[i]:g} or "
            f'{others[0][i]:g}. Pass decimal="." for the first, or decimal="," for the '
            "second."
        )


def _label(cell: object) -> str:
    if isinstance(cell, str):
        return unicodedata.normalize("NFC", cell.strip())
    return str(cell).removesuffix(" 00:00:00" if isinstance(cell, datetime) else ".0")


def _natural(label: str) -> tuple[float, str]:
    """Numbers in their own order, and then words in the alphabet's."""
    return float(label) if re.fullmatch(
        r"-?\d*\.?\d+", label
    ) else np.inf, label.lower()
