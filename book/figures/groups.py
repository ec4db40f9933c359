"""The figures of groups.md."""

from typing import Any

import numpy as np
import pandas as pd

from figures import Array
from linbook import (
    LinearFit,
    lm,
    plots,
)
from linbook.teaching import (
    Axis,
    Explorable,
    Frame,
    Line,
    Options,
    Panel,
    Points,
    Segments,
    Slider,
    explorable,
    num,
    pval,
)


def gas_two_ways(seasons: dict[str, pd.DataFrame]) -> None:
    """Gas by insulation alone, and against the temperature outside."""
    left, right = plots.panels(1, 2, sharey=True, width_ratios=[2, 3])
    for place, (_name, weeks) in enumerate(seasons.items()):
        look: dict[str, Any] = {
            "color": (plots.BLUE, plots.ORANGE)[place],
            "marker": "os"[place],
        }
        sideways = np.random.default_rng(1).uniform(-0.17, 0.17, len(weeks))
        plots.points(place + sideways, weeks["gas"], left, **look)
        left.hlines(weeks["gas"].mean(), place - 0.28, place + 0.28, plots.INK)
        plots.points(weeks["temp"], weeks["gas"], right, **look)
    right.text(5.6, 5.6, "Before", color=plots.BLUE)
    right.text(1.6, 2.6, "After", color=plots.ORANGE)
    left.set(
        xticks=[0, 1],
        xticklabels=list(seasons),
        xlabel="Insulation",
        ylabel="Gas (1,000 cubic feet)",
    )
    right.set(xlabel="Outside temperature (°C)", ylabel="")


def false_alarms(alarms: pd.DataFrame) -> None:
    """The chance of any false alarm, by the number of groups and the method."""
    ax = plots.panels(height=3.2)
    for name, label, color, style, lift in [
        ("every pair", "Every pair at 5%", plots.RED, "o-", 0),
        ("F test", "F test", plots.BLUE, "s--", 2),
        ("Bonferroni", "Bonferroni", plots.GREEN, "^:", -1),
    ]:
        ax.plot(100 * alarms.loc[name], style, color=color, ms=4.5)
        ax.text(10.25, 100 * alarms[10][name] + lift, label, color=color, va="center")
    ax.set(
        xlabel="Number of groups",
        ylabel="Any false alarm (%)",
        xlim=(1.7, 12.3),
        xticks=range(2, 11),
        ylim=(-1, 68),
    )


def interaction_size(
    staff: pd.DataFrame, pressed: Array, ill: Array, errors: Array
) -> Explorable:
    """An interaction as the distance from what adding the two effects would give."""
    spot = pressed + np.tile(np.linspace(-0.09, 0.09, 20), 4)

    @explorable(
        extra=Slider("Interaction", -8, 8, step=1, value=6),
        stress=Slider("Stress coefficient", 0, 4, step=1, value=2),
    )
    def frame(extra: float, stress: float) -> Frame:
        days = 8 + stress * pressed + 6 * ill + extra * pressed * ill + errors
        test = lm("days ~ stressed * sick", staff.assign(days=days)).tidy().iloc[3]
        additive = 14 + stress
        return Frame(
            Panel(
                Axis("Under stress", -0.25, 1.3, ticks={0: "No", 1: "Yes"}),
                Axis("Days off in a year", 0, 32),
                Points(spot[~ill], days[~ill], size=0.8, opacity=0.6, label="Not sick"),
                Points(
                    spot[ill],
                    days[ill],
                    color="purple",
                    symbol="triangle",
                    size=0.8,
                    opacity=0.6,
                    label="Sick",
                ),
                Line(
                    [0, 1, 1.17],
                    [14, additive, additive],
                    color="grey",
                    width=0.6,
                    label="If additive",
                ),
                Line([0, 1], [8, 8 + stress], color="ink", dashed=True),
                Line([0, 1], [14, additive + extra], color="ink", dashed=True),
                Segments(
                    1.17,
                    additive,
                    1.17,
                    additive + extra,
                    color="orange",
                    width=2,
                    label="Interaction",
                ),
            ),
            readouts={
                "True main effect of stress": num(stress + extra / 2, 1) + " days",
                "p-value for the interaction": pval(test["p_value"]),
            },
        )

    return frame


def pooled_parallel_separate(
    birds: pd.DataFrame, bill_fits: dict[str, LinearFit]
) -> Explorable:
    """Three models of the penguins' bills."""
    flocks = birds.groupby("species", observed=True)
    centroids = flocks[["bill_length_mm", "bill_depth_mm"]].mean().to_numpy()
    species = [str(name) for name, _ in flocks]
    across = flocks["bill_length_mm"].agg(["min", "max"]).to_numpy()
    looks: list[dict[str, Any]] = [
        {"color": "blue", "symbol": "circle"},
        {"color": "purple", "symbol": "triangle"},
        {"color": "green", "symbol": "square"},
    ]
    clouds = [
        Points(
            flock["bill_length_mm"],
            flock["bill_depth_mm"],
            size=0.7,
            opacity=0.55,
            label=str(name),
            **look,
        )
        for (name, flock), look in zip(flocks, looks, strict=True)
    ]

    @explorable(lines=Options("Lines", list(bill_fits), value="Parallel"))
    def frame(lines: str) -> Frame:
        model, ends = bill_fits[lines], []
        for name, span in zip(species, across, strict=True):
            ends.append(model.predict({"bill_length_mm": span, "species": name}))
        up = np.array(ends)
        slopes = (up[:, 1] - up[:, 0]) / (across[:, 1] - across[:, 0])
        alone = lines == "Pooled"
        own = slice(0 if alone else 3)
        return Frame(
            Panel(
                Axis("Bill length (mm)", 30, 61),
                Axis("Bill depth (mm)", 12, 22),
                *clouds,
                Line(
                    [32, 60],
                    bill_fits["Pooled"].predict({"bill_length_mm": [32, 60]}),
                    color="orange" if alone else "grey",
                    width=1.2 if alone else 0.7,
                    label="Pooled line",
                ),
                Segments(
                    across[own, 0],
                    up[own, 0],
                    across[own, 1],
                    up[own, 1],
                    color="orange",
                    width=2,
                ),
                Points(*centroids.T, symbol="cross", color="ink", size=1.5),
            ),
            readouts={
                "Slope": ", ".join(
                    num(slope, 3) for slope in slopes[: 3 if lines == "Separate" else 1]
                ),
                "Residual standard error": num(model.sigma, 3) + " mm",
            },
        )

    return frame
