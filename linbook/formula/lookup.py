"""A table's columns by name."""

from typing import Any

import pandas as pd

from linbook.formula.syntax import column_node
from linbook.messages import listing, nearest, shorten


class MissingColumnError(ValueError):
    """A name that is not among the columns."""


def column_names(table: pd.DataFrame) -> list[str]:
    return [str(column) for column in table.columns.tolist()]


class Finder:
    """Looks columns up by name, and says what is wrong when that fails."""

    def __init__(self, table: pd.DataFrame) -> None:
        self.table = table
        self.labels = table.columns.tolist()
        self.places: dict[str, list[int]] = {}
        for place, name in enumerate(map(str, self.labels)):
            self.places.setdefault(name, []).append(place)

    def find(self, name: str) -> "pd.Series[Any]":
        places = self.places.get(name) or [
            place for place, c in enumerate(self.labels) if str(c).strip() == name
        ]
        if not places:
            raise MissingColumnError(
                f"The data have no column {shorten(name)!r}. {self._hint(name)}"
            )
        if len(places) > 1:
            raise ValueError(
                f"The data have {len(places)} columns called {name!r}. Rename them."
            )
        series: pd.Series[Any] = self.table[self.labels[places[0]]]
        return series

    def _hint(self, name: str) -> str:
        for column in self.places:
            for separator in ";\t,|" + " " * (len(self.places) == 1):
                if name in (part.strip("\"' ") for part in column.split(separator)):
                    return (
                        f"It is part of {shorten(column)!r}: read the file with "
                        f"read_data, or with sep={separator!r}."
                    )
        if name in self.table.index.names:
            return "It is the index: use data.reset_index()."
        if match := nearest(name, map(str.strip, self.places)):
            return f"Did you mean {column_node(match).text}?"
        unnamed = any(column.startswith("Unnamed: ") for column in self.places)
        if unnamed and (self.table.head(10).astype(str) == name).any(axis=None):
            return "It is in a row: read the file with read_data, or with skiprows."
        return f"The columns are: {listing(self.places, 10) or 'none'}."
