"""A fitted model drawn over its data."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from linbook.arrays import Positions
from linbook.fits import Fit, MeanFit
from linbook.plots.style import (
    MOST_GROUPS,
    ORANGE,
    group_style,
    joined,
    legend,
    literal,
    panels,
    points,
    response_label,
)

Interval = Literal["confidence", "prediction", "both"] | None


class Group(NamedTuple):
    """The rows that share a level of every factor."""

    levels: dict[str, Any]
    rows: Positions


def fit(
    fit: Fit, ax: Axes | None = None, *, interval: Interval = None, level: float = 0.95
) -> Axes:
    """The data, and the mean that the model gives them.

    With one numeric predictor this is a curve, for each group if there are factors
    too. With factors alone it is each group's fitted mean. With anything more, the
    response is set against the fitted values. ``interval`` adds a shaded
    ``"confidence"`` band, dashed ``"prediction"`` limits, or ``"both"``.

    >>> from linbook import datasets, lm, plots
    >>> fit = lm("dist ~ speed", datasets.load("cars"))
    >>> plots.fit(fit, interval="confidence").get_ylabel()
    'dist'
    """
    Fit.required(fit, "plots.fit")
    if interval not in (None, "confidence", "prediction", "both"):
        raise ValueError(
            f'interval must be "confidence", "prediction" or "both", not {interval!r}.'
        )
    if interval:
        MeanFit.required(fit, "An interval")
    data = fit.data
    columns = {name: as_scale(fit, data, name) for name in fit.predictors}
    numeric = [column for column in columns.values() if column is not None]
    factors = [name for name, column in columns.items() if column is None]
    groups = list(_groups(data, factors))
    has_curves = len(numeric) == 1 and len(groups) <= MOST_GROUPS

    if fit.sample.y.ndim > 1:
        if not has_curves:
            raise ValueError(
                "A multinomial fit is drawn against one numeric predictor. "
                "For anything else, plot the columns of fit.predict(new)."
            )
        return _probabilities(fit, ax or panels(), numeric[0], groups)
    if has_curves:
        ax = _curves(fit, ax or panels(), numeric[0], groups, interval, level)
    elif factors and not numeric:
        ax = _group_means(fit, ax or panels(), groups, interval, level)
    elif interval:
        raise ValueError(
            f"Intervals are drawn against one predictor, and {fit.formula} has "
            f"{len(columns)}. Plot fit.confidence_interval(new) for chosen rows."
        )
    else:
        ax = points(fit.fitted, fit.y, ax)
        middle = fit.fitted.mean()
        ax.axline((middle, middle), slope=1, color=ORANGE)
        ax.set_xlabel("Fitted value")
    ax.set_ylabel(response_label(fit))
    return ax


def as_scale(fit: Any, data: pd.DataFrame, name: str) -> "pd.Series[Any] | None":
    """A predictor as numbers or dates, or None if the model takes it as a factor."""
    column = data[name]
    if isinstance(column.dtype, pd.CategoricalDtype) or column.dtype.kind == "b":
        return None
    try:
        column = column if column.dtype.kind == "M" else column.astype(float)
        # Numbers that the formula wraps in factor() have nothing in between.
        fit.predict({**data.iloc[0].to_dict(), name: across(column)})
    except (TypeError, ValueError):
        return None
    return column


def across(x: "pd.Series[Any]") -> Any:
    """Closely spaced values from the least x to the greatest."""
    if x.dtype.kind == "M":
        return pd.date_range(x.min(), x.max(), periods=200)
    return np.linspace(x.min(), x.max(), 200)


def _groups(data: pd.DataFrame, factors: list[str]) -> Iterator[Group]:
    if not factors:
        yield Group({}, np.arange(len(data)))
        return
    for levels, rows in data.reset_index(drop=True).groupby(factors, observed=True):
        yield Group(dict(zip(factors, levels, strict=True)), rows.index.to_numpy())


def _curves(
    fit: Any,
    ax: Axes,
    x: "pd.Series[Any]",
    groups: list[Group],
    interval: Interval,
    level: float,
) -> Axes:
    y, handles = fit.y, []
    for index, (levels, rows) in enumerate(groups):
        color, marker, dash = group_style(index)
        points(x.iloc[rows], y.iloc[rows], ax, color=color, marker=marker)
        along, ink = across(x.iloc[rows]), color if levels else ORANGE
        new = {**levels, str(x.name): along}
        [curve] = ax.plot(along, fit.predict(new), color=ink, linestyle=dash)
        handles.append((ax.collections[-1], curve))
        if interval in ("confidence", "both"):
            band = fit.confidence_interval(new, level)
            ax.fill_between(along, band.lower, band.upper, color=ink, alpha=0.2, lw=0)
        if interval in ("prediction", "both"):
            limits = fit.prediction_interval(new, level)[["lower", "upper"]]
            ax.plot(along, limits, color=ink, linestyle="--", linewidth=1)
    if factors := groups[0].levels:
        legend(ax, handles, [joined(g.levels.values()) for g in groups], factors)
    return ax


def _group_means(
    fit: Any, ax: Axes, groups: list[Group], interval: Interval, level: float
) -> Axes:
    places, new = np.arange(len(groups)), pd.DataFrame([g.levels for g in groups])
    left, right = places - 0.25, places + 0.25
    # Spread each group sideways, so that equal values do not hide each other.
    spread = [np.linspace(-0.18, 0.18, len(g.rows) + 2)[1:-1] for g in groups]
    sideways = np.concatenate([place + shifts for place, shifts in enumerate(spread)])
    points(sideways, fit.y.iloc[np.concatenate([g.rows for g in groups])], ax)
    ax.hlines(fit.predict(new), left, right, ORANGE, linewidth=2.2)
    if interval in ("confidence", "both"):
        band = fit.confidence_interval(new, level)
        ax.use_sticky_edges = False
        ax.bar(
            places, band.upper - band.lower, 0.5, band.lower, color=ORANGE, alpha=0.2
        )
    if interval in ("prediction", "both"):
        limits = fit.prediction_interval(new, level)
        for end in (limits.lower, limits.upper):
            ax.hlines(end, left, right, ORANGE, "dashed", linewidth=1)
    labels = [joined(g.levels.values()) for g in groups]
    ax.set_xticks(places, labels, rotation=90 * (len(places) > MOST_GROUPS))
    ax.set_xlabel(joined(new.columns))
    return ax


def _probabilities(
    fit: Any, ax: Axes, x: "pd.Series[Any]", groups: list[Group]
) -> Axes:
    along, handles, labels = across(x), [], []
    for index, (levels, _) in enumerate(groups):
        chances, dash = (
            fit.predict({**levels, str(x.name): along}),
            group_style(index)[2],
        )
        for place, outcome in enumerate(chances):
            color, marker, _dash = group_style(place)
            handles += ax.plot(
                along,
                chances[outcome],
                color=color,
                marker=marker,
                ls=dash,
                markevery=33,
            )
            labels.append(joined([outcome, *levels.values()]))
    ax.set(xlabel=literal(x.name), ylabel="Probability", ylim=(0, 1))
    legend(ax, handles, labels, ["outcome", *groups[0].levels])
    return ax
