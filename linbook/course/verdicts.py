"""What one typed answer is worth, by a stored key."""

import json
import re
from dataclasses import dataclass
from functools import cache
from string import ascii_lowercase
from typing import Any

import quickjs

from linbook.course.folders import Part
from linbook.site.paths import STATIC

_LONGEST = 300
_DECIMAL_COMMA = re.compile(r"[-−]?(0,\d+|\d+,(\d\d?|\d{4,}))")
_EITHER_MARK = re.compile(r"^([-−]?\d+),(\d{3})$")
_DOUBTS = {
    "unreadable": "is not one number",
    "unit": "may be in another unit",
    "scale": "may mix up a percentage and a proportion",
    "separator": "has a comma or point that could be read in two ways",
}


@dataclass(frozen=True)
class Verdict:
    share: int | None  # Of the marks: 1, 0, or None if a person must decide.
    outcome: str  # For the class's tally.
    comment: str = ""  # For the student, in HTML.


def with_points(answers: dict[str, str]) -> dict[str, str]:
    """A student who writes 12,5 and never uses a point means 2.474 by 2,474.

    >>> with_points({"1": "12,5", "2": "2,474"})["2"], with_points({"2": "2,474"})["2"]
    ('2.474', '2,474')
    """
    typed = answers.values()
    if any(map(_DECIMAL_COMMA.fullmatch, typed)) and not any("." in t for t in typed):
        return {n: _EITHER_MARK.sub(r"\1.\2", t) for n, t in answers.items()}
    return answers


def judge(typed: str, part: Part) -> Verdict:
    if not typed:
        return Verdict(0, "No answer")
    return (_number if part["kind"] == "number" else _choice)(typed, part)


def look_up(typed: str, key: dict[str, Any]) -> dict[str, Any]:
    """The page's own script does this, so the two can never disagree."""
    if len(typed) > _LONGEST:
        return {"is": "unreadable"}
    return dict(json.loads(_page_rules()(json.dumps([typed, key]))))


@cache
def _page_rules() -> Any:
    context = quickjs.Context()
    context.eval((STATIC / "build" / "look-up.js").read_text("utf-8"))
    return context.eval("(asked) => JSON.stringify(rules.lookUp(...JSON.parse(asked)))")


def _number(typed: str, part: Part) -> Verdict:
    found = look_up(typed, part["key"])
    match found["is"]:
        case "right":
            return Verdict(1, "Right")
        case "mistake":
            return _mistake([found["position"]], part)
        case "coarse":
            comment = f"It was wanted {part['key']['precision']}."
            return Verdict(0, "Too few digits", comment)
        case doubt if doubt in _DOUBTS:
            return Verdict(None, _DOUBTS[doubt])
    return Verdict(0, "Another wrong answer")


def _choice(typed: str, part: Part) -> Verdict:
    options = part["key"]["options"]
    right = {at for at, option in enumerate(options) if option["right"]}
    chosen = _chosen(typed, [option["text"] for option in options], len(right) > 1)
    if not chosen:
        wanted = "a list of the letters" if len(right) > 1 else "one of the letters"
        last = ascii_lowercase[len(options) - 1].upper()
        return Verdict(None, f"is not {wanted} A to {last}")
    if chosen == right:
        return Verdict(1, "Right")
    if chosen < right:
        return Verdict(0, "Only some of the right options", "More options apply.")
    return _mistake(sorted(chosen - right), part)


def _chosen(typed: str, options: list[str], several: bool) -> set[int]:
    """From letters such as B, (b), "a, c" or "A and C", an option's words, or both."""
    typed = typed.casefold()
    for at, words in enumerate(options):
        letter = rf"(\(?{ascii_lowercase[at]}[.):] *)?"
        if re.fullmatch(letter + re.escape(words.casefold()), typed):
            return {at}
    letters = re.sub(r"\b(and|options?)\b|[\s,;&+().]", "", typed)
    known = ascii_lowercase[: len(options)]
    if not set(letters) <= set(known) or (len(letters) > 1 and not several):
        return set()
    return set(map(known.index, letters))


def _mistake(positions: list[int], part: Part) -> Verdict:
    # The class's tally must not split one mistake by each student's own numbers.
    name = re.sub(r"[−-]?\d[\d,]*\.\d+", "…", part["names"][positions[0]])
    return Verdict(0, name, " ".join(part["feedback"][at] for at in positions))
