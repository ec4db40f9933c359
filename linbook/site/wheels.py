"""Packs the library that is building the book, for browsers and notebooks to install.

The wheels are made from what is installed, so they need no checkout and no network,
and the same files always give the same bytes.
"""

import base64
import csv
import hashlib
import io
import zipfile
from collections.abc import Mapping
from importlib.metadata import Distribution, distribution, version
from pathlib import Path

from packaging.requirements import Requirement

from linbook.site.paths import ONLY_FOR_BUILDING, PACKAGE

FOLDER = "python"
_IN_PYODIDE = {"matplotlib", "numpy", "pandas", "scikit-learn", "scipy"}
_FIELDS = (
    *("Name", "Version", "Summary", "Requires-Python"),
    *("License", "License-Expression", "License-File"),
)
_WHEEL = (
    "Wheel-Version: 1.0\nGenerator: linbook\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
)


def library_path() -> str:
    """Where the library's wheel is, from the site's root."""
    return f"{FOLDER}/{_file_name('linbook')}"


def write_all(folder: Path) -> list[str]:
    """Write the library and the dependencies that Pyodide lacks, and name the files."""
    library = {
        f"linbook/{path}": data
        for path, data in _read_folder(PACKAGE, without=ONLY_FOR_BUILDING).items()
    }
    written = [_write_wheel(folder, "linbook", library)]
    for requirement in _requirements(distribution("linbook")):
        if requirement.name not in _IN_PYODIDE:
            files = {
                path.as_posix(): path.read_binary()
                for path in distribution(requirement.name).files or ()
                if not path.parts[0].endswith((".dist-info", ".."))
                and "__pycache__" not in path.parts
            }
            written.append(_write_wheel(folder, requirement.name, files))
    return written


def write_runner(folder: Path) -> str:
    files = _read_folder(PACKAGE / "site" / "runner", without=set())
    _zip(folder / "runner.zip", {f"runner/{path}": files[path] for path in files})
    return "runner.zip"


def _read_folder(folder: Path, without: set[str]) -> dict[str, bytes]:
    tops = [top for top in folder.iterdir() if top.name not in without]
    paths = [path for top in tops for path in (top, *top.rglob("*")) if path.is_file()]
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in paths
        if path.suffix != ".pyc" and not path.name.startswith(".")
    }


def _requirements(installed: Distribution) -> list[Requirement]:
    listed = map(Requirement, installed.requires or ())
    return [found for found in listed if "extra" not in str(found.marker)]


def _file_name(name: str) -> str:
    return f"{name}-{version(name)}-py3-none-any.whl"


def _write_wheel(folder: Path, name: str, contents: Mapping[str, bytes]) -> str:
    installed = distribution(name)
    info = f"{name}-{installed.version}.dist-info"
    fields = [("Metadata-Version", "2.4")]
    fields += [(f, text) for f in _FIELDS for text in installed.metadata.get_all(f, [])]
    fields += [("Requires-Dist", str(found)) for found in _requirements(installed)]
    metadata = "".join(f"{field}: {' '.join(text.split())}\n" for field, text in fields)

    files = dict(sorted(contents.items()))  # RECORD lists them in this order.
    for path in sorted(installed.files or ()):
        if path.parts[:2] == (info, "licenses"):
            files[path.as_posix()] = path.read_binary()
    files[f"{info}/METADATA"] = metadata.encode()
    files[f"{info}/WHEEL"] = _WHEEL.encode()
    files[f"{info}/RECORD"] = _record(files, f"{info}/RECORD")
    _zip(folder / _file_name(name), files)
    return _file_name(name)


def _record(files: Mapping[str, bytes], own_path: str) -> bytes:
    text = io.StringIO()
    rows = csv.writer(text, lineterminator="\n")
    for path, data in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=")
        rows.writerow([path, f"sha256={digest.decode()}", len(data)])
    rows.writerow([own_path, "", ""])
    return text.getvalue().encode()


def _zip(target: Path, files: Mapping[str, bytes]) -> None:
    with zipfile.ZipFile(target, "w") as archive:
        for path in sorted(files, key=lambda path: (".dist-info/" in path, path)):
            entry = zipfile.ZipInfo(path)  # Its date is 1980, whatever the day.
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, files[path], zipfile.ZIP_DEFLATED)
