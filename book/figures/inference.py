"""The figures of inference.md."""

from typing import Any

import numpy as np
from scipy import stats

from figures import Array
from linbook import (
    SimpleModel,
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
    Resample,
    Segments,
    Slider,
    Steps,
    explorable,
    num,
)


def many_fitted_lines() -> Explorable:
    """Lines fitted to many surveys, and the histogram of their slopes."""
    z_edges = np.linspace(-3.4, 3.4, 18)
    z_grid = np.linspace(-3.4, 3.4, 69)
    z_curve = stats.norm.pdf(z_grid)

    @explorable(
        n=Steps("Employees, n", [10, 20, 40, 80, 160], value=10),
        sigma=Steps("σ (thousands of dollars)", [2, 4, 8], value=4),
        span=Steps("Range of service (years)", [5, 10, 20], value=5),
    )
    def frame(n: int, sigma: float, span: float) -> Frame:
        x = np.linspace(10 - span / 2, 10 + span / 2, n)
        truth = SimpleModel(intercept=50, slope=5, sigma=sigma)
        fits = truth.sampling_distribution(x, repeats=2000, seed=7)
        one, drawn = truth.simulate(x, seed=7), fits.head(30)
        sd = sigma / np.sqrt(((x - x.mean()) ** 2).sum())
        heights, _ = np.histogram((fits["slope"] - 5) / sd, z_edges, density=True)
        edges = 5 + sd * z_edges
        return Frame(
            Panel(
                Axis("Years of service", -0.5, 20.5),
                Axis("Salary (thousands of dollars)", 0, 200),
                Segments(
                    0,
                    drawn["intercept"],
                    20,
                    drawn["intercept"] + 20 * drawn["slope"],
                    color="orange",
                    opacity=0.4,
                    width=0.6,
                    label="Fitted lines",
                ),
                Line([0, 20], [50, 150], color="ink", dashed=True, label="The truth"),
                Points(one["x"], one["y"], size=0.7, label="One survey"),
                aspect=1,
            ),
            Panel(
                Axis("Fitted slope (thousands a year)", -0.5, 10.5),
                Axis("Relative frequency", 0, 0.48, ticks={0: "0"}),
                Rects(edges[:-1], 0, edges[1:], heights, color="orange"),
                Line(5 + sd * z_grid, z_curve, color="grey"),
                Line([5, 5], [0, 0.48], color="ink", dashed=True),
                aspect=1,
            ),
            readouts={
                "Mean of the slopes": num(fits["slope"].mean(), 2),
                "Their standard deviation": num(fits["slope"].std(), 3),
                "By the formula": num(sd, 3),
            },
        )

    return frame


def hundred_intervals(company: SimpleModel) -> Explorable:
    """Confidence intervals for the slope from a hundred surveys."""
    survey_number = np.arange(1, 101)
    batches = {
        (n, seed): company.sampling_distribution(
            np.linspace(0, 20, n), repeats=100, seed=100 * n + seed
        )
        for n in (10, 20, 40, 80)
        for seed in range(1, 5)
    }

    @explorable(
        level=Steps("Confidence level (%)", [50, 80, 90, 95, 99], value=95),
        n=Steps("Employees, n", [10, 20, 40, 80], value=10),
        seed=Resample(count=3),
    )
    def frame(level: float, n: int, seed: int) -> Frame:
        centres = batches[n, seed]["slope"].to_numpy()
        reach = (
            stats.t.ppf(0.5 + level / 200, n - 2)
            * batches[n, seed]["slope_se"].to_numpy()
        )
        hit = abs(centres - 5) <= reach
        return Frame(
            Panel(
                Axis("Survey", 0, 101),
                Axis("Slope (thousands a year)", 3.3, 6.7),
                Segments(
                    survey_number[hit],
                    (centres - reach)[hit],
                    survey_number[hit],
                    (centres + reach)[hit],
                    color="blue",
                    opacity=0.7,
                    label="Covers",
                ),
                Segments(
                    survey_number[~hit],
                    (centres - reach)[~hit],
                    survey_number[~hit],
                    (centres + reach)[~hit],
                    color="red",
                    width=1.6,
                ),
                Points(
                    survey_number[~hit],
                    centres[~hit],
                    symbol="cross",
                    color="red",
                    label="Misses",
                ),
                Line([0, 101], [5, 5], color="ink", dashed=True, label="True slope"),
            ),
            readouts={
                "Intervals that miss": (~hit).sum(),
                "Mean width": num(2 * reach.mean(), 2),
            },
        )

    return frame


