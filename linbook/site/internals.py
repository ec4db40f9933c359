"""All that the site needs of Sphinx, docutils, MyST, MyST-NB and Jupyter Book beyond
what they document.

Any release of theirs may change these parts, so pyproject.toml caps each package, and
this is the file to check before raising a cap. No other module reaches for them:
tests/site/test_internals.py says what the rest may use.
"""

import logging
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

import myst_nb.sphinx_
import nbformat
import sphinx.builders
from docutils import nodes
from docutils.io import StringOutput
from docutils.utils.math import tex2unichar
from jupyter_book.sphinx import build_sphinx
from markdown_it.tree import SyntaxTreeNode
from myst_nb.core import render
from myst_nb.core.execute.base import NotebookClientBase
from myst_nb.core.loggers import SphinxDocLogger
from myst_nb.core.nb_to_tokens import notebook_to_tokens
from myst_nb.core.read import is_myst_markdown_notebook
from myst_parser.parsers.mdit import create_md_parser
from nbformat import NotebookNode
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.builders.latex.nodes import thebibliography
from sphinx.environment import BuildEnvironment
from sphinx.util import console, texescape
from sphinx.util.images import get_image_size
from sphinx.util.logging import NAMESPACE, WarningStreamHandler
from sphinx.util.math import get_node_equation_number
from sphinx.util.nodes import clean_astext, make_refnode
from sphinx.util.osutil import relative_uri
from sphinx.writers.html5 import HTML5Translator
from sphinx.writers.latex import LaTeXTranslator

from linbook.site.parsing.pages import Cell, Page, Prose, RCell

# These are used as they are.
__all__ = [
    "clean_astext",
    "get_image_size",
    "get_node_equation_number",
    "make_refnode",
    "relative_uri",
    "thebibliography",
]

# ---------------------------------------------------------------- Running a build


def build(source: Path, out: Path, builder: str, jobs: int, **settings: Any) -> bool:
    """Fill ``out / builder``, and say whether that passed without a warning."""
    if not console.color_terminal():
        console.nocolor()
    for chatty in ("myst_nb", "myst_parser"):  # Each would list all of its settings.
        logging.getLogger(f"{NAMESPACE}.{chatty}").setLevel(logging.WARNING)
    return not build_sphinx(
        source,
        out / builder,
        path_config=source / "_config.yml",
        noconfig=True,
        confoverrides={"latex_individualpages": False, **settings},
        # The builders share it, so that each page runs once.
        doctreedir=out / ".doctrees",
        builder=builder,
        jobs=jobs,
        warningiserror=True,
        keep_going=True,
    )


def setup(app: Sphinx) -> None:
    # Jupyter Book sets this even without the extension that declares it.
    app.add_config_value("comments_config", {}, "")
    # It numbers chapters after all reading is done, but does not declare itself safe.
    app.extensions["sphinx_multitoc_numbering"].parallel_read_safe = True
    # Sphinx would hand out ten pages at a time, and leave a core idle.
    vars(sphinx.builders)["make_chunks"] = lambda pages, _: [[page] for page in pages]


def on_warning(note: Callable[[str], None]) -> None:
    """Call a function with the place of each warning that Sphinx prints."""

    def notice(warning: logging.LogRecord) -> bool:
        note(str(getattr(warning, "location", None)))
        return True

    for handler in logging.getLogger(NAMESPACE).handlers:
        if isinstance(handler, WarningStreamHandler):
            handler.addFilter(notice)


def rewrite_places(rewrite: Callable[[str], str]) -> None:
    """Pass the place of each message through a function, just before it is printed."""

    def relocate(message: logging.LogRecord) -> bool:
        if isinstance(place := getattr(message, "location", None), str):
            message.location = rewrite(place)
        return True

    for handler in logging.getLogger(NAMESPACE).handlers:
        handler.addFilter(relocate)


# ---------------------------------------------------------------- Reading a notebook


class Client(NotebookClientBase):  # type: ignore[misc]
    """What MyST-NB asks for the outputs of ``self.notebook``, read from ``self.path``.

    A subclass has ``start_client``, ``close_client`` and ``code_cell_outputs``.
    """

    @property
    def timeout(self) -> int:
        return int(self.nb_config.execution_timeout)

    def nb_source_code_lexer(self) -> str:
        return "python"


