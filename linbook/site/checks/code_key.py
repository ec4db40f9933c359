"""Works out a code check's key, and proves it with the browser's own marking."""

import io
import json
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace
from typing import Any

from linbook.site.html.live import live_cells
from linbook.site.markup.nodes import Exercise, Solution
from linbook.site.runner.execution import execute
from linbook.site.runner.marking import Key, all_agree, mark
from linbook.site.runner.plan import Cell, plan
from linbook.site.runner.values import plain

_LONGEST_KEY = 200_000


class UnfairError(Exception):
    """The check would mark some reader unfairly. The message is for its author."""


def prove(check: dict[str, Any], exercise: Exercise, solution: Solution) -> str:
    """The key, as JSON text: it may hold NaN, which only Python will read."""
    probes = check["probes"]
    page = _up_to_starter(exercise)
    model = "\n".join(cell.source for _, cell in live_cells(solution))

    def run(source: str) -> dict[str, Any]:
        return _run([*page[:-1], replace(page[-1], source=source)], probes)

    with _blame("The solution, run alone,"):
        right = _values(_run([Cell(page[-1].id, model, model)], probes), probes)
    key = Key(probes=probes, right=right, mistakes=[])
    for why, (old, new) in zip(check["feedback"], check["changes"], strict=True):
        name = f"The mistake {why!r}"
        if old not in model:
            raise UnfairError(f"{name} replaces {old!r}, which is not in the solution.")
        with _blame(name):
            values = _values(run(model.replace(old, new)), probes)
        if all_agree(values, right):
            raise UnfairError(f"{name} passes the check.")
        if any(all_agree(values, other) for other in key["mistakes"]):
            raise UnfairError(f"{name} gives the same values as another mistake.")
        key["mistakes"].append(values)

    with _blame("The solution, in the starter's place,"):
        again = mark(key, run(model), page[-1].id)
    with _blame("The starter"):
        untouched = mark(key, run(page[-1].source), page[-1].id)
    if not again["right"]:
        raise UnfairError(
            f"The solution fails its own check at {again['probe']}. Is it seeded?"
        )
    if untouched["right"]:
        raise UnfairError("The untouched starter passes the check.")
    if len(text := json.dumps(key)) > _LONGEST_KEY:
        raise UnfairError("The probes' values are too large. Probe a summary of them.")
    return text


def _up_to_starter(exercise: Exercise) -> list[Cell]:
    """The page's visible cells, as far as the one that the reader is to complete."""
    starters = [
        node
        for node, cell in live_cells(exercise)
        if "starter" in node["cell_tags"] and not cell.block
    ]
    if len(starters) != 1:
        raise UnfairError("A code check needs one `starter` cell in the question.")
    assert exercise.document
    found, page = zip(*live_cells(exercise.document), strict=True)
    return list(page[: found.index(starters[0]) + 1])


def _run(cells: Sequence[Cell], probes: Sequence[str]) -> dict[str, Any]:
    namespace: dict[str, Any] = {"__name__": "__main__", "display": print}
    for step in plan(cells, probes):
        execute(step, namespace)
    return namespace


def _values(namespace: dict[str, Any], probes: Sequence[str]) -> list[Any]:
    return [plain(eval(probe, namespace)) for probe in probes]


@contextmanager
def _blame(what: str) -> Iterator[None]:
    """Run an author's code unseen, and name it if it raises."""
    import matplotlib.pyplot as plt  # Slow, and most pages never come here.

    plt.switch_backend("agg")
    try:
        with redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
            yield
    except Exception as error:
        reason = f"{type(error).__name__}: {error}"
        raise UnfairError(f"{what} crashes: {reason}") from error
    finally:
        plt.close("all")
