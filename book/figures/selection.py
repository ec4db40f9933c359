"""The figures of selection.md."""

from typing import Any

import numpy as np
import pandas as pd

from figures import Array
from linbook import Fit, cross_validate, lasso, lm, plots, ridge
from linbook.teaching import (
    Axis,
    Explorable,
    Frame,
    Line,
    Options,
    Panel,
    Points,
    Polygon,
    Rects,
    Segments,
    Slider,
    Steps,
    Text,
    explorable,
    num,
)

WAVELENGTHS = np.linspace(850, 1050, 100)


def spectra_and_predictions(fit: Fit, train: pd.DataFrame, test: pd.DataFrame) -> None:
    """Some lean and fatty spectra, and a fit's predictions for old and new samples."""
    left, right = plots.panels(1, 2, height=3.2)
    ordered = train.drop_duplicates().sort_values("fat").drop(columns="fat")
    for name, rows, color, dash in [
        ("Fattest", ordered[-8:], plots.ORANGE, "-"),
        ("Leanest", ordered[:8], plots.BLUE, "--"),
    ]:
        lines = left.plot(WAVELENGTHS, rows.T, color=color, ls=dash, lw=0.9)
        lines[0].set_label(name)
    left.set(xlabel="Wavelength (nm)", ylabel="Absorbance", ylim=(1.9, 6.1))
    left.legend(loc="upper left", ncols=2, columnspacing=1)

    right.axline((0, 0), slope=1, color=plots.GREY, lw=1, zorder=0)
    plots.points(train["fat"], fit.fitted, right, s=9, label="Training")
    style: dict[str, Any] = {"color": plots.RED, "marker": "^", "s": 22}
    plots.points(test["fat"], fit.predict(test), right, label="Test", **style)
    right.set(xlabel="Measured fat (%)", ylabel="Predicted fat (%)")
    right.legend(loc="upper left")


def circle_and_diamond() -> Explorable:
    """The least SSE that each kind of budget can afford."""
    gram = np.array([[1, 0.5], [0.5, 1]])
    turn = np.linspace(0, 2 * np.pi, 3601)
    circle = np.array([np.cos(turn), np.sin(turn)])
    edges = {"Ridge": circle, "Lasso": circle / abs(circle).sum(axis=0)}
    ring = np.linalg.solve(np.linalg.cholesky(gram).T, circle[:, ::75])

    def panel(name: str, budget: float, plain: Array) -> tuple[Panel, str]:
        # The estimate is outside every budget, so the best fit is on the edge.
        edge = budget * edges[name]
        gaps = edge - plain[:, None]
        excess = (gaps * (gram @ gaps)).sum(axis=0)
        best, reach = edge[:, excess.argmin()], np.sqrt(excess.min())
        drawn = Panel(
            Axis("First slope", -2, 4.4),
            Axis("Second slope", -2.7, 3.7),
            Segments([-2, 0], [0, -2.7], [4.4, 0], [0, 3.7], color="grey", width=0.4),
            Polygon(*edge[:, :: 75 if name == "Ridge" else 900], color="blue"),
            Line(*(plain[:, None] + reach * ring).round(2), color="orange"),
            Line(*(plain[:, None] + reach / 2 * ring[:, ::2]).round(2), color="grey"),
            Points(*plain, symbol="cross", color="ink", size=1.5),
            Points(*best, color="orange", size=1.6),
            title=name,
            aspect=1,
        )
        return drawn, f"{num(best[0], 2)} and {num(best[1], 2)}"

    @explorable(
        budget=Slider("Budget", 0.3, 1.8, step=0.3, value=1.2),
        second=Slider("Second least-squares slope", -1, 2.5, step=0.5, value=0.5),
    )
    def frame(budget: float, second: float) -> Frame:
        both = {name: panel(name, budget, np.array([2.2, second])) for name in edges}
        return Frame(
            *(drawn for drawn, _ in both.values()),
            readouts={f"{name} slopes": text for name, (_, text) in both.items()},
        )

    return frame


def shrinkage_paths(schools: pd.DataFrame, names: list[str]) -> Explorable:
    """The standardized slopes of ridge and the lasso, penalty by penalty."""
    formula, spread = "read ~ " + " + ".join(names), schools[names].std(ddof=0)
    penalties = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 3, 5, 7, 10, 15, 20, 50, 100]
    fits = {
        name: [method(formula, schools, penalty) for penalty in penalties]
        for name, method in [("Lasso", lasso), ("Ridge", ridge)]
    }
    paths = {
        name: np.array([fit.coef[1:] * spread for fit in row])
        for name, row in fits.items()
    }
    plain = (lm(formula, schools).coef[1:] * spread).to_numpy()
    places = np.argsort(np.argsort(plain)).astype(float)
    named: dict[str, Any] = {
        "income": "green",
        "english": "purple",
        "lunch": "blue",
        "calworks": "red",
    }
    columns = [names.index(name) for name in named]

    @explorable(
        method=Options("Method", list(fits), value="Lasso"),
        penalty=Steps("Penalty", penalties, value=2),
    )
    def frame(method: str, penalty: float) -> Frame:
        k = penalties.index(penalty)
        slopes, at = paths[method][k], np.log10(penalty)
        return Frame(
            Panel(
                Axis("Penalty", -2, 2, ticks={p: f"{10.0**p:g}" for p in range(-2, 3)}),
                Axis("Standardized slope (points)", -13, 6),
                *(
                    Line(np.log10(penalties), path, color=named.get(name, "grey"))
                    for name, path in zip(names, paths[method].T, strict=True)
                ),
                Segments(at, -13, at, 6, color="ink", dashed=True, width=0.6),
                Text(-1.9, plain[columns] + [1, -1, 1, -1], list(named), align="left"),
                aspect=1.2,
            ),
            Panel(
                Axis("Standardized slope (points)", -13, 6),
                Axis("", -0.6, 7.6, ticks=dict(zip(places, names, strict=True))),
                Segments(0, -0.6, 0, 7.6, color="grey", width=0.5),
                Rects(0, places - 0.3, slopes, places + 0.3, color="orange"),
                Points(plain, places, color="grey", symbol="cross"),
                Points(slopes, places, color="orange"),
                aspect=1.2,
            ),
            readouts={
                "Slopes that are not zero": str(np.count_nonzero(slopes)),
                "Cross-validated error": num(cross_validate(fits[method][k]), 1)
                + " points",
            },
        )

    return frame


