"""The functions that a formula may call, other than plain arithmetic.

Each takes the call that it answers, whose text names it in messages. Some learn from
the rows of the fit, and repeat the same steps on new rows.
"""

from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np
from scipy import special

from linbook.arrays import Array
from linbook.formula import factors, splines
from linbook.formula.arguments import Memory, count, finite, flag, numbers_of, setting
from linbook.formula.codings import orthonormal
from linbook.formula.syntax import Call
from linbook.formula.values import Factor, Value, as_numbers, numbered

MOST_DEGREE = 100
_ZERO, _ONE = np.zeros(()), np.ones(())


def _logistic(x: Array) -> Array:
    small = np.exp(np.where(x.real < 0, x, -x))
    return np.asarray(np.where(x.real < 0, small, 1) / (1 + small))


def _normal_quantile(p: Array) -> Array:
    z = special.ndtri(p.real)
    slope = np.sqrt(2 * np.pi) * np.exp(z**2 / 2)
    return np.asarray(z + 1j * p.imag * slope if np.iscomplexobj(p) else z)


# nls finds derivatives by giving x a tiny imaginary part, which each of these carries
# through. np.abs would discard it.
ELEMENTWISE: dict[str, Callable[[Array], Array]] = {
    "log2": np.log2,
    "log10": np.log10,
    "log1p": np.log1p,
    "exp": np.exp,
    "expm1": np.expm1,
    "sqrt": np.sqrt,
    "abs": lambda x: np.where(x.real < 0, -x, x),
    "sign": lambda x: np.sign(x.real),
    "floor": lambda x: np.floor(x.real),
    "ceiling": lambda x: np.ceil(x.real),
    "trunc": lambda x: np.trunc(x.real),
    "sin": np.sin,
    "cos": np.cos,
    "tan": np.tan,
    "asin": np.arcsin,
    "acos": np.arccos,
    "atan": np.arctan,
    "sinh": np.sinh,
    "cosh": np.cosh,
    "tanh": np.tanh,
}


def remainder(a: Array, b: Array) -> Array:
    """a %% b is a less a whole number of b's, and has the derivatives of that."""
    times, rest = np.divmod(a.real, b.real)
    return np.asarray(rest + (a - a.real) - times * (b - b.real))


def plogis(
    call: Call, memory: Memory, q: Value, location: Value = _ZERO, scale: Value = _ONE
) -> Value:
    x, centre, spread = _located(call, q, location, scale)
    return _logistic((x - centre) / spread)


def qlogis(
    call: Call, memory: Memory, p: Value, location: Value = _ZERO, scale: Value = _ONE
) -> Value:
    x, centre, spread = _located(call, p, location, scale)
    return np.asarray(centre + spread * np.log(x / (1 - x)))


def pnorm(
    call: Call, memory: Memory, q: Value, mean: Value = _ZERO, sd: Value = _ONE
) -> Value:
    x, centre, spread = _located(call, q, mean, sd)
    return np.asarray(special.ndtr((x - centre) / spread))


def qnorm(
    call: Call, memory: Memory, p: Value, mean: Value = _ZERO, sd: Value = _ONE
) -> Value:
    x, centre, spread = _located(call, p, mean, sd)
    return np.asarray(centre + spread * _normal_quantile(x))


def _located(call: Call, *values: Value) -> tuple[Array, Array, Array]:
    """A distribution's argument, centre and spread. A negative spread is undefined."""
    x, centre, spread = (as_numbers(value, call.text) for value in values)
    return x, centre, np.where(spread.real < 0, np.nan, spread)


def log(call: Call, memory: Memory, x: Value, base: Value | None = None) -> Value:
    natural = np.log(numbers_of(call, x))
    return natural if base is None else natural / np.log(as_numbers(base, call.text))


def identity(call: Call, memory: Memory, x: Value) -> Value:
    return x


