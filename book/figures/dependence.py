"""The figures of dependence.md."""

from functools import cache

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from figures import Array
from linbook import MixedFit, plots
from linbook.teaching import (
    Axis,
    Explorable,
    Frame,
    Line,
    Options,
    Panel,
    Points,
    Resample,
    Segments,
    Steps,
    explorable,
    num,
    pct,
)

RHOS = [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95]


def correlation_patterns() -> None:
    """Independent errors, a series and clusters, as grids of squares."""
    row, column = np.indices((12, 12))
    family = np.repeat([0, 1, 2], [4, 3, 5])
    patterns = {
        "Independent": np.eye(12),
        "A series": 0.6 ** abs(row - column),
        "Three clusters": 0.4 * (family[row] == family[column]) + 0.6 * np.eye(12),
    }
    axes = plots.panels(1, 3, height=2.5)
    for ax, (title, pattern) in zip(axes, patterns.items(), strict=True):
        ax.scatter(column, row, s=95 * pattern, marker="s", linewidths=0)
        ax.set(title=title, aspect="equal", xticks=[], yticks=[])
        ax.set(xlim=(-0.8, 11.8), ylim=(11.8, -0.8))
        ax.spines[:].set(visible=True, color=plots.GREY, linewidth=0.6)


def autoregressive(rho: float, noise: Array) -> Array:
    """AR(1) errors of variance one, a series to a column."""
    errors = noise.copy()
    for t in range(1, len(errors)):
        errors[t] = rho * errors[t - 1] + np.sqrt(1 - rho**2) * noise[t]
    return errors


def trend_statistics(series: Array) -> tuple[Array, Array]:
    """Each column's t statistic for a trend, by least squares and by GLS.

    This is `gls` for thousands of series at once, with REML's ρ taken from a grid.
    """
    n = len(series)
    rho = np.append(0, np.tanh(np.linspace(-1.5, 4.5, 241)))[:, None]
    ones, time = np.ones((n, 1)), np.arange(n)[:, None] - (n - 1) / 2

    def whitened_product(a: Array, b: Array) -> Array:
        same = a * b
        adjacent = (a[1:] * b[:-1] + a[:-1] * b[1:]).sum(axis=0)
        inner = same[1:-1].sum(axis=0)
        return np.asarray(same.sum(axis=0) - rho * adjacent + rho**2 * inner)

    # With time centred, the two whitened columns are perpendicular.
    s_11, s_xx = whitened_product(ones, ones), whitened_product(time, time)
    s_1y, s_xy = whitened_product(ones, series), whitened_product(time, series)
    sse = whitened_product(series, series) - s_1y**2 / s_11 - s_xy**2 / s_xx
    t = s_xy / np.sqrt(s_xx * sse / (n - 2))
    criterion = (n - 2) * np.log(sse) + np.log(s_11 * s_xx / (1 - rho**2))
    return t[0], t[criterion.argmin(axis=0), np.arange(series.shape[1])]


def coverage_by_rho() -> Explorable:
    """A series with no trend, and how often each interval admits as much."""

    @cache
    def coverage(n: int) -> Array:
        noise = np.random.default_rng(16).normal(size=(n, 2000))
        t = np.array([trend_statistics(autoregressive(r, noise)) for r in RHOS])
        return np.asarray((abs(t) < stdtrit(n - 2, 0.975)).mean(axis=2).T)

    @explorable(
        rho=Steps("Correlation ρ", RHOS, value=0.8),
        n=Steps("Length of the series", [25, 100], value=100),
        seed=Resample(count=6),
    )
    def frame(rho: float, n: int, seed: int) -> Frame:
        time = np.linspace(0, 100, int(n))
        noise = np.random.default_rng(seed + 6).normal(size=int(n))
        y = autoregressive(rho, noise)
        usual, whitened = coverage(int(n))
        at = RHOS.index(rho)
        ends = [0, 100]
        fitted = np.polyval(np.polyfit(time, y, 1), ends)
        return Frame(
            Panel(
                Axis("Time (% of the record)", 0, 100),
                Axis("Response", -4, 4),
                Line(time, y.round(2), color="blue", width=0.7),
                Line(ends, [0, 0], color="ink", dashed=True, label="True mean"),
                Line(ends, fitted, color="orange", label="Fitted line"),
                aspect=0.9,
            ),
            Panel(
                Axis("Correlation ρ", -0.03, 1),
                Axis("Coverage (%)", 0, 102),
                Line([-0.03, 1], [95, 95], color="grey", dashed=True, width=0.5),
                Line(RHOS, 100 * usual, color="orange"),
                Line(RHOS, 100 * whitened, color="green"),
                Points(
                    rho,
                    100 * usual[at],
                    color="orange",
                    size=1.5,
                    label="Least squares",
                ),
                Points(
                    rho,
                    100 * whitened[at],
                    color="green",
                    symbol="square",
                    size=1.5,
                    label="GLS",
                ),
                aspect=0.9,
                drag=("rho", None),
            ),
            readouts={
                "Least squares covers": pct(usual[at]),
                "GLS covers": pct(whitened[at]),
            },
        )

    return frame


