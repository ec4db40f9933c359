"""Marks the namespace that an answer to a code exercise has left."""

import reprlib
from collections.abc import Sequence
from typing import Any, TypedDict

from .execution import explain
from .values import agree, is_rounded, plain

_LONGEST_VALUE = 600


class Key(TypedDict):
    """The probes, with their plain values after the solution and each mistake."""

    probes: list[str]
    # The names in the probes that the reader's code must define.
    own: list[str]
    right: list[Any]
    mistakes: list[list[Any]]


class Verdict(TypedDict, total=False):
    right: bool
    # The first probe that failed, and the value or the error that it gave.
    probe: str
    gave: str
    error: str
    # Whether that value or error comes of the starter's `...`.
    unfinished: bool
    # A name that the reader's code should have defined.
    undefined: str
    # Whether every value is the right one, rounded.
    rounded: bool
    # The position of the listed mistake that gives the same values.
    mistake: int


def mark(key: Key, namespace: dict[str, Any], cell: str) -> Verdict:
    verdict: Verdict = {"right": True}
    found = []
    for probe, right in zip(key["probes"], key["right"], strict=True):
        try:
            value = eval(probe, namespace)
        except (Exception, SystemExit) as error:
            if not verdict["right"]:
                return verdict
            verdict = {"right": False, "probe": probe, "error": explain(error, cell)}
            if isinstance(error, NameError) and error.name in key["own"]:
                verdict["undefined"] = str(error.name)
            if "ellipsis" in str(error).lower():
                verdict["unfinished"] = True
            return verdict
        try:
            found.append(plain(value))
        except TypeError:
            found.append(...)
        if verdict["right"] and not agree(found[-1], right):
            verdict = {"right": False, "probe": probe, "gave": _written(value)}
            verdict["unfinished"] = "Ellipsis" in repr(value)
    for position, mistake in enumerate(key["mistakes"]):
        if not verdict["right"] and all_agree(found, mistake):
            verdict["mistake"] = position
    if not verdict["right"] and all(map(is_rounded, found, key["right"])):
        verdict["rounded"] = True
    return verdict


def all_agree(some: Sequence[Any], others: Sequence[Any]) -> bool:
    return all(map(agree, some, others))


class _Abridged(reprlib.Repr):
    """Writes ``0.25`` for ``np.float64(0.25)``, and ``...`` as the starter does."""

    def repr_instance(self, x: Any, level: int) -> str:
        if getattr(x, "ndim", None) == 0:
            x = x.item()
        if isinstance(x, float):
            return f"{x:.8g}"
        return "..." if x is ... else repr(x)


def _written(value: object) -> str:
    abridged = _Abridged()
    abridged.maxstring = _LONGEST_VALUE
    text = abridged.repr(value)
    return text[:_LONGEST_VALUE] + "…" * (len(text) > _LONGEST_VALUE)
