"""The site's python/ folder: all that the page needs to run a reader's code."""

import json
import os
import shutil
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.errors import ConfigError

from linbook.site import wheels
from linbook.site.paths import files_in
from linbook.site.rebuilding.leftovers import LIST_FILES

PYODIDE_CDN = "https://cdn.jsdelivr.net/pyodide/v0.27.7/full/"
_MANIFEST = "manifest.json"


def _pyodide() -> str | Path:
    """Pyodide's address, or the folder to copy it from."""
    place = os.environ.get("LINBOOK_PYODIDE") or PYODIDE_CDN
    if place.startswith(("https://", "http://")):
        return place.rstrip("/") + "/"
    if not Path(place, "pyodide.mjs").is_file():
        raise ConfigError(
            f"LINBOOK_PYODIDE is {place!r}, which is neither a URL nor a folder that "
            "holds pyodide.mjs."
        )
    return Path(place)


def write(app: Sphinx) -> None:
    if app.builder.format != "html":
        return
    folder, pyodide = Path(app.outdir, wheels.FOLDER), _pyodide()
    folder.mkdir(parents=True, exist_ok=True)
    if isinstance(pyodide, Path):
        shutil.copytree(pyodide, folder / "pyodide", dirs_exist_ok=True)
        pyodide = "pyodide/"
    archives = [*wheels.write_all(folder), wheels.write_runner(folder)]
    manifest = {"pyodide": pyodide, "archives": archives}
    (folder / _MANIFEST).write_text(json.dumps(manifest), "utf-8")


def list_files(app: Sphinx) -> list[str]:
    manifest = Path(app.outdir, wheels.FOLDER, _MANIFEST).read_text("utf-8")
    names = json.loads(manifest)["archives"]
    if isinstance(pyodide := _pyodide(), Path):
        names += [f"pyodide/{name}" for name in files_in(pyodide)]
    return [f"{wheels.FOLDER}/{name}" for name in names]


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", write)
    app.connect(LIST_FILES, list_files)
