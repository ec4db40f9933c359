"""A warning fails the build, and fails it again until its page is mended.

Sphinx warns only about the pages that it rebuilds, so the places that it warned
about are kept in a file, and the next build starts those pages afresh.

Within the build, a line is counted in its page's text with the exercises in place. It
becomes a line of the file that the author wrote as the warning is printed.
"""

from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.logging import getLogger

from linbook.site import internals
from linbook.site.parsing import sources

logger = getLogger(__name__)


def fail(message: str, node: nodes.Node) -> None:
    """Fail the build, naming the node's file and line."""
    logger.warning(message, location=node)


def fail_at(
    message: str, source: str, line: int, quoting: str = "", within: str = ""
) -> None:
    """Fail the build at the first line, from this one on, that holds the quotation.

    The parser knows only the line on which a paragraph or a cell begins. If the fault
    lies in code that the line calls, ``within`` is the ``FILE:LINE`` of that code.
    """
    path = Path(source)
    lines = sources.of_page(path).lines if quoting and path.is_file() else []
    first = quoting.strip().partition("\n")[0]
    found = (n for n, text in enumerate(lines, 1) if n >= line and first in text)
    place = f"{source}:{next(found, line)}"
    logger.warning(message, location=f"{within}: from {place}" if within else place)


def _record(app: Sphinx) -> Path:
    return Path(app.doctreedir, "failures.txt")


def pages_that_failed(app: Sphinx, env: BuildEnvironment, *_: set[str]) -> set[str]:
    record = _record(app)
    places = record.read_text("utf-8").splitlines() if record.exists() else []
    pages = set()
    for place in places:
        if "register.yml:" in place or str(app.srcdir / "book/exercises") in place:
            continue  # Every build checks the register, and looks for unlisted files.
        named = {page for page in env.found_docs if str(env.doc2path(page)) in place}
        pages |= named or env.found_docs
    return pages


def _as_written(place: str, env: BuildEnvironment) -> str:
    for page in env.found_docs:
        path = Path(env.doc2path(page))
        before, found, line = place.rpartition(f"{path}:")
        if found and line.isdigit():
            return before + sources.of_page(path).place(int(line))
    return place


def setup(app: Sphinx) -> None:
    places: list[str] = []

    def finish(app: Sphinx, error: Exception | None) -> None:
        if error:
            places.append("anywhere")
        if places:
            app.statuscode = 1
        _record(app).parent.mkdir(parents=True, exist_ok=True)
        _record(app).write_text("\n".join(places), "utf-8")

    internals.on_warning(places.append)
    internals.rewrite_places(lambda place: _as_written(place, app.env))
    app.connect("env-get-outdated", pages_that_failed)
    app.connect("build-finished", finish, priority=999)
