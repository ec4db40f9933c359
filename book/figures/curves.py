"""The figures of curves.md."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from figures import Array
from linbook import NonlinearFit, diagnose, lm, plots
from linbook.teaching import (
    Axis,
    Explorable,
    Frame,
    Line,
    Panel,
    Points,
    Resample,
    Slider,
    Steps,
    explorable,
    num,
)


def degree_and_error() -> Explorable:
    """Polynomials fitted to a wave, with their training and test errors."""

    def wave(at: Array) -> Any:
        return 10 + 4 * np.sin(0.7 * at)

    spots, fine, degrees = (
        np.linspace(0, 10, 16),
        np.linspace(0, 10, 121),
        np.arange(1, 13),
    )
    trials = {}
    for seed in range(1, 7):
        draw = np.random.default_rng(seed + 11)
        sample = {"x": spots, "y": draw.normal(wave(spots), 1.5)}
        new_x = draw.uniform(0, 10, 500)
        new_y = draw.normal(wave(new_x), 1.5)
        ladder = [lm(f"y ~ poly(x, {degree})", sample) for degree in degrees]
        trials[seed] = (
            sample["y"],
            [each.predict({"x": fine}) for each in ladder],
            [np.sqrt((each.residuals**2).mean()) for each in ladder],
            [
                np.sqrt(((new_y - each.predict({"x": new_x})) ** 2).mean())
                for each in ladder
            ],
        )

    @explorable(
        degree=Slider("Degree", 1, 12, step=1, value=12), seed=Resample(count=6)
    )
    def frame(degree: int, seed: int) -> Frame:
        seen, curves, training, test = trials[seed]
        k = int(degree) - 1
        return Frame(
            Panel(
                Axis("x", -0.3, 10.3),
                Axis("y", -3, 20),
                Points(spots, seen),
                Line(fine, wave(fine), color="ink", dashed=True),
                Line(fine, curves[k], color="orange"),
                aspect=1,
            ),
            Panel(
                Axis("Degree", 0.5, 12.5),
                Axis("Root mean squared error", 0, 4),
                Line([0.5, 12.5], [1.5, 1.5], color="grey", width=0.5),
                Line(degrees, test, color="purple", label="Test"),
                Line(degrees, training, color="green", dashed=True, label="Training"),
                Points(
                    [degree, degree], [training[k], test[k]], color="orange", size=1.3
                ),
                aspect=1,
                drag=("degree", None),
            ),
            readouts={
                "Training error": num(training[k], 2),
                "Test error": num(test[k], 2),
            },
        )

    return frame


def added_and_multiplied() -> None:
    """One exponential trend, with errors that add and errors that multiply."""
    along = np.linspace(0, 10, 120)
    trend, z = 2 * np.exp(0.28 * along), np.random.default_rng(11).normal(size=120)
    errors = np.array([np.full(120, -1.96), z, np.full(120, 1.96)])
    axes = plots.panels(1, 2, sharey=True)
    for ax, title, (low, seen, high) in [
        (axes[0], "Error added", trend + 3.5 * errors),
        (axes[1], "Error multiplied", trend * np.exp(0.35 * errors)),
    ]:
        ax.fill_between(along, low, high, color=plots.GREY, alpha=0.18, lw=0)
        ax.axhline(0, color=plots.GREY, lw=0.6)
        plots.points(along, seen, ax)
        ax.plot(along, trend, color=plots.INK, linestyle="--", lw=1.4)
        ax.set(title=title, xlabel="$x$")
    axes[0].set_ylabel("$y$")


def ladder_of_powers(measured: pd.DataFrame) -> Explorable:
    """Ozone raised to a power: its line on temperature, and its Q-Q plot."""
    hot = measured["temp"] >= 80
    quantiles = special.ndtri((np.arange(len(measured)) + 0.5) / len(measured))

    @explorable(rung=Steps("Power", [-0.25, 0, 0.25, 0.5, 0.75, 1, 1.5], value=0.25))
    def frame(rung: float) -> Frame:
        raised = special.boxcox(measured["ozone"], rung)
        scaled = (raised - raised.mean()) / raised.std()
        on_rung = lm("y ~ temp", {"y": scaled, "temp": measured["temp"]})
        e = on_rung.residuals.to_numpy()
        return Frame(
            Panel(
                Axis("Temperature (°F)", 55, 99),
                Axis("Transformed ozone", -6, 6),
                Points(measured["temp"], scaled, size=0.7),
                Line([56, 98], on_rung.predict({"temp": [56, 98]}), color="orange"),
                aspect=1,
            ),
            Panel(
                Axis("Normal quantile", -3, 3),
                Axis("Standardized residual", -6.5, 6.5),
                Points(quantiles, np.sort(diagnose(on_rung)["standardized"]), size=0.7),
                Line([-3, 3], [-3, 3], color="grey", dashed=True),
                aspect=1,
            ),
            readouts={"Spread, hot over cool": num(e[hot].std() / e[~hot].std(), 2)},
        )

    return frame


def false_minimum(
    treated: pd.DataFrame, kinetics: NonlinearFit, astray: NonlinearFit
) -> None:
    """SSE against K, and the curves at its true minimum and at a false one."""
    left, right = plots.panels(1, 2, height=3.1)
    conc, observed = treated["conc"].to_numpy(), treated["rate"].to_numpy()
    halves = np.concatenate(
        [
            np.linspace(-0.803, -0.131, 70),
            np.linspace(-0.1295, 0.1, 150),
            np.linspace(0.11, 0.5, 25),
        ]
    )
    profile = [
        lm("y ~ 0 + f", {"y": observed, "f": conc / (k + conc)}).sums_of_squares.error
        for k in halves
    ]
    left.plot(halves, profile, color=plots.GREY, lw=1.3)
    grid = np.linspace(0, 1.15, 400)
    for each, color, marker, dash in [
        (kinetics, plots.ORANGE, "o", "-"),
        (astray, plots.PURPLE, "s", "-."),
    ]:
        left.plot(each.coef["K"], (each.residuals**2).sum(), marker, color=color, ms=7)
        curve = each.predict({"conc": grid})
        right.plot(grid, curve.where(curve.abs() < 1000), color=color, linestyle=dash)
    left.set(xlabel="$K$ (ppm)", ylabel="SSE", yscale="log", xticks=[-0.5, 0, 0.5])
    plots.points(conc, observed, right, zorder=3)
    right.set(
        xlabel="Concentration (ppm)", ylabel="Rate (counts/min/min)", ylim=(-100, 260)
    )
