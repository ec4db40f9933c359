"""Runs one cell, and words its errors."""

import ast
import linecache
import traceback
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType
from typing import Any

_FRAMES_SHOWN = 3
_LONGEST_MESSAGE = 1_500


@dataclass(frozen=True)
class Cell:
    id: str
    source: str
    # Whether later cells carry on after its error, as after an unfinished exercise.
    fallible: bool = False


def execute(cell: Cell, namespace: dict[str, Any]) -> object:
    """Run a cell, and return the value that a notebook would show after it."""
    source, name = cell.source, _file_name(cell.id)
    linecache.cache[name] = (len(source), None, source.splitlines(True), name)
    statements, last = _compiled(source, name)
    exec(statements, namespace)
    return eval(last, namespace) if last else None


@lru_cache
def _compiled(source: str, name: str) -> tuple[CodeType, CodeType | None]:
    """A cell's statements, and apart from them any last expression that is shown."""
    tree = ast.parse(source, name)
    last = tree.body[-1] if tree.body else None
    if not isinstance(last, ast.Expr) or ends_in_semicolon(last, source):
        return compile(tree, name, "exec"), None
    statements = compile(ast.Module(tree.body[:-1], []), name, "exec")
    return statements, compile(ast.Expression(last.value), name, "eval")


def ends_in_semicolon(statement: ast.stmt, source: str) -> bool:
    # Columns are counted in bytes.
    line = source.encode().splitlines()[(statement.end_lineno or 1) - 1]
    return line[statement.end_col_offset :].lstrip().startswith(b";")


def explain(error: BaseException, cell: str) -> str:
    """A traceback with only the reader's own lines, told from within ``cell``."""
    report = traceback.TracebackException.from_exception(error)
    places = [
        (frame.filename, frame.lineno, frame.line)
        for frame in report.stack
        if frame.filename.startswith("<cell ")
    ]
    message = "".join(report.format_exception_only()).strip()
    if isinstance(error, ModuleNotFoundError):  # Pyodide adds advice for programmers.
        message = f"ModuleNotFoundError: {error}".partition("\n")[0]
    if isinstance(error, SyntaxError) and str(error.filename).startswith("<cell "):
        places = [(str(error.filename), error.lineno, (error.text or "").strip())]
        message = f"{type(error).__name__}: {error.msg}"
    lines = [
        f"Line {number}{'' if name == _file_name(cell) else ' of an earlier cell'}: "
        f"{(text or '')[:200]}"
        for name, number, text in list(dict.fromkeys(places))[-_FRAMES_SHOWN:]
    ]
    if len(message) > _LONGEST_MESSAGE:
        message = message[:_LONGEST_MESSAGE] + "…"
    return "\n".join([*lines, message])


def _file_name(cell: str) -> str:
    return f"<cell {cell}>"
