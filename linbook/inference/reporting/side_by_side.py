"""What goes into a report's table of several fits. ``layouts`` writes it out."""

import math
from collections.abc import Collection, Sequence
from itertools import pairwise, zip_longest

import numpy as np
import pandas as pd

from linbook.fits import Fit, StandardErrors
from linbook.inference.reporting.layouts import Report, Row
from linbook.messages import check_count

# Each is shown for the fits that have it. A number fixes its decimal places.
MEASURES: dict[str, tuple[str, int | None]] = {
    "n": ("Observations", 0),
    "r_squared": ("R²", 3),
    "adj_r_squared": ("Adjusted R²", 3),
    "sigma": ("Residual SD", None),
    "group_sd": ("Group SD", None),
    "rho": ("Autocorrelation", 3),
    "penalty": ("Penalty", None),
    "deviance": ("Deviance", 1),
    "aic": ("AIC", 1),
}
STARS = {0.001: "***", 0.01: "**", 0.05: "*"}


def side_by_side(
    *fits: Fit,
    names: Sequence[str] | None = None,
    digits: int = 3,
    stars: bool = False,
) -> Report:
    r"""A table for a report, with a column for each fit, of whatever kind.

    .. math:: \hat\beta_j \quad \text{above} \quad (\operatorname{se}(\hat\beta_j))

    ``names`` heads the columns. Each row is rounded so that its largest estimate has
    ``digits`` significant figures, and further if a standard error needs it.
    ``stars`` marks p-values. Notes beneath say if errors are robust or clustered, and
    repeat anything that a fit's summary warns of.

    In a notebook it shows as a table, which can be copied into a word processor. See
    :class:`Report` for HTML, LaTeX and Markdown.

    >>> from linbook import datasets, lm, robust, side_by_side
    >>> states = datasets.load("sat")
    >>> alone = lm("sat ~ expend", states)
    >>> adjusted = robust(lm("sat ~ expend + frac", states))
    >>> side_by_side(alone, adjusted, names=["Alone", "Adjusted"])
    --------------------------------
                   Alone    Adjusted
    --------------------------------
    (Intercept)   1089      994
                   (44)     (21)
    expend         -20.9     12.3
                    (7.3)    (4.2)
    frac                     -2.85
                             (0.24)
    --------------------------------
    Observations    50       50
    R²               0.145    0.819
    Adjusted R²      0.127    0.812
    Residual SD     69.9     32.5
    AIC            570.6    494.8
    --------------------------------
    The response is sat.
    Standard errors are in brackets.
    Adjusted: Standard errors are robust (HC3).
    """
    if len(fits) == 1 and isinstance(fits[0], list | tuple | dict):
        raise ValueError(
            "Give the fits one by one, as side_by_side(*fits), and any names as names=."
        )
    if not fits:
        raise ValueError("side_by_side takes fits, as side_by_side(small, large).")
    fits = tuple(Fit.required(fit, "side_by_side") for fit in fits)
    check_count("digits", digits, 1)
    if digits > 15:
        raise ValueError("digits can be at most 15, which is all that a number holds.")
    if names is None:
        names = [f"({place})" for place in range(1, len(fits) + 1)]
    names = [names] if isinstance(names, str) else [str(name) for name in names]
    if len(names) != len(fits):
        raise ValueError(f"names needs one name for each of the {len(fits)} fits.")

    head, body = [Row("", names), *_models(fits)], _coefficients(fits, digits, stars)
    return Report(head, body, _measures(fits, digits), _notes(fits, names, stars))


def _models(fits: Sequence[Fit]) -> list[Row]:
    """What sort of fit each is, where that does not go without saying."""
    rows = []
    if len(set(responses := [_response(fit) for fit in fits])) > 1:
        rows.append(Row("Response", responses))
    if set(kinds := [fit.kind.split(" (")[0] for fit in fits]) != {"lm"}:
        rows.append(Row("Model", kinds))
    if any(families := [getattr(fit, "family", "") for fit in fits]):
        links = [getattr(f, "link", "") * hasattr(f, "family") for f in fits]
        rows += [Row("Family", families), Row("Link", links)]
    return rows


def _response(fit: Fit) -> str:
    return fit.specification.left.text.replace("`", "")


