"""Keep links between pages true when pages are read apart, or only some are rebuilt."""

from collections import defaultdict
from typing import Any

from docutils import nodes
from docutils.utils import get_source_line
from sphinx.addnodes import glossary, pending_xref
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms.post_transforms import SphinxPostTransform

from linbook.site import internals
from linbook.site.markup.nodes import number
from linbook.site.rebuilding.failures import fail_at


def note_labels(app: Sphinx, doctree: nodes.document) -> None:
    """Sphinx clears and merges a page's metadata, so records are safe there."""
    labels: dict[str, tuple[nodes.Element, str]] = {}
    for name, explicit in doctree.nametypes.items():
        if explicit and (anchor := doctree.nameids[name]):
            node = doctree.ids[anchor]
            if not isinstance(node, nodes.footnote) and "refuri" not in node:
                labels[name] = node, anchor
    for equation in doctree.findall(nodes.math_block):
        if label := equation.get("label"):
            labels[label.lower()] = equation, nodes.make_id(f"equation-{label}")
    for terms in doctree.findall(glossary):
        for term in terms.findall(nodes.term):
            if term["ids"]:
                labels[f"the term {term.astext().lower()}"] = term, term["ids"][0]
    record = app.env.metadata[app.env.docname]
    record["labels"] = {
        name: (anchor, get_source_line(node)[1] or 1)
        for name, (node, anchor) in labels.items()
    }
    record["links"] = {
        name.strip().lower()
        for link in doctree.findall(pending_xref)
        for name in [link["reftarget"], *link["reftarget"].split(",")]
    }


def forget_labels(app: Sphinx, env: BuildEnvironment, pages: list[str]) -> None:
    """Or a label that has moved would clash with itself on a page still to be read."""
    for page in pages:
        internals.forget(env, page)


def refuse_duplicates(app: Sphinx, env: BuildEnvironment) -> None:
    """Sphinx misses a label that two processes each saw once."""
    places = defaultdict(list)
    for page in sorted(env.found_docs):
        for name, (_, line) in env.metadata[page].get("labels", {}).items():
            places[name].append((page, line))
    for name, found in places.items():
        if len(found) > 1:
            pages = " and ".join(page for page, _ in found)
            for page, line in found:
                message = f"Duplicate: {name} is defined in {pages}."
                fail_at(message, str(env.doc2path(page)), line)


def targets(env: BuildEnvironment) -> dict[str, object]:
    """Everything that can be linked to, with all that a link to it would show."""
    titles = internals.labels(env)
    found: defaultdict[str, list[object]] = defaultdict(list)
    for page in sorted(env.found_docs):
        record = env.metadata[page]
        title = env.titles[page].astext() if page in env.titles else None
        sections = internals.section_numbers(env, page)
        found[page].append((title, sections, list(record.get("myst_slugs", ()))))
        for name, (anchor, _) in record.get("labels", {}).items():
            shown = number(env, page, anchor) or sections.get(f"#{anchor}")
            place = page, anchor, shown, titles.get(name)
            found[name.removeprefix("the term ")].append(place)
    for key, anchor, work in internals.citations(env):
        found[key.lower()].append((anchor, work))
    return dict(found)


def pages_with_stale_links(env: BuildEnvironment, then: dict[str, object]) -> list[str]:
    now = targets(env)
    moved = {name for name in then | now if then.get(name) != now.get(name)}
    return [
        page
        for page in env.found_docs
        if moved & env.metadata[page].get("links", set())
    ]


class ResolveNumbers(SphinxPostTransform):
    """Resolves ``{numref}`` without loading the target's whole page, as Sphinx does."""

    default_priority = 8

    def run(self, **kwargs: Any) -> None:
        labels = internals.labels(self.env)
        for link in list(self.document.findall(pending_xref)):
            form = link.astext() if link.get("refexplicit") else None
            if link["reftype"] != "numref" or form not in (None, "%s"):
                continue
            page, anchor, _ = labels.get(link["reftarget"], ("", "", ""))
            for kind, numbers in internals.numbers(self.env, page).items():
                if anchor in numbers:
                    text = form or self.config.numfig_format[kind]
                    text %= number(self.env, page, anchor)
                    shown = nodes.inline("", text, classes=["std", "std-numref"])
                    here = link["refdoc"]
                    builder = self.app.builder
                    link.replace_self(
                        internals.make_refnode(builder, here, page, anchor, shown)
                    )


def setup(app: Sphinx) -> None:
    before: dict[str, object] = {}

    def remember(app: Sphinx) -> None:
        before.update(targets(app.env))

    def stale(app: Sphinx, env: BuildEnvironment) -> list[str]:
        return pages_with_stale_links(env, before)

    app.connect("builder-inited", remember)
    app.connect("env-before-read-docs", forget_labels)
    app.connect("doctree-read", note_labels)
    app.connect("env-check-consistency", refuse_duplicates)
    # After Sphinx has numbered everything.
    app.connect("env-get-updated", stale, priority=900)
    app.add_post_transform(ResolveNumbers)
