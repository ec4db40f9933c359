"""One state of an interactive figure: its panels and its readouts."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from linbook.teaching.explorables.marks import Mark
from linbook.teaching.numbers import num


@dataclass(frozen=True)
class Axis:
    """A labelled range. `ticks` maps positions to names, in place of numbers."""

    label: str
    low: float
    high: float
    ticks: Mapping[float, str] | None = None

    def __post_init__(self) -> None:
        if not 0 < self.high - self.low < math.inf:
            raise ValueError(
                f"The axis {self.label!r} must rise, not run from {self.low} "
                f"to {self.high}."
            )

    @classmethod
    def around(cls, label: str, *values: ArrayLike) -> "Axis":
        """An axis that holds all these values, with room for their symbols."""
        every = np.concatenate([np.ravel(some) for some in values])
        room = 0.06 * np.ptp(every)
        return cls(label, float(every.min() - room), float(every.max() + room))


class Panel:
    """Two axes, and marks that are drawn in order and clipped to them.

    `aspect` is the plot's height over its width. `drag` names the sliders that
    the pointer's x and y set.
    """

    def __init__(
        self,
        x_axis: Axis,
        y_axis: Axis,
        *marks: Mark,
        title: str = "",
        aspect: float | None = None,
        drag: tuple[str | None, str | None] | None = None,
    ) -> None:
        if not (isinstance(x_axis, Axis) and isinstance(y_axis, Axis)):
            raise TypeError("A Panel starts with its two axes.")
        if not all(isinstance(mark, Mark) for mark in marks):
            raise TypeError("A Panel takes marks one by one: unpack a list with *.")
        self.x_axis = x_axis
        self.y_axis = y_axis
        self.marks = marks
        self.title = title or ""
        self.aspect = aspect
        self.drag = drag or (None, None)


class Frame:
    """One or two panels, and readouts as text."""

    def __init__(
        self, *panels: Panel, readouts: Mapping[str, str | int] | None = None
    ) -> None:
        if len(panels) not in (1, 2) or not all(isinstance(p, Panel) for p in panels):
            raise TypeError("A Frame takes one or two Panels.")
        self.panels = panels
        self.readouts = {
            name: _readout(name, value) for name, value in (readouts or {}).items()
        }

    @property
    def legend(self) -> list[Mark]:
        """The first mark on show under each label."""
        entries: dict[str, Mark] = {}
        for panel in self.panels:
            for mark in panel.marks:
                if mark.label and not mark.is_hidden:
                    entries.setdefault(mark.label, mark)
        return list(entries.values())

    def fixed_parts(self) -> dict[str, object]:
        """What every frame of a figure must share."""
        return {
            "axes": [(panel.x_axis, panel.y_axis) for panel in self.panels],
            "marks": [[mark.kind for mark in panel.marks] for panel in self.panels],
            "aspect and drag": [(panel.aspect, panel.drag) for panel in self.panels],
            "readouts": list(self.readouts),
        }


def _readout(name: str, value: object) -> str:
    if isinstance(value, Integral):
        return num(int(value))
    if not isinstance(value, str):
        raise TypeError(f"The readout {name!r} must be text: round it with num().")
    return value
