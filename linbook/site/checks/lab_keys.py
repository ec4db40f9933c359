"""The keys of a lab's tasks, each of which starts from the solutions before it."""

import io
import warnings
from contextlib import redirect_stdout
from copy import deepcopy
from typing import Any

import numpy as np
import pandas as pd
from docutils import nodes

from linbook.site.checks.code_key import UnfairError, proven, starter_of
from linbook.site.html.live import live_cells, trial_python
from linbook.site.markup.nodes import Solution, Task
from linbook.site.rebuilding.failures import fail
from linbook.site.runner.execution import Cell, execute, explain
from linbook.site.runner.job import Marker

# What an attempt could change in place, and so spoil for the next.
_CHANGEABLE = (list, dict, np.ndarray, np.random.Generator, pd.DataFrame, pd.Series)
_SHAPE = (
    "A task with code has one `starter` cell, and in its solution one visible cell "
    "and one check, which is a Code."
)


def prove(page: nodes.document) -> None:
    """Give each task's check its key, in one pass through the page."""
    shown = live_cells(page) if page.next_node(Task) else []
    if not shown or not all(node.get("exec_count") for node, _ in shown):
        return
    namespace: dict[str, Any] = {"__name__": "__main__", "display": print}
    with (
        trial_python(page) as python,
        python.afresh(),
        redirect_stdout(io.StringIO()),
        warnings.catch_warnings(action="ignore"),
    ):
        for node, cell in shown:
            try:
                if isinstance(node.parent, Solution):
                    _prove(node.parent, namespace)
                elif "starter" not in node["cell_tags"]:
                    _run("Without hidden cells, this one", cell, namespace, bool)
            except UnfairError as error:
                fail(str(error), node)
                return


def _prove(solution: Solution, namespace: dict[str, Any]) -> None:
    """Leaves the namespace as the solution does."""
    checks = [n["check"] for n in solution.findall(nodes.container) if "check" in n]
    models = [cell.source for _, cell in live_cells(solution)]
    if [check["kind"] for check in checks] != ["code"] or len(models) != 1:
        raise UnfairError(_SHAPE)
    [(_, starter)] = live_cells(starter_of(solution.parent))
    before = dict(namespace)

    def attempt(what: str, source: str, marker: Marker, may_lean: bool) -> Any:
        # In place, since functions from earlier cells look their names up here.
        namespace.clear()
        for name, value in before.items():
            own = isinstance(value, _CHANGEABLE) and name != "__builtins__"
            namespace[name] = deepcopy(value) if own else value
        return _run(what, Cell(starter.id, source), namespace, marker)

    checks[0]["key"] = proven(checks[0], starter, models[0], attempt)


def _run(what: str, cell: Cell, namespace: dict[str, Any], marker: Marker) -> Any:
    try:
        execute(cell, namespace)
        return marker(namespace)
    except Exception as error:
        raise UnfairError(f"{what} crashes:\n{explain(error, cell.id)}") from error