def _coefficients(fits: Sequence[Fit], digits: int, stars: bool) -> list[Row]:
    """A row of estimates for each name, and below it one of standard errors."""
    tables = [
        fit.tidy()[["estimate", "se", "p_value"]].to_numpy()
        if isinstance(fit, StandardErrors)
        else np.column_stack([fit.estimate, np.full((len(fit.names), 2), np.nan)])
        for fit in fits
    ]
    found = [
        dict(zip(f.names, t, strict=True)) for f, t in zip(fits, tables, strict=True)
    ]
    names = dict.fromkeys(name for fit in fits for name in fit.names)
    rows = []
    for name in sorted(names, key=lambda name: name != "(Intercept)"):
        b, se, p = np.array([each.get(name, [np.nan] * 3) for each in found]).T
        style = _style(b, se, digits)
        estimates = [
            ("aliased" if name in each else "")
            if math.isnan(value)
            else format(value, style) + stars * _stars(p_value)
            for each, value, p_value in zip(found, b, p, strict=True)
        ]
        rows.append(Row(name.replace("`", ""), estimates))
        if np.isfinite(se).any():
            rows.append(Row("", [f"({s:{style}})" if s >= 0 else "" for s in se]))
    return rows


def _stars(p_value: float) -> str:
    return next((mark for limit, mark in STARS.items() if p_value < limit), "")


def _style(values: Collection[float], errors: Collection[float], digits: int) -> str:
    """One format for a row, in which a standard error has at most one figure fewer."""
    sizes = [abs(value) for value in [*values, *errors] if 0 < abs(value) < math.inf]
    if not sizes:
        return "z.0f"
    places = digits - 1 - math.floor(math.log10(max(sizes)))
    # With no standard error to go by, no estimate but zero may look like zero.
    for value, error in zip_longest(values, errors, fillvalue=math.nan):
        if 0 < (size := abs(value) if math.isnan(error) else error) < math.inf:
            places = max(places, max(digits - 2, 0) - math.floor(math.log10(size)))
    if places > digits + 3 or max(sizes) >= 1e9:
        return f"z.{digits - 1}e"
    return f"z.{max(places, 0)}f"


def _measures(fits: Sequence[Fit], digits: int) -> list[Row]:
    rows = []
    for attribute, (title, places) in MEASURES.items():
        lines: dict[str, list[float]] = {}
        for column, fit in enumerate(fits):
            found = getattr(fit, attribute, math.nan)
            parts = found.items() if isinstance(found, pd.Series) else [("", found)]
            for part, value in parts:
                if math.isfinite(value):
                    line = f"{title}, {part}" if part else title
                    lines.setdefault(line, [math.nan] * len(fits))[column] = value
        for line, values in lines.items():
            style = _style(values, [], digits) if places is None else f"z.{places}f"
            rows.append(
                Row(line, ["" if np.isnan(v) else f"{v:{style}}" for v in values])
            )
    return rows


def _notes(fits: Sequence[Fit], names: Sequence[str], stars: bool) -> list[str]:
    notes = []
    if len({_response(fit) for fit in fits}) == 1:
        notes.append(f"The response is {_response(fits[0])}.")
    if any(isinstance(fit, StandardErrors) for fit in fits):
        notes.append("Standard errors are in brackets.")
        if stars:
            marks = (f"{mark} p < {limit}" for limit, mark in reversed(STARS.items()))
            notes.append(f"{', '.join(marks)}.")
    columns: dict[str, list[str]] = {}
    for name, fit in zip(names, fits, strict=True):
        own = [f"{n[1:-1]}." if n[0] + n[-1] == "()" else n for n in fit.notes()]
        if hasattr(fit, "r_squared") and not fit.sample.intercept:
            own.append("With no intercept, R² is uncentred.")
        if fit.specification.frame.weights is not None:
            own.append("The fit is weighted.")
        for note in own:
            columns.setdefault(note, []).append(name)
    for note, where in columns.items():
        notes.append(note if len(where) == len(fits) else f"{', '.join(where)}: {note}")
    with_aic = [fit for fit in fits if math.isfinite(getattr(fit, "aic", math.nan))]
    if any(not _comparable(*pair) for pair in pairwise(with_aic)):
        notes.append("AIC compares only fits of the same response on the same rows.")
    return notes


def _comparable(a: Fit, b: Fit) -> bool:
    same_rows = a.n == b.n and bool(a.index.isin(b.index).all())
    return same_rows and _response(a) == _response(b)
