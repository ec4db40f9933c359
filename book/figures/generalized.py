"""The figures of generalized.md."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import special, stats

from figures import Array, Column
from linbook import (
    glm,
    lm,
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


def earlier_flights(flights: pd.DataFrame, stacked: Column) -> None:
    """Damage against temperature, without and with the undamaged flights."""
    temperature, damaged = flights["temperature"], flights["failures"]
    ends = {"temperature": [52, 83]}
    for ax, rows, title in zip(
        plots.panels(1, 2, sharex=True, sharey=True),
        [damaged > 0, damaged >= 0],
        ["Flights with damage", "All flights"],
        strict=True,
    ):
        ax.axhline(0, color=plots.GREY, lw=0.6, zorder=0)
        ax.plot(
            ends["temperature"],
            lm("failures ~ temperature", flights[rows]).predict(ends),
            color=plots.ORANGE,
        )
        plots.points(temperature[rows], stacked[rows], ax)
        ax.set(
            title=title,
            xlabel="Temperature (°F)",
            yticks=[0, 1, 2],
            ylim=(-0.4, 2.3),
            xticks=[50, 60, 70, 80],
            ylabel="Damaged rings" if title != "All flights" else "",
        )


def logistic_likelihood(flights: pd.DataFrame) -> Explorable:
    """A logistic curve, and its place on the contours of the log-likelihood."""
    temperature, damaged = flights["temperature"], flights["failures"]
    warmth, counts = temperature.to_numpy() - 70, damaged.to_numpy()
    peak = glm(
        "cbind(failures, 6 - failures) ~ I(temperature - 70)",
        flights,
        family="binomial",
    )

    def log_likelihood_at(height: Array | float, slope: Array | float) -> Any:
        chance = special.expit(
            np.multiply.outer(slope, warmth) + np.asarray(height)[..., None]
        )
        return (
            np.log(special.binom(6, counts))
            + counts * np.log(chance)
            + (6 - counts) * np.log1p(-chance)
        ).sum(axis=-1)

    # The log-likelihood falls along every ray from its peak, so each contour crosses
    # a ray once.
    turn, reach = np.linspace(0, 2 * np.pi, 90), np.linspace(0, 8, 80)
    rays = np.linalg.cholesky(peak.vcov) @ [np.cos(turn), np.sin(turn)]
    summit = peak.coef.to_numpy()[:, None]
    falls = peak.log_likelihood - log_likelihood_at(
        *(summit[..., None] + rays[..., None] * reach)
    )
    contours = np.hstack(
        [
            np.column_stack(
                [
                    summit + rays * [np.interp(drop, fall, reach) for fall in falls],
                    [np.nan] * 2,
                ]
            )
            for drop in (1, 3, 6, 10)
        ]
    )
    degrees = np.linspace(28, 84, 29)

    @explorable(
        height=Slider("Log odds at 70 °F", -4.6, -1.8, step=0.1, value=-2.3),
        slope=Slider("Slope", -0.26, 0.04, step=0.01, value=-0.03),
    )
    def frame(height: float, slope: float) -> Frame:
        return Frame(
            Panel(
                Axis("Temperature (°F)", 28, 84),
                Axis("Probability of damage", -0.03, 1.03),
                Line([31, 31], [-0.03, 1.03], color="grey", dashed=True, width=0.6),
                Line(
                    degrees,
                    special.expit(height + slope * (degrees - 70)),
                    color="orange",
                ),
                Points(temperature, damaged / 6),
                aspect=1,
            ),
            Panel(
                Axis("Log odds at 70 °F", -4.7, -1.7),
                Axis("Slope (per °F)", -0.27, 0.05),
                Line(*contours, color="grey", width=0.5),
                Points(*summit, symbol="cross", color="ink", size=1.5),
                Points(height, slope, color="orange", size=1.5),
                aspect=1,
                drag=("height", "slope"),
            ),
            readouts={
                "Log-likelihood": num(log_likelihood_at(height, slope), 2),
                "Probability at 31 °F": num(
                    special.expit(height + slope * (31 - 70)), 2
                ),
            },
        )

    return frame


def null_deviance(
    null_z: Array, null_fall: Array, real_z: float, real_fall: float
) -> None:
    """Two statistics when temperature has no effect, with the observed ones marked."""
    left, right = plots.panels(1, 2)
    for ax, values, edges, curve, real, name in [
        (
            left,
            null_z,
            np.arange(-4, 4.1, 0.4),
            stats.norm(),
            real_z,
            "Slope / standard error",
        ),
        (
            right,
            null_fall,
            np.arange(0, 9.1, 0.5),
            stats.chi2(1),
            real_fall,
            "Fall in deviance",
        ),
    ]:
        ax.hist(values, edges, density=True, color=plots.BLUE, alpha=0.45)
        along = np.linspace(edges[0] + 0.1, edges[-1], 200)
        ax.plot(along, curve.pdf(along), "--", color=plots.INK)
        ax.plot(
            real,
            0.13,
            "v",
            color=plots.ORANGE,
            ms=9,
            transform=ax.get_xaxis_transform(),
        )
        ax.set(xlabel=name, ylabel="Density")


def poisson_sections() -> Explorable:
    """Poisson distributions on their sides, along a mean that grows exponentially."""
    places, possible = np.meshgrid(np.arange(-2, 3), np.arange(33))
    across = np.linspace(-2.2, 2.2, 45)

    @explorable(
        middle=Slider("Mean at x = 0", 3, 5.5, step=0.5, value=4.5),
        slope=Slider("Slope β₁", -0.6, 0.6, step=0.1, value=0.6),
    )
    def frame(middle: float, slope: float) -> Frame:
        means = middle * np.exp(slope * places)
        lengths = 2.2 * stats.poisson.pmf(possible, means)
        seen = lengths > 0.004
        return Frame(
            Panel(
                Axis("Predictor x", -2.3, 3),
                Axis("Count", -1, 33),
                Segments(places[0], 0, places[0], 33, color="grey", width=0.4),
                Rects(
                    places[seen],
                    possible[seen] - 0.35,
                    (places + lengths)[seen],
                    possible[seen] + 0.35,
                    color="blue",
                ),
                Line(across, middle * np.exp(slope * across), color="ink", dashed=True),
                aspect=0.7,
            ),
            readouts={
                "Factor for each unit of x": num(np.exp(slope), 2),
                "Standard deviation on the left": num(np.sqrt(means[0, 0]), 2),
                "On the right": num(np.sqrt(means[0, -1]), 2),
            },
        )

    return frame
