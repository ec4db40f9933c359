"""What every page owes its reader."""

import ast
import json
import re
from pathlib import Path

import pytest
import yaml
from support import pages

from linbook.site.parsing import sources
from linbook.site.parsing.pages import Prose, parse

every_page = pytest.mark.parametrize("page_name", pages.PAGES)
every_page_and_lab = pytest.mark.parametrize("page_name", pages.PAGES + pages.LABS)
every_chapter = pytest.mark.parametrize("page_name", pages.CHAPTERS)

CODE = re.compile(r"^```[a-z]+\n.*?^```|`[^`]*`|\]\([^)]*\)", re.DOTALL | re.MULTILINE)
FENCE = re.compile(r"^```(\{.*|$)", re.MULTILINE)
DECIMAL = re.compile(r"(?<![\w.])(?:\d[\d,]*)?\.\d+(?!\.?\d)")


def without_code(markdown):
    """Prose and maths, without listings, roles and addresses."""
    listing = re.compile(r"^```[a-z]+\n.*?^```$", re.DOTALL | re.MULTILINE)
    return CODE.sub(" ", FENCE.sub(" ", listing.sub(" ", markdown)))


def words_for_readers(file):
    """A file's prose, captions, alt text and the wording of its checks."""
    for piece in parse(sources.as_written(file)).pieces():
        if isinstance(piece, Prose):
            yield without_code(piece.source)
            continue
        shown = piece.options.get("mystnb", {})
        yield without_code(shown.get("figure", {}).get("caption", ""))
        yield shown.get("image", {}).get("alt", "")
        if "check" in piece.tags and "Code(" not in piece.source:
            for node in ast.walk(ast.parse(piece.source)):
                if isinstance(node, ast.Constant) and isinstance(node.value, str):
                    yield node.value


def files(page_name):
    page, deck = pages.path(page_name), pages.ROOT / "book" / "slides"
    listed = [*pages.read(page_name).source.listed, *sources.question_files(page)]
    return [page, *listed, *deck.glob(f"{page_name}.md")]


def long_decimals(words):
    found = DECIMAL.findall(words.replace("{,}", ","))
    digits = [typed.replace(",", "") for typed in found]
    return {float(d) for d in digits if len(d.replace(".", "").lstrip("0")) >= 3}


def test_long_decimals_are_found_in_prose_and_maths_but_not_in_code():
    page = (
        "A slope of 0.318, or $1{,}234.5$, or .125, but not 0.05, 2.5, 1,200 or\n"
        "version 0.27.7, nor {eval}`num(x * 1.234)`.\n```r\nx <- 9.876\n```\n"
        "```{hint}\nTry 64.37.\n```"
    )
    assert long_decimals(without_code(page)) == {0.318, 1234.5, 0.125, 64.37}


@every_page_and_lab
def test_no_result_is_typed(page_name):
    for file in files(page_name):
        typed = long_decimals(" ".join(words_for_readers(file)))
        assert typed == set(sources.as_written(file).metadata.get("given", [])), file


@every_page_and_lab
def test_prose_suits_both_themes(page_name):
    for file in files(page_name):
        words = " ".join(words_for_readers(file)).lower()
        assert not re.findall(r"\b(?:black|darker)\b", words), file


@every_page_and_lab
def test_visible_code_fits_the_page(page_name):
    cells = [*pages.cells(page_name), *pages.read(page_name).r_cells]
    shown = [cell.source for cell in cells if cell.visible]
    assert not [line for line in "\n".join(shown).splitlines() if len(line) > 79]


@every_page_and_lab
def test_long_figure_code_is_in_a_module(page_name):
    """There the linter sees it, and it does not break up the page's argument."""
    for cell in parse(sources.as_written(pages.path(page_name))).cells:
        if not cell.visible and "image" in cell.options.get("mystnb", {}):
            assert len(cell.source.splitlines()) <= 12, f"Line {cell.lines.start}"


@every_page
def test_every_piece_of_r_has_been_run(page_name):
    shown = re.findall(r"^```r\n(.*?)\n```$", pages.text(page_name), re.S | re.M)
    record = pages.ROOT / "tests" / "reference" / "book" / f"{page_name}.json"
    ran = json.loads(record.read_text("utf-8"))["ran"] if record.exists() else []
    assert shown == ran


@every_page
def test_visible_cells_need_nothing_hidden(page_name):
    """Without the hidden cells, and with each block apart, the reader sees the same."""
    in_page = [step for step in pages.run_page(page_name) if step.cell.visible]
    main = [s for s in in_page if not s.cell.block or "starter" in s.cell.tags]
    unaided = pages.run(step.cell for step in main)
    assert [step.shown for step in unaided] == [step.shown for step in main]

    for block in {step.cell.block for step in in_page} - {None}:
        own = [
            s for s in in_page if s.cell.block == block and "starter" not in s.cell.tags
        ]
        alone = pages.run_alone(page_name, block)
        assert [step.shown for step in alone] == [step.shown for step in own], block


def test_a_new_part_is_held_to_these_rules(tmp_path):
    contents = yaml.safe_load((pages.ROOT / "_toc.yml").read_text("utf-8"))
    part = {"caption": "More", "numbered": 2, "chapters": [{"file": "book/new"}]}
    contents["parts"].append(part)
    (tmp_path / "_toc.yml").write_text(yaml.safe_dump(contents), "utf-8")
    assert pages.chapters(tmp_path) == [*pages.CHAPTERS, "new"]
    assert "least-squares" in pages.CHAPTERS and "glossary" not in pages.CHAPTERS


@every_chapter
def test_chapter_is_whole(page_name):
    exposition = pages.text(page_name).partition("\n## Exercises")[0]
    cell = re.compile(r"^```\{(?:code-cell|r)\}.*?^```$", re.DOTALL | re.MULTILINE)
    sentences = re.sub(
        r"(?<!\\)(\$\$?)[^$]+\1", " ", without_code(cell.sub(" ", exposition))
    )
    assert len(re.findall(r"[A-Za-z']+", sentences)) >= 2500
    assert len(pages.blocks(page_name, "example")) >= 4
    assert len(pages.blocks(page_name, "exercise")) >= 12
    assert pages.count_explorables(page_name) >= 2

    checks = [cell for cell in pages.cells(page_name) if "check" in cell.tags]
    assert len({cell.block for cell in checks}) >= 8
    for kind in ("Number(", "Choice(", "Code("):
        assert any(kind in cell.source for cell in checks), kind


@every_chapter
def test_two_exercises_show_a_printout_or_a_plot(page_name):
    """In the question, as an examination does."""
    showing = {
        step.cell.block
        for step in pages.run_page(page_name)
        if step.cell.scope.startswith("exercise-")
        and not step.cell.tags & {"starter", "check", "remove-output", "remove-cell"}
        and (
            step.shown
            or step.value is not None
            or "image" in step.cell.options.get("mystnb", {})
        )
    }
    assert len(showing) >= 2


@every_chapter
def test_every_example_is_held_to_r(page_name):
    tests = Path(__file__).with_name(f"test_{page_name.replace('-', '_')}.py")
    tested = re.findall(r'example\("([^"]+)"\)', tests.read_text("utf-8"))
    assert set(tested) == set(pages.blocks(page_name, "example"))
