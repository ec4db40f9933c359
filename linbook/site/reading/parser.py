"""Read a MyST notebook, running it on the way, into a tree with true line numbers."""

import re
from pathlib import Path
from typing import Any

import myst_nb.sphinx_
from docutils import nodes
from markdown_it.tree import SyntaxTreeNode
from myst_nb.core.loggers import SphinxDocLogger
from myst_nb.core.nb_to_tokens import notebook_to_tokens
from myst_nb.core.read import MystMetadataParsingError, create_nb_reader
from myst_nb.core.render import load_renderer
from myst_parser.parsers.mdit import create_md_parser
from nbformat import NotebookNode
from sphinx.application import Sphinx

from linbook.site.markup import eval_role
from linbook.site.reading.execution import PageClient
from linbook.site.rebuilding.failures import fail_at

# MyST-NB and MyST each add one to the lines in a notebook's source map.
_ADDED = 2


class Renderer(myst_nb.sphinx_.SphinxNbRenderer):  # type: ignore[misc]
    """Keeps every cell in the tree, and evaluates expressions inside maths."""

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
        heading = token.children[0].content
        eval_role.refuse(heading, "a heading", self.document["source"], _line(token))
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
            content = eval_role.fill_maths(content, self.document, position)
        return super().run_directive(name, first_line, content, position, **options)

    def _filled(self, maths: SyntaxTreeNode) -> SyntaxTreeNode:
        assert maths.token is not None
        tex = eval_role.fill_maths(maths.content, self.document, _line(maths))
        maths.token = maths.token.copy(content=tex)
        return maths


def _line(token: SyntaxTreeNode) -> int:
    return token.map[0] if token.map else 1


class Parser(myst_nb.sphinx_.Parser):  # type: ignore[misc]
    """MyST-NB's parser has no way to swap its renderer or its kernel, so this does."""

    def parse(self, inputstring: str, document: nodes.document) -> None:
        env = document.settings.env
        path, config = str(env.doc2path(env.docname)), env.mystnb_config
        reader = create_nb_reader(path, env.myst_config, config, inputstring)
        if reader is None:
            super().parse(inputstring, document)
            return
        try:
            notebook = reader.read(inputstring)
        except MystMetadataParsingError as error:
            place = re.search(r"at line (\d+)", str(error))
            advice = "Text that holds a colon needs quotes, or a | before it."
            fail_at(f"{error}. {advice}", path, int(place[1]) if place else 1)
            super().parse(f"# {env.docname}", document)
            return
        _locate_cells(notebook, inputstring)
        _keep_removed_cells(notebook)

        logger = SphinxDocLogger(document)
        markdown = create_md_parser(reader.md_config, Renderer)
        renderer: Any = markdown.renderer
        options: Any = markdown.options
        options.update(document=document, nb_config=config)
        document["nb_renderer"] = load_renderer(config.render_plugin)(renderer, logger)
        shared: dict[str, Any] = {}
        renderer.setup_render(options, shared)
        tokens = notebook_to_tokens(notebook, markdown, shared, logger)

        client = PageClient(notebook, Path(path), config, logger)
        client.for_print = env.metadata[env.docname]["printable"]
        with client:
            options["nb_client"] = client
            renderer.render(tokens, options, shared)
        del document["nb_renderer"]


def _locate_cells(notebook: NotebookNode, text: str) -> None:
    """Give each cell its first line, which MyST-NB misses by one or more."""
    lines = text.splitlines()
    source_map = notebook.metadata.source_map
    for index, cell in enumerate(notebook.cells):
        line = source_map[index]
        if cell.cell_type == "markdown":
            line += 1
            while not lines[line - 1]:
                line += 1
        cell.metadata.line = line
        source_map[index] = line - _ADDED


def _keep_removed_cells(notebook: NotebookNode) -> None:
    """MyST-NB would run these late, and the prose after them would show old values."""
    for cell in notebook.cells:
        tags = cell.metadata.get("tags", [])
        if cell.cell_type == "code" and "remove-cell" in tags:
            tags.remove("remove-cell")
            tags += ["remove-input", "remove-output"]


def setup(app: Sphinx) -> None:
    app.add_source_parser(Parser, override=True)
