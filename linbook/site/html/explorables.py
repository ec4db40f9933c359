"""Interactive figures in the page: their controls, and a data file for each.

The controls, and room for everything else, are written at build time, so that the
page does not move when a figure's data arrive.
"""

import json
from pathlib import Path

from docutils import nodes
from jinja2 import Environment, FileSystemLoader
from sphinx.application import Sphinx

from linbook.site import internals
from linbook.site.rebuilding import digests
from linbook.site.rebuilding.failures import fail
from linbook.site.rebuilding.leftovers import LIST_FILES
from linbook.teaching.explorables.encoding import MIME_TYPE

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
)


def carry_data(output: internals.Output) -> nodes.Element:
    """Carries a figure's data through MyST-NB, beside the static images."""
    return nodes.comment(explorable=output.content)


def mark_figures(app: Sphinx, doctree: nodes.document) -> None:
    files = app.env.metadata[app.env.docname]["explorable_files"] = []
    for carrier in list(doctree.findall(nodes.comment)):
        if "explorable" in carrier:
            bundle = carrier.parent.parent
            bundle.remove(carrier.parent)
            if isinstance(figure := bundle.parent, nodes.figure):
                figure["classes"].append("explorable")
                figure["explorable"] = carrier["explorable"]
                files.append(_data_path(figure["explorable"]))
            else:
                fail("An interactive figure needs a caption (mystnb: figure:).", bundle)


def add_controls(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if app.builder.format != "html":
        return
    for figure in doctree.findall(nodes.figure):
        if "explorable" not in figure:
            continue
        data = figure["explorable"]
        image = next(figure.findall(nodes.image))
        path = _write_data(Path(app.outdir), data)
        html = _TEMPLATES.get_template("explorable.html").render(
            json.loads(data),
            id=f"explorable-{figure['ids'][0]}",
            source=internals.relative_uri(app.builder.get_target_uri(docname), path),
            alt=image.get("alt", ""),
        )
        body = nodes.container(classes=["explorable-body"])
        image.replace_self(body)
        body += nodes.container("", image, classes=["explorable-static"])
        body += nodes.raw("", html, format="html")


def list_files(app: Sphinx) -> list[str]:
    records = app.env.metadata.values()
    return [path for page in records for path in page.get("explorable_files", [])]


def _data_path(data: str) -> str:
    return f"_explorables/{digests.of_text(data, 16)}.js"


def _write_data(site: Path, data: str) -> str:
    """Write a script, since a page read from file:// cannot fetch JSON."""
    path = _data_path(data)
    (site / path).parent.mkdir(parents=True, exist_ok=True)
    script = f"document.currentScript.figure={data};\n"
    (site / path).write_text(script, encoding="utf-8")
    return path


def setup(app: Sphinx) -> None:
    internals.add_output(MIME_TYPE, carry_data)
    app.connect("doctree-read", mark_figures)
    app.connect("doctree-resolved", add_controls)
    app.connect(LIST_FILES, list_files)