def decade_slopes(
    starts: Array, rates: Array, lows: Array, highs: Array, long_run: float
) -> None:
    """Each decade's slope with its interval, beside the slope of the whole period."""
    has_zero = (lows < 0) & (highs > 0)

    ax = plots.panels(height=3.2)
    ax.axhline(0, color=plots.GREY, lw=1)
    ax.hlines(long_run, 1969, 2014, color=plots.ORANGE)
    ax.vlines(starts, lows, highs, color=plots.BLUE, lw=1.1, alpha=0.6)
    ax.plot(starts[~has_zero], rates[~has_zero], "o", ms=4.5, color=plots.BLUE)
    ax.plot(starts[has_zero], rates[has_zero], "o", ms=4.5, mfc="none", mec=plots.BLUE)
    ax.text(2014.5, long_run, "1970 to\n2022", color=plots.ORANGE, va="center")
    ax.set(
        xlabel="First year of the ten", ylabel="Slope (°C a year)", xlim=(1969, 2019)
    )


def line_likelihood() -> Explorable:
    """The densities of five salaries about a line, and their product."""
    service, pay = np.array([1, 3, 5, 7, 9]), np.array([59, 63, 78, 83, 97])
    slope_grid = np.linspace(3, 6.6, 73)
    bell = np.append(np.linspace(-3, 3, 31), np.nan)
    bell_height = stats.norm.pdf(bell)

    def through_centroid(slope: Array | float, at: Array) -> Any:
        return pay.mean() + np.multiply.outer(slope, at - service.mean())

    sigmas = np.arange(2, 6.1, 0.5)
    humps = {
        s: 1e6
        * stats.norm.pdf(pay, through_centroid(slope_grid, service), s).prod(axis=1)
        for s in sigmas
    }

    @explorable(
        slope=Slider("Slope", 3, 6.6, step=0.1, value=4.2),
        sigma=Slider("σ", 2, 6, step=0.5, value=3.0),
    )
    def frame(slope: float, sigma: float) -> Frame:
        means = through_centroid(slope, service)
        densities = stats.norm.pdf(pay, means, sigma)
        return Frame(
            Panel(
                Axis("Years of service", 0, 11),
                Axis("Salary (thousands of dollars)", 30, 122),
                Line(
                    np.add.outer(service, 9 * bell_height / sigma),
                    np.add.outer(means, sigma * bell),
                    color="grey",
                    width=0.7,
                ),
                Line(
                    [0, 11], through_centroid(slope, np.array([0, 11])), color="orange"
                ),
                Segments(
                    service, pay, service + 9 * densities, pay, color="blue", width=2
                ),
                Points(service, pay),
                aspect=1,
            ),
            Panel(
                Axis("Slope", 3, 6.6),
                Axis("Likelihood (millionths)", 0, 1.1 * max(map(max, humps.values()))),
                Line(slope_grid, humps[sigma], color="grey"),
                Points(slope, 1e6 * densities.prod(), color="orange", size=1.5),
                aspect=1,
                drag=("slope", None),
            ),
            readouts={
                "Log-likelihood": num(np.log(densities).sum(), 2),
                "SSE": num(((pay - means) ** 2).sum(), 1),
            },
        )

    return frame
