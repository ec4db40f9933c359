"""The library's source as pages of the site, and the links that lead to them.

Every entry of the reference links to its definition, and ``{source}`` links to a file,
a folder or a definition. A book with no such link gets no such pages.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from html import escape
from typing import Any

from docutils import nodes
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import ReferenceRole

from linbook.site import internals, library_files
from linbook.site.rebuilding import memory
from linbook.site.rebuilding.failures import fail
from linbook.site.rebuilding.leftovers import LIST_FILES

INDEX = "source/index"
# Plain names, signs and spaces have no colour, and their tags would double a page.
_UNCOLOURED = re.compile(r'<span class="[nopw]">([^<]*)</span>')
_IMPORTED = re.compile(r'<span class="nn">(linbook[\w.]*)</span>')


def _page(path: str) -> str:
    return f"source/{path.removesuffix('.py')}"


def _address(origin: str, page: str, anchor: str = "") -> str:
    address = internals.relative_uri(f"{origin}.html", f"{page}.html")
    return f"{address}#{anchor}" if anchor else address


def _link_from(env: BuildEnvironment, page: str, anchor: str) -> str:
    env.metadata[env.docname]["links_to_source"] = True
    return _address(env.docname, page, anchor)


class Source(ReferenceRole):
    """Takes ``linbook/plots/``, ``linbook/fit.py`` or ``linbook/fit.py#Fit.tidy``."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        path, _, name = self.target.partition("#")
        words: nodes.Element = nodes.literal(text=name or path)
        if self.has_explicit_title:
            words = nodes.inline(text=self.title)
        self.set_source_info(words)
        folder = path.rstrip("/")
        if folder in _folders() and not name:
            address = _link_from(self.env, INDEX, folder)
        elif path not in library_files.paths():
            fail(f"The library has no Python file or folder {path!r}.", words)
            return [words], []
        elif name and name not in library_files.definitions(path):
            fail(f"{path} does not define {name!r}.", words)
            return [words], []
        else:
            address = _link_from(self.env, _page(path), name)
        return [nodes.reference("", "", words, refuri=address, internal=True)], []


def link_entries(app: Sphinx, doctree: nodes.document) -> None:
    for entry in doctree.findall(addnodes.desc_signature):
        name = entry.get("fullname")
        if name and (place := library_files.find(entry["module"], name)):
            path, definition = place
            html = (
                f'<a class="source-link" title="{path}" aria-label="Source of {name}" '
                f'href="{_link_from(app.env, _page(path), definition)}">Source</a>'
            )
            entry.insert(0, nodes.raw("", html, format="html"))


def _folders() -> dict[str, list[str]]:
    found = defaultdict(list)
    for path in library_files.paths():
        found[path.rpartition("/")[0]].append(path)
    return dict(sorted(found.items()))


def _summary(path: str) -> str:
    """The first paragraph of a file's docstring, as HTML."""
    words = (ast.get_docstring(library_files.tree(path)) or "").partition("\n\n")[0]
    return re.sub(r"`+([^`]+)`+", r"<code>\1</code>", escape(words))


def _listing(path: str) -> str:
    """A file as HTML: a span for each line, with an anchor at each definition."""

    def linked(module: re.Match[str]) -> str:
        target = library_files.path_of(module[1])
        if target in (None, path):
            return module[0]
        return f'<a href="{_address(_page(path), _page(str(target)))}">{module[1]}</a>'

    lexer, formatter = PythonLexer(stripnl=False), HtmlFormatter(nowrap=True)
    html = highlight(library_files.text(path), lexer, formatter)
    html = _IMPORTED.sub(linked, _UNCOLOURED.sub(r"\1", html))
    anchors = defaultdict(list)
    for name, number in library_files.definitions(path).items():
        anchors[number].append(f'<span id="{name}"></span>')
    return "".join(
        f'<span class="line">{"".join(anchors[number])}{line}\n</span>'
        for number, line in enumerate(html.split("\n")[:-1], 1)
    )


def _wanted(env: BuildEnvironment) -> bool:
    return any(env.metadata[page].get("links_to_source") for page in env.found_docs)


def pages(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    if not _wanted(app.env):
        return
    yield from memory.remembered(app.env, _every_page, "source pages")


def _every_page() -> list[tuple[str, dict[str, Any], str]]:
    folders = {
        folder: [(path.rpartition("/")[2], _page(path), _summary(path)) for path in own]
        for folder, own in _folders().items()
    }
    return [(INDEX, {"folders": folders}, "source-index.html")] + [
        (_page(path), {"title": path, "listing": _listing(path)}, "source.html")
        for path in library_files.paths()
    ]


def list_files(app: Sphinx) -> list[str]:
    names = [INDEX, *map(_page, library_files.paths())] if _wanted(app.env) else []
    return [f"{name}.html" for name in names]


def setup(app: Sphinx) -> None:
    app.add_role("source", Source())
    app.connect("doctree-read", link_entries)
    app.connect("html-collect-pages", pages)
    app.connect(LIST_FILES, list_files)
