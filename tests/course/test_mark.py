"""``linbook mark``, on a folder of format 1 as first written. Never regenerate it."""

import json
import re
import shutil
import tomllib

import pytest
from support.course import SAMPLE, assign, contents, linbook, rows, written
from support.scratch import ROOT

from linbook.course.verdicts import look_up
from linbook.teaching import Number

TYPED = tomllib.loads((ROOT / "tests/teaching/typed-numbers.toml").read_text("utf-8"))
HEAD, ANN, BO, ZOE = rows(SAMPLE / "week" / "key.csv")
FULL, NONE = ["3", "1", "2", "6", "6"], ["", "", "", "", "6"]


@pytest.fixture
def week(tmp_path):
    return shutil.copytree(SAMPLE / "week", tmp_path / "week")


def marked(week, lines, *more, **options):
    ran = linbook("mark", week, written(week.parent / "a.csv", lines, **options), *more)
    assert ran.ok, ran.said
    head, *marks = rows(week / "marks.csv")
    assert head == ["student", "1", "2a", "2b", "total", "out_of"]
    return [row[1:] for row in marks], ran.said


def terms(student):
    sheet = (SAMPLE / "week/students" / student / "sheet.html").read_text("utf-8")
    return map(float, re.search(r"Add (\S+) and (\S+) together", sheet).groups())


@pytest.mark.parametrize("name", TYPED)
def test_numbers_are_read_as_the_page_reads_them(name):
    cases = dict(TYPED[name])
    key = Number(**cases.pop("check")).describe()["key"]
    found = {v: [look_up(text, key)["is"] for text in cases[v]] for v in cases}
    assert found == {verdict: [verdict] * len(cases[verdict]) for verdict in cases}


def test_marks_feedback_and_the_class_by_mistake(week):
    a, b = terms("007")
    wrong = next(letter for letter in "ABC" if letter != BO[2])
    answers = [
        HEAD,
        ["007", f"{a - b:.1f}", f"({ANN[2].lower()})", ANN[3].replace(" ", " and ")],
        ["7", f"{sum(terms('7')):.1f}".replace(".", ","), wrong, BO[3][0]],
        [ZOE[0], "", *ZOE[2:]],
    ]
    marks, _ = marked(week, answers)
    assert [row[:4] for row in marks] == [[*"0123"], [*"3003"], [*"0123"]]
    feedback = (week / "feedback/007.html").read_text("utf-8")
    assert all(w in feedback for w in ("You subtracted.", "3 out of 6", f"{a + b:.1f}"))
    assert "<h3>Solution</h3>" in feedback
    assert [row[1:3] for row in rows(week / "class.csv") if row[0] == "1"] == [
        ["Right", "1"],
        ["You subtracted.", "1"],
        ["No answer", "1"],
    ]


def test_a_web_forms_export(week):
    head = ["Timestamp", "Q2(b) Which are true?", "2A", "1. A sum", " Student "]
    answers = [["2027/01/04 9:00", *reversed(row)] for row in (ZOE, ANN, BO)]
    marks, said = marked(week, [head, *answers], delimiter=";")
    assert marks == [FULL] * 3 and "queries" not in said


def test_nothing_doubtful_is_marked_zero(week):
    typed = "<script>=1 or 2"
    answers = [
        HEAD,
        [ANN[0], typed, "A or B", ANN[3]],
        ["07", *BO[1:]],
        ["=x", *BO[1:]],
    ]
    marks, said = marked(week, answers)
    assert marks == [["", "", "2", "", "6"], NONE, NONE]
    for words in ("007, 1: '<script>", "007, 2a: 'A or B'", "7: is missing", "row 3"):
        assert words in said
    assert [row[0] for row in rows(week / "queries.csv")][1:3] == ["07", "'=x"]
    assert "<script>" not in (week / "feedback/007.html").read_text("utf-8")


def test_a_repeated_student_waits_for_the_lecturer_to_choose(week):
    answers = [HEAD, ANN, [ANN[0], "1", *ANN[2:]], BO, BO, ZOE]
    marks, said = marked(week, answers)
    assert marks == [NONE, FULL, FULL] and said.count("is repeated") == 2
    assert marked(week, answers, "--keep", "first")[0][0] == FULL
    assert marked(week, answers, "--keep", "last")[0][0] == [*"01236"]


