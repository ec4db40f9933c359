"""One press of Run or of Check: cells run in order, and only the last is seen."""

import json
import sys
import warnings
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import nullcontext, redirect_stderr, redirect_stdout
from contextvars import Context
from typing import Any, NoReturn, TextIO, cast

from .execution import Cell, execute, explain
from .interpreter import Interpreter
from .marking import Key, mark
from .screen import Output, Screen

Outcome = dict[str, Any]
Marker = Callable[[dict[str, Any]], object]


def answer(python: Interpreter, request: str, send: Callable[[str], object]) -> str:
    """Do the job that the worker asks for. JSON comes in and goes out."""
    asked = json.loads(request)
    cells = [Cell(**cell) for cell in asked["cells"]]
    key: Key | None = json.loads(asked.get("key", "null"))
    outcome = run(
        python,
        cells,
        lambda output: send(json.dumps(output)),
        (lambda namespace: mark(key, namespace, cells[-1].id)) if key else None,
        key["own"] if key else (),
        phone=asked.get("phone", False),
    )
    return json.dumps(outcome)


def run(
    python: Interpreter,
    cells: Sequence[Cell],
    send: Callable[[Output], object],
    marker: Marker | None = None,
    own: Sequence[str] = (),
    also_seen: Container[Cell] = (),
    phone: bool = False,
) -> Outcome:
    """Run from a clean start, sending each output of the last cell as it appears.

    A marker then gives its verdict on the namespace. The names in ``own`` are the
    last cell's to define, so those of earlier cells do not count.
    """
    screen = Screen(send, phone)
    namespace = {"__name__": "__main__", "display": screen.display, **_BUILT_IN}
    cell = cells[0]

    def show(cell: Cell, seen: bool) -> None:
        screen.begin(seen)
        with python.folder.watched(screen.offer) if seen else nullcontext():
            if (value := execute(cell, namespace)) is not None:
                screen.display(value)
            screen.show_figures()

    def in_order() -> Outcome:
        nonlocal cell
        for cell in cells[:-1]:
            try:
                show(cell, cell in also_seen)
            except (Exception, SystemExit) as error:
                if not (cell.fallible or isinstance(error, SystemExit)):
                    raise
                screen.show_figures()
        for name in own:
            namespace.pop(name, None)
        show(cell := cells[-1], seen=True)
        return {"verdict": marker(namespace)} if marker else {}

    stream = cast(TextIO, screen)
    with python.afresh() as missing, redirect_stdout(stream), redirect_stderr(stream):
        warnings.showwarning = screen.warn
        try:
            # NumPy and decimal keep their settings in the context.
            outcome = Context().run(in_order)
        except BaseException as error:  # Nothing that a cell raises may end Python.
            problem = {"cell": cell.id, "text": explain(error, cell.id)}
            outcome = {"error": problem | dict(_absences(error))}
            missing += [name for kind, name in _absences(error) if kind == "module"]
    return outcome | {"missing": missing}


def _absences(error: BaseException | None) -> Iterator[tuple[str, str]]:
    """The module or file whose absence caused an error, however it was reworded."""
    while error:
        if isinstance(error, ModuleNotFoundError) and error.name:
            yield "module", error.name
        elif isinstance(error, FileNotFoundError):
            yield "file", str(error.filename or "")
        error = error.__context__


def _input(prompt: object = "") -> NoReturn:
    raise RuntimeError("A cell cannot ask for input. Write the value in the code.")


# Python's own `exit` would close the standard input for good.
_BUILT_IN = {"input": _input, "exit": sys.exit, "quit": sys.exit}
