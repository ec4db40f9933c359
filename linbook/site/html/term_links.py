"""Links a glossary term's first use in each later chapter to its definition."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.writers.html5 import HTML5Translator

from linbook.site.markup import nodes as book
from linbook.site.markup.catalogue import chapter_number

# A first use must be in prose that the reader will pass through.
_NOT_PROSE = (book.Objectives, nodes.figure, nodes.table, addnodes.glossary)


@dataclass(frozen=True)
class Term:
    page: str
    anchor: str
    linked: tuple[str, ...]  # The words that become links.
    known: tuple[str, ...]  # Other phrases, no part of which may become one.


class TermLink(nodes.Inline, nodes.Element):
    """Not a reference, so that a notebook has the words alone."""


def note_terms(app: Sphinx, doctree: nodes.document) -> None:
    page = app.env.docname
    found = app.env.metadata[page]["terms"] = []
    for glossary in doctree.findall(addnodes.glossary):
        for entry in glossary.findall(nodes.definition_list_item):
            term = next(entry.findall(nodes.term))
            name = term.astext()
            given = [w for w in entry.get("link-on", [name]) if w != "nothing"]
            linked = tuple(w for w in given if not w.startswith("not "))
            barred = (w.removeprefix("not ") for w in given)
            known = name, *entry.get("also", []), *barred
            found.append(Term(page, term["ids"][0], linked, known))


def all_terms(env: BuildEnvironment) -> list[Term]:
    pages = sorted(env.found_docs)
    return [term for page in pages for term in env.metadata[page].get("terms", [])]


def _key(words: str) -> str:
    """The same for "Least-squares" and "least squares". "SSE" keeps its capitals."""
    parts = words.replace("’", "'").replace("–", " ").replace("-", " ").split()
    return " ".join(w.lower() if w[1:].islower() else w for w in parts)


def _named(text: str, names: dict[str, Term | None]) -> Iterator[tuple[int, int, Term]]:
    """Where terms start and end. "Standard errors" is no use of "error"."""
    words = list(re.finditer(r"\w+(?:['’–-]\w+)*", text))
    done = 0
    for position, first in enumerate(words):
        if first.start() < done:
            continue
        for last in reversed(words[position : position + 4]):
            key = _key(text[first.start() : last.end()])
            if (name := key if key in names else key.removesuffix("s")) in names:
                done = last.end()
                if term := names[name]:
                    article = first[0].lower() in ("a", "an", "the")
                    yield words[position + article].start(), done, term
                break


def _prose(node: nodes.Element) -> Iterator[nodes.paragraph]:
    folded = isinstance(node, book.Foldable) and not node.get("open")
    made = "nb_element" in node or "check" in node["classes"]
    if folded or made or isinstance(node, _NOT_PROSE):
        return
    if isinstance(node, nodes.paragraph):
        yield node
        return
    for child in node.children:
        if isinstance(child, nodes.Element):
            yield from _prose(child)


class LinkTerms(SphinxPostTransform):
    default_priority = 700  # After the author's own links are resolved.
    formats = ("html",)

    def run(self, **kwargs: Any) -> None:
        here = self.env.docname
        chapter, terms = chapter_number(self.env, here), all_terms(self.env)
        by_hand = {
            link.get("refuri", "").partition("#")[2]
            for link in self.document.findall(nodes.reference)
        }
        waiting = {
            term
            for term in terms
            if 0 < chapter_number(self.env, term.page) < chapter
            and term.anchor not in by_hand
        }
        if not waiting:
            return
        names: dict[str, Term | None] = {_key(n): None for t in terms for n in t.known}
        names |= {_key(name): term for term in terms for name in term.linked}

        def linked(text: str) -> Iterator[nodes.Node]:
            done = 0
            for start, end, term in _named(text, names):
                if term in waiting:
                    waiting.remove(term)
                    page = self.app.builder.get_relative_uri(here, term.page)
                    yield nodes.Text(text[done:start])
                    words = nodes.Text(text[start:end])
                    yield TermLink("", words, to=f"{page}#{term.anchor}")
                    done = end
            yield nodes.Text(text[done:])

        # Code, maths, emphasis and links are left alone. A term may span two lines.
        for paragraph in _prose(self.document):
            pieces: list[nodes.Node] = []
            for kind, group in groupby(paragraph.children, type):
                run = list(group)
                pieces += linked("".join(map(str, run))) if kind is nodes.Text else run
            paragraph[:] = pieces


def visit(self: HTML5Translator, link: TermLink) -> None:
    kind = "reference internal term-link"
    self.body.append(self.starttag(link, "a", "", CLASS=kind, href=link["to"]))


def depart(self: HTML5Translator, link: TermLink) -> None:
    self.body.append("</a>")


def setup(app: Sphinx) -> None:
    before: list[Term] = []

    def remember(app: Sphinx) -> None:
        before.extend(all_terms(app.env))

    def stale(app: Sphinx, env: BuildEnvironment) -> list[str]:
        if all_terms(env) == before:
            return []
        return [page for page in env.found_docs if chapter_number(env, page)]

    app.connect("builder-inited", remember)
    app.connect("doctree-read", note_terms)
    # After Sphinx has numbered the chapters.
    app.connect("env-get-updated", stale, priority=900)
    app.add_generic_role("no-link", nodes.inline)
    app.add_node(TermLink, html=(visit, depart))
    app.add_post_transform(LinkTerms)
