"""An exercise needs nothing from its chapter, and so can be set anywhere."""

import re

import pytest
from support import pages

from linbook.site.parsing.pages import Prose, read_exercise
from linbook.site.reading.kernel import as_text
from linbook.teaching.checks.check import Check

EVAL = re.compile(r"\{eval\}`([^`]+)`")
EXERCISES = [
    pytest.param(name, block, id=block.id)
    for name in pages.PAGES
    for block in pages.read(name).blocks
    if block.kind == "exercise"
]


def results(page, block, steps):
    """Every output, check and evaluated number in a block, once its cells have run."""
    found = []
    for piece in page.pieces(block.lines):
        if isinstance(piece, Prose):
            line, words = piece.line, piece.source
        else:
            line = piece.lines.start
            words = piece.options.get("mystnb", {}).get("figure", {}).get("caption", "")
        step = [step for step in steps if step.cell.lines.start <= line][-1]
        if step.cell == piece:
            is_check = isinstance(step.value, Check)
            found.append(step.value.describe() if is_check else step.shown)
        for expression in EVAL.findall(words.replace("\n", " ")):
            found.append(as_text(expression.strip(), vars(step.variables)))
    return found


def results_alone(page, block):
    own = [cell for cell in page.cells if cell.block == block.label]
    return results(page, block, pages.run([pages.TEACHING, *own]))


@pytest.mark.parametrize(("name", "block"), EXERCISES)
def test_an_exercise_alone_gives_what_it_gives_in_its_chapter(name, block):
    page = pages.read(name)
    assert results_alone(page, block) == results(page, block, pages.run_page(name))


@pytest.mark.parametrize(
    "borrowing",
    [
        "It is {eval}`num(slope)`.",
        "$$\nb = {eval}`num(\nslope)`\n$$",
        "```{code-cell}\n:tags: [remove-input, remove-output]\nb = slope\n```",
        "```{code-cell}\n:tags: [check]\nNumber('Slope', slope, decimals=1)\n```",
    ],
)
def test_a_borrowed_name_is_noticed(tmp_path, borrowing):
    file = tmp_path / "new.md"
    file.write_text(f"# New\n\n## Hint\n\nTry.\n\n## Solution\n\n{borrowing}\n")
    page = read_exercise(file)
    with pytest.raises(NameError, match="slope"):
        results_alone(page, page.blocks[0])