def client_of(document: nodes.document) -> Any:
    """The client of the page being parsed, or None if the page is no notebook."""
    renderer = document.get("nb_renderer")
    return renderer and renderer.renderer.nb_client


class Renderer(myst_nb.sphinx_.SphinxNbRenderer):  # type: ignore[misc]
    """Keeps every cell in the tree, and shows a subclass each heading and formula."""

    def heading(self, text: str, line: int) -> None:
        raise NotImplementedError

    def formula(self, tex: str, line: int) -> str:
        """The TeX to set in place of what was typed."""
        raise NotImplementedError

    def render_nb_cell_code(self, token: SyntaxTreeNode) -> None:
        before = len(self.current_node)
        super().render_nb_cell_code(token)
        metadata = token.meta["metadata"]
        if len(self.current_node) == before:  # Its input and output are both hidden.
            hidden = nodes.container(
                nb_element="cell_code",
                cell_index=token.meta["index"],
                cell_metadata=metadata,
            )
            self.add_line_and_source_path(hidden, token)
            self.current_node.append(hidden)
        cell = self.current_node[-1]
        cell["cell_source"] = token.content
        cell["cell_tags"] = list(metadata.get("tags", []))

    def render_heading(self, token: SyntaxTreeNode) -> None:
        self.heading(token.children[0].content, _line(token))
        super().render_heading(token)

    def render_math_inline(self, token: SyntaxTreeNode) -> None:
        super().render_math_inline(self._filled(token))

    def render_math_inline_double(self, token: SyntaxTreeNode) -> None:
        super().render_math_inline_double(self._filled(token))

    def render_math_block(self, token: SyntaxTreeNode) -> None:
        super().render_math_block(self._filled(token))

    def render_math_block_label(self, token: SyntaxTreeNode) -> None:
        super().render_math_block_label(self._filled(token))

    def run_directive(
        self, name: str, first_line: str, content: str, position: int, **options: Any
    ) -> Any:
        if name == "math":
            content = self.formula(content, position)
        return super().run_directive(name, first_line, content, position, **options)

    def _filled(self, maths: SyntaxTreeNode) -> SyntaxTreeNode:
        assert maths.token is not None
        tex = self.formula(maths.content, _line(maths))
        maths.token = maths.token.copy(content=tex)
        return maths


def _line(token: SyntaxTreeNode) -> int:
    return token.map[0] if token.map else 1


class Parser(myst_nb.sphinx_.Parser):  # type: ignore[misc]
    """MyST-NB's parser has no way to swap its renderer or its kernel, so this does."""

    renderer: ClassVar[type[Renderer]]

    def client(self, document: nodes.document, *arguments: Any) -> Client:
        """What is to run the page. The arguments are for its constructor."""
        raise NotImplementedError

    def read(self, text: str, document: nodes.document) -> Page:
        """The page that this text is the source of."""
        raise NotImplementedError

    def parse(self, inputstring: str, document: nodes.document) -> None:
        env = document.settings.env
        path, config = str(env.doc2path(env.docname)), env.mystnb_config
        page = self.read(inputstring, document)
        if not is_myst_markdown_notebook(inputstring):
            super().parse(page.source.text, document)
            return
        notebook = _notebook(page)

        logger = SphinxDocLogger(document)
        markdown = create_md_parser(env.myst_config, self.renderer)
        renderer: Any = markdown.renderer
        options: Any = markdown.options
        options.update(document=document, nb_config=config)
        outputs = render.load_renderer(config.render_plugin)
        document["nb_renderer"] = outputs(renderer, logger)
        shared: dict[str, Any] = {}
        renderer.setup_render(options, shared)
        tokens = notebook_to_tokens(notebook, markdown, shared, logger)

        with self.client(document, notebook, Path(path), config, logger) as client:
            options["nb_client"] = client
            renderer.render(tokens, options, shared)
        del document["nb_renderer"]


