"""Marks the R cells that a reader can run, and says why the others cannot."""

import json
from html import escape
from posixpath import basename

from docutils import nodes
from sphinx.application import Sphinx

from linbook.site.html.addresses import chapter_in_r
from linbook.site.markup.catalogue import chapter_number
from linbook.site.markup.languages import r_cells


def _note(packages: list[str], download: str | None) -> str:
    *others, last = (escape(name) for name in dict.fromkeys(packages))
    names = f"packages {', '.join(others)} and {last}" if others else f"package {last}"
    link = f'<a href="{download}">Download the chapter</a>' if download else "Copy it"
    return (
        f'<p class="r-lacks">This needs the {names}, which R in the page lacks. '
        f"{link} to run it on your computer.</p>"
    )


def mark_cells(app: Sphinx, doctree: nodes.document, page: str) -> None:
    if app.builder.format != "html":
        return
    download = basename(chapter_in_r(page)) if chapter_number(app.env, page) else None
    for cell in r_cells(doctree):
        lacks: dict[str, str] = cell["r_lacks"]
        if lacks:
            note = _note(list(lacks.values()), download)
            code = next(cell.findall(nodes.literal_block))
            code.parent.append(nodes.raw("", note, format="html"))
        else:
            cell["classes"].append("r-live")
        settings = {"height": cell["r_height"], "skip": list(map(int, lacks))}
        if given := {name: value for name, value in settings.items() if value}:
            tag = '<script type="application/json" class="r-settings">'
            cell += nodes.raw("", f"{tag}{json.dumps(given)}</script>", format="html")


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", mark_cells)
