"""A Jupyter notebook for each chapter and each worked example."""

import base64
import json
import mimetypes
import posixpath
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from string import Template
from typing import Any

import nbformat
import resvg_py
from docutils import nodes
from sphinx.application import Sphinx

from linbook.site import wheels
from linbook.site.html import addresses
from linbook.site.markup.catalogue import chapter_name, chapter_number, entries
from linbook.site.markup.nodes import Example
from linbook.site.notebooks.inline import escaped, link
from linbook.site.notebooks.writer import Block, Code, Writer
from linbook.site.rebuilding.leftovers import LIST_FILES

_FIRST_CELL = Template(Path(__file__).with_name("first_cell.txt").read_text("utf-8"))
_METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}
_LICENCES = (
    "The text is under [CC BY 4.0](https://creativecommons.org/licenses/by/4.0/) and "
    "the code under the [MIT licence](https://opensource.org/license/mit)."
)


def write_notebooks(
    app: Sphinx, page: str, template: str, context: object, tree: nodes.document | None
) -> None:
    if tree is None:
        return
    base = app.config.html_baseurl
    url = base and base + app.builder.get_target_uri(page)
    if _has_notebook(app, page):
        writer = Writer(app.env, page, url)
        title, *body = writer.inside(tree)
        if writer.solutions:
            body += ["## Solutions", "Try an exercise before you read its solution."]
        blocks = [title, _credit(app, "From", url), *body, *writer.solutions]
        _write(app, addresses.chapter_notebook(page), blocks, writer.pictures)
    for example in tree.findall(Example):
        writer = Writer(app.env, page, url)
        permanent = base and base + addresses.address(example.kind, example["id"])
        credit = _credit(
            app, f"From {escaped(chapter_name(app.env, page))} of", permanent
        )
        blocks = [f"# {writer.name(example)}", credit, *writer.inside(example)]
        _write(app, addresses.example_notebook(example["id"]), blocks, writer.pictures)


def list_files(app: Sphinx) -> list[str]:
    chapters = (page for page in app.env.found_docs if _has_notebook(app, page))
    paths = [
        *map(addresses.chapter_notebook, chapters),
        *(addresses.example_notebook(e.id) for e in entries(app.env, "example")),
    ]
    return [*paths, *(f"{path}.js" for path in paths)]


def _has_notebook(app: Sphinx, page: str) -> bool:
    # The sandbox puts the reader's cells after the first cell of its own notebook.
    return bool(chapter_number(app.env, page)) or page == "book/sandbox"


def _credit(app: Sphinx, opening: str, url: str) -> str:
    config = app.config
    title = link(f"*{escaped(config.project)}*", url, "")
    return (
        f"{opening} {title}, version {config.linbook_version} "
        f"({escaped(config.author)}, {config.linbook_year}). {_LICENCES}"
    )


def _write(
    app: Sphinx, path: str, blocks: Iterable[Block], pictures: dict[str, Path]
) -> None:
    cells = [_cell(block, pictures) for block in _joined(blocks)]
    first = _cell(Code(_first_cell(app.config.html_baseurl, path)), {})
    first["metadata"] = {"jupyter": {"source_hidden": True}}
    notebook = {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": _METADATA,
        # The usual ids are random, and would change the file on every build.
        "cells": [cell | {"id": f"cell-{n}"} for n, cell in enumerate([first, *cells])],
    }
    target = Path(app.outdir, path)
    target.parent.mkdir(parents=True, exist_ok=True)
    text = nbformat.v4.writes(nbformat.from_dict(notebook))  # type: ignore[no-untyped-call]
    target.write_bytes(f"{text}\n".encode())
    # A copy for the download link, since a page on file:// can load only scripts.
    script = f"document.currentScript.notebook={json.dumps(text)};\n"
    Path(f"{target}.js").write_bytes(script.encode())


def _first_cell(base: str, path: str) -> str:
    values = {
        "site": base,  # If this is empty, the page fills it in as it is downloaded.
        "wheel": posixpath.basename(wheels.library_path()),
        "folder": posixpath.relpath(wheels.FOLDER, posixpath.dirname(path)),
    }
    quoted = {name: json.dumps(text) for name, text in values.items()}
    return _FIRST_CELL.substitute(quoted).strip()


def _joined(blocks: Iterable[Block]) -> Iterator[Block]:
    """Runs of prose become one cell, which ends at code or before a heading."""
    prose: list[str] = []
    for block in filter(None, blocks):
        if prose and (isinstance(block, Code) or block.startswith("#")):
            yield "\n\n".join(prose)
            prose = []
        if isinstance(block, Code):
            yield block
        else:
            prose.append(block)
    if prose:
        yield "\n\n".join(prose)


def _cell(block: Block, pictures: dict[str, Path]) -> dict[str, Any]:
    if isinstance(block, Code):
        unrun: dict[str, Any] = {"metadata": {}, "execution_count": None, "outputs": []}
        return {"cell_type": "code", "source": block.source, **unrun}
    cell: dict[str, Any] = {"cell_type": "markdown", "source": block, "metadata": {}}
    for name, path in pictures.items():
        if f"(attachment:{name})" in block:
            # A new table, since the shared one takes in the Windows registry.
            bundle = {mimetypes.MimeTypes().guess_type(name)[0]: _encoded(path)}
            cell.setdefault("attachments", {})[name] = bundle
    return cell


@cache
def _encoded(picture: Path) -> str:
    """Not every program shows an attached SVG, or dark ink in a dark theme."""
    if picture.suffix != ".svg":
        return base64.b64encode(picture.read_bytes()).decode()
    png = resvg_py.svg_to_bytes(
        svg_path=str(picture), background="white", dpi=120, skip_system_fonts=True
    )
    return base64.b64encode(png).decode()


def setup(app: Sphinx) -> None:
    # Pages are written side by side, so their notebooks are too.
    app.connect("html-page-context", write_notebooks)
    app.connect(LIST_FILES, list_files)
