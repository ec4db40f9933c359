"""The figures of index.md."""

from typing import Any

import numpy as np

from figures import Array
from linbook import (
    datasets,
    lm,
)
from linbook.teaching import (
    Axis,
    Explorable,
    Frame,
    Line,
    Panel,
    Points,
    Segments,
    Slider,
    explorable,
    num,
    pct,
)


def first_line() -> Explorable:
    """A line to turn through the stopping distances of cars."""
    cars = datasets.load("cars")
    speed, distance = cars["speed"].to_numpy(), cars["dist"].to_numpy()
    least = lm("dist ~ speed", cars).sums_of_squares.error

    @explorable(slope=Slider("Slope", 0, 8, step=0.05, value=1.5))
    def frame(slope: float) -> Frame:
        def line(at: Array) -> Any:
            return distance.mean() + slope * (at - speed.mean())

        squares = ((distance - line(speed)) ** 2).sum()
        across = np.array([2, 27])
        return Frame(
            Panel(
                Axis("Speed (mph)", 2, 27),
                Axis("Stopping distance (feet)", -5, 125),
                Segments(speed, distance, speed, line(speed), color="grey", width=0.6),
                Line(across, line(across), color="orange"),
                Points(speed, distance),
                aspect=0.42,
            ),
            readouts={
                "Sum of squared misses": num(squares),
                "Above the best": pct(squares / least - 1),
            },
        )

    return frame
