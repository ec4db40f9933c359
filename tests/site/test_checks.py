"""The build places each check, and refuses one that would mark a reader unfairly."""

import pytest
from support.exercises import CODE_CHECK, IMPORTS, SOLUTION, STARTER, exercise
from support.scratch import Book, built, cell, notebook

PROBE = '"slope([1, 2], [3, 7])"'
CHOICE = 'Choice("Is $b_1$ `big`?", right={"Aye": "So it is."}, wrong={"Nay": "Look."})'


def code(name, mistakes="{}", starter=STARTER, solution=SOLUTION):
    check = f"Code({PROBE}, mistakes={mistakes})"
    return exercise(name, check, starter=starter, solution=solution)


UNFAIR = {
    "is not in the solution": code("absent", "{'m': ('dz', 'dy')}"),
    "'m' crashes:": code("crash", "{'m': ('dx @ dx', 'dz')}"),
    "'m' passes the check": code("same", "{'m': ('dx @ dy', 'dy @ dx')}"),
    "as another mistake": code("twin", "{'m': ('/', '*'), 'n': ('/', '* 1 *')}"),
    "starter passes": code("done", starter=SOLUTION),
    "one `starter` cell": code("none", starter=None),
    "run alone, crashes": code("alone", solution="slope = lambda x, y: np.pi"),
    "Is it seeded?": code(
        "random", solution="import random\nslope = lambda x, y: random.random()"
    ),
    "cannot be compared": code("odd", solution="slope = lambda x, y: len"),
    "must end in one": exercise("empty", "1 + 1"),
    "cannot be told from": exercise(
        "near", "Number('a', 1.5, decimals=1, mistakes={'m': 1.51})"
    ),
}


@pytest.fixture(scope="module")
def refused(tmp_path_factory):
    page = notebook("# Unfair", IMPORTS, cell(CHOICE, "check"), *UNFAIR.values())
    book = Book(tmp_path_factory.mktemp("unfair"), {"unfair": page})
    result = book.build()
    assert not result.ok
    return page.split("\n"), result.log


@pytest.mark.parametrize("complaint", UNFAIR)
def test_an_unfair_check_fails_the_build_at_its_own_line(refused, complaint):
    lines, log = refused
    before = log[: log.index(complaint)]
    line = int(before.rpartition("unfair.md:")[2].partition(":")[0])
    own = UNFAIR[complaint].split("\n")
    start = lines.index(own[0]) + 1
    assert start + own.index("The working.") < line < start + len(own)


def test_a_check_outside_an_exercise_fails_the_build(refused):
    assert "belongs in an exercise" in refused[1]


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    page = notebook(
        "# Fair",
        IMPORTS,
        exercise("both", 'Number("Slope", 0.257, decimals=2, unit="mm")', CHOICE),
        exercise("code", CODE_CHECK, starter=STARTER, solution=SOLUTION),
        exercise("open"),
    )
    return built(tmp_path_factory.mktemp("fair"), {"fair": page})


def test_forms_stand_between_the_question_and_the_hint(book):
    page = book.page("fair")
    parts = page.select("#exercise-both > :is(.check, details)")
    assert [part["class"][0] for part in parts] == [
        "check",
        "check",
        "hint",
        "solution",
    ]
    assert [e["id"] for e in page.select(".checked")] == [
        "exercise-both",
        "exercise-code",
    ]
    assert page.select(".check-prompt .katex") and page.select(".check-prompt code")
    assert "Number(" not in page.text
    assert "Slope: 0.26 mm" in page.select_one("#exercise-both .solution").text


def test_print_has_the_questions_and_answers_but_no_feedback(book):
    script = "from pathlib import Path; from linbook.site.build import run\n"
    result = book.run("-c", script + "run('latex', Path('_build'))")
    assert result.ok, result.log
    (tex,) = (
        path.read_text("utf-8") for path in book.folder.glob("_build/latex/*.tex")
    )
    assert all(text in tex for text in ("Aye", "Nay", "0.26 mm", "So it is."))
    assert "Look." not in tex
