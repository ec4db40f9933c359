"""Recording a page's R, and building from the record."""

import pytest
from support.r import needs_r  # noqa: F401
from support.r_pages import R_SOLUTION, r, task
from support.sample import DRAW, example
from support.scratch import Book, cell, notebook

from linbook.site.recording import records
from linbook.site.recording.command import RecordError, record


def recorded(tmp_path, *blocks):
    page = tmp_path / "one.md"
    page.write_text(notebook("# One", *blocks), "utf-8")
    record(page)
    return list(records.read(page).values())


@pytest.mark.parametrize(
    ("blocks", "line", "complaint"),
    [
        ([r("1\nlog(nothing)")], "log(nothing)", "'nothing' not found"),
        ([r("1\nsqrt(-1)", height=3)], "sqrt(-1)", "Warning: NaNs produced"),
        ([r("1\n2 +* 3")], "2 +* 3", "R cannot read this"),
        ([r("1\nrnorm(1)")], "rnorm(1)", "Call set.seed"),
        ([r("1 + 1", tags="[warns]")], "1 + 1", "R did not complain"),
        ([r("plot(1)")], "```{r}", "needs an `alt`"),
        ([r("1", atl="A dot.")], "```{r}", "no option or tag 'atl'"),
        ([r("1", tags="[starter]")], "```{r}", "straight after a Python cell"),
        ([r("a <- 1"), example("e", r("a + 1"))], "a + 1", "'a' not found"),
        ([example("e", r("a <- 1")), r("a + 1")], "a + 1", "'a' not found"),
        ([r("a <- 1", tags="[remove-input]"), r("a + 1")], "a + 1", "'a' not found"),
        ([r("library(splines)"), example("e", r("ns(1:5)"))], "ns(1:5)", "not find"),
        (task(starter="1"), "slope(c(1, 2)", "The starter must define"),
        (task(starter=R_SOLUTION), None, "untouched R starter passes"),
        (task(solution="slope <- cor"), None, "gives [1], and the Python [4.0]"),
        (task(probes="slope(1:2, c(3, 7))"), None, "has 2 probes, and the R has 1"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, blocks, line, complaint):
    with pytest.raises(RecordError) as raised:
        recorded(tmp_path, *blocks)
    assert complaint in str(raised.value) and not (tmp_path / "r").exists()
    if line:
        lines = (tmp_path / "one.md").read_text("utf-8").split("\n")
        number = next(n for n, text in enumerate(lines, 1) if text.startswith(line))
        assert f"one.md:{number}: " in str(raised.value)


def test_what_rests_on_random_numbers_is_told_apart(tmp_path):
    drawn, later, apart = recorded(
        tmp_path,
        r("set.seed(1)\nn <- 5\nx <- rnorm(n)"),
        r("m <- mean(x)\nk <- n + 1"),
        r("x <- 1:3\ntotal <- sum(x)"),
    )
    assert (drawn["drawn"], drawn["computed"]) == (["x"], [])
    assert (later["random"], later["drawn"], later["computed"]) == (True, ["m"], ["k"])
    assert (apart["random"], apart["values"]["total"]) == (False, 6)


def test_a_book_is_built_from_its_record_and_refuses_a_stale_one(tmp_path):
    plot = cell(DRAW, alt="A rising line.", caption="Two points.", name="fig-line")
    page = notebook(
        "# One",
        "In [NumPy]{.python}[base R]{.r}.",
        *(
            cell("6 * 7"),
            r("6 * 7"),
            cell("0", "python-only"),
            r("warning('Gap')", tags="[warns]"),
        ),
        example("line", plot, r("plot(1:2, c(3, 5))")),
        example("fails", r("stop('On purpose')", tags="[raises-exception]")),
        *task(),
    )
    book = Book(tmp_path, {"one": page, "plain": notebook("# Plain", cell("1"))})
    assert book.build().blames(book.place("one", "```{r}"), "linbook record one")

    def files():
        assert book.run("-m", "linbook.cli", "record", "one").ok
        return {file: file.read_bytes() for file in tmp_path.glob("book/r/one/*")}

    assert files() == files()
    result = book.build(env={"PATH": ""})  # So without R.
    assert result.ok, result.log
    built = book.page("one")
    assert (
        built.select_one(".only-python + .twin .cell_output").text.strip() == "[1] 42"
    )
    warned = built.select_one(".tag_python-only.only-python + .r-cell:not(.twin)")
    assert "Warning: Gap" in warned.text
    assert built.select_one(".twin img")["alt"] == "A rising line."
    assert "Figure 1.1 Two points." in built.select_one(".twin figcaption").text
    assert '"right": [1.5]' in built.select_one("#r-starter-task .r-probes").string
    assert not book.page("plain").select(".language-switch, .only-python")
    assert "try({" in (book.html / "examples/fails/fails.R").read_text("utf-8")
    for python_only in ("book/one.ipynb", "passages.js"):
        text = (book.html / python_only).read_text("utf-8")
        assert "In NumPy." in text and "base R" not in text and "Gap" not in text

    book.write("one", page.replace("{r}\n6 * 7", "{r}\n6 * 8"))
    assert book.build().blames(book.place("one", "```{r}"), "linbook record one")