def _notebook(page: Page) -> NotebookNode:
    """Each cell's first line is in its ``metadata.line``."""
    v4: Any = nbformat.v4
    pieces = (  # An R cell is a directive, which finds its code by its line.
        Prose("```{r}\n```", piece.lines.start) if isinstance(piece, RCell) else piece
        for piece in page.pieces(with_r=True)
    )
    cells = [
        v4.new_markdown_cell(piece.source, metadata={"line": piece.line})
        if isinstance(piece, Prose)
        else v4.new_code_cell(piece.source, metadata=_metadata(piece))
        for piece in pieces
    ]
    # MyST-NB and MyST each add one.
    starts = [cell.metadata.line - 2 for cell in cells]
    notebook: NotebookNode = v4.new_notebook(cells=cells)
    notebook.metadata.update(page.source.metadata, source_map=starts)
    return notebook


def _metadata(cell: Cell) -> dict[str, Any]:
    options: dict[str, Any] = cell.options | {"line": cell.lines.start}
    # MyST-NB would run such a cell late, and the prose after it would show old values.
    if "remove-cell" in cell.tags:
        others = [tag for tag in options["tags"] if tag != "remove-cell"]
        options["tags"] = [*others, "remove-input", "remove-output"]
    return options


# ---------------------------------------------------------------- A cell's outputs


@dataclass(frozen=True)
class Output:
    """One output of a cell, while its page is being parsed."""

    _renderer: render.NbElementRenderer
    _data: render.MimeData

    @property
    def content(self) -> Any:
        return self._data.content

    def parse(self, text: str) -> list[nodes.Node]:
        """A line of Markdown, read as if it stood in the page."""
        holder, page = nodes.Element(), self._renderer.renderer
        with page.current_node_context(holder):
            page.nested_render_text(text, self._data.line or 0, inline=True)
        return holder.children


@dataclass(frozen=True)
class _Plugin:
    mime_type: str
    make: Callable[[Output], nodes.Element]
    mime_priority_overrides = ()

    def handle_mime(
        self, renderer: render.NbElementRenderer, data: render.MimeData, inline: bool
    ) -> list[nodes.Element] | None:
        if data.mime_type != self.mime_type:
            return None
        return [self.make(Output(renderer, data))]


def add_output(mime_type: str, make: Callable[[Output], nodes.Element]) -> None:
    """Teach MyST-NB a kind of output, with the function that makes its node."""
    # An entry point would load this into every MyST-NB project in the environment.
    plugin, plugins = _Plugin(mime_type, make), render.load_mime_renders()
    if plugin not in plugins:
        plugins.append(plugin)


BEFORE_OUTPUTS_ARE_CHOSEN = myst_nb.sphinx_.SelectMimeType.default_priority - 1


def html_outputs(tree: nodes.Element) -> Iterator[tuple[nodes.Element, str]]:
    """Each output that has an HTML form, with that form, while it has all its forms."""
    for form in list(tree.findall(nodes.container)):
        if form.get("mime_type") == "text/html":
            yield form.parent, form.astext()


def without_colour(text: str) -> str:
    return str(render.strip_ansi(text))


# ---------------------------------------------------------------- What has been read


def pages(env: BuildEnvironment) -> list[str]:
    """The book's pages in reading order."""
    return list(env.collect_relations())


def while_reading(env: BuildEnvironment) -> dict[str, Any]:
    """A place for what is needed only until the page being read is done."""
    return env.temp_data


def pages_read(env: BuildEnvironment) -> list[str]:
    """Every page that this build or an earlier one has read."""
    return list(env.all_docs)


def parts(env: BuildEnvironment) -> Iterator[addnodes.toctree]:
    """The parts in _toc.yml. There are none before the first reading."""
    return env.tocs.get(env.config.root_doc, nodes.Element()).findall(addnodes.toctree)


def tree_of(env: BuildEnvironment, page: str) -> nodes.document:
    """A copy of a page as it was read, before its links were resolved."""
    return env.get_doctree(page)


def forget(env: BuildEnvironment, page: str) -> None:
    env.clear_doc(page)


def section_numbers(env: BuildEnvironment, page: str) -> dict[str, tuple[int, ...]]:
    """By ``#anchor``. The page's own number is under the empty name."""
    return env.toc_secnumbers.get(page, {})


