"""What the authors' guide promises, as it comes out in a small book."""

import pickle
import sys

import pytest

from linbook.site.markup import catalogue
from linbook.site.markup.cells import cells
from linbook.site.markup.nodes import Example, Exercise, Hint, Solution


def texts(tree, selector):
    return [found.get_text().strip() for found in tree.select(selector)]


def load(book, name):
    return pickle.loads((book.folder / "_build/.doctrees" / name).read_bytes())


def test_boxes_are_numbered_within_their_chapter(first):
    assert texts(first, ".box-number") == [
        "Objectives",
        "Definition 1.1",
        "Theorem 1.1",
        "Take care",
        "Example 1.1",
        "Exercise 1.1",
        "Exercise 1.2",
    ]


def test_references_give_numbers_that_run_on_into_part_two(book):
    links = book.page("second").select("#links > p a")
    assert {link.text: link["href"] for link in links} == {
        "Example 1.1": "first.html#example-trees",
        "Exercise 1.2": "first.html#exercise-two",
        "Theorem 1.1": "first.html#theorem-mean",
        "Figure 1.1": "first.html#fig-line",
        "(1.1)": "first.html#equation-share",
        "Example 3.1": "#example-cars",
        "(3.1)": "#equation-square",
        "slope": "first.html#term-slope",
        "numbers": "first.html#numbers",
        "2001": "bibliography.html#cite-pretend2001",
    }
    assert "Pretend (2001)" in links[0].parent.text


def test_an_example_holds_its_cells_and_is_named_by_its_heading(first):
    example = first.select_one("section.example#example-trees")
    assert example.select(".cell") and "A task" not in example.text
    assert texts(example, "header.box-head .box-title annotation") == [r"\beta_1"]
    assert example.select_one("a.headerlink")["href"] == "#example-trees"
    number, title = (first.find(id=name) for name in example["aria-labelledby"].split())
    assert number.text == "Example 1.1" and title.text.startswith("How big is")


def test_an_exercise_folds_away_its_hint_and_solution(first):
    exercise = first.select_one("section.exercise#exercise-one")
    assert texts(exercise, '.difficulty[data-level="2"]') == ["Some work"]
    assert texts(exercise, "details:not([open]) > summary") == ["Hint", "Solution"]
    assert exercise.select("details.solution .cell")


def test_only_a_plain_proof_starts_open(first):
    folds = first.select("details.proof, details.fold")
    assert [(fold.summary.text, fold.has_attr("open")) for fold in folds] == [
        ("Proof", True),
        ("Proof", False),
        ("In R", False),
    ]


def test_the_tree_keeps_blocks_and_every_cell(book):
    tree = load(book, "book/first.doctree")
    assert "b = -1234.56" in cells(tree)[0]["cell_source"]
    assert cells(tree)[0]["cell_tags"] == ["remove-input", "remove-output"]
    assert tree.next_node(Example)["concepts"] == ["slope", "Estimated mean"]
    exercise = tree.next_node(Exercise)
    assert (exercise["id"], exercise["difficulty"]) == ("one", 2)
    assert [type(part) for part in exercise[-2:]] == [Hint, Solution]


def test_examples_and_exercises_are_recorded(book):
    env = load(book, "environment.pickle")
    examples = catalogue.entries(env, "example")
    assert [(e.id, e.number(env), e.datasets) for e in examples] == [
        ("trees", "1.1", ("orange",)),
        ("cars", "3.1", ()),
    ]
    assert [e.id for e in catalogue.entries(env, "exercise")] == ["one", "two"]


def test_the_example_index_has_three_orders(book):
    page = book.page("examples")
    assert texts(page, "#by-chapter dt") == ["Chapter 1. First", "Chapter 3. Second"]
    assert texts(page, "#by-concept dt") == ["Estimated mean", "slope"]
    assert texts(page, "#by-data-set dt") == ["orange"]
    assert page.select_one("#by-data-set dd a")["href"] == "first.html#example-trees"


def test_the_glossary_is_alphabetical_and_links_to_chapters(book):
    glossary = book.page("glossary").select_one(".glossary-index")
    assert texts(glossary, "dt") == ["Intercept", "slope", "variance"]
    link = glossary.select(".glossary-source a")[1]
    assert (link.text, link["href"]) == ("Chapter 1", "first.html#term-slope")
    assert glossary.find("a", href="first.html#equation-share").text == "(1.1)"


@pytest.mark.parametrize(
    ("selector", "text"),
    [
        ("p", "Prose has −1,234.6 and 35 and <b>*x*</b>."),
        ("p", "It pays $50,000 and rises by $5,000, or $1,235."),
        ("p", "Later it is 36."),
        ("td", "35"),
        (".definition p", "It is 36 here."),
        (".caption-text", "With 36 rows."),
        ("annotation", r"y = 2 - 1{,}234.6\,x"),
        ("annotation", r"p = 1.9 \times 10^{-14}"),
        ("annotation", r"q = 2.3\%"),
        ("annotation", "m = 35"),
    ],
)
def test_results_appear(first, selector, text):
    assert text in texts(first, selector)


def test_maths_is_set_twice_and_scrolls_from_the_keyboard(book):
    page = book.page("first")
    box = page.select_one('#equation-share .math-scroll[tabindex="0"]')
    assert box.select_one(".katex-html") and box.select_one("math")
    assert "mathjax" not in str(page).lower()


def test_a_figure_has_its_size_and_can_be_saved(book, first):
    image = first.select_one("#fig-line img")
    link = first.select_one("#fig-line a[download]")
    assert (image["alt"], image["loading"]) == ("A rising line.", "lazy")
    assert int(image["width"]) > int(image["height"]) > 100
    assert (link.text, link["download"]) == ("Download SVG", "fig-line.svg")
    assert link["href"] == image["src"]
    assert "#ffffff" not in (book.html / "book" / image["src"]).read_text("utf-8")
    assert not list(book.folder.rglob("*.pdf"))


def test_a_table_has_no_empty_header(first):
    assert texts(first, ".dataframe th") == ["a", "0"]


def test_intended_warnings_and_errors_show_without_paths(first):
    assert texts(first, ".stderr") == ["UserWarning: Mind the gap"]
    assert texts(first, ".traceback") == [
        "JSONDecodeError: Expecting value: line 1 column 1 (char 0)"
    ]


def test_the_kernel_is_this_python_with_one_thread(first):
    assert texts(first, ".stream") == [f"kernel {sys.prefix} 1"]


def test_the_reference_page_documents_the_library(book):
    assert "Round to a number of decimal places" in book.page("reference").text
