"""A zip file of each deck with all that it loads, to be opened with no network."""

import posixpath
import re
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from sphinx.application import Sphinx

from linbook.site.rebuilding.leftovers import LIST_FILES
from linbook.site.slides import decks

_LOADED = re.compile(r'"\.\./(_(?:static|images|explorables)/[^"?]+)')


def _path(app: Sphinx, deck: str) -> str:
    return posixpath.splitext(app.builder.get_target_uri(deck))[0] + ".zip"


def pack(app: Sphinx, error: Exception | None) -> None:
    if app.builder.format != "html" or error:
        return
    site = Path(app.outdir)
    fonts = list(site.glob("_static/fonts/*"))
    for deck in decks.in_build(app.env):
        page, target = site / app.builder.get_target_uri(deck), site / _path(app, deck)
        loaded = {site / name for name in _LOADED.findall(page.read_text("utf-8"))}
        files = sorted({page, *loaded, *fonts})
        newest = max(file.stat().st_mtime for file in files)
        if target.exists() and target.stat().st_mtime > newest:
            continue
        with ZipFile(target, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
            for file in files:
                archive.write(file, page.stem / file.relative_to(site))


def list_files(app: Sphinx) -> list[str]:
    return [_path(app, deck) for deck in decks.in_build(app.env)]


def setup(app: Sphinx) -> None:
    app.connect("build-finished", pack)
    app.connect(LIST_FILES, list_files)
