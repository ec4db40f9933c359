"""Settings that _config.yml cannot express: what to rebuild, and in what order."""

from pathlib import Path

import sphinx.builders
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from linbook.site.paths import PACKAGE
from linbook.site.rebuilding import digests

# No result depends on these folders.
_INERT = {"_book", "pdf", "static", "web"}


def longest_first(app: Sphinx, env: BuildEnvironment, pages: list[str]) -> None:
    """Leave the short pages for last, so that the processes finish together."""
    pages.sort(key=lambda page: -Path(env.doc2path(page)).stat().st_size)


def one_page_each(pages: list[str], processes: int) -> list[list[str]]:
    return [[page] for page in pages]


def setup(app: Sphinx) -> None:
    # Sphinx reads every page again when an "env" setting changes.
    fingerprint = digests.of_folder(PACKAGE, without=_INERT)
    app.add_config_value("linbook_fingerprint", fingerprint, "env")
    # Jupyter Book sets this even without the extension that declares it.
    app.add_config_value("comments_config", {}, "")

    # It numbers chapters after all reading is done, but does not declare itself safe.
    app.extensions["sphinx_multitoc_numbering"].parallel_read_safe = True
    app.connect("env-before-read-docs", longest_first)
    # Sphinx would hand out ten pages at a time, and leave a core idle.
    vars(sphinx.builders)["make_chunks"] = one_page_each
