"""The arguments of a function in a formula, read as what they must be."""

from typing import Any

import numpy as np

from linbook.arrays import Array
from linbook.formula.syntax import Call, Node
from linbook.formula.values import MOST_COLUMNS, Factor, Value, as_factor, as_numbers

# What functions learnt from the rows of the fit, under the text of each call.
Memory = dict[str, Any]


def numbers_of(call: Call, x: Value) -> Array:
    return as_numbers(x, call.operands[0].text)


def finite(call: Call, x: Value) -> Array:
    values = np.atleast_1d(numbers_of(call, x))
    if not np.isfinite(values).all():
        raise ValueError(
            f"{call.operands[0].text} is infinite or undefined in some rows, so "
            f"{call.text} cannot be computed. Correct or drop those rows."
        )
    return values


def setting(call: Call, value: Value) -> float:
    number = as_numbers(value, f"An option of {call.text}")
    if number.ndim:
        raise ValueError(f"{call.text} takes one column, and then fixed options.")
    return float(number)


def flag(call: Call, value: Value | None, default: bool = False) -> bool:
    return default if value is None else bool(setting(call, value))


def count(call: Call, value: Value, name: str, least: int, most: int) -> int:
    if (number := setting(call, value)) not in range(least, most + 1):
        raise ValueError(
            f"The {name} in {call.text} must be a whole number "
            f"from {least} to {most:,}."
        )
    return int(number)


def points(call: Call, value: Value) -> Array:
    """Places on the scale of x, such as knots, in order."""
    return np.sort(as_numbers(value, f"An option of {call.text}"), axis=None)


def joined(items: list[Value], node: Node) -> Value:
    """R's c(): a list of numbers, or of labels if there is any among them."""
    if not any(isinstance(item, Factor) for item in items):
        return np.hstack([as_numbers(item, node.text) for item in items])
    factors = [as_factor(item, node.text) for item in items]
    labels = tuple(f.levels[code] for f in factors for code in f.codes.ravel())
    return Factor(np.arange(len(labels)), labels, "text")


def sequence(node: Node, start: Any, stop: Any, step: Any) -> Array:
    steps = (stop - start) / step
    if np.ndim(steps) or not 0 <= steps <= MOST_COLUMNS:
        raise ValueError(f"{node.text} must list from 1 to {MOST_COLUMNS:,} numbers.")
    values = start + step * np.arange(int(steps + 1e-10) + 1)
    return np.asarray(values.clip(min(start, stop), max(start, stop)))
