"""Comparing numbers, dates and labels in a formula, which gives TRUE or FALSE."""

from typing import Any

import numpy as np

from linbook.arrays import Array
from linbook.formula.columns import interpret, kind_of
from linbook.formula.syntax import Constant, Node
from linbook.formula.values import (
    NUMBER,
    Factor,
    Value,
    as_factor,
    as_numbers,
    logical,
    read_number,
)

LOGIC: dict[str, np.ufunc] = {
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
    "==": np.equal,
    "!=": np.not_equal,
    "&": np.logical_and,
    "|": np.logical_or,
}


def is_labels(value: Value) -> bool:
    return isinstance(value, Factor) and value.kind != "logical"


def is_label_column(value: Value) -> bool:
    return isinstance(value, Factor) and is_labels(value) and value.codes.ndim > 0


def spelt_number(value: Value, node: Node) -> Value:
    """A quoted date or number as a number, as in ``day > "2024-03-01"``."""
    if isinstance(node, Constant) and isinstance(value, Factor) and is_labels(value):
        return _spelt(value, node)
    return value


def _spelt(quoted: Factor, node: Node) -> Value:
    if all(map(NUMBER.fullmatch, quoted.levels)):
        return np.array(list(map(read_number, quoted.levels)))[quoted.codes]
    return interpret(quoted, node.text, kind_of(quoted))


def compare(operator: str, a: Array, b: Array, node: Node) -> Factor:
    if np.isnan(a).any() or np.isnan(b).any():
        raise ValueError(
            f"{node.text} is undefined in some rows. Correct or drop them."
        )
    return logical(LOGIC[operator](a.real, b.real))


def same_label(left: Value, right: Value, node: Node) -> Any:
    a, b = (
        v if isinstance(v, Factor) else as_factor(v, node.text) for v in (left, right)
    )
    return a.codes == b.with_levels(a.levels).codes


def among(left: Value, right: Value, node: Node) -> Factor:
    if isinstance(left, Factor):
        return logical(left.with_levels(as_factor(right, node.text).levels).codes >= 0)
    numbers = _spelt(right, node) if isinstance(right, Factor) else right
    return logical(np.isin(as_numbers(left, node.text), as_numbers(numbers, node.text)))
