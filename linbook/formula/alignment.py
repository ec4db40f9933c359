"""Values given beside the data, such as weights, matched to the data's rows."""

from typing import Any

import numpy as np
import pandas as pd

from linbook.arrays import Mask
from linbook.formula.tables import from_polars
from linbook.messages import shorten


def align(
    values: Any, name: str, index: "pd.Index[Any]", used: Mask
) -> "pd.Series[Any]":
    """One value for each row: an array's by position, and a Series' by its labels.

    A Series may lack the rows that are not ``used``, as the fitted values do.
    """
    if not isinstance(values, pd.Series):
        values = from_polars(values)
        if (shape := np.shape(values)) != (len(index),):
            raise ValueError(
                f"{name} must be a column's name, or one value for each of the "
                f"{len(index):,} rows of the data, but has shape {shape}."
            )
        return pd.Series(values)
    if values.index.equals(index):
        return values
    if values.index.equals(index[used]):
        places = np.where(used, used.cumsum() - 1, -1)
    else:
        places = _places(values.index, name, index, used)
    return values.reset_index(drop=True).reindex(places)


def _places(
    labels: "pd.Index[Any]", name: str, index: "pd.Index[Any]", used: Mask
) -> Any:
    if not (labels.is_unique and index.is_unique):
        fault = "the labels differ from the data's, and some are repeated"
    elif len(labels) > len(index) and index.equals(pd.RangeIndex(len(index))):
        # Rows that were chosen and then numbered afresh would find the wrong values.
        fault = f"it has {len(labels):,} rows, and the data have {len(index):,}"
    else:
        places = labels.get_indexer(index)
        if not len(absent := index[used & (places < 0)]):
            return places
        fault = f"it has no row {shorten(str(absent[0]))}"
    raise ValueError(
        f"{name} is a Series, so it is matched to the data by its index, but {fault}. "
        "Make it a column of the data or, if it is in the order of the rows, "
        "add .to_numpy()."
    )
