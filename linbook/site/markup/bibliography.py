"""Sources are cited as Galton (1886) or (Galton, 1886)."""

from dataclasses import dataclass, field

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator
from sphinxcontrib.bibtex.nodes import bibliography
from sphinxcontrib.bibtex.plugin import register_plugin
from sphinxcontrib.bibtex.style.referencing import BracketStyle
from sphinxcontrib.bibtex.style.referencing.author_year import AuthorYearReferenceStyle

from linbook.site.markup.catalogue import note_gathering


def _round() -> BracketStyle:
    return BracketStyle(left="(", right=")", sep="; ")


@dataclass
class RoundBrackets(AuthorYearReferenceStyle):
    bracket_textual: BracketStyle = field(default_factory=_round)
    bracket_parenthetical: BracketStyle = field(default_factory=_round)
    bracket_year: BracketStyle = field(default_factory=_round)


def note_bibliography(app: Sphinx, doctree: nodes.document) -> None:
    if doctree.next_node(bibliography) is not None:
        note_gathering(app.env)


def visit_citation(self: HTML5Translator, citation: nodes.citation) -> None:
    """Docutils gives each entry a role that ARIA has withdrawn."""
    HTML5Translator.visit_citation(self, citation)
    self.body[-1] = self.body[-1].replace('"doc-biblioentry"', '"listitem"')


def setup(app: Sphinx) -> None:
    styles = "sphinxcontrib.bibtex.style.referencing"
    register_plugin(styles, "author_year_round", RoundBrackets)
    app.connect("doctree-read", note_bibliography)
    visitors = (visit_citation, HTML5Translator.depart_citation)
    app.add_node(nodes.citation, override=True, html=visitors)
