"""The printed edition. It is set from the same run of each page as the site."""

from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from linbook.site import internals
from linbook.site.pdf import matter
from linbook.site.pdf.outputs import TypesetTables
from linbook.site.pdf.tex import NAME
from linbook.site.pdf.translator import BookTranslator


def _for_print(app: Sphinx) -> bool:
    """Whether pages must draw their figures as PDF too, which takes longer."""
    return bool(app.config.linbook_pdf) or app.builder.format == "latex"


def note_figures(app: Sphinx, page: str, source: list[str]) -> None:
    app.env.metadata[page]["printable"] = _for_print(app)


def unprintable_pages(app: Sphinx, env: BuildEnvironment, *_: set[str]) -> list[str]:
    if not _for_print(app):
        return []
    pages = internals.pages_read(env)
    return [page for page in pages if not env.metadata[page].get("printable")]


def add_link(
    app: Sphinx, name: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    context["pdf"] = f"{NAME}.pdf" if app.config.linbook_pdf else None


def prepare(app: Sphinx) -> None:
    if app.builder.format == "html":  # An old PDF would no longer match the pages.
        Path(app.outdir, f"{NAME}.pdf").unlink(missing_ok=True)
    elif app.config.linbook_pdf:  # Sphinx would tell the reader to run TeX.
        app.builder.epilog = ""


def setup(app: Sphinx) -> None:
    app.add_config_value("linbook_pdf", False, "html")
    app.set_translator("latex", BookTranslator)
    app.add_post_transform(TypesetTables)
    app.connect("builder-inited", prepare)
    app.connect("env-get-outdated", unprintable_pages)
    app.connect("source-read", note_figures)
    app.connect("doctree-resolved", matter.arrange)
    app.connect("html-page-context", add_link)
