"""A second build does the least work that leaves every page right."""

import re
import shutil

import pytest
from support.sample import DRAW, example
from support.scratch import ROOT, Book, built, cell, notebook, reread

from linbook.site.html.python_folder import RUNTIME


def test_an_edit_reaches_the_pages_that_depend_on_it(tmp_path):
    book = built(
        tmp_path,
        {"one": "# One\n\n" + example("old"), "two": "# Two\n\n{numref}`example-old`"},
        back={"examples": "# Examples\n\n```{example-index}\n```"},
    )
    book.write("one", "\n\n".join(["# One", example("new"), example("old")]))
    assert reread(book.build()) == {"one"}
    assert book.page("two").select_one("main .std-numref").text == "Example 1.2"
    assert len(book.page("examples").select("#by-chapter li")) == 2

    book.write("one", "# One")
    result = book.build()
    assert not result.ok and book.place("two", "numref") in result.log

    book.write("two", "# Two")
    assert reread(book.build()) == {"two"}


@pytest.mark.parametrize("edited", ["answer.py", "datasets/answer.csv"])
def test_an_edit_to_the_package_runs_the_pages_again(tmp_path, edited):
    package = tmp_path / "library" / "linbook"
    shutil.copytree(ROOT / "linbook", package, ignore=shutil.ignore_patterns("web"))
    (package / edited).write_text("1")
    env = {"PYTHONPATH": str(package.parent)}
    code = f"text = open({str(package / edited)!r}).read()"
    page = notebook("# One", cell(code), "It is {eval}`text`.", cell(DRAW, alt="Up."))
    book = Book(tmp_path / "book", {"one": page})
    assert "one" in reread(book.build(env=env))

    (package / edited).write_text("2")
    assert "one" in reread(book.build(env=env))
    assert "It is 2." in book.page("one").text
    # A figure's name is the digest of its bytes, so it was drawn the same both times.
    assert len(list(book.html.glob("_images/[!n]*.svg"))) == 1


SLIDER = """from linbook.teaching import *
@explorable(a=Slider("A", 0, 1))
def dot(a):
    return Frame(Panel(Axis("x", 0, 1), Axis("y", 0, 1), Points(a, a)))
dot"""


def listing(site):
    return {path.relative_to(site).as_posix() for path in site.rglob("*")}


def test_a_second_build_leaves_what_a_clean_one_would_and_the_users_files(tmp_path):
    package = tmp_path / "library" / "linbook"
    shutil.copytree(ROOT / "linbook", package, ignore=shutil.ignore_patterns("web"))
    pyodide = tmp_path / "pyodide"
    pyodide.mkdir()
    dropped = [package / "datasets/data/old.csv", package / "site/static/old.js"]
    for path in [*dropped, *(pyodide / name for name in RUNTIME)]:
        path.touch()
    (pyodide / "pyodide-lock.json").write_text('{"packages": {}}')
    env = {"PYTHONPATH": str(package.parent), "LINBOOK_PYODIDE": str(pyodide)}
    figure = cell(SLIDER, "remove-input", alt="A dot.", caption="It moves.", name="dot")
    pages = {"one": "# One", "gone": notebook("# Gone", figure, example("old"))}
    book = built(tmp_path / "book", pages, env=env)
    assert list(book.html.glob("_explorables/*")) and list(book.html.glob("_images/*"))
    own = {"CNAME", "book/notes.html", "data/ours.csv"}
    for name in own:
        (book.html / name).touch()

    for path in [*dropped, book.source("gone")]:
        path.unlink()
    env["LINBOOK_PYODIDE"] = ""
    built(book.folder, {"one": "# One"}, env=env)
    clean = built(tmp_path / "clean", {"one": "# One"}, env=env)
    assert listing(book.html) == listing(clean.html) | own
    assert "_static/build" not in listing(clean.html)


def test_a_new_title_reaches_the_contents_on_every_page(tmp_path):
    book = built(tmp_path, {"one": "# One", "two": "# Two"})
    book.write("two", "# Renamed")
    assert reread(book.build()) == {"two"}
    assert "Renamed" in book.page("one").select_one("#book-contents").text


def test_the_tests_use_a_current_site_and_leave_a_stale_one_alone(tmp_path):
    book = built(tmp_path, {"one": "# One"})
    pdf = book.html / "linear-models.pdf"
    pdf.touch()
    for folder in ("tests", "scratch"):
        (tmp_path / folder).mkdir()
    shutil.copy(ROOT / "tests" / "conftest.py", tmp_path / "tests")
    (tmp_path / "tests" / "test_it.py").write_text("def test_it(site): print(site)")

    def site_tested():
        command = "-m", "pytest", "-s", "--basetemp=scratch/run", "tests"
        result = book.run(*command, env={"LINBOOK_SITE": ""})
        assert result.ok, result.log
        return re.search(r"_build\S*html", result.log)[0]

    assert site_tested() == "_build/html"
    book.write("one", "# Edited")
    assert site_tested() == "_build/test/html"
    assert pdf.exists() and "Edited" not in book.page("one").text


def test_an_edit_reruns_no_more_than_it_must_and_gives_what_a_clean_build_does(
    tmp_path,
):
    log = tmp_path / "runs.txt"
    start = f"import random\nrandom.seed(1)\nprint(1, file=open({str(log)!r}, 'a'))"
    plot = cell("import matplotlib.pyplot as plt\nplt.plot([1, 2]);", alt="A line.")
    drawn = "It is {eval}`random.randrange(999)`."
    parts = ["# One", cell(start), plot, drawn, cell("random.random()"), "Words."]
    book = built(tmp_path / "book", {"one": notebook(*parts)})

    def shown_after(*edited):
        book.write("one", notebook(*edited))
        assert reread(book.build()) == {"one"}
        return str(book.page("one").main)

    runs = log.read_text()
    assert "Other words." in shown_after(*parts[:-1], "Other words.")
    assert log.read_text() == runs
    # Each changes what the last cell draws, as only a rerun of the others can tell.
    for n, middle in enumerate([f"{drawn} {drawn}", "No number."]):
        edited = [*parts[:3], middle, *parts[4:]]
        clean = built(tmp_path / str(n), {"one": notebook(*edited)})
        assert shown_after(*edited) == str(clean.page("one").main)
