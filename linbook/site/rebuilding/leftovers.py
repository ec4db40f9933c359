"""Removes from the site what an earlier build wrote and the book no longer has.

Each part answers `LIST_FILES` with the paths of its files, from the site's root. Only
what a build has listed is ever removed, so anything that a user adds is safe.
"""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from sphinx.application import Sphinx

from linbook.site import internals

LIST_FILES = "linbook-list-files"


def pages_and_images(app: Sphinx) -> Iterator[str]:
    yield from (f"{page}.html" for page in app.env.found_docs)
    yield from internals.image_files(app.env)


def remove(app: Sphinx, error: Exception | None) -> None:
    if app.builder.format != "html" or error:
        return
    site = Path(app.outdir)
    record = site / ".files"
    before = record.read_text("utf-8").splitlines() if record.exists() else []
    now = {path for paths in app.emit(LIST_FILES) for path in paths}
    for path in map(Path, set(before) - now):
        (site / path).unlink(missing_ok=True)
        with suppress(OSError):  # At the first folder that is not empty.
            for folder in path.parents[:-1]:
                (site / folder).rmdir()
    record.write_text("\n".join(sorted(now)), "utf-8")


def setup(app: Sphinx) -> None:
    app.add_event(LIST_FILES)
    app.connect(LIST_FILES, pages_and_images)
    app.connect("build-finished", remove)
