"""A page that has R has it throughout, and its Python gives what its R gives."""

import numpy as np
import pandas as pd
import pytest
from support import pages, twins

from linbook import datasets, lm
from linbook.site.recording import probes, records

WITH_R = [name for name in pages.PAGES + pages.LABS if pages.read(name).r_cells]
every_page_with_r = pytest.mark.parametrize("page_name", WITH_R)


def place(page_name, cell):
    return pages.read(page_name).source.place(cell.lines.start)


@pytest.mark.parametrize("page_name", pages.PAGES + pages.LABS)
def test_the_record_is_of_the_r_as_it_stands(page_name):
    results = twins.results(page_name)
    plots = {plot for _, result in results for plot in records.plots(result)}
    folder = records.path_of(pages.path(page_name)).parent
    plots |= {records.narrow(plot) for plot in plots}
    assert {file.name for file in folder.glob("*.svg")} == plots


@every_page_with_r
def test_an_r_reader_misses_nothing(page_name):
    page = pages.read(page_name)
    twinned = [cell.twin for cell in page.r_cells]
    for cell in page.cells:
        is_code_check = "check" in cell.tags and "Code(" in cell.source
        excused = "python-only" in cell.tags and "starter" not in cell.tags
        if is_code_check or (cell.visible and not excused):
            assert cell in twinned, f"{place(page_name, cell)} has no R twin."

    shown = {cell.scope for cell in page.r_cells if cell.visible}
    for cell in page.cells:
        with_data = cell.visible and "datasets.load" in cell.source
        if cell.scope.startswith("example-") or (cell.scope and with_data):
            assert cell.scope in shown, f"{cell.scope} has no R."
    assert "The same analysis in R" not in page.source.text


@every_page_with_r
def test_twins_give_the_same_numbers(page_name):
    faults = [
        f"{place(page_name, cell)}: {label} is {ours} in Python and {theirs} in R."
        for cell, _, label, ours, theirs in twins.compared(page_name)
        if not twins.agree(ours, theirs, float(cell.options.get("tolerance", 1e-7)))
    ]
    assert not faults, "\n".join(faults)


@every_page_with_r
def test_no_tolerance_would_hide_a_printed_digit(page_name):
    for cell in pages.read(page_name).r_cells:
        assert float(cell.options.get("tolerance", 0)) <= 1e-3, place(page_name, cell)


@every_page_with_r
def test_every_example_is_held_to_a_result_of_its_r(page_name):
    held = {
        cell.scope
        for cell, computed, _, _, theirs in twins.compared(page_name)
        if computed and any(abs(theirs) >= twins.ZERO)
    }
    simulated = {
        cell.scope for cell, got in twins.results(page_name) if got.get("random")
    }
    examples = {f"example-{id}" for id in pages.blocks(page_name, "example")}
    cure = "Give a result the same name in both languages."
    assert examples - held - simulated == set(), cure


@every_page_with_r
def test_code_exercises_have_the_same_answers(page_name):
    for cell, result in twins.results(page_name):
        if "check" in cell.tags:
            assert list(probes.faults(pages.read(page_name), cell, result)) == []


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (1.0, 1.000001),
        ([1, 2], [2, 1]),
        ([1, 2], [1, 2, 3]),
        (1.0, None),
        ({"a": 1, "b": 2}, [1, 3]),
        (np.array([[1, 2], [3, 4]]), [[1, 3], [2, 4]]),
        (pd.DataFrame({"x": [1, 2]}), {"x": [1, 3]}),
        (lm("dist ~ speed", datasets.load("cars")), {"coef": [-17.579, 3.9324]}),
        (lm("dist ~ 1", datasets.load("cars")), {"coef": 42.98, "residuals": [0] * 50}),
    ],
)
def test_a_difference_is_noticed(ours, theirs):
    assert not all(twins.agree(a, b, 1e-7) for _, a, b in twins.pairs("", ours, theirs))
