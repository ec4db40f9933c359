"""The book's data sets, with what each column means and where it came from."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import Any

import pandas as pd

from linbook.messages import suggestion

__all__ = ["Column", "Description", "describe", "load", "names"]

_HERE = Path(__file__).parent


@dataclass(frozen=True)
class Column:
    """What a column means. Labels, counts and years have an empty ``unit``.

    >>> from linbook import datasets
    >>> datasets.describe("cars").columns["speed"]
    Column(meaning='Speed before braking', unit='mph')
    """

    meaning: str
    unit: str


@dataclass(frozen=True)
class Description:
    """A data set's story, its columns, its original source and our copy's origin.

    >>> from linbook import datasets
    >>> datasets.describe("cars").source
    'Ezekiel (1930)'
    """

    name: str
    title: str
    description: str
    columns: Mapping[str, Column]
    source: str
    copied_from: str


def names() -> list[str]:
    """The names that :func:`load` and :func:`describe` take, in alphabetical order.

    >>> from linbook import datasets
    >>> datasets.names()[:3]
    ['aircondit', 'airquality', 'ames_raw']
    """
    return sorted(_catalogue())


def load(name: str) -> pd.DataFrame:
    """A fresh copy of a data set, with its labels as categoricals.

    >>> from linbook import datasets
    >>> datasets.load("cars").head(2)
       speed  dist
    0      4     2
    1      4    10
    """
    columns = _entry(name)["columns"]
    file = _HERE / "data" / f"{name}.csv"
    # Only a blank is missing: "None" is a kind of veneer in Ames.
    data = pd.read_csv(file, keep_default_na=False, na_values=[""])
    for column, facts in columns.items():
        if facts.get("label"):
            data[column] = pd.Categorical(data[column], facts.get("levels"))
    return data


def describe(name: str) -> Description:
    """What a data set holds and who collected it.

    >>> from linbook import datasets
    >>> datasets.describe("orange").columns["circumference"].unit
    'mm'
    """
    entry = _entry(name)
    columns = {
        column: Column(facts["meaning"], facts.get("unit", ""))
        for column, facts in entry["columns"].items()
    }
    texts = {key: text for key, text in entry.items() if key != "columns"}
    return Description(name=name, columns=MappingProxyType(columns), **texts)


@cache
def _catalogue() -> dict[str, dict[str, Any]]:
    return tomllib.loads((_HERE / "catalogue.toml").read_text(encoding="utf-8"))


def _entry(name: str) -> dict[str, Any]:
    if name not in _catalogue():
        hint = suggestion(name, names(), "See datasets.names().")
        raise ValueError(f"There is no data set called {name!r}. {hint}")
    return _catalogue()[name]
