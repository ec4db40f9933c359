"""Labelled results, made cheaply enough not to slow a small fit."""

from collections.abc import Sequence
from functools import lru_cache
from html import escape
from textwrap import fill
from typing import Any

import pandas as pd

from linbook.arrays import Array

# Classes that keep a notebook from reading a label's dollar signs as mathematics.
NO_MATHS = "tex2jax_ignore mathjax_ignore"


def table(
    values: Array, rows: "pd.Index[Any] | tuple[str, ...]", columns: Sequence[str]
) -> pd.DataFrame:
    """A DataFrame that takes over the array, so pass one that is not kept."""
    index = labels(rows) if isinstance(rows, tuple) else rows.view()
    return pd.DataFrame(values, index, labels(tuple(columns)), copy=False)


def untested(result: pd.DataFrame, rows: Sequence[str | int]) -> pd.DataFrame:
    """Note the rows that hold no test. The book shows their NaNs as blanks, like R."""
    result.attrs["untested"] = list(rows)
    return result


def labels(names: tuple[str, ...]) -> "pd.Index[str]":
    """Making an index takes as long as a small fit, so they are kept and lent out."""
    return _index_of(names).view()


@lru_cache(maxsize=64)
def _index_of(names: tuple[str, ...]) -> "pd.Index[str]":
    return pd.Index(names)


class NotedTable(pd.DataFrame):
    """A DataFrame that prints ``notes`` beneath it, on how it should be read.

    Rounding keeps them. Anything else gives a plain DataFrame, since the notes might
    no longer be true of it.
    """

    _metadata = ["notes"]  # noqa: RUF012
    notes: tuple[str, ...] = ()

    @classmethod
    def of(cls, values: pd.DataFrame, notes: Sequence[str]) -> "NotedTable":
        noted = cls(values)
        noted.notes = tuple(notes)
        return noted

    def round(self, *arguments: Any, **options: Any) -> "NotedTable":
        return self.of(super().round(*arguments, **options), self.notes)

    def __repr__(self) -> str:
        lines = map(str.rstrip, super().__repr__().splitlines())
        return "\n".join([*lines, *(fill(note, 80) for note in self.notes)])

    def _repr_html_(self) -> str | None:
        html: str | None = super()._repr_html_()  # type: ignore[misc]
        if html is None or not self.notes:
            return html
        return f'{html}\n<p class="{NO_MATHS}">{escape(" ".join(self.notes))}</p>'
