"""What the build makes of a lab, with its tutor's version and without."""

import nbformat
from support.exercises import IMPORTS
from support.scratch import Book, cell, notebook

PLOT = "import matplotlib.pyplot as plt\nplt.plot(x)\n"


def task(id, starter, solution, check):
    return "\n\n".join(
        [
            f"```{{task-start}} {id}\n:title: A task\n:minutes: 45\n```",
            cell(starter, "starter"),
            "```{solution-start}\n```",
            solution,
            ":::{tutor}\nA quokka is the sticking point.\n:::",
            cell(check, "check"),
            "```{task-end}\n```",
        ]
    )


def lab(check='Code("total", mistakes={"Not the largest.": ("sum", "max")})'):
    return notebook(
        "# A question",
        IMPORTS,
        "After [the chapter](../one.md).",
        cell("x = [1, 2]"),
        task("grow", "x", cell(PLOT + "x.append(4000 + 321)", alt="Up."), 'Code("x")'),
        task("add", "total = ...\nx", cell("total = sum(x)"), check),
    )


def test_one_setting_leaves_out_all_that_is_the_tutors(tmp_path):
    book = Book(tmp_path, {"one": "# One\n"})
    assert book.build().ok and not book.page("one").select(".lab-link")

    book.write("labs/one", lab())
    assert (built := book.build()).ok, built.log
    assert book.page("one").select_one(".lab-link")["href"] == "../labs/one.html"
    student, tutor = book.page("../labs/one"), book.page("../labs/one-tutor")
    assert student.select_one("main p a")["href"] == "../book/one.html"
    # The second starter ran after the first solution.
    assert "4321" not in student.main.select(".cell")[-1].text
    assert [t.text for t in tutor.select(".timing")][1] == "Minutes 45 to 90"
    # Each attempt at the first task started from the same list.
    assert r"\"right\": [4324.0]" in tutor.select(".check script")[1].text
    cells = nbformat.read(book.html / "labs/one-tutor.ipynb", 4).cells
    assert any("image/png" in out.data for c in cells for out in c.get("outputs", []))

    def telling():
        files = (path for path in book.html.rglob("*") if path.is_file())
        return {path.name for path in files if b"quokka" in path.read_bytes()}

    assert telling() == {f"one-tutor.{e}" for e in ("html", "ipynb", "ipynb.js", "Rmd")}
    assert list(book.html.glob("_images/*"))

    config = tmp_path / "_config.yml"
    text = config.read_text("utf-8").replace("tutors: true", "tutors: false")
    config.write_text(text, "utf-8")
    assert (built := book.build()).ok, built.log
    assert telling() == set() and not list(book.html.glob("_images/*"))
    assert (book.html / "labs/one.ipynb").is_file()


def test_a_mistake_that_would_pass_fails_the_build_at_its_task(tmp_path):
    book = Book(tmp_path, {"one": "# One\n"})
    book.write("labs/one", lab('Code("total", mistakes={"No.": ("sum", "+sum")})'))
    assert book.build("--only", "labs/one").blames("labs/one.md:", "passes the check")
