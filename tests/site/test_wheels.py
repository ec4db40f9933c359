"""The wheel that the site serves is one that an installer accepts."""

import base64
import csv
import hashlib
import subprocess
import sys
import zipfile
from email import message_from_bytes
from pathlib import Path

import pytest

from linbook.site import wheels


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheels")
    wheels.write_all(folder)
    return folder


@pytest.fixture
def library(folder):
    return zipfile.ZipFile(folder / Path(wheels.library_path()).name)


def read(wheel, name):
    return wheel.read(next(n for n in wheel.namelist() if n.endswith(f"-info/{name}")))


def test_the_same_files_give_the_same_bytes(folder, tmp_path):
    for name in (wheel["file"] for wheel in wheels.write_all(tmp_path).values()):
        assert (tmp_path / name).read_bytes() == (folder / name).read_bytes()


def test_the_record_lists_every_file_with_its_hash(library):
    rows = list(csv.reader(read(library, "RECORD").decode().splitlines()))
    assert sorted(row[0] for row in rows) == sorted(library.namelist())
    for path, digest, size in rows[:-1]:
        data = library.read(path)
        recorded = base64.urlsafe_b64decode(digest.removeprefix("sha256=") + "=")
        assert (recorded, int(size)) == (hashlib.sha256(data).digest(), len(data))


def test_it_is_the_library_and_what_marks_a_lab(library):
    tops = {name.split("/")[1] for name in library.namelist()}
    assert {"__init__.py", "datasets", "plots", "teaching"} <= tops
    assert not tops & {"_book", "cli.py", "__pycache__"}
    of_site = {n.split("/")[2] for n in library.namelist() if "linbook/site/" in n}
    assert of_site == {"__init__.py", "runner"}
    needs = message_from_bytes(read(library, "METADATA")).get_all("Requires-Dist")
    assert all(name in str(needs) for name in ("numpy", "charset-norm", "openpyxl"))
    assert "jupyter" not in str(needs)


def test_what_pyodide_lacks_is_packed_as_pure_python_with_its_licence(tmp_path):
    packed = wheels.write_all(tmp_path)
    assert packed["openpyxl"]["needs"] == ["et_xmlfile"]
    assert "openpyxl" not in packed["linbook"]["needs"]
    for module in ("charset_normalizer", "et_xmlfile", "lark", "openpyxl"):
        names = zipfile.ZipFile(tmp_path / packed[module]["file"]).namelist()
        assert f"{module}/__init__.py" in names
        assert not [name for name in names if name.endswith((".so", ".pyd", ".pyc"))]
        assert any("LICEN" in name for name in names), module


def test_it_fits_a_model(folder, tmp_path):
    for wheel in folder.iterdir():
        zipfile.ZipFile(wheel).extractall(tmp_path)
    script = (
        "import lark, linbook, linbook.site.runner.self_check\n"
        "print(lark.__file__, linbook.__file__)\n"
        "print(linbook.lm('dist ~ speed', linbook.datasets.load('cars')).n)"
    )
    said = subprocess.check_output(
        [sys.executable, "-c", script], cwd=tmp_path, text=True
    )
    assert said.count(str(tmp_path)) == 2
    assert said.split()[-1] == "50"
