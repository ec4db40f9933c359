"""A DataFrame or a Series in full, for the page to offer as a download."""

import math
import sys
from numbers import Integral
from typing import Any

Entry = str | float | None


def is_table(value: object) -> bool:
    pd = sys.modules.get("pandas")
    return pd is not None and isinstance(value, pd.DataFrame | pd.Series)


def rows_of(table: Any) -> list[list[Entry]]:
    """The headings and then each row. Numbers stay numbers, and a gap is None."""
    if table.ndim == 1:
        table = table.to_frame("value" if table.name is None else table.name)
    index, columns = table.index, table.columns
    rows = [
        [*columns.get_level_values(level).astype(object)]
        for level in range(columns.nlevels)
    ]
    above = len(rows) - 1
    rows += table.astype(object).to_numpy().tolist()
    if any(index.names) or not index.equals(
        sys.modules["pandas"].RangeIndex(len(index))
    ):
        labels = index if index.nlevels > 1 else zip(index, strict=True)
        margin = [*[[None] * index.nlevels] * above, index.names, *labels]
        rows = [[*left, *row] for left, row in zip(margin, rows, strict=True)]
    return [[_entry(entry) for entry in row] for row in rows]


def _entry(value: object) -> Entry:
    if isinstance(value, float) and math.isfinite(value):
        return value
    if sys.modules["pandas"].isna(value) is True:
        return None
    # JavaScript would round a longer integer.
    if (
        isinstance(value, Integral)
        and not isinstance(value, bool)
        and abs(int(value)) < 2**53
    ):
        return int(value)
    return str(value)
