"""The figures of multiple-regression.md."""

from typing import Any

import numpy as np
import pandas as pd

from figures import Array, Column
from linbook import LinearFit, lm, plots, vif
from linbook.teaching import (
    Axis,
    Explorable,
    Frame,
    Line,
    Panel,
    Points,
    Slider,
    Steps,
    explorable,
    num,
)


def spending_in_bands(alone: LinearFit, bands: list[pd.DataFrame]) -> None:
    """Scores against spending in all states, and in three bands of participation."""
    left, right = plots.panels(1, 2, sharex=True, sharey=True, height=3.3)
    plots.fit(alone, left).set(title="All states", ylabel="Mean SAT score (points)")
    looks = [
        ("up to 15%", plots.BLUE, "o", (7.2, 1055)),
        ("16 to 55%", plots.GREEN, "s", (8.4, 966)),
        ("over 55%", plots.PURPLE, "^", (8.4, 866)),
    ]
    for band, (name, color, marker, place) in zip(bands, looks, strict=True):
        band_fit = lm("sat ~ expend", band)
        plots.points(band["expend"], band["sat"], right, color=color, marker=marker)
        span = [band["expend"].min(), band["expend"].max()]
        right.plot(span, band_fit.predict({"expend": span}), color=color)
        right.text(*place, name, color=color)
    right.set(title="By participation", ylabel="", xlim=(3.2, 10.6))
    for ax in (left, right):
        ax.set_xlabel(r"Spending (\$1,000 a pupil)")


def added_variable(
    states: pd.DataFrame, extra_spending: Column, extra_score: Column
) -> None:
    """What participation leaves of spending, and the scores against that remainder."""
    left, right = plots.panels(1, 2, height=3.2)
    left.vlines(
        states["frac"],
        states["expend"] - extra_spending,
        states["expend"],
        plots.GREY,
        lw=0.7,
    )
    plots.fit(lm("expend ~ frac", states), left)
    left.set(xlabel="Participation (%)", ylabel=r"Spending (\$1,000 a pupil)")
    right.axhline(0, color=plots.GREY, lw=0.6)
    right.axvline(0, color=plots.GREY, lw=0.6)
    plots.fit(lm("v ~ u", {"u": extra_spending, "v": extra_score}), right)
    right.set(xlabel=r"Residual spending (\$1,000)", ylabel="Residual score (points)")
    furthest: Any = extra_spending.idxmax()
    for ax, place, shift in [
        (left, (states["frac"][furthest], states["expend"][furthest]), (-16, 0)),
        (right, (extra_spending[furthest], extra_score[furthest]), (-8, -80)),
    ]:
        ax.annotate(
            states["state"][furthest],
            place,
            shift,
            textcoords="offset points",
            ha="right",
            va="center",
            arrowprops={"arrowstyle": "-", "color": plots.GREY, "shrinkB": 4},
        )


def unrelated_pair(n: int, seed: int) -> tuple[Array, Array]:
    """Two columns with mean 0, standard deviation 1 and no correlation at all."""
    a, b = np.random.default_rng(seed).uniform(size=(2, n))
    b = lm("b ~ a", {"a": a, "b": b}).residuals.to_numpy()
    return (a - a.mean()) / a.std(), b / b.std()


