"""The figures of misspecification.md."""

import numpy as np
import pandas as pd
from scipy import special

from figures import Array
from linbook import LinearFit, SimpleModel, diagnose, lm, plots
from linbook.teaching import (
    Axis,
    Explorable,
    Frame,
    Line,
    Options,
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


def fitting_window(globe: pd.DataFrame) -> Explorable:
    """A line fitted to some years of temperatures, and carried on to the rest."""
    span = np.array([1880, 2022])

    @explorable(
        last=Steps("Last year", [*range(1899, 2020, 5), 2022], value=2022),
        length=Steps("Years in the window", [20, 30, 40, 53, 80, 110, 143], value=53),
    )
    def frame(last: int, length: int) -> Frame:
        first = max(last - length + 1, 1880)
        inside = globe["year"].between(first, last)
        seen, unseen = globe[inside], globe[~inside]
        b0, b1 = lm("anomaly ~ year", seen).coef
        return Frame(
            Panel(
                Axis(
                    "Year",
                    1876,
                    2026,
                    ticks={year: str(year) for year in range(1880, 2021, 20)},
                ),
                Axis("Temperature anomaly (°C)", -2.6, 1.4),
                Rects(first - 0.5, -2.6, last + 0.5, 1.4, color="grey", opacity=0.12),
                Points(unseen["year"], unseen["anomaly"], color="grey", size=0.7),
                Points(seen["year"], seen["anomaly"], size=0.7),
                Line(
                    [first, last],
                    [b0 + b1 * first, b0 + b1 * last],
                    width=1.3,
                    label="Fitted",
                ),
                Line(
                    span, b0 + b1 * span, dashed=True, width=0.7, label="Extrapolated"
                ),
            ),
            readouts={
                "Window": f"{first} to {last}",
                "Slope": num(b1, 4) + " °C a year",
                "Line at 1880": num(b0 + b1 * 1880, 2) + " °C",
            },
        )

    return frame


FAULTS = [
    "Nothing",
    "Form of the mean",
    "Constant variance",
    "Independence",
    "Normality",
]


def flawed_sample(
    company: SimpleModel, broken: str, n: int, seed: int
) -> dict[str, Array]:
    rng = np.random.default_rng(seed)
    x, errors = np.linspace(0, 10, n), rng.standard_normal(n)
    if broken == "Form of the mean":
        errors += 0.13 * (x - 5) ** 2 - 1
    elif broken == "Constant variance":
        errors *= 0.15 + 0.17 * x
    elif broken == "Independence":
        for i in range(1, n):
            errors[i] = 0.9 * errors[i - 1] + np.sqrt(1 - 0.9**2) * errors[i]
    elif broken == "Normality":
        errors = (rng.gamma(2, size=n) - 2) / np.sqrt(2)
    return {"x": x, "y": company.mean(x) + 4 * errors}


def break_an_assumption(company: SimpleModel) -> Explorable:
    """The residual and Q-Q plots of a sample that breaks one assumption."""

    @explorable(
        broken=Options("Break", FAULTS, value="Constant variance"),
        n=Steps("Cases", [20, 60, 200], value=200),
        seed=Resample(6),
    )
    def frame(broken: str, n: int, seed: int) -> Frame:
        checks = diagnose(lm("y ~ x", flawed_sample(company, broken, n, seed)))
        upright = Axis("Standardized residual", -5.2, 6.2)
        return Frame(
            Panel(
                Axis("Fitted value", 40, 110),
                upright,
                Line([40, 110], 0, color="grey", width=0.5),
                Points(checks["fitted"], checks["standardized"], size=0.7),
                title="Residual plot",
                aspect=1,
            ),
            Panel(
                Axis("Normal quantile", -3.2, 3.2),
                upright,
                Line([-3.2, 3.2], [-3.2, 3.2], color="grey", width=0.6, dashed=True),
                Points(
                    special.ndtri((np.arange(n) + 0.5) / n),
                    np.sort(checks["standardized"]),
                    size=0.7,
                ),
                title="Q-Q plot",
                aspect=1,
            ),
        )

    return frame


def one_wild_point(company: SimpleModel) -> Explorable:
    """One movable case, and how far it pulls the line."""
    steady = company.simulate(np.linspace(0, 10, 12), seed=2)
    reach = np.array([-1, 21])
    without_it = lm("y ~ x", steady).predict({"x": reach})

    @explorable(
        years=Slider("Years of service", 0, 20, value=20),
        salary=Slider("Salary", 40, 160, step=5, value=70),
    )
    def frame(years: float, salary: float) -> Frame:
        pulled = lm(
            "y ~ x",
            {"x": np.append(steady["x"], years), "y": np.append(steady["y"], salary)},
        )
        wild, (b0, b1) = diagnose(pulled).iloc[-1], pulled.coef
        return Frame(
            Panel(
                Axis("Years of service", -1, 21),
                Axis("Salary (thousands of dollars)", 30, 170),
                Line(
                    reach,
                    without_it,
                    color="grey",
                    width=0.8,
                    dashed=True,
                    label="Without the square",
                ),
                Segments(years, wild["fitted"], years, salary, color="red", width=0.6),
                Line(reach, b0 + b1 * reach, label="With it"),
                Points(steady["x"], steady["y"]),
                Points(
                    years, salary, symbol="square", color="red", size=1.5, opacity=1
                ),
                drag=("years", "salary"),
            ),
            readouts={
                "Residual": num(wild["residual"], 1),
                "Standardized": num(wild["standardized"], 1),
                "Leverage": num(wild["leverage"], 2),
                "Cook's distance": num(wild["cooks_distance"], 2),
            },
        )

    return frame


def ice_cream(alone: LinearFit) -> None:
    """Warming against ice cream, and the common cause behind the two."""
    left, right = plots.panels(1, 2)
    plots.fit(alone, left).set(
        xlabel="Ice cream (billions of litres)", ylabel="Warming (°C)"
    )
    box = {"boxstyle": "round,pad=0.5", "facecolor": "none", "edgecolor": plots.GREY}
    for words, place in [
        ("Population", (0.5, 0.85)),
        ("Ice cream", (0.17, 0.25)),
        ("Warming", (0.83, 0.25)),
    ]:
        right.text(*place, words, ha="center", va="center", bbox=box, size=12)
    for tail, head in [((0.43, 0.77), (0.2, 0.33)), ((0.57, 0.77), (0.8, 0.33))]:
        right.annotate(
            "",
            head,
            tail,
            arrowprops={"arrowstyle": "-|>", "color": plots.INK, "lw": 1.5},
        )
    right.text(0.28, 0.58, "causes", ha="right", size=12)
    right.text(0.72, 0.58, "causes", size=12)
    right.plot([0.39, 0.63], [0.25, 0.25], color=plots.GREY, linestyle=":")
    right.text(0.5, 0.12, "correlated", ha="center", va="top", size=12)
    right.set(xlim=(-0.02, 1.02), ylim=(0, 1))
    right.axis("off")
