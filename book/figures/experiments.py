"""The figures of experiments.md."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.patches import Rectangle
from scipy import stats

from figures import Array
from linbook import plots
from linbook.teaching import (
    Area,
    Axis,
    Explorable,
    Frame,
    Line,
    Panel,
    Points,
    Resample,
    Segments,
    Slider,
    Steps,
    explorable,
    num,
    pct,
)


def barley_trial(crops: pd.DataFrame) -> None:
    """Each variety's yields, from the poorest location to the richest."""
    crops = crops.loc[crops.mean(axis=1).sort_values().index]
    ax = plots.panels(height=3.7)
    for name, color, marker in [
        ("Trebi", plots.ORANGE, "o"),
        ("Peatland", plots.BLUE, "s"),
        ("Velvet", plots.GREEN, "^"),
        ("Manchuria", plots.PURPLE, "D"),
        ("Svansota", plots.GREY, "v"),
    ]:
        width = 2.2 if name == "Trebi" else 1
        yields = crops[name[0]].to_numpy()
        ax.plot(yields, marker=marker, ms=5, lw=width, color=color, label=name)
    ax.set_xticks(range(len(crops)), crops.index)
    ax.set(xlabel="Location", ylabel="Mean yield over two years")
    ax.legend(loc="upper left")


def three_layouts() -> None:
    """One field whose fertility wanders, shared between two treatments."""
    rng = np.random.default_rng(11)
    field, plot = rng.normal(size=20).cumsum(), np.arange(1, 21)
    layouts = {
        "Halves": plot <= 10,
        "Alternate": plot % 2 == 1,
        "At random": rng.permutation(plot <= 10),
    }
    axes = plots.panels(1, 3, height=2.6, sharey=True)
    for ax, (title, first) in zip(axes, layouts.items(), strict=True):
        ax.plot(plot, field, color=plots.GREY, lw=0.6)
        for given, color, marker, dash in [
            (first, plots.BLUE, "o", "-"),
            (~first, plots.ORANGE, "^", "--"),
        ]:
            ax.plot(plot[given], field[given], marker, ms=5, color=color)
            ax.axhline(field[given].mean(), color=color, lw=1.2, linestyle=dash)
        ax.set(title=title, xlabel="Plot", xticks=[1, 10, 20])
    axes[0].set_ylabel("Relative yield")


def last_less_first(y: Array, blocked: bool) -> tuple[float, float, float]:
    """A difference of two column means, its 95% margin, and the estimate of sigma."""
    b, k = y.shape
    e = y - y.mean(axis=0)
    if blocked:
        e -= e.mean(axis=1, keepdims=True)
    df = (b - 1) * (k - 1 if blocked else k)
    sigma = np.sqrt((e**2).sum() / df)
    margin = stats.t.ppf(0.975, df) * sigma * np.sqrt(2 / b)
    return (y[:, -1] - y[:, 0]).mean(), margin, sigma


def blocks_differ() -> Explorable:
    """One comparison, with blocks in the model, in the design alone, or nowhere."""
    truth, places = np.array([100, 100, 100, 100, 120]), np.arange(5)
    ground = np.linspace(-1, 1, 6)[:, None]
    ground /= ground.std(ddof=1)

    @explorable(
        spread=Slider("Standard deviation of blocks", 0, 30, step=3, value=21),
        seed=Resample(count=8),
    )
    def frame(spread: float, seed: int) -> Frame:
        rng = np.random.default_rng(seed)
        soil = spread * ground + rng.normal(0, 10, size=(6, 5))
        y, scattered = truth + soil, truth + rng.permutation(soil.ravel()).reshape(6, 5)
        gap, margin, sigma = np.transpose(
            [
                last_less_first(y, blocked=True),
                last_less_first(y, blocked=False),
                last_less_first(scattered, blocked=False),
            ]
        )
        broken = np.column_stack([y, np.full(6, np.nan)])
        ways = {1.0: "1. Blocked", 2.0: "2. Left out", 3.0: "3. None"}
        return Frame(
            Panel(
                Axis("Variety", -0.4, 4.4, ticks=dict(enumerate("ABCDE"))),
                Axis("Yield", 25, 195),
                Line(np.tile([*places, np.nan], 6), broken, color="grey", width=0.5),
                Points(np.tile(places, 6), y),
                title="A line for each block",
                aspect=1,
            ),
            Panel(
                Axis("Use of blocks", 0.5, 3.5, ticks=ways),
                Axis("Estimate of E less A", -55, 95),
                Line([0.5, 3.5], 0, color="grey", width=0.5),
                Line([0.5, 3.5], 20, color="ink", dashed=True, label="Truth"),
                Segments(
                    [*ways],
                    gap - margin,
                    [*ways],
                    gap + margin,
                    color="orange",
                    width=2,
                ),
                Points([*ways], gap, color="orange", size=1.5),
                title="Three intervals",
                aspect=1,
            ),
            readouts={
                "Estimates of σ": ", ".join(num(value, 1) for value in sigma),
            },
        )

    return frame