def slopes_by_wavelength(fits: dict[str, Fit]) -> None:
    """A strip for each fit, on a scale of its own."""
    axes = plots.panels(3, 1, height=4.6, sharex=True)
    for ax, (name, fit) in zip(axes, fits.items(), strict=True):
        ax.axhline(0, color=plots.GREY, lw=0.6)
        ax.vlines(WAVELENGTHS, 0, fit.coef[1:], color=plots.ORANGE, lw=2)
        ax.set_title(name)
        ax.yaxis.set_major_formatter(lambda value, _: num(value))
    axes[1].set_ylabel("Slope (% fat for a unit of absorbance)")
    axes[2].set_xlabel("Wavelength (nm)")


def spline_knots(helmet: pd.DataFrame) -> Explorable:
    """Splines and polynomials with more and more columns."""
    time, sizes = helmet["time"], np.arange(1, 19)
    grid = np.linspace(time.min(), time.max(), 139)
    fits = {
        name: [lm(f"acceleration ~ {term}(time, {size})", helmet) for size in sizes]
        for name, term in [("Natural spline", "ns"), ("Polynomial", "poly")]
    }
    errors = {
        name: [cross_validate(fit, folds=fit.n) for fit in row]
        for name, row in fits.items()
    }

    @explorable(
        size=Slider("Columns", 1, 18, step=1, value=5),
        kind=Options("Curve", list(fits), value="Natural spline"),
    )
    def frame(size: float, kind: str) -> Frame:
        k = int(size) - 1
        pieces = size if kind == "Natural spline" else 1
        knots = np.quantile(time, np.arange(1, pieces) / pieces)
        return Frame(
            Panel(
                Axis("Time (ms)", 0, 60),
                Axis("Acceleration (g)", -150, 100),
                Segments(knots, -150, knots, 100, color="grey", dashed=True, width=0.5),
                Points(time, helmet["acceleration"], size=0.7, opacity=0.6),
                Line(grid, fits[kind][k].predict({"time": grid}), color="orange"),
                aspect=1,
            ),
            Panel(
                Axis("Columns", 0.5, 18.5, ticks={n: str(n) for n in range(3, 19, 3)}),
                Axis("Leave-one-out error (g)", 20, 70),
                Line(sizes, errors["Natural spline"], color="ink", label="Spline"),
                Line(
                    sizes,
                    errors["Polynomial"],
                    color="purple",
                    dashed=True,
                    label="Polynomial",
                ),
                Points(size, errors[kind][k], color="orange", size=1.5),
                aspect=1,
                drag=("size", None),
            ),
            readouts={"Leave-one-out error": num(errors[kind][k], 1) + " g"},
        )

    return frame


def arch_and_errors(shrunk: Fit, bent: Fit, errors: pd.DataFrame) -> None:
    """The curve that ridge leaves in its residuals, and each method's test errors."""
    left, right = plots.panels(1, 2)
    grid = np.linspace(shrunk.fitted.min(), shrunk.fitted.max(), 80)
    plots.points(shrunk.fitted, shrunk.residuals, left, s=12)
    left.axhline(0, color=plots.GREY, lw=0.8, zorder=0)
    left.plot(grid, bent.predict({"score": grid}) - grid, color=plots.ORANGE)
    left.set(xlabel="Ridge prediction (%)", ylabel="Residual (points)")

    jitter = np.linspace(-0.18, 0.18, len(errors))
    for place, name in enumerate(errors):
        plots.points(errors[name], place + jitter, right, s=14, alpha=0.6)
    right.axvline(0, color=plots.GREY, lw=0.8, zorder=0)
    right.set_yticks(range(3), [str(name).replace(" ", "\n") for name in errors])
    right.set(xlabel="Test error (points)", ylim=(2.5, -0.5))


def wage_path(wages: pd.DataFrame, names: list[str]) -> None:
    """A lasso's path and its cross-validated errors, for an exercise."""
    fit = lasso("log(wage) ~ " + " + ".join(names), wages)
    slopes = (fit.path * fit.X.std(ddof=0)).iloc[:24, 1:]
    left, right = plots.panels(1, 2, height=3.4, width_ratios=(3, 2), sharex=True)
    ends = slopes.iloc[-1].to_numpy()
    for (name, path), end in zip(slopes.items(), ends, strict=True):
        left.plot(path, color=plots.BLUE, lw=1.3)
        label = next(term for term in names if str(name).startswith(term))
        lift = -0.016 if label == "gender" else 0.005  # Its path is close under age's.
        left.text(1.1e-3, end + lift, label, size=10)
    right.plot(fit.errors.iloc[:24], color=plots.ORANGE)
    for ax, label in [(left, "Standardized slope"), (right, "Cross-validated error")]:
        ax.set(xscale="log", xlabel="Penalty", ylabel=label)
        ax.set_xticks([0.001, 0.01, 0.1], ["0.001", "0.01", "0.1"])
        ax.axvline(0.08, color=plots.GREY, ls="--", lw=1)
    left.margins(y=0.08)
