"""The functions of a formula that make a factor, or change one."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from linbook.arrays import Array
from linbook.formula.arguments import Memory, count, finite, flag, points
from linbook.formula.codings import CODINGS
from linbook.formula.syntax import Call
from linbook.formula.values import (
    MOST_COLUMNS,
    NUMBER,
    Factor,
    Value,
    as_factor,
    as_numbers,
    label,
    labelled,
    read_number,
)
from linbook.messages import listing


def factor(
    call: Call,
    memory: Memory,
    x: Value,
    levels: Value | None = None,
    labels: Value | None = None,
) -> Factor:
    found = as_factor(x, call.text)
    if levels is not None:
        order = list(dict.fromkeys(_labels(call, levels)))
    elif labels is not None:
        order = memory.setdefault(call.text, list(found.levels))
    else:
        return found
    found = match_levels(found, order, call.text)
    return found if labels is None else _renamed(call, found, labels)


def coded(
    call: Call,
    memory: Memory,
    x: Value,
    contr: Value | None = None,
    *,
    levels: Value | None = None,
) -> Factor:
    """A factor with its coding, which is spelt as in R or as in patsy."""
    name = "treatment" if contr is None else _labels(call, contr)[0]
    if (coding := name.lower().removeprefix("contr.")) not in ("treatment", *CODINGS):
        raise ValueError(
            f"In {call.text}, the coding must be treatment, {listing(CODINGS)}. "
            "To choose the baseline, use relevel."
        )
    return replace(factor(call, memory, x, levels), coding=coding)


def cut(
    call: Call,
    memory: Memory,
    x: Value,
    breaks: Value,
    labels: Value | None = None,
    include_lowest: Value | None = None,
    right: Value | None = None,
    dig_lab: Value | None = None,
) -> Value:
    """The interval that holds each x. One number asks for so many equal intervals."""
    values = finite(call, x)
    if call.text not in memory:
        memory[call.text] = _breaks(call, values, breaks)
    ends, closed_right = memory[call.text], flag(call, right, default=True)
    codes = np.searchsorted(ends, values, "left" if closed_right else "right") - 1
    digits = 3 if dig_lab is None else count(call, dig_lab, "dig.lab", 1, 17)
    style = "({},{}]" if closed_right else "[{},{})"
    names = [style.format(*pair) for pair in pairwise(_distinguished(ends, digits))]
    if flag(call, include_lowest) and closed_right:
        codes[values == ends[0]], names[0] = 0, "[" + names[0][1:]
    elif flag(call, include_lowest):
        codes[values == ends[-1]], names[-1] = len(names) - 1, names[-1][:-1] + "]"
    if len(outside := values[(codes < 0) | (codes >= len(names))]):
        cure = "Add include.lowest = TRUE" if outside[0] in ends else "Widen the breaks"
        raise ValueError(
            f"{outside[0]:g} is in none of the intervals of {call.text}, which run "
            f"from {names[0]} to {names[-1]}. {cure}."
        )
    if labels is None:
        return Factor(codes, tuple(names))
    if _labels(call, labels) == ["FALSE"]:
        return codes + 1.0
    return _renamed(call, Factor(codes, tuple(names)), labels)


def _breaks(call: Call, x: Array, breaks: Value) -> Array:
    if len(ends := points(call, breaks)) == 1:
        number = count(
            call, np.asarray(ends[0]), "number of intervals", 2, MOST_COLUMNS
        )
        ends = np.linspace(x.min(), x.max(), number + 1)
        ends[[0, -1]] += np.array([-1, 1]) * np.ptp(x) / 1000  # To take in both ends.
    if not (np.diff(ends) > 0).all():
        raise ValueError(f"The breaks in {call.text} must all be different.")
    return ends


def _distinguished(ends: Array, least: int) -> list[str]:
    """With the fewest digits that tell them apart. R puts a space before Inf."""
    for digits in range(least, 18):
        texts = [f"{end + 0:.{digits}g}" for end in ends]
        if len(set(texts)) == len(texts):
            break
    return [{"inf": " Inf", "-inf": "-Inf"}.get(text, text) for text in texts]


def _renamed(call: Call, found: Factor, labels: Value) -> Factor:
    names = _labels(call, labels)
    if len(names) != len(found.levels) or not all(names):
        raise ValueError(
            f"{call.text} needs a label for each of {listing(found.levels)}."
        )
    return labelled(found.codes, names)


def relevel(call: Call, memory: Memory, x: Value, ref: Value) -> Value:
    """The factor with ``ref`` first: a label or, as in R, a level's position."""
    found = as_factor(x, call.text)
    if call.text in memory:
        return found
    memory[call.text] = True
    levels, first = found.levels, _labels(call, ref)[0]
    if not isinstance(ref, Factor):
        by_position = {str(i): level for i, level in enumerate(levels, start=1)}
        if first in levels and by_position.get(first, first) != first:
            raise ValueError(
                f"In {call.text}, {first} could be a label or a position. "
                f'Put the label in quotes: ref = "{first}".'
            )
        first = by_position.get(first, first)
    if first not in levels:
        raise ValueError(
            f"{call.text} has no level {first!r}. Choose from {listing(levels)}."
        )
    return found.with_levels([first, *(level for level in levels if level != first)])


def match_levels(found: Factor, levels: list[str], name: str) -> Factor:
    """Recode a factor to known levels, among which 2 may be written 2.0 or 02."""
    known = set(levels)
    by_number = {
        read_number(level): level for level in levels if NUMBER.fullmatch(level)
    }
    spellings = tuple(
        by_number.get(read_number(level), level)
        if level not in known and NUMBER.fullmatch(level)
        else level
        for level in found.levels
    )
    respelt = Factor(found.codes, spellings)
    # Going through the rows is slow, and needless if every level is known.
    suspects = [] if known.issuperset(spellings) else respelt.used_levels()
    if unknown := [level for level in suspects if level not in known]:
        raise ValueError(
            f"{name} has no level {listing(map(repr, unknown), 3)} in this model. "
            f"Its levels are {listing(levels)}."
        )
    return respelt.with_levels(levels)


def _labels(call: Call, value: Value) -> list[str]:
    if isinstance(value, Factor):
        return [value.levels[code] for code in value.codes.ravel()]
    return [label(number) for number in as_numbers(value, call.text).ravel()]