def pea_blocks(peas: pd.DataFrame) -> None:
    """The treatments and yields of the plots, a block at a time."""
    axes = plots.panels(2, 3, height=3.5).ravel()
    blocks = peas.groupby("block", observed=True)
    for ax, (number, block) in zip(axes, blocks, strict=True):
        given = block[["nitrogen", "phosphate", "potassium"]].to_numpy(dtype=bool)
        for place, (row, crop) in enumerate(zip(given, block["yield"], strict=True)):
            y, x = divmod(place, 2)
            if row.sum() % 2:
                ax.add_patch(
                    Rectangle((x, y), 1, 1, color=plots.BLUE, alpha=0.18, lw=0)
                )
            ax.add_patch(Rectangle((x, y), 1, 1, fill=False, ec=plots.GREY, lw=0.8))
            name = " ".join(np.array(["N", "P", "K"])[row]) or "none"
            ax.text(x + 0.5, y + 0.36, name, ha="center", va="center", weight="bold")
            ax.text(x + 0.5, y + 0.72, f"{crop:.1f}", ha="center", va="center", size=10)
        ax.set(title=f"Block {number}", xlim=(-0.02, 2.1), ylim=(2.1, -0.02))
        ax.axis("off")


def power_by_size() -> Explorable:
    """The t statistic for two groups, and the chance that it is significant."""
    sizes = [3, 4, 6, 8, 10, 13, 17, 20, 25, 32, 40, 50, 64, 80]
    grid = np.linspace(-4, 11, 76)

    def critical(n: Any) -> Any:
        return stats.t.ppf(0.975, 2 * n - 2)

    def power(n: Any, effect: float) -> Any:
        return stats.nct.sf(critical(n), 2 * n - 2, effect * np.sqrt(n / 2))

    @explorable(
        effect=Steps("Difference, in units of σ", [0.25, 0.5, 0.75, 1, 1.25], value=1),
        n=Steps("Units in each group", sizes, value=8),
    )
    def frame(effect: float, n: int) -> Frame:
        df, shift = 2 * n - 2, effect * np.sqrt(n / 2)
        beyond = np.append(critical(n), grid[grid > critical(n)])
        every = np.arange(2, 83)
        return Frame(
            Panel(
                Axis("t statistic", -4, 11),
                Axis("Density", 0, 0.42),
                Area(beyond, 0, stats.nct.pdf(beyond, df, shift), label="Power"),
                Line(grid, stats.t.pdf(grid, df), color="grey", dashed=True),
                Line(grid, stats.nct.pdf(grid, df, shift), color="blue"),
                Segments(critical(n), 0, critical(n), 0.42, color="ink", width=0.6),
                aspect=0.9,
            ),
            Panel(
                Axis("Units in each group", 0, 83),
                Axis("Power (%)", 0, 104),
                Line([0, 83], 80, color="grey", width=0.5),
                Line(every, 100 * power(every, effect), color="blue"),
                Points(n, 100 * power(n, effect), color="orange", size=1.5),
                aspect=0.9,
            ),
            readouts={"λ": num(shift, 2), "Power": pct(power(n, effect))},
        )

    return frame
