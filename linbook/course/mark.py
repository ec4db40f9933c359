"""``linbook mark``: marks and feedback, from the answers and the stored key alone."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from html import escape
from pathlib import Path

from tqdm import tqdm

from linbook.course import CourseError, folders, sheets, spreadsheets
from linbook.course.folders import Key
from linbook.course.question_sets import shown
from linbook.course.verdicts import Verdict, judge, with_points
from linbook.messages import listing, shorten
from linbook.site.markup.plain_text import plain_words

# Such as 1a, Q1(a), or the whole of a form's "1a. The slope".
_HEADING = re.compile(
    r"(?:q|question|part|x)?[ _]*(\d+)(?:[ ._]*\(?([a-z])\b)?(?!\w)", re.I
)
_MOST_PRINTED = 40


@dataclass
class Submission:
    place: str
    student: str
    answers: dict[str, str]


@dataclass
class Queries:
    """What the lecturer should look at."""

    rows: list[list[str]] = field(default_factory=list)

    def add(self, student: str, problem: str, place: str = "", part: str = "") -> None:
        self.rows.append([student, part, problem, place])

    def __str__(self) -> str:
        lines = [
            f"  {shorten(student) or '(no id)'}{part and f', {part}'}: {problem}"
            + (place and f" ({place})")
            for student, part, problem, place in self.rows
        ]
        more = len(lines) - _MOST_PRINTED
        return "\n".join(lines[:_MOST_PRINTED] + [f"  and {more} more"] * (more > 0))


def mark(folder: Path, files: list[Path], id_column: str, keep: str | None) -> str:
    key, queries = folders.read_key(folder), Queries()
    given = [one for file in files for one in _read(file, id_column, [*key["marks"]])]
    by_student = _by_student(given, key, queries)
    if not by_student:
        raise CourseError(f"None of those students has a sheet in {folder}.\n{queries}")

    out_of = shown(sum(key["marks"].values()))
    table = [["student", *key["marks"], "total", "out_of"]]
    tallies: dict[str, Counter[str]] = {label: Counter() for label in key["marks"]}
    with folders.changing(folder) as draft:
        (draft / "feedback").mkdir()
        for student in tqdm(key["students"], unit=" students", leave=False):
            marks: list[float | None] = [None] * len(key["marks"])
            if submission := _the_one(student, by_student[student], keep, queries):
                verdicts = _verdicts(submission, key, queries)
                marks = [
                    _earned(v, key["marks"][label]) for label, v in verdicts.items()
                ]
                for label, verdict in verdicts.items():
                    decided = verdict.share is not None
                    tallies[label][verdict.outcome if decided else "Not read"] += 1
                name = f"{folders.name_for(student)}.html"
                page = _feedback(submission, verdicts, key, folder / "solutions" / name)
                (draft / "feedback" / name).write_text(page, "utf-8")
            cells = ["" if m is None else shown(m) for m in (*marks, _total(marks))]
            table.append([student, *cells, out_of])
        spreadsheets.write(draft / "marks.csv", table)
        spreadsheets.write(draft / "class.csv", _class_table(tallies))
        # The missing come last, or before a deadline they would hide all the rest.
        queries.rows.sort(key=lambda row: not row[-1])
        headings = ["student", "part", "problem", "where"]
        spreadsheets.write(draft / "queries.csv", [headings, *queries.rows])

    count, size = sum(bool(row[-2]) for row in table[1:]), len(key["students"])
    said = f"{count:,} of {size:,} students have a total in {folder / 'marks.csv'}."
    if queries.rows:
        said += (
            f"\nThese are in {folder / 'queries.csv'}, and none was marked zero. "
            f"Mend the answers, and mark again.\n{queries}"
        )
    return said


def _read(path: Path, id_column: str, labels: list[str]) -> list[Submission]:
    top, rows = spreadsheets.read(path, id_column, whole_rows=True)
    columns: dict[str, int] = {}
    for at, heading in enumerate(top.cells):
        number, letter = (
            found.groups("") if (found := _HEADING.match(heading)) else ("", "")
        )
        label = next(
            (n for n in (number + letter.lower(), number) if n in labels), None
        )
        if label and columns.setdefault(label, at) != at:
            raise CourseError(f"{top.place}: Two columns are for part {label}.")
    if absent := [label for label in labels if label not in columns]:
        raise CourseError(f"{top.place}: No column is headed {listing(absent, 12)}.")
    return [
        Submission(row.place, row.student, {n: row.cells[columns[n]] for n in labels})
        for row in rows
    ]


def _by_student(
    given: list[Submission], key: Key, queries: Queries
) -> dict[str, list[Submission]]:
    known = {student.casefold(): student for student in key["students"]}
    unpadded = {folded.lstrip("0"): student for folded, student in known.items()}
    found = defaultdict(list)
    for submission in given:
        if student := known.get(typed := submission.student.casefold()):
            submission.student = student
            found[student].append(submission)
        else:
            like = typed and unpadded.get(typed.lstrip("0"))
            problem = "is not on the roster" + (f"; is it {like}?" if like else "")
            queries.add(submission.student, problem, submission.place)
    return found


def _the_one(
    student: str, submissions: list[Submission], keep: str | None, queries: Queries
) -> Submission | None:
    if not submissions:
        queries.add(student, "is missing from the answers")
        return None
    if len(submissions) > 1:
        places = "; ".join(submission.place for submission in submissions)
        if all(other.answers == submissions[0].answers for other in submissions):
            queries.add(
                student, "is repeated with the same answers, and marked", places
            )
        elif keep:
            queries.add(student, f"is repeated, and the {keep} row is marked", places)
        else:
            advice = "Delete a row, or give --keep first or --keep last"
            queries.add(student, f"is repeated with other answers. {advice}", places)
            return None
    return submissions[-1 if keep == "last" else 0]


def _verdicts(submission: Submission, key: Key, queries: Queries) -> dict[str, Verdict]:
    parts = key["students"][submission.student]
    answers = with_points(submission.answers)
    verdicts = {label: judge(typed, parts[label]) for label, typed in answers.items()}
    for label, verdict in verdicts.items():
        if verdict.share is None:
            problem = f"{shorten(submission.answers[label])!r} {verdict.outcome}"
            queries.add(submission.student, problem, submission.place, label)
    return verdicts


def _earned(verdict: Verdict, marks: float) -> float | None:
    return None if verdict.share is None else verdict.share * marks


def _total(marks: list[float | None]) -> float | None:
    """There is none while any part is undecided."""
    return None if None in marks else sum(mark or 0 for mark in marks)


def _class_table(tallies: dict[str, Counter[str]]) -> list[list[str]]:
    return [["part", "outcome", "students", "percent"]] + [
        [label, plain_words(outcome), str(count), f"{100 * count / tally.total():.0f}"]
        for label, tally in tallies.items()
        for outcome, count in sorted(
            tally.items(), key=lambda o: (o[0] != "Right", -o[1])
        )
    ]


def _feedback(
    submission: Submission, verdicts: dict[str, Verdict], key: Key, solutions: Path
) -> str:
    rows, marks = "", []
    for label, verdict in verdicts.items():
        part, worth = key["students"][submission.student][label], key["marks"][label]
        marks.append(earned := _earned(verdict, worth))
        got = "to be decided" if earned is None else f"{shown(earned)}/{shown(worth)}"
        comment = verdict.comment and f"<p><em>{verdict.comment}</em></p>"
        rows += (
            f'<tr><th scope="row">{label}</th><td><p>{part["prompt"]}</p>{comment}'
            f"{'' if verdict.share else part['answer']}</td>"
            f'<td class="typed">{escape(submission.answers[label]) or "none"}</td>'
            f"<td>{got}</td></tr>"
        )
    head = "".join(f"<th>{h}</th>" for h in ("Part", "Asked", "You gave", "Mark"))
    body = f'<table class="feedback"><thead><tr>{head}</tr></thead>{rows}</table>'
    if solutions.is_file():
        body += sheets.body_of(solutions.read_text("utf-8"))
    subtitle = f"Feedback for {submission.student}"
    if (total := _total(marks)) is not None:
        subtitle += f" · {shown(total)} out of {shown(sum(key['marks'].values()))}"
    return sheets.page(key["title"], subtitle, body)
