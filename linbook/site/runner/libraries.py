"""Gives each run the libraries' settings as they are at the top of a built page."""

import gc
import logging
import os
import random
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

_BACKEND = f"module://{__package__}.backend"
_NUMPY_PRINTING = {
    "precision": 8,
    "threshold": 1000,
    "edgeitems": 3,
    "linewidth": 75,
    "suppress": False,
    "nanstr": "nan",
    "infstr": "inf",
    "sign": "-",
    "floatmode": "maxprec",
    "legacy": False,
}


def configure() -> None:
    """Set Matplotlib up without importing it, for most cells never will."""
    here = Path(__file__).parent  # The site's copy of this package holds the style.
    os.environ["MATPLOTLIBRC"] = str(here / "book.mplstyle")
    os.environ["MPLCONFIGDIR"] = str(here / "matplotlib")
    os.environ["MPLBACKEND"] = _BACKEND
    # Its note about building a font cache would turn up in a cell's output.
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)


@contextmanager
def importing() -> Iterator[None]:
    """An import makes many objects and keeps them, so looking for garbage is wasted."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


def reset() -> None:
    random.seed()
    if matplotlib := sys.modules.get("matplotlib"):
        matplotlib.rc_file_defaults()
        matplotlib.use(_BACKEND)
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
    if find_spec("pandas"):
        with importing():
            import pandas as pd

        with warnings.catch_warnings(action="ignore"):
            pd.reset_option("^(?!plotting.matplotlib)")  # That one would import it.
        # As in a notebook; pandas would otherwise fit tables to a terminal.
        pd.set_option("display.max_columns", 20)
    if numpy := sys.modules.get("numpy"):
        numpy.set_printoptions(**_NUMPY_PRINTING)
    if legacy := sys.modules.get("numpy.random"):
        legacy.seed()
