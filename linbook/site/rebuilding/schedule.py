"""Settings that _config.yml cannot express: what to rebuild, and in what order."""

from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from linbook.site.paths import PACKAGE
from linbook.site.rebuilding import digests

# No result depends on these folders.
_INERT = {"_book", "course", "pdf", "static", "web"}


def longest_first(app: Sphinx, env: BuildEnvironment, pages: list[str]) -> None:
    """Leave the short pages for last, so that the processes finish together."""
    pages.sort(key=lambda page: -Path(env.doc2path(page)).stat().st_size)


def setup(app: Sphinx) -> None:
    # Sphinx reads every page again when an "env" setting changes.
    fingerprint = digests.of_folder(PACKAGE, without=_INERT)
    app.add_config_value("linbook_fingerprint", fingerprint, "env")
    app.connect("env-before-read-docs", longest_first)
