"""The figures of introduction.md."""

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
    Resample,
    Segments,
    Slider,
    explorable,
    num,
)


def four_scatter_plots(
    weeks: pd.DataFrame, census: pd.DataFrame, air: pd.DataFrame, birds: pd.DataFrame
) -> None:
    """A line, a curve, a wide scatter and two clusters."""
    grid = plots.panels(2, 2, height=5.4, gridspec_kw={"hspace": 0.08, "wspace": 0.06})
    for ax, (across, up, title, xlabel, ylabel) in zip(
        grid.flat,
        [
            (
                weeks["temp"],
                weeks["gas"],
                "(a) Heating a house",
                "Outside temperature (°C)",
                "Gas (1,000 cubic feet)",
            ),
            (
                census["year"],
                census["population"],
                "(b) The US census",
                "Year",
                "Population (millions)",
            ),
            (
                air["wind"],
                air["ozone"],
                "(c) Air in New York",
                "Wind speed (mph)",
                "Ozone (parts per billion)",
            ),
            (
                birds["body_mass_g"],
                birds["bill_depth_mm"],
                "(d) Antarctic penguins",
                "Body mass (g)",
                "Bill depth (mm)",
            ),
        ],
        strict=True,
    ):
        plots.points(across, up, ax).set(title=title, xlabel=xlabel, ylabel=ylabel)


def gentoo_quadrants(length: Column, depth: Column, agree: Column) -> None:
    """The sign of each product of deviations, in the quadrants about the means."""
    ax = plots.points(length[agree], depth[agree], s=24, alpha=0.75)
    plots.points(
        length[~agree],
        depth[~agree],
        ax,
        s=44,
        alpha=0.85,
        marker="^",
        color=plots.PURPLE,
    )
    ax.axvline(length.mean(), color=plots.GREY, lw=1)
    ax.axhline(depth.mean(), color=plots.GREY, lw=1)
    for across, up, words, color, side in [
        (60.5, 17.75, "Positive", plots.BLUE, "right"),
        (39.5, 12.6, "Positive", plots.BLUE, "left"),
        (39.5, 17.75, "Negative", plots.PURPLE, "left"),
        (60.5, 12.6, "Negative", plots.PURPLE, "right"),
    ]:
        ax.text(across, up, words, color=color, ha=side, va="center", size=13)
    ax.set(
        xlabel="Bill length (mm)",
        ylabel="Bill depth (mm)",
        xlim=(39, 61),
        ylim=(12.3, 18),
        xticks=range(40, 61, 5),
    )


def unrelated_pair(seed: int, count: int) -> Array:
    """Two standardized columns whose correlation is exactly zero."""
    draws = np.random.default_rng(seed).normal(size=(count, 2))
    return np.asarray(
        np.linalg.qr(draws - draws.mean(axis=0))[0].T * np.sqrt(count - 1)
    )


def cloud(r: float, seed: int, count: int = 100) -> tuple[Array, Array]:
    first, second = unrelated_pair(seed, count)
    return first, r * first + np.sqrt(1 - r**2) * second


def correlation_strength() -> Explorable:
    """A cloud with exactly the chosen correlation."""

    @explorable(r=Slider("Correlation", -1, 1, step=0.05, value=0.65), seed=Resample(4))
    def frame(r: float, seed: int) -> Frame:
        across, up = cloud(r, seed)
        agreeing = (across * up > 0).sum()
        return Frame(
            Panel(
                Axis("Predictor (standard deviations from its mean)", -4, 4),
                Axis("Response (standard deviations)", -4, 4),
                Segments([-4, 0], [0, -4], [4, 0], [0, 4], color="grey", width=0.5),
                Points(across, up),
                aspect=0.75,
            ),
            readouts={"Points at upper right or lower left": f"{agreeing} of 100"},
        )

    return frame


def arch() -> tuple[Array, Array]:
    x = np.linspace(0.5, 9.5, 30)
    wobble = np.random.default_rng(1).normal(0, 0.3, 15)
    return x, 8.5 - 0.35 * (x - 5) ** 2 + np.append(wobble, wobble[::-1])


def blob_and_lone_point() -> tuple[Array, Array]:
    x, y = 2.5 + 0.6 * unrelated_pair(2, 20)
    return np.append(x, 9.3), np.append(y, 9.3)


def correlation_misleads() -> None:
    """A curve, a single point and a change of scale, each with its correlation."""
    (arch_x, arch_y), (lone_x, lone_y) = arch(), blob_and_lone_point()
    band_x, band_y = 5 + 2 * np.array(cloud(0.95, 5, 25))

    left, middle, right = plots.panels(1, 3, sharey=True, gridspec_kw={"wspace": 0.08})
    plots.points(arch_x, arch_y, left, s=16)
    plots.points(lone_x, lone_y, middle, s=16)
    plots.points(band_x, band_y, right, s=16)
    plots.points(band_x, band_y / 5, right, s=20, marker="^", color=plots.PURPLE)
    for ax, title, pair in [
        (left, "A curve:", (arch_x, arch_y)),
        (middle, "One point:", (lone_x, lone_y)),
        (right, "Both:", (band_x, band_y)),
    ]:
        ax.set(
            title=f"{title} $r$ = {num(np.corrcoef(*pair)[0, 1], 2)}",
            xlabel="Predictor",
            xlim=(0, 10),
            ylim=(0, 10),
            xticks=[0, 5, 10],
            yticks=[0, 5, 10],
        )
    left.set(ylabel="Response")


def line_by_eye(mother: Column, daughter: Column) -> Explorable:
    """A line to lift and tilt through the daughters' heights."""

    @explorable(
        level=Slider("Height of the line at 64 inches", 61, 67, step=0.25, value=62),
        tilt=Slider("Slope", -0.2, 1.1, step=0.05, value=0),
    )
    def frame(level: float, tilt: float) -> Frame:
        def guess(at: Array | float) -> Any:
            return level + tilt * (at - 64)

        ends = np.array([57, 71.5])
        sign = "−" if tilt < 0 else "+"
        return Frame(
            Panel(
                Axis("Mother's height (inches)", 57, 71.5),
                Axis("Daughter's height (inches)", 55, 72),
                Points(mother, daughter, opacity=0.45, size=0.8),
                Line(ends, guess(ends), color="orange"),
                Points(64, level, symbol="cross", color="ink", size=1.5),
            ),
            readouts={
                "Your line": f"y = {num(guess(0), 2)} {sign} {num(abs(tilt), 2)}x",
                "For a mother of 60 inches": num(guess(60), 1) + " inches",
                "For a mother of 68 inches": num(guess(68), 1) + " inches",
            },
        )

    return frame
