"""Every lab has the form of a lab, and its downloads run and mark as they should."""

import re
import shutil
import subprocess
import sys

import matplotlib
import nbformat
import pytest
from support import pages, r
from support.scratch import ROOT

from linbook.site.markup.catalogue import data_sets_in
from linbook.site.parsing.pages import Cell
from linbook.site.rebuilding import freshness

every_lab = pytest.mark.parametrize("lab", pages.LABS)
every_version = pytest.mark.parametrize(
    ("version", "verdict"),
    [("", "not yet"), ("-tutor", "right")],
    ids=["student", "tutor"],
)
VERDICT = re.compile(r"Task (\d+): (right|not yet)\.")


@pytest.fixture(scope="module")
def built(request, tmp_path_factory):
    """A site with the labs that are to be tested. One alone is quick to build."""
    asked = {
        item.callspec.params["lab"]
        for item in request.session.items
        if "built" in item.fixturenames and item.path == request.path
    }
    if len(asked) > 1 or freshness.is_current(ROOT, ROOT / "_build"):
        return request.getfixturevalue("site")
    out = tmp_path_factory.mktemp("lab")
    command = [sys.executable, "-m", "linbook.cli", "build", out, "--only", *asked]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return out / "html"


def tasks(lab):
    return [block for block in pages.read(lab).blocks if block.kind == "task"]


def all_saying(lab, verdict):
    """Every task but the last, which is the paragraph, has a check."""
    return [(str(number), verdict) for number in range(1, len(tasks(lab)))]


def in_solution(lab, cell):
    return any(cell.lines.start in task.solution for task in tasks(lab))


@every_lab
def test_a_lab_is_whole(lab):
    page, chapter = pages.read(lab), lab.removeprefix("labs/")
    assert page.faults == [] and page.blocks == tasks(lab)
    assert chapter in pages.CHAPTERS
    assert sum(int(task.options["minutes"]) for task in page.blocks) == 90
    *with_code, paragraph = page.blocks
    assert len(with_code) >= 5 and all(task.hints for task in with_code)
    assert not [c for c in page.cells if c.visible and c.block == paragraph.label]
    for task in page.blocks:
        solution = page.source.lines[task.solution.start - 1 : task.solution.stop]
        assert "{tutor}" in "".join(solution), (
            f"{task.label} has no note for the tutor."
        )

    taught = pages.text(chapter).partition("{exercise-start}")[0]
    used = set(data_sets_in(page.source.text))
    assert used and not used & set(data_sets_in(taught))


@every_lab
def test_worked_cells_show_nothing_that_comes_of_a_solution(lab):
    """The page shows what they gave after the solutions. Students get the same."""
    given = [c for c in pages.cells(lab) if c.visible and not in_solution(lab, c)]
    built = {step.cell.lines: step.shown for step in pages.run_page(lab)}
    for step in pages.run(given):
        assert "starter" in step.cell.tags or step.shown == built[step.cell.lines]


