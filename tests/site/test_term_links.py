"""Which words are linked to the glossary, and that nothing else shows a trace of it."""

import json

import pytest
from support.scratch import built

from linbook.site.html.previews import parts

GLOSSARY = """:::{glossary}
standard error
  A spread.
  {also}`SE, typical
  miss`

error
  A miss.

factor
  A grouping.
  {link-on}`a factor, not a factor of`

model
  A sketch.
  {link-on}`nothing`

slope
  A tilt.

seed
  A start.

least squares
  A method.
:::"""
LATER = r"""# An error in the title

:::{objectives}
- Avoid error.
:::

## A slope in a heading

Not `error`, $\text{error}$, [error](first.md), **error**,
error-prone or {no-link}`error`.

:::{fold} Error
An error that is folded away.
:::

A model is out by a factor of two standard
errors. Errors, and more errors, depend on a factor. Least-squares seeds: {term}`seed`.

{also}`unseen name`
"""


@pytest.fixture(scope="module")
def linked(tmp_path_factory):
    pages = {
        "early": "# Early\n\nAn error.",
        "first": f"# First\n\nAn error.\n\n{GLOSSARY}",
        "later": LATER,
        "last": "# Last\n\nAn error, a slope and a tilt.",
    }
    env = {"LINBOOK_BASE_URL": "https://example.org/"}
    back = {"notes": "# Notes\n\nAn error."}
    return built(tmp_path_factory.mktemp("terms"), pages, env=env, back=back)


def links(book, page):
    found = book.page(page).select("a.term-link")
    return [(" ".join(link.text.split()), link["href"]) for link in found]


def test_only_the_first_plain_use_is_linked(linked):
    assert links(linked, "later") == [
        ("standard errors", "first.html#term-standard-error"),
        ("Errors", "first.html#term-error"),
        ("factor", "first.html#term-factor"),
        ("Least-squares", "first.html#term-least-squares"),
    ]
    assert "depend on a factor. Least" in linked.page("later").text


def test_only_later_chapters_have_links(linked):
    assert [links(linked, page) for page in ("early", "first", "notes")] == [[], [], []]
    assert links(linked, "last")[0] == ("error", "first.html#term-error")


def test_names_reach_the_search_and_no_reader(linked):
    script = (linked.html / "passages.js").read_text("utf-8")
    pages = json.loads(script[script.index("[") : -1])
    names = {p["title"]: p["names"] for page in pages for p in page["passages"]}
    assert names["standard error"] == ["SE", "typical miss"]
    assert names["A slope in a heading"] == ["unseen name"]
    assert linked.page("first").select_one("dd").text.strip() == "A spread."
    assert "unseen" not in linked.page("later").text
    [notebook] = [path.read_text("utf-8") for path in linked.html.rglob("later.ipynb")]
    assert "two standard errors. Errors, and more" in notebook
    assert "unseen" not in notebook and "#term-error" not in notebook


def test_a_change_to_the_glossary_reaches_pages_that_were_not_edited(tmp_path):
    first = f"# First\n\n{GLOSSARY}"
    pages = {"first": first, "last": "# Last\n\nA slope, or tilt."}
    book = built(tmp_path, pages, back={"all": "# All\n\n```{glossary-index}\n```"})
    book.write("first", first.replace("A tilt.", "A lean. {link-on}`tilt`"))
    assert book.build().ok
    assert "A lean." in book.page("all").text
    assert links(book, "last") == [("tilt", "first.html#term-slope")]


def test_a_preview_is_the_whole_of_its_part_and_no_more():
    equation = '<div class="math" id="equation-a"><div>x</div></div>'
    theorem = f'<div class="theorem" id="t"><p>So</p>{equation}</div>'
    term = '<dt id="term-b">b</dt><dd><dl><dt>c</dt><dd>d</dd></dl></dd>'
    page = f'<div>{theorem}<div class="math"><div>y</div></div><dl>{term}</dl></div>'
    assert dict(parts(page)) == {"t": theorem, "equation-a": equation, "term-b": term}
