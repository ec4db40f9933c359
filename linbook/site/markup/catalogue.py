"""The record of each page's examples and exercises, and ``{example-index}``."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.docutils import SphinxDirective

from linbook.site import internals
from linbook.site.markup.cells import cells
from linbook.site.markup.languages import r_cells
from linbook.site.markup.nodes import Example, Exercise, number
from linbook.site.markup.plain_text import plain_text

_LOAD = re.compile(r"""\bdatasets\.load\(\s*(?:name\s*=\s*)?["'](\w+)["']""")
_HEADINGS = {"chapter": "By chapter", "concept": "By concept", "data": "By data set"}


@dataclass(frozen=True)
class Entry:
    """An example or an exercise."""

    kind: str
    id: str
    title: str
    concepts: tuple[str, ...]
    datasets: tuple[str, ...]
    docname: str
    plain_title: str  # With its maths as text.
    has_r: bool

    @property
    def anchor(self) -> str:
        return f"{self.kind}-{self.id}"

    def number(self, env: BuildEnvironment) -> str:
        return number(env, self.docname, self.anchor)


def entries(env: BuildEnvironment, kind: str, left_out: bool = False) -> list[Entry]:
    """Every "example" or "exercise" that a reader is shown, in reading order."""
    hidden = () if left_out else env.config.linbook_left_out
    pages = (page for page in internals.pages(env) if page not in hidden)
    found = (e for page in pages for e in env.metadata[page].get("entries", []))
    return [entry for entry in found if entry.kind == kind]


def is_own(env: BuildEnvironment, page: str) -> bool:
    """Whether a lecturer has added the page, which is then no part of the book."""
    return page in env.config.linbook_own


def data_sets_in(code: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_LOAD.findall(code)))


def record(app: Sphinx, doctree: nodes.document) -> None:
    page = app.env.docname
    found = app.env.metadata[page]["entries"] = []
    for block in doctree.findall(nodes.Element):
        if isinstance(block, Example | Exercise):
            code = "\n".join(cell["cell_source"] for cell in cells(block))
            datasets = data_sets_in(code)
            concepts = tuple(block["concepts"])
            named = block.kind, block["id"], block["title"]
            title, has_r = plain_text(block[0]), bool(r_cells(block))
            found.append(Entry(*named, concepts, datasets, page, title, has_r))


def note_gathering(env: BuildEnvironment) -> None:
    """The page being read shows what is on others, so every build writes it anew."""
    env.metadata[env.docname]["gathers"] = True


def pages_that_gather(app: Sphinx, env: BuildEnvironment) -> list[str]:
    return [page for page in env.found_docs if env.metadata[page].get("gathers")]


def chapter_number(env: BuildEnvironment, page: str) -> int:
    """Zero for a page that has no number."""
    return (internals.section_numbers(env, page).get("") or (0,))[0]


def has_downloads(env: BuildEnvironment, page: str) -> bool:
    """Whether the whole page comes as notebooks."""
    if is_own(env, page):
        return "kernelspec" in env.metadata[page]
    return bool(chapter_number(env, page)) and page not in env.config.linbook_left_out


def chapter_name(env: BuildEnvironment, page: str) -> str:
    """Such as "Chapter 4", or the title of a page that has no number."""
    chapter = chapter_number(env, page)
    return f"Chapter {chapter}" if chapter else env.titles[page].astext()


class ExampleList(nodes.General, nodes.Element):
    """Stands for the examples, grouped ``by`` something, until all pages are read."""


class ExampleIndex(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        note_gathering(self.env)
        sections: list[nodes.Node] = []
        for by, heading in _HEADINGS.items():
            section = nodes.section("", nodes.title("", heading), ExampleList(by=by))
            section["names"].append(heading.lower())
            self.state.document.note_implicit_target(section)
            sections.append(section)
        return sections


class FillExampleLists(SphinxPostTransform):
    default_priority = 5

    def run(self, **kwargs: Any) -> None:
        for place in list(self.document.findall(ExampleList)):
            listing = nodes.definition_list(classes=["example-index"])
            for name, examples in self._groups(place["by"]).items():
                links = nodes.bullet_list("", *map(self._item, examples))
                term = nodes.term("", name)
                listing += nodes.definition_list_item(
                    "", term, nodes.definition("", links)
                )
            place.replace_self([listing] if listing.children else [])

    def _groups(self, by: str) -> dict[str, list[Entry]]:
        groups = defaultdict(list)
        for example in entries(self.env, "example"):
            for name in self._names(example, by):
                groups[name].append(example)
        order = groups if by == "chapter" else sorted(groups, key=str.casefold)
        return {name: groups[name] for name in order}

    def _names(self, example: Entry, by: str) -> Iterator[str]:
        if by == "chapter":
            page = example.docname
            parts = chapter_name(self.env, page), self.env.titles[page].astext()
            yield ". ".join(dict.fromkeys(parts))
        else:
            yield from example.concepts if by == "concept" else example.datasets

    def _item(self, example: Entry) -> nodes.list_item:
        shown = nodes.inline("", f"Example {example.number(self.env)}. ")
        for position, text in enumerate(re.split(r"\$(.+?)\$", example.title)):
            shown += nodes.math(text, text) if position % 2 else nodes.Text(text)
        link = internals.make_refnode(
            self.app.builder, self.env.docname, example.docname, example.anchor, shown
        )
        return nodes.list_item("", nodes.paragraph("", "", link))


def setup(app: Sphinx) -> None:
    # Before other parts move or remove cells.
    app.connect("doctree-read", record, priority=100)
    app.connect("env-updated", pages_that_gather)
    app.add_directive("example-index", ExampleIndex)
    app.add_post_transform(FillExampleLists)
