"""A probe's value as plain JSON, and whether two such values agree."""

import math
from collections.abc import Callable, Mapping
from numbers import Real
from typing import Any

_RELATIVE = 1e-6
# So that a sum of residuals is zero however it was rounded.
_ABSOLUTE = 1e-8


def plain(value: Any) -> Any:
    """Numbers, strings, lists and labelled tables. Anything else is a TypeError."""
    if hasattr(value, "axes") and hasattr(value, "to_numpy"):
        labels = [[str(label) for label in axis] for axis in value.axes]
        return {"labels": labels, "values": plain(value.to_numpy())}
    if isinstance(value, Mapping):
        keys = sorted(value, key=str)
        return {"keys": [*map(str, keys)], "values": plain([value[k] for k in keys])}
    if hasattr(value, "tolist"):
        value = value.tolist()
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, Real):
        return float(value)
    if isinstance(value, set | frozenset):
        return plain(sorted(value))
    if isinstance(value, list | tuple | range):
        return [plain(item) for item in value]
    raise TypeError(f"A value of type {type(value).__name__} cannot be compared.")


def agree(a: Any, b: Any, near: Callable[[float, float], bool] | None = None) -> bool:
    """A list, an array and a Series of the same numbers are the same answer."""
    if isinstance(a, dict) and isinstance(b, dict) and _mislabelled(a, b):
        return False
    a, b = _bare(a), _bare(b)
    if isinstance(a, list) and isinstance(b, list) and len(a) == len(b):
        return all(agree(x, y, near) for x, y in zip(a, b, strict=True))
    if isinstance(a, list) != isinstance(b, list):
        a, b = (item if isinstance(item, list) else [item] for item in (a, b))
        return len(a) == len(b) and agree(a, b, near)
    if isinstance(a, float) and isinstance(b, float):
        return (near or _close)(a, b)
    return bool(a == b)


def is_rounded(given: Any, right: Any) -> bool:
    """Whether each number is the right one, to two or more digits or places."""
    return agree(given, right, _rounds_to)


def _close(a: float, b: float) -> bool:
    close = math.isclose(a, b, rel_tol=_RELATIVE, abs_tol=_ABSOLUTE)
    return close or (math.isnan(a) and math.isnan(b))


def _rounds_to(given: float, right: float) -> bool:
    roundings = [float(f"{right:.{digits}g}") for digits in range(2, 8)]
    roundings += [round(right, places) for places in range(2, 8)]
    return any(_close(given, near) for near in (right, *filter(None, roundings)))


def _mislabelled(a: dict[str, Any], b: dict[str, Any]) -> bool:
    """Other labels are the reader's choice, but not the same ones on other values."""
    if "keys" in a and "keys" in b:
        return bool(a["keys"] != b["keys"])
    axes = zip(a.get("labels", []), b.get("labels", []), strict=False)
    return any(ours != theirs and set(ours) == set(theirs) for ours, theirs in axes)


def _bare(value: Any) -> Any:
    return value["values"] if isinstance(value, dict) else value