def test_marking_again_keeps_the_earlier_marks_and_takes_several_files(week):
    marked(week, [HEAD, ANN])
    (week / "marks.csv").write_text("Changed by hand.")
    late = written(week.parent / "late.csv", [HEAD, BO, ZOE])
    assert marked(week, [HEAD, ANN], late)[0] == [FULL] * 3
    assert (week / "earlier/1/marks.csv").read_text() == "Changed by hand."


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("student,1,2a,2b\n007,1,A,B\n7,1,A", "row 3: It has 3 cells"),
        ("student,1,2a,2b\n007,1,5,A,B\n7,1,A,B", "row 2: It has 5 cells"),
        ('student,1,2a,2b\n007,"1,A,B\n7,1,A,B\n', "row 2, a quotation mark"),
        ("student,1,2a\n007,1,A", "row 1: No column is headed 2b"),
        ("student,1,2a,2b,Q1\n007,1,A,B,2", "row 1: Two columns are for part 1"),
        ("student,1,2a,2b\nnobody,1,A,B", "None of those students"),
    ],
)
def test_a_damaged_sheet_changes_nothing(text, complaint, week):
    marked(week, [HEAD, ANN, BO, ZOE])
    before = contents(week)
    (answers := week.parent / "damaged.csv").write_text(text, "utf-8")
    ran = linbook("mark", week, answers)
    assert not ran.ok and complaint in ran.said, ran.said
    assert contents(week) == before


def test_a_failure_while_files_are_moved_puts_them_all_back(week, monkeypatch):
    marked(week, [HEAD, ANN])
    before, rename = contents(week), type(week).rename

    def refuse(source, target):
        if source == week / "queries.csv":
            raise PermissionError(13, "In use", str(source))
        return rename(source, target)

    monkeypatch.setattr(type(week), "rename", refuse)
    ran = linbook("mark", week, week / "key.csv")
    assert not ran.ok and "In use" in ran.said and contents(week) == before


def test_a_key_from_the_future_or_a_damaged_one_is_refused(week):
    text = (week / "key.json").read_text("utf-8")
    later = json.dumps(json.loads(text) | {"version": 2})
    for changed, complaint in ((later, "a later linbook"), (text[:-9], "is damaged")):
        (week / "key.json").write_text(changed, "utf-8")
        assert complaint in linbook("mark", week, week / "key.csv").said


def test_the_seed_gives_today_what_it_gave_then(week, tmp_path):
    assert assign(tmp_path / "today", "--seed", "1927").ok
    assert rows(tmp_path / "today/key.csv") == [HEAD, ANN, BO, ZOE]
    late = written(tmp_path / "late.csv", [["student"], ["late"]])
    assert assign(week, roster=late).ok and (week / "students/late").is_dir()


def test_a_sheet_saved_with_decimal_commas_earns_what_one_with_points_does(tmp_path):
    out = tmp_path / "week"
    assert assign(out, "--seed", "s", work="least-squares").ok
    keys = [[cell.replace(".", ",") for cell in row] for row in rows(out / "key.csv")]
    assert any(re.fullmatch(r"-?[1-9],\d{3}", cell) for row in keys for cell in row)
    keys[-1][0] = ZOE[0]
    assert linbook("mark", out, written(tmp_path / "a.csv", keys, delimiter=";")).ok
    assert [row[-2] for row in rows(out / "marks.csv")[1:]] == ["12"] * 3


def test_a_choice_may_be_its_letter_with_its_words(week):
    options = json.loads((week / "key.json").read_text("utf-8"))["students"]["007"]
    words = options["2a"]["key"]["options"]["ABC".index(ANN[2])]["text"]
    other = next(letter for letter in "ABC" if letter != ANN[2])
    for typed, mark in [(f"{ANN[2]}. {words}", "1"), (f"{other}. {words}", "")]:
        assert marked(week, [HEAD, [*ANN[:2], typed, ANN[3]]])[0][0][1] == mark


def test_missing_students_do_not_hide_an_answer_to_mend(week):
    _, said = marked(week, [HEAD, [ZOE[0], "dunno", *ZOE[2:]]])
    assert said.index("dunno") < said.index("is missing")


def test_the_classs_mistakes_are_named_without_tex(week):
    text = (week / "key.json").read_text("utf-8")
    named = text.replace("You subtracted.", r"Use $\\bar x$, not $5 or $6.")
    (week / "key.json").write_text(named, "utf-8")
    a, b = terms("007")
    marked(week, [HEAD, ["007", f"{a - b:.1f}", *ANN[2:]]])
    assert rows(week / "class.csv")[1][1] == "Use x\u0304, not $5 or $6."
