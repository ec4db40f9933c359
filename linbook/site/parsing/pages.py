"""The one parser of a page's cells, worked examples and exercises.

The build, the register and the tests all read pages through it. It runs no cell, and
needs no Sphinx. Every line number counts in the text of ``page.source``, whose
``place`` gives the file and line that the author wrote.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any, ClassVar

from docutils.parsers.rst import Directive
from markdown_it.tree import SyntaxTreeNode
from myst_parser.parsers.directives import parse_directive_text
from sphinx_external_toc.parsing import parse_toc_yaml

from linbook.site.parsing import sources
from linbook.site.parsing.sources import Source, directive, outline, span

DIFFICULTIES = {1: "Quick check", 2: "Some work", 3: "Challenge"}


@dataclass(frozen=True)
class Prose:
    """The Markdown between two cells."""

    source: str
    line: int


@dataclass(frozen=True)
class Cell:
    source: str
    options: dict[str, Any]
    lines: range  # With its fences.
    block: str | None  # The label of the example or exercise that holds it.

    @property
    def tags(self) -> frozenset[str]:
        return frozenset(self.options.get("tags", []))

    @property
    def visible(self) -> bool:
        return not self.tags & {"remove-input", "remove-cell", "check"}


@dataclass
class Block:
    """A worked example or an exercise."""

    kind: str
    id: str
    options: dict[str, str]  # Its title, and its concepts or difficulty.
    lines: range  # With its markers.
    hints: list[range] = field(default_factory=list)
    solution: range | None = None  # What follows the marker.

    @property
    def label(self) -> str:
        return f"{self.kind}-{self.id}"


@dataclass
class Page:
    source: Source
    cells: list[Cell] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    faults: list[tuple[int, str]] = field(default_factory=list)  # Line, and message.
    start: int = 1  # The first line after the front matter.

    def pieces(self, lines: range | None = None) -> Iterator[Prose | Cell]:
        """The prose and cells of the page, or of some of its lines, in order."""
        if lines is None:
            lines = range(self.start, len(self.source.lines) + 1)
        first = lines.start
        for cell in self.cells:
            if cell.lines.start in lines:
                yield from self._prose(first, cell.lines.start)
                yield cell
                first = cell.lines.stop
        yield from self._prose(first, lines.stop)

    def _prose(self, first: int, stop: int) -> Iterator[Prose]:
        text = "\n".join(self.source.lines[first - 1 : stop - 1]).rstrip()
        if words := text.lstrip("\n"):
            yield Prose(words, first + len(text) - len(words))


def in_order(book: Path) -> dict[Path, int]:
    """The pages in a folder's _toc.yml, each with its chapter's number or else 0."""
    chapters = count(1)
    return {
        book / f"{page.removesuffix('.md')}.md": next(chapters) if part.numbered else 0
        for part in parse_toc_yaml(book / "_toc.yml").root.subtrees
        for page in part.files()
    }


def read(path: Path, text: str | None = None) -> Page:
    """A page, with the exercises that it lists."""
    return parse(sources.of_page(path, text))


def read_exercise(path: Path) -> Page:
    """An exercise file, as a page that holds nothing else."""
    return parse(sources.of_exercise(path))


def parse(source: Source) -> Page:
    page, nodes = Page(source, faults=list(source.faults)), outline(source.text)
    if nodes and nodes[0].type == "front_matter":
        page.start = span(nodes[0]).stop
    _find_blocks(page, nodes)
    for node in nodes:
        if directive(node)[0] == "code-cell" and node.type == "fence":
            _add_cell(page, node)
    return page


class _Fence(Directive):
    """Tells MyST what may stand at the top of a cell or a block."""

    has_content = True
    option_spec: ClassVar = dict.fromkeys(
        ("title", "concepts", "difficulty"), lambda text: text or ""
    )


def _add_cell(page: Page, node: SyntaxTreeNode) -> None:
    lines = span(node)
    read = parse_directive_text(_Fence, "", node.content, validate_options=False)
    if read.warnings:
        advice = "Text that holds a colon needs quotes, or a | before it."
        message = f"This cell's options could not be read. {advice}"
        page.faults.append((lines.start, message))
    block = next((b.label for b in page.blocks if lines.start in b.lines), None)
    page.cells.append(Cell("\n".join(read.body), read.options, lines, block))


def _find_blocks(page: Page, nodes: list[SyntaxTreeNode], offset: int = 0) -> None:
    """A block starts and ends among the same siblings, with no heading between."""
    block: Block | None = None
    for node in nodes:
        name, argument = directive(node)
        kind, _, edge = name.partition("-")
        lines = range(span(node).start + offset, span(node).stop + offset)
        starts = name in ("example-start", "exercise-start")
        if block and (starts or node.type == "heading"):
            page.faults += _faults(block, closed=False)
            block = None
        if block:
            block.lines = range(block.lines.start, lines.stop)

        if starts:
            options = parse_directive_text(_Fence, "", node.content).options
            page.blocks.append(block := Block(kind, argument, options, lines))
        elif kind in ("example", "exercise") and edge == "end":
            if block and block.kind == kind:
                page.faults += _faults(block, closed=True)
                block = None
            else:
                page.faults.append((lines.start, f"This {name} has no {kind}-start."))
        elif name in ("hint", "solution-start"):
            if not block or block.kind != "exercise" or block.solution is not None:
                message = f"This {kind} is not in an exercise's question."
                page.faults.append((lines.start, message))
            elif name == "hint":
                block.hints.append(lines)
            else:
                block.solution = range(lines.stop, lines.stop)
        else:
            if block and block.solution is not None:
                block.solution = range(block.solution.start, lines.stop)
            if name and not name.startswith("code"):
                _find_blocks(page, outline(node.content), lines.start)
            elif not node.token:  # A list or a quotation.
                _find_blocks(page, node.children, offset)
    if block:
        page.faults += _faults(block, closed=False)


def _faults(block: Block, closed: bool) -> list[tuple[int, str]]:
    label, found = block.label, []
    if not sources.ID.fullmatch(block.id):
        found.append(f"The id {block.id!r} must be small letters, digits and hyphens.")
    if not block.options.get("title"):
        found.append(f"{label} needs a :title:.")
    if not closed:
        before = "before the next heading, example or exercise"
        found.append(f"{label} needs an {block.kind}-end {before}.")
    if block.kind == "exercise":
        if block.options.get("difficulty") not in set(map(str, DIFFICULTIES)):
            found.append(f"{label} needs a difficulty of 1, 2 or 3.")
        if not block.hints:
            found.append(f"{label} has no hint before its solution.")
        if not block.solution:
            found.append(f"{label} has no solution.")
    return [(block.lines.start, message) for message in found]
