"""Turns each cell tagged ``check`` into a form under its exercise's question."""

from posixpath import basename
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms import SphinxTransform

from linbook.site import internals
from linbook.site.checks import forms, lab_keys
from linbook.site.checks.code_key import UnfairError, prove
from linbook.site.markup.cells import cells
from linbook.site.markup.nodes import Exercise, Hint, Solution, Task
from linbook.site.rebuilding import digests
from linbook.site.rebuilding.failures import fail
from linbook.teaching.checks.check import MIME_TYPE


def render_check(output: internals.Output) -> nodes.Element:
    """Makes a check's form while the page's Markdown parser is still at hand."""
    return forms.make(dict(output.content), output.parse)


class PlaceChecks(SphinxTransform):
    default_priority = 6  # As soon as the exercises have been folded.

    def apply(self, **kwargs: Any) -> None:
        names: set[str] = set()
        lab_keys.prove(self.document)
        for cell in cells(self.document):
            made = [node for node in cell.findall(nodes.container) if "check" in node]
            if "check" not in cell["cell_tags"]:
                if made:
                    fail("A cell that makes a check needs the tag `check`.", cell)
                continue
            cell.clear()
            solution = cell.parent
            if len(made) != 1:
                fail("A check cell must end in one Number, Choice or Code.", cell)
            elif isinstance(solution, Solution) and isinstance(
                solution.parent, Exercise | Task
            ):
                _place(self.env, made[0], cell, solution.parent, solution, names)
            else:
                fail("A check cell belongs in an exercise, after its solution.", cell)


def _place(
    env: BuildEnvironment,
    form: nodes.container,
    cell: nodes.container,
    exercise: Exercise | Task,
    solution: Solution,
    names: set[str],
) -> None:
    check = form.attributes.pop("check")
    name = _name(check, exercise)
    if isinstance(exercise, Task):
        if "key" not in check:  # The fault has been reported.
            return
        name = f"labs--{basename(exercise['docname'])}--{name}"
    elif check["kind"] == "code":
        try:
            check["key"] = prove(env, check, exercise, solution)
        except UnfairError as error:
            fail(f"exercise-{exercise['id']}: {error}", cell)
            return
    if name in names:
        label = f"{exercise.kind}-{exercise['id']}"
        fail(f"{label} has two checks that ask the same.", cell)
    names.add(name)
    exercise.attributes.setdefault("checks", {})[name] = check
    form["ids"].append(f"check-{name}")
    form.source, form.line = cell.source, cell.line
    if answer := forms.finish(form, check):
        cell.parent.insert(cell.parent.index(cell), answer)
    exercise.insert(exercise.first_child_matching_class((Hint, Solution)) or 1, form)
    if "checked" not in exercise["classes"]:
        exercise["classes"].append("checked")


def _name(check: dict[str, Any], exercise: Exercise | Task) -> str:
    """What a reader's answer is saved under: never a position, which could shift."""
    if sum("check" in cell["cell_tags"] for cell in cells(exercise)) == 1:
        return str(exercise["id"])
    question = repr(check.get("prompt") or check.get("probes"))
    return f"{exercise['id']}--{digests.of_text(question, 8)}"


def setup(app: Sphinx) -> None:
    internals.add_output(MIME_TYPE, render_check)
    forms.setup(app)
    app.add_transform(PlaceChecks)
