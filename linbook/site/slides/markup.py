"""What only a slide has: steps, derivations, polls and the speaker's notes."""

import re
from string import ascii_uppercase
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.writers.html5 import HTML5Translator

from linbook.site.slides import decks

STEP = "fragment"  # The name that reveal.js has for one.


class Tag(nodes.General, nodes.TextElement):
    """The HTML element ``tag``, with any further attributes in ``html``."""


class DeckDirective(SphinxDirective):
    def made(self) -> nodes.Element:
        raise NotImplementedError

    def run(self) -> list[nodes.Node]:
        if not decks.is_deck(self.env.docname):
            raise self.error(f"{{{self.name}}} works only in a deck of slides.")
        node = self.made()
        self.set_source_info(node)
        return [node]

    def parsed(self, holder: nodes.Element) -> nodes.Element:
        self.state.nested_parse(self.content, self.content_offset, holder)
        return holder

    def first_list(self, holder: nodes.Element) -> Any:
        at = holder.first_child_matching_class(nodes.bullet_list)
        if at is None:
            raise self.error(
                f"A {{{self.name}}} needs a list, with - before each item."
            )
        return holder[at]


class Notes(DeckDirective):
    """Its argument is the slide's time, in minutes."""

    required_arguments = 1
    has_content = True

    def made(self) -> nodes.Element:
        if not re.fullmatch(r"\d+(\.\d+)?", minutes := self.arguments[0]):
            raise self.error("{notes} takes the slide's minutes, such as 2 or 1.5.")
        time = nodes.paragraph("", "", nodes.strong("", f"{minutes} min"))
        notes = Tag(
            "", "", time, tag="aside", classes=["notes"], minutes=float(minutes)
        )
        return self.parsed(notes)


class Big(DeckDirective):
    """The formula or the few words that a slide is about."""

    has_content = True

    def made(self) -> nodes.Element:
        return self.parsed(nodes.container(classes=["big"]))


class Steps(DeckDirective):
    """Each block inside it, and each item of a list, appears in its turn."""

    has_content = True

    def made(self) -> nodes.Element:
        steps = self.parsed(nodes.container(classes=["steps"]))
        blocks: list[Any] = steps.children
        for block in blocks:
            is_list = isinstance(block, nodes.bullet_list | nodes.enumerated_list)
            for step in block.children if is_list else [block]:
                step["classes"].append(STEP)
        return steps


class Derivation(DeckDirective):
    """A list of ``$left &= right$ reason``, aligned. All but the first are steps."""

    has_content = True

    def made(self) -> nodes.Element:
        derivation = nodes.container(classes=["derivation"])
        for item in self.first_list(self.parsed(nodes.Element())):
            formula, *reason = item[0].children if item.children else [None]
            if not isinstance(formula, nodes.math) or "&" not in formula.astext():
                raise self.error("Each line is like: - $a &= b$ and its reason.")
            line = nodes.container(classes=[STEP] if derivation.children else [])
            for tex in formula.astext().split("&", 1):
                side = nodes.math("", rf"\displaystyle {{}}{tex}")
                side.source, side.line = formula.source, formula.line
                line += nodes.paragraph("", "", side)
            line += nodes.paragraph("", "", *reason, classes=["derivation-reason"])
            derivation += line
        return derivation


class Poll(DeckDirective):
    """A question, a list of options and, as a step, the answer that follows them.

    Its argument is the letters of the right options. A matter of opinion has none.
    """

    optional_arguments = 1
    final_argument_whitespace = True
    has_content = True

    def made(self) -> nodes.Element:
        poll = nodes.container(classes=["poll"])
        options = self.first_list(self.parsed(poll))
        lettered = dict(zip(ascii_uppercase, options, strict=False))
        right = re.findall(r"[^,\s]+", "".join(self.arguments))
        if not set(right) <= lettered.keys():
            raise self.error(f"This poll's options are {', '.join(lettered)}.")
        for letter in right:
            lettered[letter]["classes"].append("right")
        options["classes"].append("poll-options")
        after = poll.index(options) + 1
        answer = nodes.container("", *poll[after:], classes=["poll-answer", STEP])
        if not answer.children or not isinstance(answer[0], nodes.paragraph):
            raise self.error("After its options, a poll needs a paragraph to say why.")
        if right:
            answer[0].insert(0, nodes.strong("", f"{' and '.join(right)}. "))
        poll[after:] = [answer]
        return poll


def visit_tag(self: HTML5Translator, node: Tag) -> None:
    self.body.append(self.starttag(node, node["tag"], "", **node.get("html", {})))


def depart_tag(self: HTML5Translator, node: Tag) -> None:
    self.body.append(f"</{node['tag']}>\n")


def setup(app: Sphinx) -> None:
    app.add_node(Tag, html=(visit_tag, depart_tag))
    for directive in (Notes, Big, Steps, Derivation, Poll):
        app.add_directive(directive.__name__.lower(), directive)
