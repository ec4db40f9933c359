"""Holds a code exercise's R to the answers that its Python gives."""

import ast
import io
import warnings
from collections.abc import Iterator
from contextlib import redirect_stdout
from typing import Any

import matplotlib

from linbook.site.parsing.pages import Page, RCell
from linbook.site.recording.records import Result
from linbook.site.runner.values import agree, plain


def flat(value: Any) -> list[Any]:
    """The numbers and words in a plain value, row by row."""
    if isinstance(value, dict):
        return flat(value["values"])
    if isinstance(value, list):
        return [item for part in value for item in flat(part)]
    if value is None:  # R's NA and NaN.
        return [float("nan")]
    return [value if isinstance(value, str) else float(value)]


def faults(page: Page, check: RCell, result: Result) -> Iterator[str]:
    probes, answers = result["probes"], _python_answers(page, check)
    if len(probes) != len(answers):
        yield f"The Python has {len(answers)} probes, and the R has {len(probes)}."
        return
    for probe, answer in zip(probes, answers, strict=True):
        if not probe["random"] and not agree(flat(probe["right"]), answer):
            yield f"{probe['code']} gives {probe['right']}, and the Python {answer}."
    if check.scope and all(agree(flat(p["starter"]), flat(p["right"])) for p in probes):
        yield "The untouched R starter passes the check."


def _python_answers(page: Page, check: RCell) -> list[list[Any]]:
    assert check.twin
    namespace: dict[str, Any] = {"display": print}
    matplotlib.use("agg")
    with redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
        for cell in page.cells[: page.cells.index(check.twin)]:
            if cell.visible and cell.scope == check.scope:
                exec(cell.source, namespace)
        return [
            flat(plain(eval(ast.literal_eval(probe), namespace)))
            for node in ast.walk(ast.parse(check.twin.source))
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "Code"
            for probe in node.args
        ]
