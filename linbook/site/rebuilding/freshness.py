"""Whether a built site is what its sources would give now."""

import os
from importlib.metadata import version
from pathlib import Path

from linbook.site.paths import PACKAGE
from linbook.site.rebuilding import digests


def inputs(source: Path) -> str:
    """A digest of all that goes into the site and the PDF of the book in a folder."""
    parts = [
        version("linbook"),
        digests.of_folder(PACKAGE, without={"web"}),
        digests.of_folder(source / "book"),
        *(path.read_bytes() for path in sorted(source.glob("_*.yml"))),
        *(
            os.environ.get(f"LINBOOK_{name}")
            for name in ("BASE_URL", "PYODIDE", "WEBR")
        ),
    ]
    return digests.of_text(repr(parts), 32)


def stamp(out: Path) -> Path:
    """Holds the inputs of the last build, if it was of the whole book and passed."""
    return out / ".inputs"


def is_current(source: Path, out: Path) -> bool:
    built = stamp(out).exists() and (out / "html").is_dir()
    return built and stamp(out).read_text("utf-8") == inputs(source)
