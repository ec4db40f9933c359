"""A check as part of the page.

The question and its answer are ordinary content, which every format shows. The key
and the feedback are in the HTML alone, where a script adds the controls.
"""

import json
from collections.abc import Callable
from string import ascii_lowercase
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator

from linbook.site.markup.plain_text import plain_text

Parse = Callable[[str], list[nodes.Node]]


class Feedback(nodes.General, nodes.TextElement):
    """What the page says about one option or one mistake."""


def make(check: dict[str, Any], parse: Parse) -> nodes.container:
    """The form for a check's description. Any answer comes last."""
    form = nodes.container(classes=["check", f"check-{check['kind']}"], check=check)
    feedback = [Feedback("", "", *parse(text)) for text in check["feedback"]]
    form += addnodes.only("", *feedback, expr="html")
    kinds = {"number": _number, "choice": _choice, "code": _code}
    form += kinds[check["kind"]](check, parse)
    return form


def finish(form: nodes.container, check: dict[str, Any]) -> nodes.Node | None:
    """Give the form its key, and take from it the answer, for the solution."""
    key = json.dumps(check["key"]).replace("<", r"\u003c")
    script = f'<script type="application/json">{key}</script>'
    next(form.findall(addnodes.only)).append(nodes.raw("", script, format="html"))
    return None if check["kind"] == "code" else form.pop()


def _number(check: dict[str, Any], parse: Parse) -> list[nodes.Node]:
    unit, precision = check["key"]["unit"], check["key"]["precision"]
    note = _paragraph("note", f"Give it {precision}.")
    if unit == "%" or check["key"]["proportion"]:
        scale = "percentage" if unit == "%" else "proportion"
        note = _paragraph("note", f"Give it as a {scale}, {precision}.")
    elif unit:
        note += nodes.inline("", f" Unit: {unit}.", classes=["check-static"])
    colon = " " if check["prompt"].endswith(("?", ".", ":")) else ": "
    space = "" if unit in ("", "%") else " "
    value = nodes.strong("", check["written"] + space + unit)
    answer = _answer(*parse(check["prompt"]), colon, value)
    return [_paragraph("prompt", *parse(check["prompt"])), note, answer]


def _choice(check: dict[str, Any], parse: Parse) -> list[nodes.Node]:
    listed = nodes.enumerated_list(enumtype="loweralpha", prefix="(", suffix=")")
    answer = _answer()
    for position, option in enumerate(check["key"]["options"]):
        words = nodes.paragraph("", "", *parse(option["text"]))
        listed += nodes.list_item("", words)
        # Not every browser can name a radio button after a formula.
        if any(words.findall(nodes.math)):
            option["label"] = plain_text(words)
        if option["right"]:
            answer += nodes.strong("", f"({ascii_lowercase[position]})")
            stop = "" if option["text"].endswith((".", "?", "!")) else "."
            why = f"{option['text']}{stop} {check['feedback'][position]}"
            answer += [nodes.Text(" "), *parse(why), nodes.Text(" ")]
    several = sum(option["right"] for option in check["key"]["options"]) > 1
    note = [_paragraph("note", "Choose all that apply.")] if several else []
    return [_paragraph("prompt", *parse(check["prompt"])), *note, listed, answer]


def _code(check: dict[str, Any], parse: Parse) -> list[nodes.Node]:
    note = _paragraph("static", "Your code should agree with the solution on ")
    for position, probe in enumerate(check["probes"], start=1):
        after = "." if position == len(check["probes"]) else " and "
        note += [nodes.literal(probe, probe), nodes.Text(after)]
    return [note]


def _answer(*parts: nodes.Node | str) -> nodes.paragraph:
    label = nodes.inline("", "Answer.", classes=["check-label"])
    return _paragraph("answer", label, " ", *parts)


def _paragraph(role: str, *parts: nodes.Node | str) -> nodes.paragraph:
    children = [
        part if isinstance(part, nodes.Node) else nodes.Text(part) for part in parts
    ]
    return nodes.paragraph("", "", *children, classes=[f"check-{role}"])


def visit_feedback(self: HTML5Translator, node: Feedback) -> None:
    self.body.append("<template>")


def depart_feedback(self: HTML5Translator, node: Feedback) -> None:
    self.body.append("</template>")


def setup(app: Sphinx) -> None:
    app.add_node(Feedback, html=(visit_feedback, depart_feedback))
