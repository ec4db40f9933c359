"""Regression splines, with the columns of R's ``splines`` package.

A spline is a polynomial between each pair of knots, with the pieces joined smoothly.
The knots are learnt from the rows of the fit, and used again for new rows.
"""

from typing import Any

import numpy as np

from linbook.arrays import Array
from linbook.formula.arguments import Memory, count, finite, flag, points
from linbook.formula.syntax import Call
from linbook.formula.values import MOST_CELLS, MOST_COLUMNS, Value, numbered

MOST_DEGREE = 20


def bs(
    call: Call,
    memory: Memory,
    x: Value,
    df: Value | None = None,
    knots: Value | None = None,
    degree: Value | None = None,
    intercept: Value | None = None,
    Boundary_knots: Value | None = None,
) -> Value:
    """B-splines. Beyond the boundary, the outermost polynomials carry on."""
    values, constant = finite(call, x), flag(call, intercept)
    power = 3 if degree is None else count(call, degree, "degree", 1, MOST_DEGREE)
    if call.text not in memory:
        joins = _knots(call, values, df, knots, Boundary_knots, power + constant)
        memory[call.text] = _b_splines(joins, power, constant)
    return numbered(memory[call.text](values))


def ns(
    call: Call,
    memory: Memory,
    x: Value,
    df: Value | None = None,
    knots: Value | None = None,
    intercept: Value | None = None,
    Boundary_knots: Value | None = None,
) -> Value:
    """Natural cubic splines, which are straight lines beyond the boundary."""
    values, constant = finite(call, x), flag(call, intercept)
    if call.text not in memory:
        joins = _knots(call, values, df, knots, Boundary_knots, 1 + constant)
        basis = _b_splines(joins, 3, constant)
        # Keep the combinations of B-splines that have no curvature at either end.
        curvature = basis(joins[[0, -1]], nu=2)
        basis.c = basis.c @ np.linalg.qr(curvature.T, mode="complete").Q[:, 2:]
        memory[call.text] = basis
    basis = memory[call.text]
    nearest = values.clip(basis.t[0], basis.t[-1])
    columns, beyond = basis(nearest), values != nearest
    columns[beyond] += (values - nearest)[beyond, None] * basis(nearest[beyond], nu=1)
    return numbered(columns)


def _knots(
    call: Call,
    x: Array,
    df: Value | None,
    knots: Value | None,
    boundary: Value | None,
    least_df: int,
) -> Array:
    """All the knots in order. Each df above the least adds one, at a quantile of x."""
    ends = np.array([x.min(), x.max()]) if boundary is None else points(call, boundary)
    if len(ends) != 2 or not 0 < ends[1] - ends[0] < np.inf:
        raise ValueError(
            f"{call.text} needs values that vary, between two different Boundary.knots."
        )
    inner = np.empty(0) if knots is None else points(call, knots)
    cure = "Move or remove the others"
    if knots is None and df is not None:
        number = count(call, df, "df", least_df, MOST_COLUMNS) - least_df
        inside = x[(ends[0] <= x) & (x <= ends[1])]
        shares = np.linspace(0, 1, number + 2)[1:-1]
        inner = np.quantile(inside if len(inside) else x, shares)
        cure = "Too many values are tied for so many df: lower it, or give the knots"
    if not ((ends[0] < inner) & (inner < ends[1])).all():
        raise ValueError(
            f"The knots of {call.text} must lie strictly between {ends[0]:g} and "
            f"{ends[1]:g}. {cure}."
        )
    if len(inner) > MOST_COLUMNS or len(x) * len(inner) > MOST_CELLS:
        raise ValueError(f"{call.text} has too many knots for a design. Use fewer.")
    return np.concatenate([ends[:1], inner, ends[1:]])


def _b_splines(knots: Array, degree: int, constant: bool) -> Any:
    """The whole basis as one function. It sums to 1, so an intercept replaces one."""
    from scipy.interpolate import BSpline  # Slow to import, and needed only here.

    each = np.eye(len(knots) + degree - 1)
    padded = np.pad(knots, degree, mode="edge")
    return BSpline(padded, each if constant else each[:, 1:], degree)
