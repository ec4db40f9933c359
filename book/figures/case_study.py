"""The figures of case-study.md."""

from itertools import product

import numpy as np
import pandas as pd
from scipy.interpolate import CubicSpline

from figures import Array, Column
from linbook import LinearFit, box_cox, lm, plots, rlm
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
)

HELD_FIXED = [
    "Nothing",
    "Living area",
    "Rest of the house",
    "Neighbourhood",
    "Finished basement",
]
SALES, FRONTAGES = ["Normal", "All"], ["Keep", "Drop"]
LOSSES = ["Squares", "Huber"]


def price_scales(in_dollars: LinearFit, in_logs: LinearFit) -> None:
    """The residual plots of one set of predictors, on two scales."""
    left, right = plots.panels(1, 2)
    plots.residuals(in_dollars, left).set(
        title="Price", xlabel="Fitted ($1,000)", ylabel="Residual ($1,000)"
    )
    for axis in (left.xaxis, left.yaxis):
        axis.set_major_formatter(lambda dollars, _: num(dollars / 1000))
    plots.residuals(in_logs, right).set(
        title="Logarithm of price", xlabel="Fitted", ylabel="Residual"
    )


def four_checks(fit: LinearFit, year: Column, finished: Column) -> None:
    """Residuals against two columns outside the model, and two standard plots."""
    (by_year, by_basement), (normal, influence) = plots.panels(2, 2, height=5.6)
    e = fit.residuals
    jitter = np.random.default_rng(18).uniform(-0.25, 0.25, fit.n)
    plots.points(year + jitter, e, by_year)
    by_year.plot(e.groupby(year).mean(), "s-", color=plots.ORANGE, markersize=4)
    by_year.set(xlabel="Year of sale", xticks=range(2006, 2011))

    plots.points(finished, e, by_basement)
    band = (finished // 300).clip(upper=5)
    middles, means = finished.groupby(band).mean(), e.groupby(band).mean()
    by_basement.plot(middles, means, "s-", color=plots.ORANGE, markersize=4)
    by_basement.set(xlabel="Finished basement (square feet)")
    for ax in (by_year, by_basement):
        ax.axhline(0, color=plots.GREY, linewidth=0.8)
        ax.set(ylabel="Residual")
    plots.qq(fit, normal)
    plots.leverage(fit, influence)


def one_wild_house(houses: pd.DataFrame) -> Explorable:
    """Least squares and Huber's loss, as one invented house moves."""
    twenty = houses.query("place == 'CollgCr'").iloc[::7].head(20)
    areas, prices = twenty["area"].to_numpy(), twenty["price"].to_numpy() / 1000
    ends, sizes = np.array([500, 5200]), np.linspace(-14, 14, 113)

    def loss(size: Array) -> Array:
        clipped = np.minimum(abs(size), 1.345)
        return np.asarray(clipped * (abs(size) - clipped / 2))

    @explorable(
        area=Slider("Area (square feet)", 1000, 5000, step=500, value=1000),
        price=Slider("Price ($1,000)", 100, 500, step=50, value=450),
    )
    def frame(area: float, price: float) -> Frame:
        data = {"x": np.append(areas, area), "y": np.append(prices, price)}
        squares, huber = lm("y ~ x", data), rlm("y ~ x", data)
        size = np.array([huber.residuals.iloc[-1] / huber.sigma])
        lines = [
            np.polyval(fit.coef.to_numpy()[::-1], ends) for fit in (squares, huber)
        ]
        return Frame(
            Panel(
                Axis("Living area (square feet)", 500, 5200),
                Axis("Price ($1,000)", 50, 540),
                Line(ends, lines[0], color="orange", label="Least squares"),
                Line(ends, lines[1], color="green", dashed=True, label="Huber"),
                Points(areas, prices),
                Points(area, price, symbol="square", color="purple", size=1.5),
                aspect=1,
                drag=("area", "price"),
            ),
            Panel(
                Axis("Residual, in units of s", -14, 14),
                Axis("Loss", -3, 98),
                Line(sizes, sizes**2 / 2, color="orange"),
                Line(sizes, loss(sizes), color="green", dashed=True),
                Points(size, size**2 / 2, symbol="square", color="purple"),
                Points(size, loss(size), symbol="square", color="purple"),
                aspect=1,
            ),
            readouts={
                "Least squares": in_dollars(squares.coef["x"]),
                "Huber": in_dollars(huber.coef["x"]),
                "The square's weight": num(huber.robust_weights.iloc[-1], 2),
            },
        )

    return frame


def every_analysis(detached: pd.DataFrame, terms: str) -> pd.DataFrame:
    """The percentage that a fireplace adds, under each combination of choices."""
    sides = ["fireplace", "fireplace + log(area)", terms, f"{terms} + place"]
    sides.append(f"{terms} + finished + place")
    formulas = dict(zip(HELD_FIXED, sides, strict=True))
    found = {}
    for held, sales, frontage, loss in product(HELD_FIXED, SALES, FRONTAGES, LOSSES):
        rows = detached[detached["normal"]] if sales == "Normal" else detached
        rows = rows.dropna(subset="frontage") if frontage == "Drop" else rows
        fit = (lm if loss == "Squares" else rlm)(f"log(price) ~ {formulas[held]}", rows)
        logs = [fit.coef["fireplace"], *fit.confint().loc["fireplace"].to_numpy()]
        found[held, sales, frontage, loss] = [*100 * np.expm1(logs), fit.n]
    return pd.DataFrame(found, index=["estimate", "lower", "upper", "n"]).T


def analysts_choices(analyses: pd.DataFrame) -> Explorable:
    """All the analyses, with the reader's own picked out."""
    estimate, lower, upper, n = analyses.to_numpy().T
    step, variant = np.divmod(np.arange(len(analyses)), 8)
    across = step + (variant - 3.5) / 10
    names = dict(enumerate(["None", "Area", "House", "Place", "Basement"]))
    last_three = {at: names[at] for at in (2, 3, 4)}

    @explorable(
        held=Options("Hold fixed, up to", HELD_FIXED, value="Finished basement"),
        sales=Options("Sales", SALES, value="Normal"),
        frontage=Options("Unknown frontages", FRONTAGES, value="Keep"),
        loss=Options("Loss", LOSSES, value="Squares"),
    )
    def frame(held: str, sales: str, frontage: str, loss: str) -> Frame:
        i = list(analyses.index).index((held, sales, frontage, loss))
        path = variant == variant[i]
        yours = Points(
            across[i],
            estimate[i],
            color="orange",
            symbol="square",
            size=1.4,
            label="Your analysis",
        )
        return Frame(
            Panel(
                Axis("Held fixed", -0.6, 4.7, ticks=names | {4: "All"}),
                Axis("A fireplace adds (%)", 0, 60),
                Line(across[path], estimate[path], color="orange", width=0.6),
                Points(across, estimate, size=0.6, label="The others"),
                yours,
                aspect=1,
            ),
            Panel(
                Axis("Held fixed", 1.5, 4.5, ticks=last_three | {4: "All"}),
                Axis("A fireplace adds (%)", 0, 7),
                Segments(across, lower, across, upper, color="blue", width=0.5),
                Points(across, estimate, size=0.7),
                Segments(across[i], lower[i], across[i], upper[i], color="orange"),
                yours,
                aspect=1,
            ),
            readouts={
                "A fireplace adds": f"{num(estimate[i], 1)}%",
                "95% interval": f"{num(lower[i], 1)}% to {num(upper[i], 1)}%",
                "Sales used": num(n[i]),
            },
        )

    return frame


def predicted_and_actual(limits: pd.DataFrame, price: Column) -> None:
    """The held-out prices against their predictions and intervals."""
    band = limits.sort_values("fit") / 1000
    inside = price.between(limits["lower"], limits["upper"])
    x, y = limits["fit"] / 1000, price / 1000
    ax = plots.panels(height=3.6)
    ax.fill_between(
        band["fit"], band["lower"], band["upper"], color=plots.ORANGE, alpha=0.15, lw=0
    )
    ax.plot(band["fit"], band["fit"], color=plots.ORANGE, linewidth=1)
    plots.points(x[inside], y[inside], ax, label="Inside the range")
    ax.plot(x[~inside], y[~inside], "x", color=plots.INK, ms=5, label="Outside it")
    ax.set(xscale="log", yscale="log")
    ax.set(xlabel="Predicted price ($1,000)", ylabel="Actual price ($1,000)")
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_ticks([50, 100, 200, 400, 800], ["50", "100", "200", "400", "800"])
    ax.minorticks_off()
    ax.legend(loc="upper left")


def wage_plots(fit: LinearFit) -> None:
    """A residual plot, and the Box-Cox profile with its 95% cut."""
    left, right = plots.panels(1, 2)
    plots.residuals(fit, left).set(
        xlabel="Fitted wage ($ an hour)", ylabel="Residual ($ an hour)"
    )
    profile = box_cox(fit).profile
    powers = np.linspace(-0.55, 0.55, 111)
    curve = CubicSpline(profile.index, profile)(powers)
    right.plot(powers, curve - curve.max())
    right.axhline(-3.841 / 2, color=plots.GREY, linestyle="--", linewidth=1)
    right.set(xlabel="Power", ylabel="Log-likelihood, less its peak", ylim=(-20, 1))
    right.set_xticks([-0.5, -0.25, 0, 0.25, 0.5], ["−0.5", "", "0", "", "0.5"])


def in_dollars(slope: float) -> str:
    """From thousands of dollars a square foot."""
    return f"${num(1000 * slope)} a square foot".replace("$−", "−$")
