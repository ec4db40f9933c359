"""Where the package keeps what the build needs."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]
STATIC = PACKAGE / "site" / "static"
THEME = PACKAGE / "site" / "theme"
DATA = PACKAGE / "datasets" / "data"
STYLE = PACKAGE / "plots" / "book.mplstyle"
# Only a wheel has this. In a checkout, the book lies beside the package.
PACKED_BOOK = PACKAGE / "_book"
BOOK = (PACKED_BOOK if PACKED_BOOK.is_dir() else PACKAGE.parent) / "book"
# The rest of the package is the library.
ONLY_FOR_BUILDING = {"site", "course", "cli.py", PACKED_BOOK.name}


def files_in(folder: Path) -> list[str]:
    """The path of every file below a folder, from that folder."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return [path.relative_to(folder).as_posix() for path in files]
