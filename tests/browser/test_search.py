"""Search, from disk: the hardest place for it to work."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

# In one call, since there are hundreds of queries.
TYPE_AND_READ = """query => {
    const box = document.querySelector(".search-form input");
    box.value = query;
    box.dispatchEvent(new Event("input"));
    const links = document.querySelectorAll(".search-results a");
    return [...links].map(link => link.getAttribute("href"));
}"""


def listed(name):
    """Each query in a file, with the addresses that may come first."""
    for line in Path(__file__).with_name(name).read_text("utf-8").splitlines():
        if not line.startswith("#"):
            query, page, anchors = line.split(" | ")
            yield query, [f"book/{page}.html#{anchor}" for anchor in anchors.split()]


def indexed(site):
    script = (site / "passages.js").read_text(encoding="utf-8")
    return json.loads(script[script.index("[") : -1])


@pytest.fixture
def search(site, page):
    """Types a query, and gives the address of each result."""
    page.goto((site / "search.html").as_uri())

    def results(query):
        return page.evaluate(TYPE_AND_READ, query)

    return results


def test_students_queries_lead_to_the_passage_that_teaches(search):
    """Edits to the prose move close rivals about, so a few may come second or third."""
    queries = list(listed("queries.txt"))
    assert len(queries) >= 100
    found = [(query, wanted, search(query)[:3]) for query, wanted in queries]
    assert [(q, best) for q, wanted, best in found if not {*best} & {*wanted}] == []
    beaten = [(q, best[0]) for q, wanted, best in found if best[0] not in wanted]
    assert len(beaten) <= len(queries) // 20, beaten


def test_every_term_leads_first_to_a_section_of_its_own_chapter(site, search):
    for page in indexed(site):
        sections = [
            f"{page['url']}#{passage['anchor']}"
            for passage in page["passages"]
            if passage["kind"] == "section"
        ]
        for passage in page["passages"]:
            if passage["kind"] == "term":
                assert search(passage["title"])[0] in sections, passage["title"]


@pytest.mark.parametrize(
    ("query", "meaning"),
    [("TSS", "total sum of squares"), ("MLE", "maximum likelihood"), ("β1", "β₀, β₁")],
)
def test_the_books_own_name_is_shown(search, page, query, meaning):
    search(query)
    expect(page.locator(".search-meanings strong")).to_have_text(meaning)
    expect(page.get_by_role("status")).to_contain_text(f"matches for “{query}”.")


@pytest.mark.parametrize(
    ("query", "lacking", "searched"),
    [
        ("annova", "annova", "anova"),
        ("normal equatoins", "equatoins", "normal equations"),
        ("zzzqqq slope", "zzzqqq", "slope"),
    ],
)
def test_a_change_to_the_query_is_owned_up_to(search, page, query, lacking, searched):
    count = len(search(query))
    expect(page.get_by_role("status")).to_have_text(
        f"The book does not use “{lacking}”. "
        f"The {count} best matches for “{searched}” instead."
    )


def test_the_sidebar_searches_and_back_returns(site, serve, page):
    page.goto(serve(site) + "book/index.html")
    page.get_by_role("searchbox").fill("slope")
    page.keyboard.press("Enter")
    expect(page.locator(".search-results mark").first).to_contain_text("lope")

    page.get_by_role("searchbox").fill("residual")
    page.locator(".search-results a").first.click()
    page.wait_for_url("**/book/*")
    expect(page.locator(":target")).to_be_in_viewport()
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("residual")
    expect(page.get_by_role("status")).to_contain_text("matches for “residual”")


@pytest.mark.parametrize(
    "query", ["zzzqqq", "<i>zzzqqq</i>", "((*", "__zzzqqq__", "MLQ", "wlq"]
)
def test_a_query_that_finds_nothing_is_quoted_as_text(search, page, query):
    assert search(query) == []
    expect(page.get_by_role("status")).to_have_text(
        f"Nothing in the book matches “{query}”."
    )


def test_every_passage_is_free_of_tex_and_has_its_anchor(site):
    pages = indexed(site)
    assert pages
    for page in pages:
        html = (site / page["url"]).read_text(encoding="utf-8")
        anchors = set(re.findall(r' id="([^"]+)"', html))
        for passage in page["passages"]:
            assert passage["anchor"] in anchors
            words = f"{passage['title']} {passage['text']}"
            assert not re.search(r"\\[a-z]{2}|[_^]\{|\{eval\}", words), words
