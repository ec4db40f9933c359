"""The links to cite an example, and to take it or its chapter away as a notebook."""

import json
from html import escape

from docutils import nodes
from sphinx.application import Sphinx

from linbook.site import internals
from linbook.site.html import addresses
from linbook.site.markup.catalogue import chapter_number
from linbook.site.markup.nodes import Example
from linbook.site.markup.plain_text import plain_text

_TEX = str.maketrans(
    {sign: f"\\{sign}" for sign in "#$%&_"}
    # BibTeX counts braces even after a backslash.
    | {"{": r"\textbraceleft{}", "}": r"\textbraceright{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
    | {"‘": "`", "’": "'", "“": "``", "”": "''", "–": "--", "—": "---", "−": "$-$"}
)


def as_tex(node: nodes.Node) -> str:
    """A title as TeX, with its maths as it was typed."""
    if isinstance(node, nodes.math):
        return f"${node.astext()}$"
    if isinstance(node, nodes.Text):
        return node.astext().translate(_TEX)
    return "".join(map(as_tex, node.children))


def citation(app: Sphinx, example: Example) -> dict[str, object]:
    """All of a citation but its address, which the page may have to supply."""
    config, label, title = app.config, example.label(app.env), example[0]
    words = plain_text(title)
    stop = "" if words.endswith((".", "?", "!")) else "."
    version = f"version {config.linbook_version}"
    book = config.project.translate(_TEX)
    return {
        "name": label,
        "base": config.html_baseurl,
        "path": addresses.address(example.kind, example["id"]),
        "plain": f"{config.author} ({config.linbook_year}). {label}: {words}{stop} "
        f"In {config.project}, {version}.",
        "key": nodes.make_id(f"{config.project} {example['id']}"),
        "fields": {
            # The inner braces keep a name whole, and a title's capitals.
            "author": f"{{{config.author.translate(_TEX)}}}",
            "title": f"{{{label}: {as_tex(title)}}}",
            "howpublished": f"In \\emph{{{book}}}, {version}",
            "year": str(config.linbook_year),
        },
    }


def add_links(app: Sphinx, doctree: nodes.document, page: str) -> None:
    if app.builder.format != "html":
        return

    def href(path: str) -> str:
        return escape(internals.relative_uri(app.builder.get_target_uri(page), path))

    for example in doctree.findall(Example):
        label, facts = example.label(app.env), citation(app, example)
        # A folder's name alone would not open from file://.
        permanent = href(f"{facts['path']}index.html")
        notebook = href(addresses.example_notebook(example["id"]))
        html = (
            f'<div class="take-away" data-citation="{escape(json.dumps(facts))}">'
            f'<a class="permanent-link" href="{permanent}" '
            f'aria-label="Link to {label}">Link</a> '
            f'<a class="notebook-link" href="{notebook}" download '
            f'aria-label="Notebook of {label}">Notebook</a></div>\n'
        )
        example.insert(1, nodes.raw("", html, format="html"))

    chapter = doctree.next_node(nodes.section)
    if chapter is not None and chapter_number(app.env, page):
        notebook = href(addresses.chapter_notebook(page))
        html = (
            f'<div class="take-away"><a class="notebook-link" href="{notebook}" '
            'download aria-label="Notebook of this chapter">Notebook</a></div>\n'
        )
        chapter.insert(1, nodes.raw("", html, format="html"))


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", add_links)
