"""The figures of least-squares.md."""

from typing import Any

import numpy as np
import pandas as pd

from figures import Array, Column
from linbook import (
    plots,
)
from linbook.teaching import (
    Axis,
    Explorable,
    Frame,
    Line,
    Panel,
    Points,
    Rects,
    Segments,
    Slider,
    explorable,
    num,
)


def three_lines(mother: Column, daughter: Column, ringed: list[Column]) -> None:
    """Three opinions about the heights, with some daughters ringed."""
    ends = np.array([57.5, 71.5])
    ax = plots.points(mother, daughter)
    for name, heights, color, dash in [
        ("Like her mother", ends, plots.PURPLE, "--"),
        ("Halfway", 32 + 0.5 * ends, plots.ORANGE, "-"),
        ("Mother ignored", 64 + 0 * ends, plots.GREEN, "-."),
    ]:
        ax.plot(ends, heights, color=color, linestyle=dash)
        ax.text(71.7, heights[1], name, color=color, va="center", size=12)
    for row in ringed:
        ax.plot(
            row["mother"], row["child_height"], "o", ms=11, mfc="none", mec=plots.INK
        )
    ax.set(
        xlabel="Mother's height (inches)",
        ylabel="Daughter's height (inches)",
        xlim=(57, 76),
        xticks=range(58, 73, 2),
    )


def turning_line(daughters: pd.DataFrame) -> Explorable:
    """The squared residuals of a line that turns about the centroid."""
    dozen = daughters.sample(12, random_state=31)
    dozen_x, dozen_y = dozen["mother"].to_numpy(), dozen["child_height"].to_numpy()
    slopes = np.linspace(-0.5, 1.5, 81)

    def turned(slope: float, at: Array) -> Any:
        return dozen_y.mean() + slope * (at - dozen_x.mean())

    def area(slope: float) -> float:
        return float(((dozen_y - turned(slope, dozen_x)) ** 2).sum())

    areas = [area(slope) for slope in slopes]

    @explorable(slope=Slider("Slope", -0.5, 1.5, step=0.02, value=1.0))
    def frame(slope: float) -> Frame:
        on_line = turned(slope, dozen_x)
        side = dozen_y - on_line
        # Each square opens away from the line, which would otherwise cut through it.
        far_edge = dozen_x - side * (1 if slope >= 0 else -1)
        across = np.array([55, 73])
        return Frame(
            Panel(
                Axis("Mother's height (inches)", 55, 73),
                Axis("Daughter's height (inches)", 55, 73),
                Rects(dozen_x, on_line, far_edge, dozen_y, color="orange"),
                Line(across, turned(slope, across), color="orange"),
                Points(dozen_x, dozen_y),
                Points(
                    dozen_x.mean(),
                    dozen_y.mean(),
                    symbol="cross",
                    color="ink",
                    size=1.5,
                ),
                aspect=1,
            ),
            Panel(
                Axis("Slope", -0.55, 1.55),
                Axis("SSE (square inches)", 0, 1.05 * max(areas)),
                Line(slopes, areas, color="grey"),
                Points(slope, area(slope), color="orange", size=1.5),
                aspect=1,
                drag=("slope", None),
            ),
            readouts={"SSE": num(area(slope), 2) + " square inches"},
        )

    return frame


def sse_bowl(service: Array, pay: Array, b0: float, b1: float) -> Explorable:
    """A line through five salaries, and its place on the contours of SSE."""
    columns = np.column_stack([np.ones(5), service])
    turn = np.append(np.linspace(0, 2 * np.pi, 120), np.nan)
    # SSE exceeds its minimum by |X d|², so each contour is a circle seen through X.
    ring = np.linalg.solve(
        np.linalg.qr(columns, mode="r"), [np.cos(turn), np.sin(turn)]
    )
    contours = np.hstack(
        [[[b0], [b1]] + radius * ring for radius in (4, 9, 16, 25, 36, 50)]
    )

    @explorable(
        start=Slider("Intercept", 36, 68, step=1, value=62),
        rise=Slider("Slope", 2, 7.6, step=0.2, value=4.0),
    )
    def frame(start: float, rise: float) -> Frame:
        on_line = start + rise * service
        miss = pay - on_line
        return Frame(
            Panel(
                Axis("Years of service", 0, 10),
                Axis("Salary (thousands of dollars)", 30, 140),
                Segments(service, on_line, service, pay, color="grey"),
                Line([0, 10], [start, start + 10 * rise], color="orange"),
                Points(service, pay),
                aspect=1,
            ),
            Panel(
                Axis("Intercept", 35, 69),
                Axis("Slope", 1.8, 7.8),
                Line(*contours, color="grey", width=0.5),
                Points(b0, b1, symbol="cross", color="ink", size=1.5),
                Points(start, rise, color="orange", size=1.5),
                aspect=1,
                drag=("start", "rise"),
            ),
            readouts={
                "SSE": num(float(miss @ miss), 1),
                "Sum of residuals": num(miss.sum(), 1),
                "Sum of x times residual": num(float(service @ miss), 1),
            },
        )

    return frame


def projection() -> None:
    """The fitted values as the foot of a perpendicular from the data."""
    ax = plots.panels(height=3.0)
    ax.fill(
        [-1.2, 6.0, 8.4, 1.2],
        [-1.0, -1.0, 1.4, 1.4],
        color=plots.GREY,
        alpha=0.15,
        lw=0,
    )
    foot, tip = (5.0, 0.35), (5.0, 3.1)
    for tail, head, color in [
        ((0, 0), (2.6, -0.55), plots.GREY),
        ((0, 0), (2.6, 0.95), plots.GREY),
        ((0, 0), tip, plots.BLUE),
        ((0, 0), foot, plots.ORANGE),
        (foot, tip, plots.INK),
    ]:
        ax.annotate(
            "",
            head,
            tail,
            arrowprops={
                "arrowstyle": "-|>",
                "color": color,
                "lw": 1.6,
                "shrinkA": 0,
                "shrinkB": 0,
            },
        )
    ax.plot([4.72, 4.72, 5.0], [0.33, 0.61, 0.63], color=plots.INK, lw=0.8)
    ax.text(2.7, -0.62, "column A", va="center", size=13)
    ax.text(2.7, 0.98, "column B", va="center", size=13)
    ax.text(2.9, 2.1, r"data $\mathbf{y}$", color=plots.BLUE, ha="right", size=13)
    ax.text(5.15, 2.0, r"residuals $\mathbf{e}$", size=13)
    ax.text(5.15, 0.25, r"fitted $\hat{\mathbf{y}}$", color=plots.ORANGE, size=13)
    ax.set(aspect="equal", ylim=(-1.1, 3.2))
    ax.axis("off")
