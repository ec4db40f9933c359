"""A page draws with the functions in book/figures, and answers for them."""

import pytest
from support.scratch import Book, cell, notebook, reread

from linbook.site.rebuilding import freshness

MODULE = """import warnings

from linbook import plots
from linbook.teaching import Frame, Slider, explorable


def fails():
    plots.points([1, 2], [1, 2, 3])


def warns():
    warnings.warn("Careful", stacklevel=2)


def fails_in_one_frame():
    @explorable(a=Slider("A", 0, 1))
    def frame(a):
        return Frame(1 / a)
"""
# The page, what it calls, the module and some text on the line to blame, the complaint.
MISTAKES = [
    ("one", "fails", "shared", "plots.points", "This cell failed"),
    ("two", "warns", "shared", "Careful", "This cell warned"),
    ("three", "fails_in_one_frame", "shared", "1 / a", "This cell failed"),
    ("four", "draw", "unreadable", "def draw", "This cell failed"),
]


def calling(module, function):
    return cell(f"from figures.{module} import {function}\n\n{function}()")


def write_module(book, name, code):
    path = book.folder / "book" / "figures" / f"{name}.py"
    path.parent.mkdir(exist_ok=True)
    path.write_text(code, "utf-8")


@pytest.fixture(scope="module")
def broken(tmp_path_factory):
    pages = {
        page: notebook(f"# {page}", calling(module, function))
        for page, function, module, *_ in MISTAKES
    }
    book = Book(tmp_path_factory.mktemp("broken"), pages | {"sound": "# Sound"})
    write_module(book, "shared", MODULE)
    write_module(book, "unreadable", "x = 1\ndef draw(:\n    pass\n")
    return book


@pytest.fixture(scope="module")
def runs(broken):
    return [broken.build(), broken.build()]


@pytest.mark.parametrize(("page", "function", "module", "text", "complaint"), MISTAKES)
def test_a_mistake_names_its_line_and_the_page_that_met_it(
    broken, runs, page, function, module, text, complaint
):
    code = (broken.folder / "book" / "figures" / f"{module}.py").read_text("utf-8")
    line = code.partition(text)[0].count("\n") + 1
    for run in runs:
        place = f"{module}.py:{line}: from {broken.source(page)}:"
        assert run.blames(place, complaint), run.log


def test_only_the_pages_at_fault_are_read_again(runs):
    assert f"0 added, {len(MISTAKES)} changed" in runs[1].log


def test_an_edit_rebuilds_the_pages_that_import_it_however_indirectly(tmp_path):
    pages = {"one": notebook("# One", calling("one", "tell")), "two": notebook("# Two")}
    book = Book(tmp_path, pages)
    write_module(book, "one", "from figures import word\ntell = lambda: word.IT")
    write_module(book, "word", "IT = 'before'")
    assert book.build().ok and freshness.is_current(tmp_path, tmp_path / "_build")

    write_module(book, "word", "IT = 'after'")
    assert not freshness.is_current(tmp_path, tmp_path / "_build")
    assert reread(book.build()) == {"one"}
    assert "after" in book.page("one").select_one(".cell_output").text