def poly(
    call: Call,
    memory: Memory,
    x: Value,
    degree: Value | None = None,
    *,
    raw: Value | None = None,
) -> Value:
    """Powers of x, made orthonormal by the three-term recurrence unless ``raw``."""
    values = finite(call, x)
    order = 1 if degree is None else count(call, degree, "degree", 1, MOST_DEGREE)
    if flag(call, raw):
        columns = [values**power for power in range(1, order + 1)]
    else:
        if call.text not in memory and len(np.unique(values)) <= order:
            raise ValueError(
                f"{call.text} needs more than {order} distinct values. "
                "Lower the degree."
            )
        columns = orthonormal(values, order, memory.setdefault(call.text, []))
    return numbered(np.array(columns).T)


def scale(
    call: Call,
    memory: Memory,
    x: Value,
    center: Value | None = None,
    scale: Value | None = None,
) -> Value:
    """x less its mean, over its standard deviation. Either may be FALSE or a number."""

    def choose(option: Value | None, usual: Any, neutral: float) -> float:
        if option is not None and not isinstance(option, Factor):
            return setting(call, option)
        return float(usual) if flag(call, option, default=True) else neutral

    values = finite(call, x)
    if call.text not in memory:
        constant = values.min() == values.max()
        middle = choose(center, values[0] if constant else values.mean(), 0)
        deviation = np.linalg.norm(values - middle) / np.sqrt(len(values) - 1)
        memory[call.text] = middle, choose(scale, deviation, 1)
    middle, spread = memory[call.text]
    if not spread > 0:
        raise ValueError(f"{call.text} divides by zero: it needs values that vary.")
    return np.asarray((values - middle) / spread)


def ifelse(call: Call, memory: Memory, test: Value, yes: Value, no: Value) -> Value:
    chosen = as_numbers(test, call.operands[0].text) != 0
    if isinstance(yes, Factor) and isinstance(no, Factor):
        levels = tuple(dict.fromkeys(yes.levels + no.levels))
        codes = np.where(chosen, *(f.with_levels(levels).codes for f in (yes, no)))
        return Factor(codes, levels, yes.kind if yes.kind == no.kind else "text")
    return np.where(chosen, as_numbers(yes, call.text), as_numbers(no, call.text))


def pmin(call: Call, memory: Memory, x: Value, *others: Value) -> Value:
    return np.asarray(
        reduce(np.minimum, [as_numbers(v, call.text) for v in (x, *others)])
    )


def pmax(call: Call, memory: Memory, x: Value, *others: Value) -> Value:
    return np.asarray(
        reduce(np.maximum, [as_numbers(v, call.text) for v in (x, *others)])
    )


def rounded(call: Call, memory: Memory, x: Value, digits: Value | None = None) -> Value:
    """The nearer of the two candidates as floats hold them, or else the even one."""
    values = numbers_of(call, x).real
    unit = 10.0 ** (0 if digits is None else count(call, digits, "digits", -15, 15))
    below = np.floor(values * unit)
    down, up = below / unit, np.ceil(values * unit) / unit
    excess = (values - down) - (up - values)
    return np.where((excess < 0) | ((excess == 0) & (below % 2 == 0)), down, up)


FUNCTIONS: dict[str, Callable[..., Value]] = {
    "(": identity,
    "I": identity,
    "offset": identity,
    "log": log,
    "plogis": plogis,
    "qlogis": qlogis,
    "pnorm": pnorm,
    "qnorm": qnorm,
    "round": rounded,
    "pmin": pmin,
    "pmax": pmax,
    "ifelse": ifelse,
    "poly": poly,
    "scale": scale,
    "ns": splines.ns,
    "bs": splines.bs,
    "factor": factors.factor,
    "C": factors.coded,
    "relevel": factors.relevel,
    "cut": factors.cut,
}
# The first argument of these is a column, from which they learn. The rest are options.
LEARNING = ("poly", "scale", "ns", "bs", "cut")

NUMPY_NAMES = {
    **{f"arc{name}": f"a{name}" for name in ("sin", "cos", "tan")},
    **{"ceil": "ceiling", "minimum": "pmin", "maximum": "pmax", "where": "ifelse"},
}
