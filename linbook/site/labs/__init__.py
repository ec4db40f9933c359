"""Each lab is read once, and written in a student's version and a tutor's."""

from collections.abc import Iterator
from posixpath import basename
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from linbook.site import internals
from linbook.site.html.navigation import page_entry
from linbook.site.labs import downloads, versions
from linbook.site.markup.catalogue import chapter_number
from linbook.site.markup.languages import has_r
from linbook.site.markup.nodes import Task
from linbook.site.rebuilding.leftovers import LIST_FILES

_SOURCES, _FOLDER, _TUTOR = "book/labs/", "labs/", "-tutor"


def is_lab(page: str) -> bool:
    return page.startswith(_SOURCES)


def chapter_of(lab: str) -> str:
    return f"book/{basename(lab)}"


def place_labs(app: Sphinx) -> None:
    internals.move_pages(app.builder, _SOURCES, _FOLDER)


def note_lab(app: Sphinx, tree: nodes.document) -> None:
    if is_lab(app.env.docname):
        record = app.env.metadata[app.env.docname]
        record["orphan"] = True  # Out of the contents, and so out of the PDF.
        record["has_tasks"] = bool(tree.next_node(Task))
        if not app.config.linbook_tutors:
            versions.drop_tutors_pictures(tree)


def chapters_to_relink(
    app: Sphinx, env: BuildEnvironment, added: set[str], _: object, removed: set[str]
) -> list[str]:
    return [chapter_of(page) for page in added | removed if is_lab(page)]


def write_versions(app: Sphinx, tree: nodes.document, page: str) -> None:
    """Leaves the student's version in the tree, for Sphinx to write and index."""
    if app.builder.format != "html" or not app.env.metadata[page].get("has_tasks"):
        return
    whole = tree.deepcopy()
    versions.make_students(tree)
    _finish(app, page, page, tree, whole)
    if app.config.linbook_tutors:
        name, solved = page + _TUTOR, whole.deepcopy()
        versions.make_tutors(solved)
        title = _finish(app, page, name, solved, whole)
        context = {"title": title, "has_r": has_r(app.env, page), "for_tutors": True}
        internals.write_version(app.builder, page, solved, name, **context)


def _finish(
    app: Sphinx, page: str, name: str, tree: nodes.document, whole: nodes.document
) -> str:
    """Write a version's downloads, head its page, and give its full title."""
    heading = next(tree.findall(nodes.title))
    label = f"Lab {chapter_number(app.env, chapter_of(page)) or ''}".strip()
    label += "" if name == page else ", for the tutor"
    title = f"{label}. {heading.astext()}"
    file = basename(name)
    downloads.write(app, page, _FOLDER + file, title, tree, whole)

    heading[:0] = [nodes.inline("", label, classes=["lab-number"]), nodes.Text(" ")]
    links = (
        f'<div class="take-away">'
        f'<a class="notebook-link" href="{file}.ipynb" download>Notebook</a> '
        f'<a class="r-link" href="{file}.Rmd" download>R Markdown</a></div>\n'
        '<p class="lab-how">Work in a download, or here: press Edit on a cell, and '
        "then Run or Check. Each cell sees those above it, and this browser keeps "
        "your work.</p>\n"
    )
    heading.parent.insert(1, nodes.raw("", links, format="html"))
    return title


def lead_back(
    app: Sphinx, page: str, template: str, context: dict[str, Any], tree: object
) -> None:
    chapter = chapter_of(page.removesuffix(_TUTOR))
    if is_lab(page) and chapter in app.env.found_docs:
        context["previous_page"] = page_entry(app.env, chapter)


def list_files(app: Sphinx) -> Iterator[str]:
    for page in app.env.found_docs:
        if app.env.metadata[page].get("has_tasks"):
            lab = _FOLDER + basename(page)
            for name in [lab, lab + _TUTOR] if app.config.linbook_tutors else [lab]:
                yield from (f"{name}.{e}" for e in ("html", "ipynb", "ipynb.js", "Rmd"))


def setup(app: Sphinx) -> None:
    app.add_config_value("linbook_tutors", True, "env")
    app.connect("builder-inited", place_labs)
    # Before Sphinx notes the page's pictures.
    app.connect("doctree-read", note_lab, priority=400)
    app.connect("env-get-outdated", chapters_to_relink)
    # Last, so that both versions have what the other parts add.
    app.connect("doctree-resolved", write_versions, priority=950)
    app.connect("html-page-context", lead_back)
    app.connect(LIST_FILES, list_files)
