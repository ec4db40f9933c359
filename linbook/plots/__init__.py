"""Matplotlib plots of fitted models, in the book's colours.

Each draws on ``ax``, or on a new figure, and returns the axes for more labelling.
``plt.style.use(plots.STYLE)`` gives the rest of the book's look.
"""

from linbook.plots.checking import diagnostics, leverage, qq, residuals, scale
from linbook.plots.effects import effect
from linbook.plots.fitted import fit
from linbook.plots.groups import interaction, means
from linbook.plots.probabilities import binned_residuals, calibration
from linbook.plots.slopes import added_variable, path
from linbook.plots.style import (
    BLUE,
    COLORS,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PURPLE,
    RED,
    STYLE,
    panels,
    points,
)

__all__ = [
    "BLUE",
    "COLORS",
    "GREEN",
    "GREY",
    "INK",
    "ORANGE",
    "PURPLE",
    "RED",
    "STYLE",
    "added_variable",
    "binned_residuals",
    "calibration",
    "diagnostics",
    "effect",
    "fit",
    "interaction",
    "leverage",
    "means",
    "panels",
    "path",
    "points",
    "qq",
    "residuals",
    "scale",
]
