"""The caller's data, in whatever container, as a pandas DataFrame."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_list_like

from linbook.messages import listing

Data = pd.DataFrame | Mapping[str, Any]


def is_table(data: object) -> bool:
    return isinstance(data, pd.DataFrame | Mapping) or _is_polars(data, "DataFrame")


def has_labels(data: Data) -> bool:
    """Whether the rows came with an index, and were not just numbered here."""
    if isinstance(data, Mapping):
        return any(isinstance(column, pd.Series) for column in data.values())
    return isinstance(data, pd.DataFrame)


def as_table(data: Any) -> pd.DataFrame:
    """A DataFrame as it is, or one made from columns, of which scalars are repeated."""
    if isinstance(data, pd.DataFrame):
        return data
    if not is_table(data):
        cure = " Call .collect() on it." if _is_polars(data, "LazyFrame") else ""
        raise ValueError(
            "The data must be a pandas or polars DataFrame, as from read_data, or a "
            f"dict from column names to values, not {type(data).__name__}.{cure}"
        )
    given = data if isinstance(data, Mapping) else data.to_dict()
    columns = {name: from_polars(values) for name, values in given.items()}
    index = _shared_index(columns)
    try:
        return pd.DataFrame(columns, index=index)
    except (TypeError, ValueError):
        shapes = listing(f"{name} {_shape(v)}" for name, v in columns.items())
        raise ValueError(
            f"Each column must be one value, or a list as long as the others: {shapes}."
        ) from None


def from_polars(values: Any) -> Any:
    """A polars column as pandas would hold it, with no need of pyarrow."""
    if not _is_polars(values, "Series"):
        return values
    array = values.to_numpy()
    match type(values.dtype).__name__:
        case "Enum":
            return pd.Categorical(array, list(values.dtype.categories))
        case "Categorical":
            return pd.Categorical(array)
    return array if array.ndim == 1 else values.to_list()


def _is_polars(value: object, kind: str) -> bool:
    return type(value).__name__ == kind and type(value).__module__.startswith("polars")


def _shared_index(columns: Mapping[str, Any]) -> "pd.Index[Any] | None":
    """That of the longest Series. pandas would pair the others with gaps, silently."""
    indexes = {k: v.index for k, v in columns.items() if isinstance(v, pd.Series)}
    lists = [k for k, v in columns.items() if is_list_like(v) and k not in indexes]
    if not indexes:
        return None if lists else pd.RangeIndex(1)
    longest = max(indexes, key=lambda name: len(indexes[name]))
    shared = indexes[longest]
    for name, index in indexes.items():
        if index.equals(shared):
            continue
        matches = index.is_unique and shared.is_unique and index.isin(shared).all()
        if not matches or (lists and not shared[shared.isin(index)].equals(index)):
            raise ValueError(
                f"{name} and {longest} are Series whose indexes differ, so it is not "
                "clear which values share a row. If they are in the same order, "
                "add .to_numpy() to each."
            )
    return shared


def _shape(values: Any) -> str:
    shape = np.asarray(values, dtype=object).shape
    return str(shape) if shape else f"({type(values).__name__})"