@every_lab
@every_version
def test_a_notebook_runs_and_marks(built, lab, version, verdict, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    notebook = nbformat.read(built / f"{lab}{version}.ipynb", 4)
    nbformat.validate(notebook)
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    with matplotlib.rc_context():  # The first cell sets the book's style.
        steps = pages.run(
            Cell(source, {"tags": ["warns"]}, range(0), None) for source in code
        )
    assert VERDICT.findall("".join(s.shown for s in steps)) == all_saying(lab, verdict)


@every_lab
@every_version
def test_the_r_markdown_knits_alone_and_marks(built, lab, version, verdict, tmp_path):
    r.skip_if_lacking()
    shutil.copy(built / f"{lab}{version}.Rmd", tmp_path / "lab.Rmd")
    r.rscript("-e", 'rmarkdown::render("lab.Rmd", quiet = TRUE)', cwd=tmp_path)
    knitted = (tmp_path / "lab.html").read_text("utf-8")
    assert VERDICT.findall(knitted) == all_saying(lab, verdict)
    assert not re.findall("## (?:Error|Warning).*", knitted)


@every_lab
def test_the_students_version_holds_no_solution(built, lab):
    page = pages.read(lab)
    shown = [cell for cell in [*page.cells, *page.r_cells] if cell.visible]
    given = "\n".join(cell.source for cell in shown if not in_solution(lab, cell))
    solved = [cell.source for cell in shown if in_solution(lab, cell)]
    own = [line for line in "\n".join(solved).splitlines() if line.strip() not in given]

    def leaks(version):
        notebook = nbformat.read(built / f"{lab}{version}.ipynb", 4)
        text = "\n".join(cell.source for cell in notebook.cells[1:])
        text += (
            (built / f"{lab}{version}.Rmd").read_text("utf-8").split("\n```\n", 1)[1]
        )
        return [line for line in own if line in text.splitlines()]

    assert leaks("") == [] and leaks("-tutor") == own
    html = (built / f"{lab}.html").read_text("utf-8")
    assert 'class="solution"' not in html and 'class="tutor"' not in html
    assert "For the tutor" not in (built / "passages.js").read_text("utf-8")


LINE = "slope = {}; intercept = -4.84072025"
SUSPECT = "dist_fit = lm({}, races); suspect = '{}'"
# A task, an answer in Python, the same in R if that differs, and part of the reply.
ATTEMPTS = [
    (2, "1", None, "The check uses slope, which has no value"),
    (2, LINE.format("..."), LINE.format("NA"), "with your code"),
    (2, LINE.format(8.33), None, "right but for rounding"),
    (2, LINE.format(9), None, "open the hint. slope gave 9"),
    (2, LINE.format("'steep'"), None, "open the hint. slope gave"),
    (2, LINE.format("lm"), None, "open the hint. slope gave"),
    (2, LINE.format("races"), None, "open the hint. slope gave"),
    (2, LINE.format("[8, 9]"), LINE.format("lm(time ~ 1, races)"), "open the hint"),
    (2, LINE.format(8.330456), None, "Task 2: right."),
    (1, "def sse(a, b): pass", "sse = function(a, b) NULL", "must return its result"),
    (1, "def sse(a, b): return a + oops", "sse = function(a, b) oops", "failed: "),
    (
        1,
        "def sse(a, b): return sum(races.time - a - b * races.dist) ** 2",
        "sse = function(a, b) sum(races$time - a - b * races$dist)^2",
        "Square each one first",
    ),
    (3, SUSPECT.format("'time ~ dist'", "Bens of Jura"), None, "look at its climb"),
    (7, "1", None, "Task 7 has no check."),
]


@pytest.mark.parametrize("language", ["python", "r"])
@pytest.mark.parametrize("lab", ["labs/least-squares"])
def test_a_check_says_what_is_wrong(built, lab, language, tmp_path):
    """Each attempt is followed by its check, and then a rule."""
    if language == "python":
        first = nbformat.read(built / f"{lab}.ipynb", 4).cells[0].source
        code = [first, "from linbook import *\nraces = datasets.load('hill_races')"]
        for task, answer, _, _ in ATTEMPTS:
            code += [answer, f"check_task({task})\nprint('====')"]
        with matplotlib.rc_context():
            printed = pages.run([Cell("\n".join(code), {}, range(0), None)])[0].shown
    else:
        r.skip_if_lacking()
        first = (built / f"{lab}.Rmd").read_text("utf-8").split("```")[1]
        code = [first.partition("\n")[2], "races = read.csv('hill_races.csv')"]
        for task, answer, in_r, _ in ATTEMPTS:
            code += [in_r or answer, f"check_task({task})\ncat('====')"]
        (tmp_path / "attempts.R").write_text("\n".join(code), "utf-8")
        printed = r.rscript("attempts.R", cwd=tmp_path)
    for (*_, expected), reply in zip(ATTEMPTS, printed.split("====")[:-1], strict=True):
        assert expected in " ".join(reply.split())
        assert "8.33045" not in reply
