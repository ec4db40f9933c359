"""Fixtures for test_NAME.py, which holds the page NAME to R's results."""

import json

import matplotlib
import pytest
from support import pages, twins

matplotlib.use("agg")


@pytest.fixture
def name(request):
    return request.path.stem.removeprefix("test_").replace("_", "-")


@pytest.fixture
def r(name):
    """What tests/reference/book/NAME.R computed."""
    recorded = pages.ROOT / "tests" / "reference" / "book" / f"{name}.json"
    return json.loads(recorded.read_text("utf-8"))["results"]


@pytest.fixture
def in_r(name):
    """R's variables at the end of an example or a solution, or of the main text.

    With ``after``, they are as the first R cell that holds that text left them.
    """
    return lambda id="", after=None: twins.r_variables(name, id, after)


@pytest.fixture
def example(name):
    """The variables of a worked example that has run alone."""
    return lambda id: pages.run_alone(name, f"example-{id}")[-1].variables


@pytest.fixture
def exercise(name):
    """The page's variables at the end of an exercise."""

    def after(id):
        own = [s for s in pages.run_page(name) if s.cell.block == f"exercise-{id}"]
        return own[-1].variables

    return after


@pytest.fixture
def prose(name):
    """The page's variables after the first cell that holds some text."""

    def after(text):
        return next(s for s in pages.run_page(name) if text in s.cell.source).variables

    return after


@pytest.fixture
def interactive(name):
    """The interactive figure that has a name, such as fig-turning-line."""

    def named(figure):
        for step in pages.run_page(name):
            shown = step.cell.options.get("mystnb", {}).get("figure", {})
            if shown.get("name") == figure:
                return step.value
        raise LookupError(f"{name} has no figure named {figure}.")

    return named
