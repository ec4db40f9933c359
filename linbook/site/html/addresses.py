"""The permanent addresses examples/ID/ and exercises/ID/, and examples.json."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from linbook.site import register
from linbook.site.markup import catalogue
from linbook.site.rebuilding.leftovers import LIST_FILES

KINDS = ("example", "exercise")
_UNSOLVED = "-without-solutions"


def address(kind: str, id: str) -> str:
    """From the site's root."""
    return f"{kind}s/{id}/"


def example_notebook(id: str) -> str:
    return f"{address('example', id)}{id}.ipynb"


def example_script(id: str) -> str:
    return f"{address('example', id)}{id}.R"


def chapter_notebook(page: str, solved: bool = True) -> str:
    return f"{page}{'' if solved else _UNSOLVED}.ipynb"


def chapter_in_r(page: str, solved: bool = True) -> str:
    return f"{page}-r{'' if solved else _UNSOLVED}.zip"


def _citable(app: Sphinx, kind: str) -> list[catalogue.Entry]:
    every = catalogue.entries(app.env, kind)
    return [entry for entry in every if not catalogue.is_own(app.env, entry.docname)]


def short_pages(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    """At each address, a page that leads on, or says why it does not."""
    for old in register.of(app).values():
        if old.retired:
            name = f"{old.kind.title()} {old.number}"
            context = {"title": f"{name} has been retired", "entry": old}
            yield f"{address(old.kind, old.id)}index", context, "retired.html"
    for kind in KINDS:
        for entry in _citable(app, kind):
            name = f"{kind.title()} {entry.number(app.env)}"
            context = {"name": name, "entry": entry}
            yield f"{address(kind, entry.id)}index", context, "forward.html"


def list_files(app: Sphinx) -> list[str]:
    return [f"{page}.html" for page, _, _ in short_pages(app)]


def write_list(app: Sphinx, error: Exception | None) -> None:
    if app.builder.format != "html" or error:
        return
    examples = [
        {
            "id": entry.id,
            "number": entry.number(app.env),
            "title": entry.plain_title,
            "url": address(entry.kind, entry.id),
            "notebook": example_notebook(entry.id),
            "r": example_script(entry.id) if entry.has_r else None,
        }
        for entry in _citable(app, "example")
    ]
    text = json.dumps(examples, indent=2) + "\n"
    Path(app.outdir, "examples.json").write_text(text, "utf-8")


def setup(app: Sphinx) -> None:
    app.connect("html-collect-pages", short_pages)
    app.connect("build-finished", write_list)
    app.connect(LIST_FILES, list_files)