def confounder_strength() -> Explorable:
    """The simple and partial slopes of x, as a confounder's two links change."""
    lurking, own_part = unrelated_pair(80, seed=9)
    draws = {
        "e": np.random.default_rng(2).normal(0, 0.7, 80),
        "z": lurking,
        "w": own_part,
    }
    jitter = lm("e ~ z + w", draws).residuals.to_numpy()

    @explorable(
        link=Slider("Correlation of z with x", -0.8, 0.8, step=0.2, value=0.6),
        effect=Slider("Partial slope of z", -3, 3, step=0.5, value=-3),
    )
    def frame(link: float, effect: float) -> Frame:
        x = link * lurking + np.sqrt(1 - link**2) * own_part
        cases = {"x": x, "z": lurking, "y": x + effect * lurking + jitter}
        short, long = lm("y ~ x", cases).coef, lm("y ~ x + z", cases)
        u = lm("x ~ z", cases).residuals.to_numpy()
        v = long.coef["x"] * u + long.residuals.to_numpy()
        ends = np.array([-2.8, 2.8])
        return Frame(
            Panel(
                Axis("x", -2.8, 2.8),
                Axis("y", -10, 10),
                Points(x, cases["y"], size=0.8),
                Line(ends, short.iloc[0] + short["x"] * ends, color="orange"),
                Line(ends, ends, color="ink", dashed=True),
                title="Ignoring z",
                aspect=1,
            ),
            Panel(
                Axis("Residual of x on z", -2.8, 2.8),
                Axis("Residual of y on z", -10, 10),
                Points(u, v, size=0.8),
                Line(ends, long.coef["x"] * ends, color="orange"),
                Line(ends, ends, color="ink", dashed=True),
                title="Adjusting for z",
                aspect=1,
            ),
            readouts={
                "Simple slope": num(short["x"], 2),
                "Partial slope": num(long.coef["x"], 2),
                "Correlation × slope of z": num(effect * link, 2),
            },
        )

    return frame


def mediator_collider() -> None:
    """Two causal diagrams in which adjusting does harm."""
    for ax, title, third, arrows in zip(
        plots.panels(1, 2, height=2.1),
        ["A mediator", "A collider"],
        ["Teachers", "Applicants"],
        [[(0, 1), (1, 2)], [(0, 1), (2, 1), (0, 2)]],
        strict=True,
    ):
        nodes = [
            ax.text(
                *place,
                word,
                ha="center",
                va="center",
                size=13,
                bbox={"boxstyle": "round,pad=0.4", "fc": "none", "ec": plots.GREY},
            )
            for word, place in [
                ("Grant", (0.17, 0.15)),
                (third, (0.5, 0.8)),
                ("Score", (0.83, 0.15)),
            ]
        ]
        for tail, head in arrows:
            ax.annotate(
                "",
                nodes[head].get_position(),
                nodes[tail].get_position(),
                arrowprops={
                    "arrowstyle": "-|>",
                    "color": plots.INK,
                    "lw": 1.5,
                    "mutation_scale": 14,
                    "patchA": nodes[tail].get_bbox_patch(),
                    "patchB": nodes[head].get_bbox_patch(),
                },
            )
        ax.set_title(title, loc="center", size=12)
        ax.axis("off")


def collinear_estimates() -> Explorable:
    """Two correlated predictors, and their slopes in many samples."""
    first_x, other_part = unrelated_pair(40, seed=3)
    error_sets = np.random.default_rng(9).normal(size=(120, 40))

    @explorable(
        r=Steps(
            "Correlation of the predictors",
            [0, 0.3, 0.6, 0.8, 0.9, 0.95, 0.98],
            value=0.95,
        )
    )
    def frame(r: float) -> Frame:
        second_x = r * first_x + np.sqrt(1 - r**2) * other_part
        fits = [
            lm(
                "y ~ a + b",
                {"a": first_x, "b": second_x, "y": first_x + second_x + errors},
            )
            for errors in error_sets
        ]
        _, a, b = np.array([fit.coef for fit in fits]).T
        return Frame(
            Panel(
                Axis("First predictor", -3, 3),
                Axis("Second predictor", -3, 3),
                Points(first_x, second_x),
                title="The predictors",
                aspect=1,
            ),
            Panel(
                Axis("Estimate of the first slope", -1.8, 3.8),
                Axis("Estimate of the second slope", -1.8, 3.8),
                Points(a, b, color="orange", size=0.7, opacity=0.6),
                Points(1, 1, symbol="cross", color="ink", size=1.5),
                title="The estimates",
                aspect=1,
            ),
            readouts={
                "VIF": num(vif(fits[0])["a"], 1),
                "sd of the first slope": num(a.std(), 2),
                "sd of their sum": num((a + b).std(), 2),
            },
        )

    return frame
