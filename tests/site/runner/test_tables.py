import json

import numpy as np
import pandas as pd
import pytest

from linbook.site.runner.tables import rows_of

DATA = pd.DataFrame({"g": [3], "h": ["u"], "y": [2]})
GAPS = {
    "n": pd.array([1, None], dtype="Int64"),
    "x": [np.inf, np.nan],
    "day": pd.to_datetime(["2025-03-04", None]),
    "id": [2**60, -1],
    "is": [True, False],
    "all": [[1, 2], None],
}


@pytest.mark.parametrize(
    ("table", "rows"),
    [
        (DATA, [["g", "h", "y"], [3, "u", 2]]),
        (DATA[:0], [["g", "h", "y"]]),
        (pd.Series({2: 0.5}), [[None, "value"], [2, 0.5]]),
        (DATA.set_index("g")["y"], [["g", "y"], [3, 2]]),
        (
            DATA.groupby(["g", "h"]).agg(["min", "max"]),
            [[None, None, "y", "y"], ["g", "h", "min", "max"], [3, "u", 2, 2]],
        ),
        (
            pd.DataFrame(GAPS),
            [
                list(GAPS),
                [1, "inf", "2025-03-04 00:00:00", str(2**60), "True", "[1, 2]"],
                [None, None, None, -1, "False", None],
            ],
        ),
    ],
)
def test_a_table_keeps_its_labels_numbers_and_gaps(table, rows):
    assert json.loads(json.dumps(rows_of(table), allow_nan=False)) == rows