def numbers(env: BuildEnvironment, page: str) -> dict[str, dict[str, Any]]:
    """By kind, such as "figure", and then anchor. A change here holds everywhere."""
    return env.toc_fignumbers.get(page, {})


def labels(env: BuildEnvironment) -> dict[str, tuple[str, str, str]]:
    """The page, anchor and title of each label."""
    found: dict[str, tuple[str, str, str]] = env.domaindata["std"]["labels"]
    return found


def citations(env: BuildEnvironment) -> list[tuple[str, str, object]]:
    """The key, anchor and record of each work that is cited."""
    found = env.domaindata["cite"]["citations"]
    return [(work.key, work.citation_id, work.entry) for work in found]


def image_files(env: BuildEnvironment) -> list[str]:
    """From the site's root."""
    return [f"_images/{name}" for _, name in env.images.values()]


# ---------------------------------------------------------------- Writing

TEX_SYMBOLS: dict[str, str] = {
    **tex2unichar.mathalpha,
    **tex2unichar.mathbin,
    **tex2unichar.mathop,
    **tex2unichar.mathord,
    **tex2unichar.mathrel,
}


def copied_image(builder: Builder, image: str) -> str | None:
    """The name that an image has among the builder's output."""
    return builder.images.get(image)


def image_folder(builder: Builder) -> str:
    """From the page being written."""
    return builder.imgpath


def title_as_html(builder: Builder, title: nodes.Node) -> str:
    assert isinstance(builder, StandaloneHTMLBuilder)
    return builder.render_partial(title.deepcopy())["title"]


def write_version(
    builder: Builder, page: str, tree: nodes.document, name: str, **context: Any
) -> None:
    """Write another tree of a page beside it. Other parts take it for no page."""
    assert isinstance(builder, StandaloneHTMLBuilder)
    builder.write_doc_serialized(page, tree)
    builder.current_docname, builder.secnumbers, builder.fignumbers = page, {}, {}
    tree.settings = builder.docsettings
    builder.docwriter.write(tree, StringOutput(encoding="utf-8"))
    builder.docwriter.assemble_parts()
    body = builder.docwriter.parts["fragment"]
    builder.handle_page(name, builder.get_doc_context(page, body, "") | context)


def add_permalink(writer: HTML5Translator, node: nodes.Element, title: str) -> None:
    writer.add_permalink_ref(node, title)


def move_pages(builder: Any, folder: str, to: str) -> None:
    """Write the pages of one folder of the sources to another folder of the site."""

    def moved(method: Callable[..., str]) -> Callable[..., str]:
        return lambda page, *rest: method(re.sub(f"^{folder}", to, page), *rest)

    if builder.format == "html":
        builder.get_target_uri = moved(builder.get_target_uri)
        builder.get_outfilename = moved(builder.get_outfilename)


def drop_search_index(app: Sphinx) -> None:
    if isinstance(app.builder, StandaloneHTMLBuilder):
        app.builder.search = False


texescape.init()


def tex_escaped(text: str) -> str:
    # Sphinx's own hyphen is one at which a line cannot break.
    return texescape.escape(text, "xelatex").replace(r"\sphinxhyphen{}", "-{}")


class LatexTranslator(LaTeXTranslator):
    """Sphinx's translator, with names for the parts of its state that the PDF needs."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.this_is_the_title = 0  # The first heading is the preface's.

    @property
    def page(self) -> str:
        """The page that the node being visited came from."""
        return self.curfilestack[-1]

    @property
    def in_heading(self) -> bool:
        return bool(self.in_title)

    def written(self, node: nodes.Element) -> str:
        """The LaTeX for what is inside a node."""
        self.pushbody([])
        for child in node.children:
            child.walkabout(self)
        return "".join(self.popbody())

    def labels(self, node: nodes.Element, anchor: bool = False) -> str:
        """The commands that label a node, and if need be give links a place to land."""
        return self.hypertarget_to(node, anchor)

    def label(self, page: str, anchor: str) -> str:
        """What those commands call an anchor of a page."""
        return self.idescape(f"{page}:{anchor}")

    def address(self, url: str) -> str:
        return self.encode_uri(url)
