"""The variables that a page's R left, and how they compare with its Python's."""

import ast
from functools import cache
from types import SimpleNamespace

import numpy as np
import pandas as pd
from support import pages

from linbook.site.recording import records

# What is zero but for rounding. A smaller p-value needs an assertion of its own.
ZERO = 1e-9


@cache
def results(name):
    """Each R cell of a page, with what it gave."""
    page, record = pages.read(name), records.read(pages.path(name))
    keys = [records.key(page, cell) for cell in page.r_cells]
    assert keys == list(record), (
        f"The record is stale. {records.cure(pages.path(name))}"
    )
    return list(zip(page.r_cells, record.values(), strict=True))


def r_variables(name, id="", after=None):
    scopes = (f"example-{id}", f"solution-{id}") if id else ("",)
    own = [pair for pair in results(name) if pair[0].scope in scopes]
    assert own, f"{name} has no R for {id or 'its main text'}."
    found = {}
    for cell, result in own:
        last = bool(after) and after in cell.source
        if cell.visible or last:
            found |= result.get("values", {})
        if last:
            return _as_python(found)
    assert not after, f"No R cell holds {after!r}."
    return _as_python(found)


def _as_python(value):
    if isinstance(value, dict):
        return SimpleNamespace(**{name: _as_python(v) for name, v in value.items()})
    try:
        return np.array(value, dtype=float)[()]
    except (TypeError, ValueError):  # A list of unlike things.
        return [_as_python(item) for item in value]


def pairs(label, ours, theirs):
    """The parts of a Python value and of an R value that should be the same numbers.

    Fits, tables and lists are matched by the names of their parts where they can be.
    """
    if isinstance(theirs, dict):
        if hasattr(ours, "coef") and "coef" in theirs:
            parts = [p for p in ("coef", "se", "residuals") if hasattr(ours, p)]
            if "residuals" in parts and type(ours).__name__ != "LinearFit":
                parts.remove("residuals")  # Each model has several kinds.
            ours = {part: getattr(ours, part) for part in parts}
        if isinstance(ours, dict | pd.DataFrame | pd.Series):
            for part in [part for part in theirs if part in ours]:
                yield from pairs(f"{label}${part}", ours[part], theirs[part])
        return
    try:
        numbers = list(ours.values()) if isinstance(ours, dict) else ours
        yield label, *(np.array(v, dtype=float).ravel() for v in (numbers, theirs))
    except (TypeError, ValueError):  # It is not made of numbers.
        return


def agree(ours, theirs, tolerance):
    if ours.shape != theirs.shape:
        return False
    near = np.isclose(ours, theirs, rtol=tolerance, atol=0, equal_nan=True)
    missing = np.isnan(theirs) & ~np.isfinite(ours)  # JSON has no infinity.
    return all(near | missing | (np.maximum(abs(ours), abs(theirs)) < ZERO))


def compared(name):
    """Each R cell and result with a variable that its twin has too, and the pairs."""
    steps = {step.cell.lines: step for step in pages.run_page(name)}
    for cell, result in results(name):
        if not cell.twin or cell.tags & {"starter", "check"}:
            continue
        ours = vars(steps[cell.twin.lines].variables)
        tree = ast.parse(cell.twin.source)
        named = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
        apart = {*result["drawn"], *cell.options.get("unlike", [])}
        for variable, theirs in result.get("values", {}).items():
            if variable in (named & ours.keys()) - apart:
                for pair in pairs(variable, ours[variable], theirs):
                    yield cell, variable in result["computed"], *pair
