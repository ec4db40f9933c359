"""``{show}`` and ``{cell}``: parts of the chapter, copied from it onto a slide."""

from itertools import takewhile
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform

from linbook.messages import suggestion
from linbook.site import internals
from linbook.site.markup import nodes as book
from linbook.site.markup.cells import cells
from linbook.site.rebuilding.failures import fail
from linbook.site.slides import decks
from linbook.site.slides.markup import DeckDirective, Tag
from linbook.site.slides.quoting import split_place

_LEFT_OUT = {"code": "cell_output", "output": "cell_input"}


class Borrowed(nodes.General, nodes.Element):
    """Asks for the part with a ``label``, or for the cell that holds some ``code``."""


class Source(nodes.reference):
    """A link to where the book has something that a slide shows."""


def _band(text: str) -> str:
    """The style that keeps a figure between two percentages of its height."""
    top, bottom = map(float, (text or "").split())
    if not 0 <= top < bottom <= 100:
        raise ValueError("give two percentages from the top, such as 0 45")
    return f"--from: {top:g}; --to: {bottom:g}"


class Show(DeckDirective):
    required_arguments = 1
    final_argument_whitespace = True
    option_spec: ClassVar = {
        "beside": directives.flag,
        "crop": _band,
        "part": lambda name: directives.choice(name, list(_LEFT_OUT)),
    }

    def made(self) -> nodes.Element:
        asked = {"label" if self.name == "show" else "code": self.arguments[0]}
        return Borrowed("", **asked, **self.options)


def _showable(chapter: nodes.document) -> dict[str, nodes.Element]:
    """By label. A box that has none goes by its title, or else by its kind."""
    found: dict[str, nodes.Element] = {}
    for node in chapter.findall(nodes.Element):
        names = []
        if isinstance(node, nodes.math_block):
            names = [node.get("label")]
        elif isinstance(node, nodes.figure | nodes.table):
            names = node["names"]
        elif isinstance(node, book.Box) and not isinstance(node, book.Foldable):
            names = [*node["names"], node["title"] or node.kind]
        found |= {name.lower(): node for name in names if name}
    return found


def _cell_holding(text: str, chapter: nodes.document) -> nodes.Element:
    example, code = split_place(text)
    found = [
        cell
        for cell in cells(chapter)
        if code in cell["cell_source"]
        and cell.children
        and not isinstance(cell.parent, book.Solution)
        and example in ("", cell.parent.get("id"))
    ]
    if len(found) != 1:
        raise LookupError(
            f"{len(found) or 'No'} cells of the chapter hold {text!r}. Quote code that "
            "is in just one, or start with its example's id and a colon."
        )
    return found[0]


def _with_twin(cell: nodes.Element, part: str | None) -> list[nodes.Element]:
    after: Any = cell.next_node(descend=False, siblings=True)
    has_twin = isinstance(after, nodes.Element) and "twin" in after["classes"]
    copies: list[Any] = [cell.deepcopy(), *([after.deepcopy()] if has_twin else [])]
    for copy in copies:
        # It cannot be run here.
        copy.attributes.pop("r_source", None)
        copy["classes"] = [name for name in copy["classes"] if name != "live"]
        copy[:] = [
            child
            for child in copy.children
            if _LEFT_OUT.get(part or "") not in child["classes"]
            and not isinstance(child, nodes.raw)
            and not (part == "code" and "r-note" in child["classes"])
        ]
    return copies


def _statement(box: book.Box, label: str) -> nodes.Element:
    """Of an example or an exercise, the question: all that stands before its work."""

    def is_question(node: Any) -> bool:
        is_work = {"cell", "check"} & set(node["classes"])
        return not (is_work or isinstance(node, book.Foldable))

    parts: list[Any] = box.deepcopy().children
    title, *body = parts
    head = nodes.paragraph(classes=["box-head"])
    head += nodes.inline("", label, classes=["box-number"])
    head += nodes.inline("", "", *title.children, classes=["box-title"])
    words = [node for node in body if "cell_source" not in node or node.children]
    question = takewhile(is_question, words)
    return nodes.container("", head, *question, classes=["statement", box.kind])


class Borrow(SphinxPostTransform):
    default_priority = 2  # Then every later step treats the copies as the deck's own.

    def run(self, **kwargs: Any) -> None:
        if not decks.is_deck(self.env.docname):
            return
        self.chapter = decks.chapter_of(self.env.docname)
        tree = internals.tree_of(self.env, self.chapter)
        showable = _showable(tree)
        for serial, asked in enumerate(list(self.document.findall(Borrowed))):
            holder = Tag(tag="div", classes=["borrowed"])
            holder["classes"] += ["beside"] if "beside" in asked else []
            if "crop" in asked:
                holder["classes"].append("cropped")
                holder["html"] = {"style": asked["crop"]}
            try:
                if "code" in asked:
                    original = _cell_holding(asked["code"], tree)
                elif (label := asked["label"].lower()) in showable:
                    original = showable[label]
                else:
                    advice = suggestion(label, showable)
                    raise LookupError(f"The chapter has no label {label!r}. {advice}")
            except LookupError as error:
                fail(str(error), asked)
            else:
                holder.extend(self._copies(original, asked.get("part")))
                self._settle(holder, serial)
                holder.extend(self._source(original))
            asked.replace_self(holder)  # It takes the classes, if this is a step.

    def _copies(self, original: nodes.Element, part: str | None) -> list[nodes.Element]:
        if isinstance(original, book.Box):
            return [_statement(original, original.label(self.env))]
        for node in [original, *book.ancestors(original)]:
            if "cell_source" in node:
                return _with_twin(node, part if node is original else "output")
        return [original.deepcopy()]

    def _settle(self, copy: nodes.Element, serial: int) -> None:
        """Leave behind what belongs to the chapter: anchors, numbers and captions."""
        for node in list(copy.findall(nodes.Element)):
            node["ids"] = [f"{anchor}-{serial}" for anchor in node["ids"]]
            if isinstance(node, pending_xref):
                node["refdoc"] = self.env.docname
            elif isinstance(node, nodes.math_block):
                node["number"] = None
            elif isinstance(
                node,
                nodes.caption | nodes.title | nodes.target | nodes.footnote_reference,
            ):
                node.parent.remove(node)

    def _source(self, original: nodes.Element) -> list[Source]:
        """The nearest thing with a number, from the original outwards."""
        for node in [original, *book.ancestors(original)]:
            for anchor in node["ids"]:
                if number := book.number(self.env, self.chapter, anchor):
                    kind = node.tagname.replace("math_block", "equation").title()
                    page = self.app.builder.get_relative_uri(
                        self.env.docname, self.chapter
                    )
                    address = f"{page}#{anchor}"
                    return [Source("", f"{kind} {number}", refuri=address)]
        return []


def setup(app: Sphinx) -> None:
    app.add_directive("show", Show)
    app.add_directive("cell", Show)
    app.add_post_transform(Borrow)
