"""Works out a code check's key, and proves it with the browser's own marking."""

import json
import symtable
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from docutils import nodes
from sphinx.environment import BuildEnvironment

from linbook.site.html.live import block, in_order, live_cells, trial_python
from linbook.site.markup.nodes import Exercise, Solution
from linbook.site.rebuilding import memory
from linbook.site.runner.execution import Cell
from linbook.site.runner.interpreter import Interpreter
from linbook.site.runner.job import Marker, run
from linbook.site.runner.marking import Key, all_agree, mark
from linbook.site.runner.values import plain

_LONGEST_KEY = 200_000

# Runs some code in the starter's place, and gives what a marker makes of the result.
# It is told what to call the code, and whether that may lean on the page's cells.
Attempt = Callable[[str, str, Marker, bool], Any]


class UnfairError(Exception):
    """The check would mark some reader unfairly. The message is for its author."""


def prove(
    env: BuildEnvironment, check: dict[str, Any], exercise: Exercise, solution: Solution
) -> str:
    """The key of an exercise, whose solution runs alone."""
    *earlier, starter = in_order(starter_of(exercise))
    model = "\n".join(cell.source for _, cell in live_cells(solution))
    own = _left_to_the_reader(starter.source, check["probes"])

    def attempt(
        python: Interpreter, what: str, source: str, marker: Marker, may_lean: bool
    ) -> Any:
        # The page's cells can be slow, so they run only for code that fails alone.
        for before in ([], earlier) if may_lean else ([],):
            cells = [*before, replace(starter, source=source)]
            outcome = run(python, cells, lambda output: None, marker, own)
            if "error" not in outcome:
                return outcome["verdict"]
        raise UnfairError(f"{what} crashes:\n{outcome['error']['text']}")

    def work() -> str:
        with trial_python(exercise) as python:
            return proven(check, starter, model, partial(attempt, python))

    inputs = check, earlier, starter, model, memory.beside_page(env)
    return memory.remembered(env, work, "code key", *inputs)


def proven(check: dict[str, Any], starter: Cell, model: str, attempt: Attempt) -> str:
    """The key, as JSON text: it may hold NaN, which only Python will read.

    The last attempt is the solution's.
    """
    own = _left_to_the_reader(starter.source, check["probes"])
    key = Key(probes=check["probes"], own=own, right=[], mistakes=[])

    def values(namespace: dict[str, Any]) -> list[Any]:
        return [plain(eval(probe, namespace)) for probe in key["probes"]]

    def verdict(namespace: dict[str, Any]) -> object:
        return mark(key, namespace, starter.id)

    right = key["right"] = attempt("The solution, run alone,", model, values, False)
    for why, (old, new) in zip(check["feedback"], check["changes"], strict=True):
        name = f"The mistake {why!r}"
        if old not in model:
            raise UnfairError(f"{name} replaces {old!r}, which is not in the solution.")
        wrong = attempt(name, model.replace(old, new), values, True)
        if all_agree(wrong, right):
            raise UnfairError(f"{name} passes the check.")
        if any(all_agree(wrong, other) for other in key["mistakes"]):
            raise UnfairError(f"{name} gives the same values as another mistake.")
        key["mistakes"].append(wrong)

    untouched = attempt("The starter", starter.source, verdict, True)
    again = attempt("The solution, run again,", model, verdict, False)
    if not again["right"]:
        raise UnfairError(
            f"The solution fails its own check at {again['probe']}. Is it seeded?"
        )
    if untouched["right"]:
        raise UnfairError("The untouched starter passes the check.")
    if len(text := json.dumps(key)) > _LONGEST_KEY:
        raise UnfairError("The probes' values are too large. Probe a summary of them.")
    return text


def starter_of(exercise: nodes.Element) -> nodes.container:
    starters = [
        node
        for node, _ in live_cells(exercise)
        if "starter" in node["cell_tags"] and not block(node)
    ]
    if len(starters) != 1:
        raise UnfairError("A code check needs one `starter` cell in the question.")
    return starters[0]


def _left_to_the_reader(starter: str, probes: Sequence[str]) -> list[str]:
    """The names that the starter defines and the probes use."""
    try:
        defined = symtable.symtable(starter, "starter", "exec").get_symbols()
    except SyntaxError as error:
        raise UnfairError(f"The starter crashes: {error}") from error
    used = symtable.symtable("\n".join(probes), "probes", "exec").get_identifiers()
    return [s.get_name() for s in defined if s.is_assigned() and s.get_name() in used]
