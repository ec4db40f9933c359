"""The book's pages as text and as cells that a test can run."""

import ast
import contextlib
import io
import warnings
from dataclasses import dataclass
from functools import cache
from types import SimpleNamespace

import matplotlib.pyplot as plt
import pytest
from support.scratch import ROOT

from linbook.site.parsing import pages as parser
from linbook.site.parsing.pages import Cell


def chapters(book):
    """The pages in every numbered part of the book in a folder."""
    return [path.stem for path, number in parser.in_order(book).items() if number]


CHAPTERS = chapters(ROOT)
PAGES = sorted(path.stem for path in (ROOT / "book").glob("*.md"))
LABS = sorted(f"labs/{path.stem}" for path in (ROOT / "book" / "labs").glob("*.md"))
# All that an exercise may take for granted.
TEACHING = Cell("from linbook.teaching import *", {}, range(0), None)


def path(page):
    return ROOT / "book" / f"{page}.md"


@cache
def read(page):
    return parser.read(path(page))


def text(page):
    """The page's Markdown, with its exercises in place."""
    return read(page).source.text


def cells(page):
    return read(page).cells


def blocks(page, kind):
    """The ids of a page's examples or exercises."""
    return [block.id for block in read(page).blocks if block.kind == kind]


def count_explorables(page):
    module = ROOT / "book" / "figures" / f"{page.replace('-', '_')}.py"
    code = text(page) + (module.read_text("utf-8") if module.exists() else "")
    return code.count("@explorable(")


@dataclass(frozen=True)
class Step:
    """A cell that has run: what it showed, the variables that it left, and the value
    of its last line, such as a check or an interactive figure."""

    cell: Cell
    shown: str
    variables: SimpleNamespace
    value: object


def run(some_cells):
    """Run cells in order in a fresh namespace, as a notebook would."""
    namespace, steps = {}, []
    for cell in some_cells:
        body = ast.parse(cell.source)
        last = value = None
        fails = "raises-exception" in cell.tags
        if isinstance(body.body[-1], ast.Expr):
            last = compile(ast.Expression(body.body.pop().value), "<cell>", "eval")
        with (
            contextlib.redirect_stdout(io.StringIO()) as shown,
            warnings.catch_warnings(),
            pytest.raises(Exception) if fails else contextlib.nullcontext(),
        ):
            warnings.simplefilter("ignore" if "warns" in cell.tags else "error")
            exec(compile(body, "<cell>", "exec"), namespace)
            if last:
                value = eval(last, namespace)
                if cell.visible and not cell.source.rstrip().endswith(";"):
                    print(repr(value))
        plt.close("all")
        steps.append(Step(cell, shown.getvalue(), SimpleNamespace(**namespace), value))
    return steps


@cache
def run_page(page):
    return run(cells(page))


@cache
def run_alone(page, block):
    """Run the visible cells of one example or solution, and nothing before them."""
    own = [cell for cell in cells(page) if cell.block == block]
    return run(cell for cell in own if cell.visible and "starter" not in cell.tags)
