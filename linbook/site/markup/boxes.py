"""Definitions, theorems, proofs and the like, and how every box is written as HTML."""

from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.docutils import SphinxDirective
from sphinx.writers.html5 import HTML5Translator

from linbook.site import internals
from linbook.site.markup import eval_role
from linbook.site.markup import nodes as book
from linbook.site.parsing.pages import DIFFICULTIES


class BoxDirective(SphinxDirective):
    """What the directives that make a box have in common."""

    def box(self, kind: type[book.Box], title: str = "", label: str = "") -> book.Box:
        source, line = self.get_source_info()
        eval_role.refuse(title, "a title", source, line)
        heading = book.BoxTitle(title, "", *self.state.inline_text(title, line)[0])
        box = kind("", heading, title=title, docname=self.env.docname)
        for node in (box, heading):
            self.set_source_info(node)
        if label:
            box["names"].append(nodes.fully_normalize_name(label))
            self.state.document.note_explicit_target(box, box)
        elif title and isinstance(box, book.Numbered):  # An anchor that outlives edits.
            box["names"].append(nodes.fully_normalize_name(f"{box.kind} {title}"))
            self.state.document.note_implicit_target(box)
        return box


class Titled(BoxDirective):
    """A box whose argument is its title."""

    kinds: ClassVar[dict[str, type[book.Box]]] = {
        kind.kind: kind
        for kind in (
            book.Definition,
            book.Theorem,
            book.Proof,
            book.Misconception,
            book.Objectives,
            book.Fold,
            book.Tutor,
        )
    }
    has_content = True
    optional_arguments = 1
    final_argument_whitespace = True
    option_spec: ClassVar = {
        "label": directives.unchanged,
        "fold": directives.flag,
        "class": directives.class_option,
    }

    def run(self) -> list[nodes.Node]:
        self.assert_has_content()
        kind, title = self.kinds[self.name], "".join(self.arguments)
        if not (title or kind.word):
            raise self.error(f"A {{{self.name}}} needs a title.")
        box = self.box(kind, title, self.options.get("label", ""))
        box["classes"] += self.options.get("class", [])
        box["open"] = kind is book.Proof and "fold" not in self.options
        self.state.nested_parse(self.content, self.content_offset, box)
        return [box]


def _tag(box: book.Box) -> str:
    if isinstance(box, book.Foldable):
        return "details"
    is_block = isinstance(box, book.Example | book.Exercise | book.Task)
    return "section" if is_block else "div"


def visit_box_html(self: HTML5Translator, box: book.Box) -> None:
    attributes: dict[str, Any] = {"CLASS": box.kind}
    if box.get("open"):
        attributes["open"] = ""
    if isinstance(box, book.Numbered):
        anchor = box["ids"][0]
        attributes["aria-labelledby"] = f"{anchor}--number {anchor}--title"
    if _tag(box) == "div":
        attributes["role"] = "group"
    self.body.append(self.starttag(box, _tag(box), **attributes))


def depart_box_html(self: HTML5Translator, box: book.Box) -> None:
    self.body.append(f"</{_tag(box)}>\n")


def _span(box: book.Box, part: str) -> str:
    named = f' id="{box["ids"][0]}--{part}"' if isinstance(box, book.Numbered) else ""
    return f'<span class="box-{part}"{named}>'


def _box_of(title: book.BoxTitle) -> book.Box:
    assert isinstance(title.parent, book.Box)
    return title.parent


def visit_title_html(self: HTML5Translator, title: book.BoxTitle) -> None:
    box = _box_of(title)
    label = box.label(self.builder.env)
    if isinstance(box, book.Foldable):
        self.body.append(f"<summary>{label}{': ' if label and title.children else ''}")
    else:
        self.body.append(f'<header class="box-head">{_span(box, "number")}{label}')
        self.body.append(f"</span> {_span(box, 'title')}")


def difficulty_html(level: int) -> str:
    return (
        f' <span class="difficulty" data-level="{level}">{DIFFICULTIES[level]}</span>'
    )


def depart_title_html(self: HTML5Translator, title: book.BoxTitle) -> None:
    box = _box_of(title)
    if isinstance(box, book.Foldable):
        self.body.append("</summary>\n")
        return
    self.body.append("</span>")
    if level := box.get("difficulty"):
        self.body.append(difficulty_html(level))
    if timing := box.get("timing"):
        self.body.append(f' <span class="timing">{timing}</span>')
    internals.add_permalink(self, box, f"Link to this {box.kind}")
    self.body.append("</header>\n")


def _name(box: Any) -> str:
    """Sphinx numbers only what has a name, so an untitled theorem gets one."""
    return internals.clean_astext(box[0]) or str(box.word)


def configure(app: Sphinx, config: Config) -> None:
    for kind in book.Numbered.__subclasses__():
        config.numfig_format[kind.kind] = f"{kind.word} %s"


def setup(app: Sphinx) -> None:
    visitors: dict[str, Any] = {"html": (visit_box_html, depart_box_html)}
    blocks: list[type[book.Box]] = [
        book.Example,
        book.Exercise,
        book.Task,
        book.Hint,
        book.Solution,
    ]
    for kind in [*Titled.kinds.values(), *blocks]:
        if issubclass(kind, book.Numbered):
            app.add_enumerable_node(kind, kind.kind, _name, **visitors)
        else:
            app.add_node(kind, **visitors)
    app.add_node(book.BoxTitle, html=(visit_title_html, depart_title_html))
    for name in Titled.kinds:
        app.add_directive(name, Titled)
    app.connect("config-inited", configure, priority=900)
