"""The figures of sums-of-squares.md."""

import numpy as np
import pandas as pd

from figures import Array
from linbook import LinearFit, SimpleModel, lm, plots
from linbook.teaching import (
    Axis,
    Explorable,
    Frame,
    Line,
    Panel,
    Points,
    Rects,
    Resample,
    Segments,
    Slider,
    Text,
    explorable,
    num,
    pct,
)


def three_deviations(five: pd.DataFrame) -> None:
    """The total, regression and error deviations of five salaries."""
    five_fit = lm("y ~ x", five)
    level, ends = five["y"].mean(), np.array([0, 10])
    axes = plots.panels(1, 3, height=4.2, sharey=True)
    for ax, (title, start, stop, color) in zip(
        axes,
        [
            (r"Total: $y_i - \bar y$", level, five["y"], plots.INK),
            (r"Regression: $\hat y_i - \bar y$", level, five_fit.fitted, plots.GREEN),
            (r"Error: $y_i - \hat y_i$", five_fit.fitted, five["y"], plots.PURPLE),
        ],
        strict=True,
    ):
        ax.axhline(level, color=plots.GREY, linestyle=":", linewidth=1.4)
        ax.plot(ends, five_fit.predict({"x": ends}), color=plots.ORANGE, linewidth=1.2)
        ax.vlines(five["x"], start, stop, color=color, linewidth=3.5)
        plots.points(five["x"], five["y"], ax, zorder=3, alpha=1, s=20)
        ax.set(xlabel="Years of service", ylabel="", xticks=five["x"])
        ax.set_title(title, size=12.5)
    axes[0].set_ylabel("Salary (thousands of dollars)")


def sums_and_noise() -> Explorable:
    """How the three sums of squares respond to σ."""
    sixty, ends = np.linspace(0, 10, 60), np.array([0, 10])

    @explorable(
        sigma=Slider("σ (thousands of dollars)", 1, 16, value=12), seed=Resample(6)
    )
    def frame(sigma: float, seed: int) -> Frame:
        sample = SimpleModel(50, 5, sigma).simulate(sixty, seed=seed)
        noisy = lm("y ~ x", sample)
        ss, (b0, b1) = noisy.sums_of_squares, noisy.coef
        return Frame(
            Panel(
                Axis("Years of service", -0.3, 10.3),
                Axis("Salary (thousands of dollars)", 0, 150),
                Line(ends, sample["y"].mean(), color="grey", width=0.7, label="Mean"),
                Points(sixty, sample["y"], size=0.8),
                Line(ends, b0 + b1 * ends, label="Fitted line"),
                aspect=1,
            ),
            Panel(
                Axis("", 0.4, 3.6, ticks={1: "SSR", 2: "SSE", 3: "SST"}),
                Axis("Sum of squares", 0, 35_000),
                Rects(
                    [0.65, 2.65],
                    0,
                    [1.35, 3.35],
                    ss.regression,
                    color="green",
                    opacity=0.6,
                ),
                Rects(
                    [1.65, 2.65],
                    [0, ss.regression],
                    [2.35, 3.35],
                    [ss.error, ss.total],
                    color="purple",
                    opacity=0.35,
                ),
                aspect=1,
            ),
            readouts={
                "SSR": num(ss.regression),
                "SSE": num(ss.error),
                "SST": num(ss.total),
                "R²": num(noisy.r_squared, 2),
            },
        )

    return frame


def r_squared_misleads(
    modest: SimpleModel, right_model: LinearFit, wrong_model: LinearFit
) -> None:
    """A right model with a small R², and a wrong one with a large."""
    ends = np.array([0, 10])
    left, right = plots.panels(1, 2)
    plots.fit(right_model, ax=left)
    left.plot(
        ends,
        modest.mean(ends),
        color=plots.INK,
        linestyle="--",
        linewidth=1.2,
        zorder=4,
    )
    left.set(
        title=f"Simulated: $R^2$ = {num(right_model.r_squared, 2)}",
        xlabel="Years of service",
        ylabel="Salary (thousands of dollars)",
    )
    plots.fit(wrong_model, ax=right)
    right.axhline(0, color=plots.GREY, linewidth=0.8, zorder=0)
    right.set(
        title=f"US censuses: $R^2$ = {num(wrong_model.r_squared, 2)}",
        xlabel="Year",
        ylabel="Population (millions)",
    )


def locked_fifth() -> Explorable:
    """Four free values, and a fifth that their mean fixes."""
    rows = np.arange(5, 0, -1)
    ordinals: dict[float, str] = dict(
        zip(rows.tolist(), ["First", "Second", "Third", "Fourth", "Fifth"], strict=True)
    )

    @explorable(
        first=Slider("First", -20, 100, step=30, value=100),
        second=Slider("Second", -40, 80, step=30, value=20),
        third=Slider("Third", -60, 60, step=30, value=60),
        fourth=Slider("Fourth", -80, 40, step=30, value=-50),
    )
    def frame(first: float, second: float, third: float, fourth: float) -> Frame:
        free = np.array([first, second, third, fourth])
        fifth = 5 * 4 - free.sum()
        return Frame(
            Panel(
                Axis("Value", -280, 240),
                Axis("", 0.4, 6.1, ticks=ordinals),
                Line([4, 4], [0.4, 5.5], color="grey", width=0.7),
                Text(4, 5.8, "Mean 4"),
                Segments(4, rows[:4], free, rows[:4], color="blue"),
                Points(free, rows[:4], size=1.4, opacity=1, label="Free"),
                Segments(4, 1, fifth, 1, color="red"),
                Points(
                    fifth,
                    1,
                    symbol="square",
                    color="red",
                    size=1.4,
                    opacity=1,
                    label="Forced",
                ),
                aspect=0.42,
            ),
            readouts={
                "Sum of the first four": num(free.sum()),
                "The fifth must be": num(fifth),
            },
        )

    return frame


def null_tails(chance_t: Array, t: float) -> None:
    """The t statistics that chance gives, with the tails beyond the observed one."""
    edges = np.arange(-32, 33) * t / 8
    counts, _ = np.histogram(chance_t, edges)
    middles = (edges[:-1] + edges[1:]) / 2
    ax = plots.panels(height=3.0)
    for chosen, color, opacity in [
        (abs(middles) < t, plots.GREY, 0.3),
        (abs(middles) > t, plots.PURPLE, 0.75),
    ]:
        ax.bar(middles[chosen], counts[chosen], t / 8, color=color, alpha=opacity)
    top = counts.max()
    ax.vlines([-t, t], 0, top, color=plots.INK, linewidth=1.2, linestyles=[":", "-"])
    ax.text(t + 0.1, top, f"Observed $t$ = {num(t, 2)}", va="top", size=12.5)
    for side in (-1, 1):
        ax.text(
            side * 2.5,
            0.27 * top,
            pct((side * chance_t >= t).mean(), 1),
            color=plots.PURPLE,
            ha="center",
            size=12.5,
        )
    ax.set(xlabel="t statistic", ylabel="Number of samples", xlim=(edges[0], edges[-1]))
