"""Worked examples, exercises and the tasks of labs.

A code cell cannot stand inside a directive, so these are written as a start and an
end, and what lies between is folded into one node as soon as the page is parsed.
Whether they are well formed has been judged by then, in parsing/pages.py.
"""

from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform

from linbook.site.markup.boxes import BoxDirective
from linbook.site.markup.nodes import Box, Example, Exercise, Hint, Solution, Task
from linbook.site.parsing.pages import DIFFICULTIES


class End(nodes.Invisible, nodes.Element):
    """Where a block ends. None is left after folding."""


class ExampleStart(BoxDirective):
    kind: ClassVar[type[Box]] = Example
    required_arguments = 1
    option_spec: ClassVar = {
        "title": directives.unchanged,
        "concepts": directives.unchanged,
    }

    def run(self) -> list[nodes.Node]:
        name = self.arguments[0]
        label = f"{self.kind.kind}-{name}"
        block = self.box(self.kind, self.options.get("title", ""), label)
        concepts = self.options.get("concepts", "").split(",")
        block["id"] = name
        block["concepts"] = [concept.strip() for concept in concepts if concept.strip()]
        block["difficulty"] = self.options.get("difficulty")
        return [block]


def _difficulty(text: str) -> int | None:
    return next((level for level in DIFFICULTIES if str(level) == text), None)


class ExerciseStart(ExampleStart):
    kind = Exercise
    option_spec: ClassVar = {**ExampleStart.option_spec, "difficulty": _difficulty}


class TaskStart(BoxDirective):
    """It has no label, so two labs may use the same id."""

    required_arguments = 1
    option_spec: ClassVar = dict.fromkeys(("title", "minutes"), directives.unchanged)

    def run(self) -> list[nodes.Node]:
        task = self.box(Task, self.options.get("title", ""))
        task["id"], task["minutes"] = self.arguments[0], self.options.get("minutes", "")
        task["ids"].append(f"task-{task['id']}")
        return [task]


class HintDirective(BoxDirective):
    has_content = True

    def run(self) -> list[nodes.Node]:
        self.assert_has_content()
        hint = self.box(Hint)
        self.state.nested_parse(self.content, self.content_offset, hint)
        return [hint]


class SolutionStart(BoxDirective):
    def run(self) -> list[nodes.Node]:
        return [self.box(Solution)]


class BlockEnd(BoxDirective):
    def run(self) -> list[nodes.Node]:
        return [End()]


class FoldBlocks(SphinxTransform):
    """Moves what follows each start into it, before anything else reads the tree."""

    default_priority = 5

    def apply(self, **kwargs: Any) -> None:
        for start in list(self.document.findall(_is_block)):
            _fold(start)
        for end in list(self.document.findall(End)):
            end.parent.remove(end)
        for number, task in enumerate(self.document.findall(Task), start=1):
            task["number"] = number


def _is_block(node: nodes.Node) -> bool:
    return isinstance(node, Example | Exercise | Task)


def _adopt(parent: nodes.Element, children: list[nodes.Node]) -> None:
    for child in children:
        child.parent.remove(child)
        parent.append(child)


def _fold(block: Any) -> None:
    following = block.parent[block.parent.index(block) + 1 :]
    stops = (Example, Exercise, Task, End, nodes.section)
    end = next((node for node in following if isinstance(node, stops)), None)
    _adopt(block, following[: following.index(end)] if end is not None else following)
    solution = next((node for node in block if isinstance(node, Solution)), None)
    if solution is not None:
        _adopt(solution, block.children[block.index(solution) + 1 :])


def setup(app: Sphinx) -> None:
    app.add_directive("example-start", ExampleStart)
    app.add_directive("example-end", BlockEnd)
    app.add_directive("exercise-start", ExerciseStart)
    app.add_directive("hint", HintDirective, override=True)
    app.add_directive("solution-start", SolutionStart)
    app.add_directive("exercise-end", BlockEnd)
    app.add_directive("task-start", TaskStart)
    app.add_directive("task-end", BlockEnd)
    app.add_transform(FoldBlocks)
