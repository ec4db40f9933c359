"""Columns of cells as numbers, dates, truth values or labels."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from linbook.datasets.files.spelling import is_value, read_dates, read_numbers

_ERRORS = ("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!")
MISSING = {"", "NA", *_ERRORS}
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


def convert(table: pd.DataFrame, settings: Settings) -> pd.DataFrame:
    """Give each column of Python objects its proper type."""
    if np.dtype(object) not in table.dtypes.tolist():
        return table
    columns: dict[str, Any] = {str(name): c.values for name, c in table.items()}
    spelt = {
        name: _Entries(name, cells, settings)
        for name, cells in columns.items()
        if cells.dtype == object
    }
    # A file has one decimal mark, so a column that shows it settles the others.
    marks = {m for e in spelt.values() if len(e.readings) == 1 for m in e.readings}
    if any(e.is_ambiguous for e in spelt.values()):
        floats = table.select_dtypes("float").to_numpy()
        marks |= {"."} if (floats > np.floor(floats)).any() else set()
    columns |= {name: entries.column(marks) for name, entries in spelt.items()}
    return pd.DataFrame(columns, copy=False)


def are_words(cells: Sequence[str]) -> bool:
    """Whether the first cells of a column show that it can only be text."""
    word = next((cell for cell in cells if cell not in MISSING), "")
    if not word[:1].isalpha() or word.lower() in _NO_VALUE or word.lower() in _TRUTH:
        return False
    return not is_value(word)


def whole_if_so(numbers: NDArray[np.float64]) -> NDArray[Any]:
    """Counts are integers, even if an empty row or a spreadsheet made them floats."""
    whole = (numbers == np.floor(numbers)).all() and abs(numbers).max() < 2**53
    return numbers.astype(np.int64) if whole else numbers


class _Entries:
    """A column's distinct entries, each of which is read once."""

    def __init__(self, name: str, cells: NDArray[Any], settings: Settings) -> None:
        self.name, self.settings = name, settings
        self.codes, distinct = pd.factorize(cells)
        self.cells = distinct.tolist()
        absent = {*MISSING, *settings.missing}
        labels = map(_label, self.cells)
        self.labels = [None if label in absent else label for label in labels]
        self.values = {
            label: cell
            for label, cell in zip(self.labels, self.cells, strict=True)
            if label and label.lower() not in _NO_VALUE
        }
        if not self.values:
            self.values = {label: label for label in self.labels if label}
        self.is_code = name in settings.text or any(map(_CODE.fullmatch, self.values))

    @cached_property
    def texts(self) -> list[str]:
        """The values that a workbook does not hold as numbers already."""
        return [t for t, c in self.values.items() if not isinstance(c, int | float)]

    @cached_property
    def readings(self) -> dict[str, list[float]]:
        return {} if self.is_code else read_numbers(self.texts)

    @property
    def is_ambiguous(self) -> bool:
        return len(self.readings) == 2 and self.readings["."] != self.readings[","]

    def column(self, marks: set[str]) -> Any:
        if self.readings:
            numbers = dict(zip(self.texts, self._numbers(marks), strict=True))
            distinct = np.array(self._each(self.values | numbers), float)
            for marker in self.settings.missing:  # -99 may be written -99.0.
                for number in read_numbers([marker]).get(".", []):
                    distinct[distinct == number] = np.nan
            return whole_if_so(distinct[self.codes])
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
        if not self.is_ambiguous:
            return next(iter(readings.values()))
        if decimal or len(marks) == 1:
            return readings[decimal or min(marks)]
        # Commas between cells go with decimal points, unless 1.020 stands beside 930.
        listed = " ".join(["", *self.texts, ""])
        uneven = re.search(r"\.\d\d0 ", listed) and re.search(r" \d{3} ", listed)
        if self.settings.sep == "," and not uneven:
            return readings["."]
        both = zip(self.texts, readings["."], readings[","], strict=True)
        text, point, comma = next(found for found in both if found[1] != found[2])
        raise ValueError(
            f"In {self.name}, {text!r} could be {point:g} or {comma:g}. Pass "
            'decimal="." for the first, or decimal="," for the second.'
        )


def _label(cell: object) -> str:
    if isinstance(cell, str):
        text = unicodedata.normalize("NFC", cell.strip()).replace("\xa0", " ")
        # Some programs write ="007", so that a spreadsheet will keep the zeros.
        return text[2:-1] if text.startswith('="') and text.endswith('"') else text
    return str(cell).removesuffix(" 00:00:00" if isinstance(cell, datetime) else ".0")


def _natural(label: str) -> tuple[float, str]:
    """Numbers in their own order, and then words in the alphabet's."""
    is_number = re.fullmatch(r"-?\d*\.?\d+", label)
    return float(label) if is_number else np.inf, label.lower()
