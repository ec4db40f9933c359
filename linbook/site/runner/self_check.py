"""The self-checks of a lab's notebook. site/labs/self_check.R is their twin in R."""

import base64
import json
import zlib
from collections.abc import Callable
from typing import Any

from .marking import mark

# R Markdown is given these too.
WORDS = {
    "right": "Task {task}: right.",
    "wrong": "Task {task}: not yet.",
    "none": "Task {task} has no check.",
    "undefined": "The check uses {name}, which has no value. Keep that name, and run "
    "the task's code before its check.",
    "unfinished": "Replace each {blank} with your code, and run it again.",
    "rounded": "That is right but for rounding. Give the result unrounded.",
    "nothing": "A function must return its result. Printing it is not enough.",
    "other": "Try again, or open the hint.",
    "gave": "{probe} gave {value}",
    "failed": "{probe} failed: {value}",
}


def self_checks(packed: str, namespace: dict[str, Any]) -> Callable[[int], None]:
    """The function that marks a task. The keys are packed so as not to be seen."""
    keys = json.loads(zlib.decompress(base64.b64decode(packed)))

    def check_task(number: int) -> None:
        """Say whether the work so far answers this task, and if not, what is wrong."""
        if not (key := keys.get(str(number))):
            return print(WORDS["none"].format(task=number))
        verdict = mark(key, namespace, "")
        if verdict["right"]:
            lines = [WORDS["right"].format(task=number)]
        else:
            opening = WORDS["wrong"].format(task=number)
            advice, *evidence = _advice(dict(verdict), key["feedback"])
            lines = [f"{opening} {advice}", *evidence]
        print(*lines, sep="\n")

    return check_task


def _advice(verdict: dict[str, Any], feedback: list[str]) -> list[str]:
    if "undefined" in verdict:
        return [WORDS["undefined"].format(name=verdict["undefined"])]
    if verdict.get("unfinished"):
        return [WORDS["unfinished"].format(blank="...")]
    advice = WORDS["nothing" if verdict.get("gave") == "None" else "other"]
    if "mistake" in verdict:
        advice = feedback[verdict["mistake"]]
    elif verdict.get("rounded"):
        advice = WORDS["rounded"]
    verb, field = ("failed", "error") if "error" in verdict else ("gave", "gave")
    return [advice, WORDS[verb].format(probe=verdict["probe"], value=verdict[field])]
