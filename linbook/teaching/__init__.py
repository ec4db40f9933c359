"""What a chapter's hidden cells use: numbers for prose, figures and answer checks."""

from linbook.teaching.checks.choice import Choice
from linbook.teaching.checks.code import Code
from linbook.teaching.checks.number import Number
from linbook.teaching.explorables.controls import Options, Resample, Slider, Steps
from linbook.teaching.explorables.figure import Explorable, explorable
from linbook.teaching.explorables.frames import Axis, Frame, Panel
from linbook.teaching.explorables.marks import (
    Area,
    Line,
    Points,
    Polygon,
    Rects,
    Segments,
    Text,
)
from linbook.teaching.numbers import num, pct, pval, sig
from linbook.teaching.questions.chance import require
from linbook.teaching.questions.exhibits import DataFile, Printout, Table

__all__ = [
    "Area",
    "Axis",
    "Choice",
    "Code",
    "DataFile",
    "Explorable",
    "Frame",
    "Line",
    "Number",
    "Options",
    "Panel",
    "Points",
    "Polygon",
    "Printout",
    "Rects",
    "Resample",
    "Segments",
    "Slider",
    "Steps",
    "Table",
    "Text",
    "explorable",
    "num",
    "pct",
    "pval",
    "require",
    "sig",
]
