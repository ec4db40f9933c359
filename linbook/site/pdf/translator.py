"""Writes the book's tree as LaTeX, in the terms that linbook.sty defines."""

from collections import defaultdict
from itertools import groupby
from pathlib import Path
from typing import Any

from docutils import nodes

from linbook.site import internals
from linbook.site.html.maths import with_aligned_lines
from linbook.site.markup import nodes as book
from linbook.site.markup.catalogue import chapter_name
from linbook.site.markup.nodes import ancestors
from linbook.site.markup.plain_text import plain_maths
from linbook.site.parsing.pages import DIFFICULTIES
from linbook.site.pdf import characters, listings, tables
from linbook.site.pdf.matter import Answers
from linbook.site.pdf.outputs import ShownTable
from linbook.site.pdf.subjects import Locator, SubjectIndex

DOCUMENT = r"""\documentclass[11pt,a4paper,openany]{book}
\usepackage{linbook}
\begin{document}
\openingpages{%s}{%s}{%s}{%s}{%s}
%s
\end{document}
"""


class BookTranslator(internals.LatexTranslator):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.env = self.builder.env
        # For hints and for solutions, what has been put by from each chapter.
        self.answers: dict[str, dict[str, list[str]]] = {
            kind.kind: defaultdict(list) for kind in (book.Hint, book.Solution)
        }

    def astext(self) -> str:
        title, owner = map(self.encode, (self.config.project, self.config.copyright))
        subtitle = self.encode(self.config.linbook_course or "A first course")
        address = self.address(self.config.html_baseurl)
        version, body = self.config.linbook_version, "".join(self.body)
        return DOCUMENT % (title, version, owner, address, subtitle, body)

    def encode(self, text: str) -> str:
        return characters.prose(text)

    def replace(self, latex: str) -> None:
        """Write this for the node being visited, and all that is in it."""
        self.body.append(latex)
        raise nodes.SkipNode

    def number(self, node: nodes.Element) -> str:
        """The site's number for a figure or an equation; the preface has none."""
        page = self.page
        if not node["ids"] or page == self.config.root_doc:
            return ""
        return book.number(self.env, page, node["ids"][0])

    def visit_paragraph(self, node: nodes.Element) -> None:
        siblings = node.parent.children[: node.parent.index(node)]
        before = [sibling for sibling in siblings if not _takes_no_room(sibling)]
        if "check-note" in node["classes"]:
            self.replace(f"\\checknote{{{self.written(node)}}}\n")
        elif "check-prompt" in node["classes"]:
            blank = r"\answerblank" if "check-number" in node.parent["classes"] else ""
            self.replace(f"\\checkprompt {self.written(node)}{blank}\n")
        elif {"check-answer", "check-static"} & set(node["classes"]):
            self.body.append(r"\par\smallskip\noindent ")
        elif before and isinstance(before[-1], nodes.paragraph):
            self.body.append(r"\par ")
        elif before and not isinstance(before[-1], _RUN_ON):
            self.body.append(r"\par\noindent ")
        else:
            self.body.append(" ")  # It may follow the name of a command.

    def depart_paragraph(self, node: nodes.Element) -> None:
        following = node.next_node(descend=False, siblings=True)
        leads_in = node.astext().endswith(":") and following is not None
        if leads_in and not isinstance(following, nodes.math_block):
            self.body.append(r"\par\nopagebreak")
        self.body.append("\n")

    def visit_container(self, node: nodes.Element) -> None:
        self.body.append(self.labels(node) if node["names"] else "")

    def depart_container(self, node: nodes.Element) -> None:
        pass

    def visit_index(self, node: nodes.Element) -> None:
        raise nodes.SkipNode

    def visit_literal(self, node: nodes.Element) -> None:
        self.replace(characters.inline_code(node.astext()))

    def visit_literal_block(self, node: nodes.Element) -> None:
        self.replace(listings.listing(node))

    visit_doctest_block = visit_literal_block

    def visit_table(self, node: nodes.Element) -> None:
        assert isinstance(node, nodes.table)
        self.replace(self.labels(node) + tables.table(node, self.written))

    def visit_ShownTable(self, table: ShownTable) -> None:
        self.replace(table["latex"])

    def visit_math(self, node: nodes.Element) -> None:
        tex = rf"\({characters.formula(node.astext())}\)"
        if self.in_heading:
            plain = self.encode(plain_maths(node.astext()))
            tex = rf"\texorpdfstring{{{tex}}}{{{plain}}}"
        self.replace(tex)

    def visit_math_block(self, node: nodes.Element) -> None:
        lines = characters.formula(node.astext()).splitlines()
        tex = "\n".join(line for line in lines if line.strip())
        tex = with_aligned_lines(tex)
        if node.get("label"):
            tex += rf"\tag{{{self.number(node) or node['number']}}}"
            tex += rf"\label{{equation:{node['docname']}:{node['label']}}}"
        elif isinstance(node.parent, book.Proof) and node is node.parent[-1]:
            tex += r"\proofendshere"
        self.replace(f"\\begin{{equation*}}\n{tex}\n\\end{{equation*}}\n")

    def visit_image(self, node: nodes.Element) -> None:
        copied = internals.copied_image(self.builder, node["uri"])
        name = Path(copied or node["uri"]).name
        command = "drawing" if isinstance(node.parent, nodes.figure) else "lonedrawing"
        self.replace(f"\\{command}{{{name}}}\n")

    def visit_figure(self, node: nodes.Element) -> None:
        self.body.append(f"\n\\begin{{figure}}[{'htbp' if _floats(node) else 'H'}]")
        self.body.append(self.labels(node, anchor=True) + "\n")

    def depart_figure(self, node: nodes.Element) -> None:
        self.body.append("\\end{figure}\n")

    def visit_caption(self, node: nodes.Element) -> None:
        number, words = self.number(node.parent), self.written(node)
        label = f"Figure {number}" if number else ""
        if "explorable" in node.parent["classes"]:
            words += r"\interactive"
        self.replace(f"\\figurecaption{{{label}}}{{{words}}}\n")

    def visit_bullet_list(self, node: nodes.Element) -> None:
        if not any("example-index" in above["classes"] for above in ancestors(node)):
            super().visit_bullet_list(node)
            return
        for link in node.findall(nodes.reference):
            label = self.label(*link["refuri"][1:].split("#"))
            self.body.append(f"\\indexentry{{{self.written(link)}}}{{{label}}}\n")
        raise nodes.SkipNode

    def visit_term(self, node: nodes.Element) -> None:
        listing = node.parent.parent
        style = "runinterm" if "glossary" in listing["classes"] else "lineterm"
        anchor = self.labels(node, anchor=True) if node["ids"] else ""
        self.replace(f"\\{style}{{{anchor}{self.written(node)}}}")

    def visit_definition_list(self, node: nodes.Element) -> None:
        self.body.append("\n\\begin{terms}\n")

    def depart_definition_list(self, node: nodes.Element) -> None:
        self.body.append("\\end{terms}\n")

    def visit_definition(self, node: nodes.Element) -> None:
        for source in list(node.findall(nodes.paragraph)):
            if "glossary-source" in source["classes"]:
                node.remove(source)
                words = f"{self.written(node).rstrip()} ({self.written(source)})\n"
                self.replace(words)

    def visit_thebibliography(self, node: nodes.Element) -> None:
        self.replace(f"\n\\begin{{sources}}\n{self.written(node)}\\end{{sources}}\n")

    def visit_citation(self, node: nodes.Element) -> None:
        anchor = f"cite.{node['docname']}:{node['ids'][0]}"
        words = self.written(node[-1])  # type: ignore[arg-type]
        self.replace(f"\\source{{{anchor}}}{self.labels(node)}{words}\n")

    def visit_Box(self, box: book.Box) -> None:
        title = box[0]
        assert isinstance(title, book.BoxTitle)
        words, anchor = self.written(title), self.labels(box)
        contents = self.written(box).strip()
        if isinstance(box, book.Hint | book.Solution):
            self._put_by(box, contents)
        heading = f"{{{box.label(self.env)}}}{{{words}}}{{{anchor}}}"
        if isinstance(box, book.Exercise):
            heading += f"{{{self._signposts(box)}}}"
        name = f"book{box.kind}"
        self.replace(f"\n\\begin{{{name}}}{heading}%\n{contents}%\n\\end{{{name}}}\n")

    def visit_BoxTitle(self, title: book.BoxTitle) -> None:
        raise nodes.SkipNode

    def _signposts(self, exercise: book.Exercise) -> str:
        signs = [DIFFICULTIES[exercise["difficulty"]]]
        for part in exercise.children:
            if isinstance(part, book.Hint | book.Solution):
                signs.append(rf"\signpost{{{part.word}}}{{{_label(part)}}}")
        return r"\separator ".join(dict.fromkeys(signs))

    def _put_by(self, answer: book.Hint | book.Solution, contents: str) -> None:
        exercise, page = answer.parent, self.page
        if not isinstance(exercise, book.Exercise):
            return
        anchor = exercise["ids"][0]
        question = self.label(page, anchor)
        title = self.written(exercise[0])  # type: ignore[arg-type]
        heading = book.number(self.env, page, anchor), title, question, _label(answer)
        arguments = "".join(f"{{{part}}}" for part in heading)
        self.answers[answer.kind][page].append(
            f"\n\\{answer.kind}to{arguments}%\n{contents}\n"
        )
        raise nodes.SkipNode

    def visit_Answers(self, node: Answers) -> None:
        for kind, chapters in self.answers.items():
            if chapters:
                self.body.append(f"\n\\chapter{{{kind.title()}s to the exercises}}\n")
            for page, answers in chapters.items():
                name = chapter_name(self.env, page)
                title = self.encode(self.env.titles[page].astext())
                self.body += [f"\n\\answersfor{{{name}}}{{{title}}}\n", *answers]
        raise nodes.SkipNode

    def visit_Locator(self, locator: Locator) -> None:
        self.replace(r"\leavevmode" + self.labels(locator))

    def visit_SubjectIndex(self, index: SubjectIndex) -> None:
        lines = []
        for letter, group in groupby(index["subjects"], lambda s: s.order[:1].upper()):
            lines.append(rf"\subjectletter{{{self.encode(letter)}}}")
            for subject in group:
                words = self.written(subject.words)
                main = self.label(*subject.main) if subject.main else ""
                places = ",".join(self.label(*place) for place in subject.places)
                lines.append(rf"\subject{{{words}}}{{{main}}}{{{places}}}")
        whole = ["", r"\begin{subjects}", *lines, r"\end{subjects}", ""]
        self.replace("\n".join(whole) if lines else "")


# Text after these needs no word on how its paragraph begins.
_RUN_ON = (nodes.math_block, nodes.title, book.BoxTitle)


def _label(answer: book.Box) -> str:
    return f"{answer.kind}:{answer.parent['id']}"


def _floats(figure: nodes.Element) -> bool:
    """A figure may drift from the prose or an example, but from no other box."""
    boxes = (above for above in ancestors(figure) if isinstance(above, book.Box))
    return all(isinstance(box, book.Example) for box in boxes)


def _takes_no_room(node: nodes.Node) -> bool:
    if isinstance(node, nodes.container):
        return all(map(_takes_no_room, node.children))
    if isinstance(node, nodes.figure):
        return _floats(node)
    return isinstance(node, nodes.Invisible)
