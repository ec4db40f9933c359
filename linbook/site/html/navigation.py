"""Gives the theme the book's contents, and a page's place in them."""

from dataclasses import dataclass
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.environment import BuildEnvironment

from linbook.site import internals


@dataclass
class Entry:
    """A page or a section: its name or anchor, its number if it has one, its title."""

    name: str
    number: str
    title: str


def section_number(env: BuildEnvironment, page: str, anchor: str = "") -> str:
    numbers = internals.section_numbers(env, page)
    return ".".join(map(str, numbers.get(anchor) or ()))


def page_entry(env: BuildEnvironment, page: str) -> Entry:
    return Entry(page, section_number(env, page), env.titles[page].astext())


def section_entries(
    builder: Builder, page: str, doctree: nodes.document
) -> list[Entry]:
    """The page's main sections. Their titles are HTML, since some hold maths."""
    entries = []
    for section in doctree.findall(nodes.section):
        if section.parent.parent is doctree:
            anchor = section["ids"][0]
            title = internals.title_as_html(builder, section[0])
            number = section_number(builder.env, page, f"#{anchor}")
            entries.append(Entry(anchor, number, title))
    return entries


Part = tuple[str | None, list[Entry]]


def book_parts(env: BuildEnvironment) -> list[Part]:
    """Each part's caption and pages. There are none before the first reading."""
    shown = env.titles.keys() - env.config.linbook_left_out
    parts = (
        (
            tree.get("caption"),
            [page_entry(env, p) for p in tree["includefiles"] if p in shown],
        )
        for tree in internals.parts(env)
    )
    return [(caption, pages) for caption, pages in parts if pages]


def add_contents(
    app: Sphinx,
    name: str,
    template: str,
    context: dict[str, Any],
    doctree: nodes.document | None,
) -> None:
    env, root = app.env, app.config.root_doc
    parts = context["parts"] = book_parts(env)
    order = [page_entry(env, root), *(page for _, pages in parts for page in pages)]
    padded = [None, *order, None]
    for before, page, after in zip(padded, order, padded[2:], strict=False):
        if page.name == name:
            context.update(previous_page=before, place=page, next_page=after)
    if doctree is not None:
        context["sections"] = section_entries(app.builder, name, doctree)


def setup(app: Sphinx) -> None:
    before: list[Part] = []

    def remember(app: Sphinx) -> None:
        before.extend(book_parts(app.env))

    def stale(app: Sphinx, env: BuildEnvironment) -> set[str]:
        """Every page shows the contents, so all are written when those change."""
        return set() if book_parts(env) == before else env.found_docs

    app.connect("builder-inited", remember)
    # After Sphinx has numbered the chapters.
    app.connect("env-get-updated", stale, priority=900)
    app.connect("html-page-context", add_contents)
