"""Cuts the book into the passages that the search page looks through.

Sphinx's own search fetches whole pages for its excerpts, which fails from file:// and
shows TeX. Here one script holds all the text.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from linbook.site import internals
from linbook.site.html.navigation import page_entry
from linbook.site.markup.nodes import Hint, Numbered, Solution
from linbook.site.markup.plain_text import plain_text

# Lists that only repeat what is on other pages.
REPEATS = {"example-index", "glossary-index", "toctree-wrapper"}


def start_of_passage(node: nodes.Element) -> tuple[str, nodes.Element, str] | None:
    """The kind, heading and anchor of the passage that this node holds, if any."""
    heading = node.next_node(nodes.Element)
    if heading is None:
        return None
    if isinstance(node, nodes.section):
        return "section", heading, node["ids"][0]
    if isinstance(node, Numbered):
        return "box", heading, node["ids"][0]
    if isinstance(heading, nodes.term) and heading.parent is node and heading["ids"]:
        return "term", heading, heading["ids"][0]
    if isinstance(node, addnodes.desc) and heading["ids"]:
        name = heading.next_node(addnodes.desc_name)
        return "name", name or heading, heading["ids"][0]
    return None


def passages(
    env: BuildEnvironment, node: nodes.Node, text: list[str]
) -> Iterator[dict[str, str]]:
    """Yields the passages under a node. Prose outside them is added to `text`."""
    if not isinstance(node, nodes.Element) or REPEATS.intersection(node["classes"]):
        return
    if isinstance(node, Hint | Solution):  # An excerpt must not give an answer away.
        return
    if isinstance(node, nodes.paragraph | nodes.caption):
        text.append(plain_text(node))
        return
    if isinstance(node, nodes.math_block):
        text.append("…")
        return
    start = start_of_passage(node)
    own = [] if start else text
    for child in node.children:
        yield from passages(env, child, own)
    if start:
        kind, heading, anchor = start
        title = plain_text(heading)
        if isinstance(node, Numbered):
            title = f"{node.label(env)}: {title}".removesuffix(": ")
        yield {"kind": kind, "title": title, "anchor": anchor, "text": " ".join(own)}


def store(app: Sphinx, name: str) -> Path:
    """Where a page's passages wait, since a rebuild writes only what has changed."""
    return Path(app.doctreedir, "passages", f"{name}.json")


def save_page(
    app: Sphinx,
    name: str,
    template: str,
    context: dict[str, Any],
    doctree: nodes.document | None,
) -> None:
    if doctree is None:
        return
    entry = page_entry(app.env, name)
    page = {
        "url": app.builder.get_target_uri(name),
        "number": entry.number,
        "title": entry.title,
        "passages": list(passages(app.env, doctree, [])),
    }
    store(app, name).parent.mkdir(parents=True, exist_ok=True)
    store(app, name).write_text(json.dumps(page), encoding="utf-8")


def search_page(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    names = sorted(app.env.found_docs)
    pages = ",".join(store(app, name).read_text(encoding="utf-8") for name in names)
    script = Path(app.outdir, "passages.js")
    script.write_text(f"var BOOK_PAGES = [{pages}];", encoding="utf-8")
    yield "search", {}, "search.html"


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", internals.drop_search_index)
    app.connect("html-page-context", save_page)
    app.connect("html-collect-pages", search_page)
