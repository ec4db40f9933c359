"""The code of the longer figures: a module for each page, and a function for each.

A function is given what its page has computed. It draws with Matplotlib, or returns an
interactive figure.
"""

from typing import Any, TypeAlias

import pandas as pd
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Column: TypeAlias = "pd.Series[Any]"
