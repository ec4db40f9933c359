"""The book's own kinds of node.

Examples and exercises have the attributes ``id`` (as typed), ``title`` (as typed),
``concepts`` (a list) and ``docname``; exercises have ``difficulty`` too. Their first
child is a `BoxTitle`. An exercise ends with its `Hint` and then its `Solution`.
"""

from typing import ClassVar

from docutils import nodes
from sphinx.environment import BuildEnvironment

from linbook.site import internals


class BoxTitle(nodes.Part, nodes.TextElement):
    """The first child of every box. It may be empty, or hold maths."""


class Box(nodes.General, nodes.Element):
    """A part of a page that is set off from the prose."""

    kind: ClassVar[str]  # Its class in HTML.
    word: ClassVar[str] = ""  # What its heading starts with.

    def label(self, env: BuildEnvironment) -> str:
        """Such as "Example 4.1" or "Hint"."""
        return self.word


class Numbered(Box):
    def label(self, env: BuildEnvironment) -> str:
        return f"{self.word} {number(env, self['docname'], self['ids'][0])}"


class Example(Numbered):
    kind, word = "example", "Example"


class Exercise(Numbered):
    kind, word = "exercise", "Exercise"


class Task(Box):
    """A step of a lab. It has ``id``, ``minutes``, and a ``number`` within its lab."""

    kind, word = "task", "Task"

    def label(self, env: BuildEnvironment) -> str:
        return f"{self.word} {self['number']}"


class Tutor(Box):
    """What only the tutor's version of a lab shows."""

    kind, word = "tutor", "For the tutor"


class Theorem(Numbered):
    kind, word = "theorem", "Theorem"


class Definition(Numbered):
    kind, word = "definition", "Definition"


class Misconception(Box):
    kind, word = "misconception", "Take care"


class Objectives(Box):
    kind, word = "objectives", "Objectives"


class Foldable(Box):
    """A box that is closed until asked for, unless its ``open`` attribute is set."""


class Hint(Foldable):
    kind, word = "hint", "Hint"


class Solution(Foldable):
    kind, word = "solution", "Solution"


class Proof(Foldable):
    kind, word = "proof", "Proof"


class Fold(Foldable):
    kind = "fold"


def number(env: BuildEnvironment, docname: str, anchor: str) -> str:
    """The number, such as "4.1", of the box, figure or equation with this anchor."""
    for numbers in internals.numbers(env, docname).values():
        if anchor in numbers:
            return ".".join(map(str, numbers[anchor]))
    return ""


def ancestors(node: nodes.Node) -> list[nodes.Element]:
    """All that holds a node, from its parent outwards."""
    return [node.parent, *ancestors(node.parent)] if node.parent else []
