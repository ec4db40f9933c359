"""Worked examples and exercises.

A code cell cannot stand inside a directive, so these are written as a start and an
end, and what lies between is folded into one node as soon as the page is parsed.
"""

import re
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform

from linbook.site.markup.boxes import BoxDirective
from linbook.site.markup.nodes import (
    DIFFICULTIES,
    Box,
    Example,
    Exercise,
    Hint,
    Solution,
)
from linbook.site.rebuilding.failures import fail


class End(nodes.Invisible, nodes.Element):
    """Where the block named by its ``kind`` ends. None is left after folding."""


class ExampleStart(BoxDirective):
    kind: ClassVar[type[Box]] = Example
    required_options: ClassVar[tuple[str, ...]] = ("title",)
    required_arguments = 1
    option_spec: ClassVar = {
        "title": directives.unchanged_required,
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
        if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", name):
            fail(f"The id {name!r} must be small letters, digits and hyphens.", block)
        for option in self.required_options:
            if option not in self.options:
                fail(f"{label} needs a :{option}:.", block)
        return [block]


def _difficulty(text: str) -> int:
    return int(directives.choice(text, [str(level) for level in DIFFICULTIES]))


class ExerciseStart(ExampleStart):
    kind = Exercise
    required_options = ("title", "difficulty")
    option_spec: ClassVar = {**ExampleStart.option_spec, "difficulty": _difficulty}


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
        end = End(kind=self.name.removesuffix("-end"))
        self.set_source_info(end)
        return [end]


class FoldBlocks(SphinxTransform):
    """Moves what follows each start into it, before anything else reads the tree."""

    default_priority = 5

    def apply(self, **kwargs: Any) -> None:
        for start in list(self.document.findall(_is_block)):
            _fold(start)
        for end in list(self.document.findall(End)):
            fail(f"This {end['kind']}-end has no {end['kind']}-start.", end)
            end.parent.remove(end)
        for part in self.document.findall(Box):
            if isinstance(part, Hint | Solution) and not isinstance(
                part.parent, Exercise
            ):
                fail(f"This {part.kind} is not in an exercise's question.", part)


def _is_block(node: nodes.Node) -> bool:
    return isinstance(node, Example | Exercise)


def _adopt(parent: nodes.Element, children: list[nodes.Node]) -> None:
    for child in children:
        child.parent.remove(child)
        parent.append(child)


def _fold(block: Any) -> None:
    following = block.parent[block.parent.index(block) + 1 :]
    stops = (Example, Exercise, End, nodes.section)
    end = next((node for node in following if isinstance(node, stops)), None)
    _adopt(block, following[: following.index(end)] if end is not None else following)
    if isinstance(end, End) and end["kind"] == block.kind:
        end.parent.remove(end)
    else:
        fail(
            f"{block.kind}-{block['id']} needs an {block.kind}-end before the next "
            "heading, example or exercise.",
            block,
        )
    if isinstance(block, Exercise):
        _fold_solution(block)


def _fold_solution(exercise: Exercise) -> None:
    name = f"exercise-{exercise['id']}"
    solution = next(
        (node for node in exercise.children if isinstance(node, Solution)), None
    )
    if solution is not None:
        _adopt(solution, exercise.children[exercise.index(solution) + 1 :])
    if solution is None or len(solution) == 1:
        fail(f"{name} has no solution.", exercise)
    if exercise.first_child_matching_class(Hint) is None:
        fail(f"{name} has no hint before its solution.", exercise)


def setup(app: Sphinx) -> None:
    app.add_directive("example-start", ExampleStart)
    app.add_directive("example-end", BlockEnd)
    app.add_directive("exercise-start", ExerciseStart)
    app.add_directive("hint", HintDirective, override=True)
    app.add_directive("solution-start", SolutionStart)
    app.add_directive("exercise-end", BlockEnd)
    app.add_transform(FoldBlocks)
