"""``{glossary-index}``: every chapter's new terms, in one alphabetical list."""

from collections.abc import Iterator
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.docutils import SphinxDirective

from linbook.site import internals
from linbook.site.markup.catalogue import chapter_name
from linbook.site.rebuilding import digests


class AllTerms(nodes.General, nodes.Element):
    """Stands for the list until all pages are read."""


class GlossaryIndex(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        self.env.metadata[self.env.docname]["gathers_terms"] = True
        return [AllTerms()]


def _alphabetical(entry: nodes.Element) -> str:
    return "".join(filter(str.isalnum, entry[0].astext().casefold()))


class GatherTerms(SphinxPostTransform):
    # Before references are resolved, since definitions may hold some.
    default_priority = 5

    def run(self, **kwargs: Any) -> None:
        for place in list(self.document.findall(AllTerms)):
            pages = internals.pages(self.env)
            found = [entry for page in pages for entry in self._entries(page)]
            found.sort(key=_alphabetical)
            classes = ["glossary", "glossary-index"]
            listing = nodes.definition_list("", *found, classes=classes)
            place.replace_self([listing] if found else [])

    def _entries(self, page: str) -> Iterator[nodes.Element]:
        if not self.env.metadata[page].get("glossary"):
            return
        for terms in internals.tree_of(self.env, page).findall(addnodes.glossary):
            for entry in terms[0].children:
                yield self._moved(entry.deepcopy(), page)

    def _moved(self, entry: Any, page: str) -> nodes.Element:
        here, anchor = self.env.docname, entry[0]["ids"][0]
        for index in list(entry.findall(addnodes.index)):
            index.parent.remove(index)
        for link in entry.findall(addnodes.pending_xref):
            link["refdoc"] = here
        if page == here:
            for term in entry.findall(nodes.term):
                term["ids"] = []
        name = nodes.Text(chapter_name(self.env, page))
        link = internals.make_refnode(self.app.builder, here, page, anchor, name)
        entry[-1] += nodes.paragraph("", "", link, classes=["glossary-source"])
        assert isinstance(entry, nodes.Element)
        return entry


def note_glossaries(app: Sphinx, doctree: nodes.document) -> None:
    if found := list(doctree.findall(addnodes.glossary)):
        record = app.env.metadata[app.env.docname]
        record["glossary"] = digests.of_text("".join(map(str, found)), 16)
        record["glossary_links"] = any(
            terms.next_node(addnodes.pending_xref) for terms in found
        )


def _glossaries(env: BuildEnvironment) -> dict[str, str | None]:
    return {page: env.metadata[page].get("glossary") for page in env.found_docs}


def setup(app: Sphinx) -> None:
    before: dict[str, str | None] = {}

    def remember(app: Sphinx) -> None:
        before.update(_glossaries(app.env))

    def stale(app: Sphinx, env: BuildEnvironment) -> list[str]:
        """Gathering loads every chapter, so it waits until an entry could differ."""
        records = {page: env.metadata[page] for page in env.found_docs}
        linking = any(record.get("glossary_links") for record in records.values())
        if _glossaries(env) == before and not linking:
            return []
        return [page for page, record in records.items() if "gathers_terms" in record]

    app.connect("builder-inited", remember)
    app.connect("env-updated", stale)
    app.connect("doctree-read", note_glossaries)
    app.add_directive("glossary-index", GlossaryIndex)
    app.add_post_transform(GatherTerms)
