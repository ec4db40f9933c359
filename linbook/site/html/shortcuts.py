"""Spares the reader of an unedited page the imports that a cell does not need.

A browser takes seconds over Matplotlib or ``scipy.stats``. So the build guesses which
statements a cell needs, and keeps the guess only if running it shows exactly what
running every cell in order shows. After an edit, the page uses no shortcut.
"""

import ast
import json
import sys
from collections.abc import Iterator, Sequence
from copy import copy
from types import UnionType

from docutils import nodes
from sphinx.application import Sphinx

from linbook.site.html.live import imports, in_order, live_cells, trial_python
from linbook.site.runner.execution import Cell, ends_in_semicolon
from linbook.site.runner.interpreter import Interpreter
from linbook.site.runner.job import run

_Import = ast.Import | ast.ImportFrom


def shortcut(python: Interpreter, cells: Sequence[Cell]) -> list[Cell] | None:
    """Code to run unseen and code to show, which give the last cell's result."""
    expected = None
    for guess in _guesses(cells):
        expected = expected or _result(python, cells)
        if "error" not in expected[0] and _result(python, guess) == expected:
            return guess
    return None


def _result(
    python: Interpreter, cells: Sequence[Cell]
) -> tuple[dict[str, object], str]:
    shown: list[object] = []
    return run(python, cells, shown.append), json.dumps(shown)


def _guesses(cells: Sequence[Cell]) -> Iterator[list[Cell]]:
    """First the statements that set what the cell reads, and then all of them."""
    try:
        *earlier, own = (ast.parse(cell.source).body for cell in cells)
    except SyntaxError:  # Such as IPython's magics.
        return
    before = [statement for body in earlier for statement in body]
    hidden = ";" if own and ends_in_semicolon(own[-1], cells[-1].source) else ""
    wanted: set[str] = set()
    shown = _needed(own, wanted, keep_all=True)
    for keep_all in (False, True):
        unseen = _needed(before, set(wanted), keep_all)
        if _packages(unseen + shown) < _packages(before + own):
            first, last = ("\n".join(map(ast.unparse, b)) for b in (unseen, shown))
            yield [Cell("", first), Cell(cells[-1].id, last + hidden)]


def _needed(body: list[ast.stmt], wanted: set[str], keep_all: bool) -> list[ast.stmt]:
    """Work backwards, leaving in ``wanted`` the names that must come from before."""
    kept: list[ast.stmt] = []
    for statement in map(copy, reversed(body)):
        if isinstance(statement, _Import):
            statement.names = [
                a for a in statement.names if _bound(a) in {*wanted, "*"}
            ]
            # Each of `import a.b` and `import a.c` gives only a part of `a`.
            wanted -= {alias.asname or alias.name for alias in statement.names}
            if statement.names:
                kept.append(statement)
        elif keep_all or _set_by(statement) & wanted:
            if isinstance(statement, ast.Assign | ast.FunctionDef):
                wanted -= _set_by(statement)
            wanted |= _names(statement, ast.Load)
            if isinstance(statement, ast.AugAssign):
                wanted |= _set_by(statement)
            kept.append(statement)
    return kept[::-1]


def _set_by(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    if isinstance(statement, ast.Assign):  # `data["x"] = …` sets `data` too.
        return {n for t in statement.targets for n in _names(t, ast.Load | ast.Store)}
    return _names(statement, ast.Store)


def _names(tree: ast.AST, use: type | UnionType) -> set[str]:
    found = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
    return {name.id for name in found if isinstance(name.ctx, use)}


def _bound(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def _packages(body: list[ast.stmt]) -> set[str]:
    """What the statements import, in the units that a browser waits for."""
    found = set()
    for name in imports(ast.Module(body, [])):
        top, *rest = name.split(".")
        if top not in sys.stdlib_module_names:
            found.add(top)
        if top == "linbook":
            found |= {"numpy", "pandas", "scipy"}
        if top == "scipy" or name.startswith("linbook.plots"):
            found.add(".".join([top, *rest[:1]]))
    return found


def attach(app: Sphinx, doctree: nodes.document) -> None:
    found = [node for node, _ in live_cells(doctree)]
    if not found or not all(node.get("exec_count") for node in found):
        return
    with trial_python() as python:
        for node in found:
            if "starter" in node["cell_tags"]:
                continue
            if quick := shortcut(python, in_order(node)):
                text = json.dumps([cell.source for cell in quick]).replace(
                    "<", r"\u003c"
                )
                script = f'<script type="application/json">{text}</script>'
                node.insert(0, nodes.raw("", script, format="html"))


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", attach)