def lines_shrink(study: pd.DataFrame, fit: MixedFit) -> Explorable:
    """Each person's line, as the spread allowed between people is scaled."""
    wide = study.pivot(index="subject", columns="nights", values="reaction")
    times, nights = wide.to_numpy(), wide.columns.to_numpy()
    design = np.column_stack([np.ones(len(nights)), nights])
    centre, sd = fit.coef.to_numpy(), fit.group_sd.to_numpy()
    between = np.outer(sd, sd) * fit.group_correlations.to_numpy() / fit.sigma**2
    picked = int(np.polyfit(nights, times.T, 1)[0].argmin())
    records = {"All eight days": 8, "First three days": 3}

    def pooled(y: Array, scale: float) -> Array:
        z, prior = design[: len(y)], scale**2 * between
        gain = np.linalg.solve(prior @ z.T @ z + np.eye(2), prior @ z.T)
        return np.asarray(centre + gain @ (y - z @ centre))

    @explorable(
        scale=Steps(
            "Spread allowed, as a multiple of the estimate",
            [0, 0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 3, 100],
            value=1,
        ),
        record=Options("One person's record", list(records), value="All eight days"),
    )
    def frame(scale: float, record: str) -> Frame:
        kept = records[record]
        seen = [y[:kept] if g == picked else y for g, y in enumerate(times)]
        own = np.array([np.polyfit(nights[: len(y)], y, 1)[::-1] for y in seen])
        start, slope = np.array([pooled(y, scale) for y in seen]).T
        end = start + 7 * slope
        return Frame(
            Panel(
                Axis("Short nights", -0.2, 7.2),
                Axis("Reaction time (ms)", 180, 490),
                Segments(0, start, 7, end, color="blue", width=0.6, opacity=0.6),
                Line([0, 7], [start[picked], end[picked]], color="orange", width=1.4),
                Points(
                    nights[:kept],
                    seen[picked],
                    color="orange",
                    symbol="square",
                    label="One person",
                ),
                aspect=1,
            ),
            Panel(
                Axis("Intercept (ms)", 190, 345),
                Axis("Slope (ms a night)", -12, 27),
                Segments(own[:, 0], own[:, 1], start, slope, color="grey", width=0.6),
                Points(own[:, 0], own[:, 1], color="grey", size=0.6, label="Unpooled"),
                Points(start, slope, color="blue", label="Pooled"),
                Points(
                    start[picked],
                    slope[picked],
                    color="orange",
                    symbol="square",
                    size=1.4,
                ),
                Points(centre[0], centre[1], symbol="cross", color="ink", size=1.5),
                aspect=1,
            ),
            readouts={
                "That person's own slope": num(own[picked, 1], 1) + " ms a night",
                "After pooling": num(slope[picked], 1) + " ms a night",
            },
        )

    return frame


def trees_modelled(orange: pd.DataFrame, fit: MixedFit) -> None:
    """A line for each orange tree, and what the lines leave."""
    left, right = plots.panels(1, 2)
    right.axhline(0, color=plots.GREY, linewidth=0.8)
    trees = orange.groupby("tree", observed=True)
    for (_, rows), marker in zip(trees, "os^Dv", strict=True):
        age, style = rows["age"], {"marker": marker, "ms": 4, "color": plots.BLUE}
        left.plot(age, fit.fitted[rows.index], color=plots.ORANGE, linewidth=1.1)
        left.plot(age, rows["circumference"], linewidth=0, **style)
        right.plot(age, fit.residuals[rows.index], linewidth=0.8, **style)
    left.set(xlabel="Age (days)", ylabel="Circumference (mm)")
    right.set(xlabel="Age (days)", ylabel="Residual (mm)", ylim=(-40, 40))


def three_correlograms(series: dict[str, Array]) -> None:
    """The first twelve autocorrelations of each series."""
    lags = np.arange(1, 13)
    axes = plots.panels(1, 3, height=2.6, sharey=True)
    for ax, (title, values) in zip(axes, series.items(), strict=True):
        e, chance = values - values.mean(), 2 / np.sqrt(len(values))
        ax.axhspan(-chance, chance, color=plots.GREY, alpha=0.2, linewidth=0)
        ax.bar(lags, [e[k:] @ e[:-k] / (e @ e) for k in lags], width=0.5)
        ax.set(title=title, xlabel="Lag (quarters)", xticks=[1, 4, 8, 12])
    axes[0].set(ylabel="Autocorrelation", ylim=(-0.5, 1))
