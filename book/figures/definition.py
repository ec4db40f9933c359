"""The figures of definition.md."""

import numpy as np

from figures import Array
from linbook import plots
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
)


def weighted_columns(seen_temp: Array, seen_ozone: Array) -> Explorable:
    """Three columns, each times its weight, and the curve that is their sum."""
    degrees = np.linspace(56, 98, 22)
    u = (degrees - 80) / 10

    @explorable(
        level=Slider("Weight on 1", 20, 60, step=5, value=40),
        tilt=Slider("Weight on u", 0, 40, step=5, value=30),
        bend=Slider("Weight on u²", -4, 12, step=2, value=8),
    )
    def frame(level: float, tilt: float, bend: float) -> Frame:
        across = Axis("Temperature (°F)", 55, 100)
        sign = "−" if bend < 0 else "+"
        return Frame(
            Panel(
                across,
                Axis("Contribution (ppb)", -100, 180),
                Line(
                    degrees[[0, -1]], [level, level], color="grey", width=0.7, label="1"
                ),
                Line(
                    degrees[[0, -1]],
                    tilt * u[[0, -1]],
                    color="green",
                    dashed=True,
                    label="u",
                ),
                Line(degrees, bend * u**2, color="purple", width=1.3, label="u²"),
                title="The weighted columns",
                aspect=1,
            ),
            Panel(
                across,
                Axis("Ozone (ppb)", -100, 180),
                Points(seen_temp, seen_ozone, size=0.7, opacity=0.6),
                Line(degrees, level + tilt * u + bend * u**2, color="orange"),
                title="Their sum",
                aspect=1,
            ),
            readouts={"Mean": f"{num(level)} + {num(tilt)}u {sign} {num(abs(bend))}u²"},
        )

    return frame


def even_steps() -> None:
    """Equal steps in a parameter move a linear model's mean by equal amounts."""
    along = np.linspace(0, 2, 60)
    steps = np.array([0.25, 0.5, 0.75, 1.0, 1.25])
    pair = plots.panels(1, 2, sharey=True)
    for ax, title, last_terms in [
        (
            pair[0],
            r"Linear: $\beta_0 + \beta_1 x + \beta_2 x^2$",
            np.outer(steps, along**2),
        ),
        (
            pair[1],
            r"Not linear: $\beta_0 + \beta_1 x + e^{\beta_2 x}$",
            np.exp(np.outer(steps, along)),
        ),
    ]:
        for step, last in zip(steps, last_terms, strict=True):
            curve = 1 + along + last
            ax.plot(along, curve, color=plots.INK, linestyle="--", lw=1.1)
            ax.plot(2, curve[-1], "o", color=plots.INK, ms=4)
            ax.text(2.08, curve[-1], rf"$\beta_2$ = {step:.2f}", va="center", size=11.5)
        ax.set(xlabel="$x$", xlim=(0, 3.1), xticks=[0, 1, 2], ylim=(0, 16))
        ax.set_title(title, size=13)
    pair[0].set(ylabel="Mean of $Y$")
    pair[0].figure.set_figheight(4.2)


def dummy_shift() -> Explorable:
    """A dummy's coefficient as the gap between two parallel lines."""
    sky = np.random.default_rng(33)
    day_temp, day_error = (
        sky.uniform(70, 94, size=(2, 22)),
        sky.normal(0, 5, size=(2, 22)),
    )
    span = np.array([69, 95])

    @explorable(
        shift=Slider("Coefficient of the dummy", -35, 35, step=5, value=-30),
        slope=Slider("Slope", 0, 2.5, step=0.5, value=2.0),
    )
    def frame(shift: float, slope: float) -> Frame:
        start = 80 - 82 * slope
        ozone = start + slope * day_temp + np.array([[0], [shift]]) + day_error

        def equation(intercept: float) -> str:
            return f"{num(intercept)} + {num(slope, 1)}x"

        return Frame(
            Panel(
                Axis("Temperature (°F)", 68, 96),
                Axis("Simulated ozone (ppb)", 0, 160),
                Line(span, start + slope * span, color="ink", dashed=True, width=0.7),
                Line(
                    span,
                    start + shift + slope * span,
                    color="ink",
                    dashed=True,
                    width=0.7,
                ),
                Segments(
                    82, 80, 82, 80 + shift, color="orange", width=2, label="The gap"
                ),
                Points(day_temp[0], ozone[0], label="Clear, d = 0"),
                Points(
                    day_temp[1],
                    ozone[1],
                    color="purple",
                    symbol="triangle",
                    label="Overcast, d = 1",
                ),
            ),
            readouts={
                "Clear days": equation(start),
                "Overcast days": equation(start + shift),
            },
        )

    return frame
