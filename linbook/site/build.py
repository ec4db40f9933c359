"""Find the book's sources and run Jupyter Book on them."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from linbook.site import internals
from linbook.site.paths import PACKAGE, PACKED_BOOK
from linbook.site.pdf import tex
from linbook.site.rebuilding import freshness


class BuildError(Exception):
    """The book was not built; the message is for the person who asked for it."""


def html(out: Path, only: Sequence[str] = ()) -> Path:
    """Build the site, or only the named pages of it, and return its folder."""
    return run("html", out, only)


def html_and_pdf(out: Path, only: Sequence[str] = ()) -> Path:
    """Build the site with the PDF in it, and return the site's folder."""
    try:
        tex.require()
    except tex.TexError as error:
        raise BuildError(str(error)) from None
    site = run("html", out, only, pdf=True)
    try:
        folder = run("latex", out, only, pdf=True)
        print("Typesetting the PDF...", flush=True)
        shutil.copy(tex.typeset(folder), site)
    except (BuildError, tex.TexError) as error:
        html(out, only)  # Takes out the links to it.
        raise BuildError(str(error)) from None
    return site


def run(builder: str, out: Path, only: Sequence[str] = (), pdf: bool = False) -> Path:
    """Run one of Sphinx's builders, and return the folder that it filled."""
    source = _source(out)
    names = sorted(page.stem for page in source.glob("book/*.md"))
    names += sorted(f"slides/{deck.stem}" for deck in source.glob("book/slides/*.md"))
    names += sorted(f"labs/{lab.stem}" for lab in source.glob("book/labs/*.md"))
    for name in only:
        if name not in names:
            raise BuildError(f"There is no page {name!r}. Try: {', '.join(names)}.")
    inputs, stamp = freshness.inputs(source), freshness.stamp(out)
    if builder == "html":
        stamp.unlink(missing_ok=True)
    jobs = 1 if only else min(os.cpu_count() or 1, 4)
    chapters = {name.removeprefix("slides/") for name in only}  # A deck needs its own.
    pages = [f"book/{name}" for name in sorted({*only, *chapters})]
    settings = {"linbook_only": pages, "linbook_pdf": pdf}
    if not internals.build(source, out, builder, jobs, **settings):
        raise BuildError("The build failed. The messages above say where.")
    if builder == "html" and not only:
        stamp.write_text(inputs, "utf-8")
    return out / builder


def _source(out: Path) -> Path:
    """The book in the current folder, or else the one that came with the package."""
    config = Path("_config.yml").resolve()
    if config.is_file() and b"linbook.site" in config.read_bytes():
        return config.parent
    if not PACKED_BOOK.is_dir():
        return PACKAGE.parent
    # Lay it out as a checkout, since pages quote files such as ../linbook/linear.py.
    copy = out / ".source"
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(PACKED_BOOK, copy)
    unquoted = shutil.ignore_patterns("_book", "site", "__pycache__")
    shutil.copytree(PACKAGE, copy / "linbook", ignore=unquoted)
    return copy
