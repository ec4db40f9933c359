"""The subject index: the glossary's terms, the theorems and the data sets.

A term's main place is where its chapter introduces it. Its others are the headings,
statements and examples that name it. TeX turns the places into pages.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from docutils import nodes
from sphinx import addnodes
from sphinx.environment import BuildEnvironment

from linbook.site.markup import catalogue
from linbook.site.markup import nodes as book
from linbook.site.markup.plain_text import plain_text

Place = tuple[str, str]  # A page of the source, and an anchor in it.
_TITLED = (nodes.section, book.Definition, book.Theorem, book.Example)
_AT_THE_BACK = (book.Hint, book.Solution)


@dataclass
class Subject:
    words: nodes.inline
    main: Place | None = None
    places: list[Place] = field(default_factory=list)  # In reading order.

    @property
    def order(self) -> str:
        return "".join(filter(str.isalnum, plain_text(self.words).casefold()))

    def add(self, place: Place, main: bool = False) -> None:
        self.places.append(place)
        if main and not self.main:
            self.main = place


class Locator(nodes.Inline, nodes.Element):
    """An anchor within a paragraph."""


class SubjectIndex(nodes.General, nodes.Element):
    """Where the index goes, with its ``subjects``."""


def index(env: BuildEnvironment, pages: list[addnodes.start_of_file]) -> SubjectIndex:
    """The index of these pages, which gain the anchors that it needs."""
    found = [*_terms(pages), *_data_sets(env, pages)]
    found += _theorems(env, pages, known={subject.order for subject in found})
    return SubjectIndex(subjects=sorted(found, key=lambda subject: subject.order))


def _key(text: str) -> str:
    """The same for "Cook's distances" as for "cook’s distance"."""
    words = re.findall(r"[^\W_]+", text.casefold())
    return " ".join(word.removesuffix("s") if word[3:] else word for word in words)


def _printed(page: nodes.Element) -> Iterator[nodes.Element]:
    """All that is printed where it stands."""
    for node in list(page.findall(nodes.Element)):
        if not any(isinstance(up, _AT_THE_BACK) for up in book.ancestors(node)):
            yield node


def _place(page: nodes.Element, node: nodes.Element) -> Place:
    """A node's anchor, which words are given if they have none."""
    if not node["ids"]:
        anchor = f"subject-{sum(1 for _ in page.findall(Locator))}"
        node.insert(0, Locator(ids=[anchor]))
        return page["docname"], anchor
    return page["docname"], node["ids"][0]


def _terms(pages: list[addnodes.start_of_file]) -> list[Subject]:
    subjects, homes = {}, {}
    for page in pages:
        for glossary in page.findall(addnodes.glossary):
            for term in glossary.findall(nodes.term):
                key, words = _key(plain_text(term)), term.deepcopy().children
                subjects[key], homes[key] = Subject(nodes.inline("", "", *words)), page
    # The longest first, so that "standard error" is no mention of "error".
    longest = "|".join(sorted(subjects, key=len, reverse=True))
    terms = re.compile(rf"\b(?:{longest or '(?!)'})\b")
    for page in pages:
        mentions = [
            (key, node, rank)
            for node in _printed(page)
            for key, rank in _mentions(node, terms)
        ]
        best = sorted(mentions, key=lambda mention: mention[2])
        mains = {key: node for key, node, _ in reversed(best) if homes[key] is page}
        for key, node, _ in mentions:
            main = mains.get(key) is node
            if isinstance(node, _TITLED) or main:
                subjects[key].add(_place(page, node), main)
    return list(subjects.values())


def _mentions(node: nodes.Element, terms: re.Pattern[str]) -> list[tuple[str, int]]:
    """The terms that a node names, each ranked as the place to learn it, 0 the best."""
    if isinstance(node.parent, nodes.title | book.BoxTitle):
        return []  # A title may be printed twice, and an anchor must not be.
    if isinstance(node, _TITLED) and node["ids"]:
        if node.first_child_matching_class(addnodes.glossary) == 1:
            return []  # The heading of the chapter's list of terms.
        title = _key(plain_text(node[0]))
        concepts = filter(terms.fullmatch, map(_key, node.get("concepts", [])))
        # A definition teaches what it names, and so does "The Gauss-Markov theorem".
        whole = isinstance(node, book.Theorem) and title.removeprefix("the ")
        teaches = isinstance(node, book.Definition)
        named = {*terms.findall(title), *concepts}
        return [(key, 0 if teaches or key == whole else 2) for key in named]
    if isinstance(node, nodes.strong | nodes.term):
        key = _key(plain_text(node))
        rank = 0 if isinstance(node, nodes.strong) else 1
        return [(key, rank)] if terms.fullmatch(key) else []
    return []


def _theorems(
    env: BuildEnvironment, pages: list[addnodes.start_of_file], known: set[str]
) -> Iterator[Subject]:
    texts = (text for page in pages for text in page.findall(nodes.Text))
    prose = " ".join(text for text in texts if isinstance(text.parent, nodes.paragraph))
    for page in pages:
        for box in _printed(page):
            if not (isinstance(box, book.Theorem) and box["title"] and box["ids"]):
                continue
            words = nodes.inline("", "", *box[0].deepcopy().children)
            if isinstance(words[0], nodes.Text):
                words[0] = nodes.Text(_as_entry(words[0].astext(), prose))
            subject = Subject(words)
            if subject.order not in known:  # Or it is a term, which has this place.
                words += nodes.Text(f" ({box.label(env)})")
                subject.add((page["docname"], box["ids"][0]), main=True)
                yield subject


def _as_entry(title: str, prose: str) -> str:
    """Without its article, or a capital that the prose does without.

    >>> prose = "so least squares, by Gauss or by gauss"
    >>> [_as_entry(title, prose) for title in ("Least", "The t", "Gauss")]
    ['least', 't', 'Gauss']
    """
    title = re.sub(r"^(The|An?) ", "", title)
    if not (first := re.match(r"[A-Z][a-z]+\b", title)):
        return title
    small = re.findall(rf"\b{first[0].lower()}\b", prose)
    capital = re.findall(rf"[a-z,] {first[0]}\b", prose)  # Within a sentence.
    common = len(small) > len(capital)
    return title[0].lower() + title[1:] if common else title


def _data_sets(
    env: BuildEnvironment, pages: list[addnodes.start_of_file]
) -> list[Subject]:
    subjects: dict[str, Subject] = {}

    def add(name: str, place: Place, main: bool = False) -> None:
        words = nodes.inline("", "", nodes.literal(text=name), nodes.Text(" data"))
        subjects.setdefault(name, Subject(words)).add(place, main)

    for page in pages:
        here, paragraph = page["docname"], None
        blocks = {
            entry.anchor: entry for entry in env.metadata[here].get("entries", [])
        }
        for node in _printed(page):
            boxed = any(isinstance(up, book.Box) for up in book.ancestors(node))
            if isinstance(node, book.Example | book.Exercise):
                for name in blocks[f"{node.kind}-{node['id']}"].datasets:
                    add(name, (here, node["ids"][0]))
            elif "data_set" in node:
                add(node["data_set"], (here, node["ids"][0]), main=True)
            elif isinstance(node.parent, nodes.section) and isinstance(
                node, nodes.paragraph
            ):
                paragraph = node
            elif "cell_source" in node and paragraph is not None and not boxed:
                for name in catalogue.data_sets_in(node["cell_source"]):
                    add(name, _place(page, paragraph))
    return list(subjects.values())
