"""R, run again, gives what every committed record says that it gave."""

import shutil

import pytest
from support import pages
from support.r import difference, needs_r, rscript  # noqa: F401

from linbook.site.recording import command, records

REFERENCE = pages.ROOT / "tests" / "reference"
LIBRARY_SCRIPTS = sorted(
    script.name
    for script in REFERENCE.glob("library/*.R")
    if "write_results(" in script.read_text("utf-8")
)


def assert_same_files(committed, fresh):
    names = sorted(file.name for file in committed.iterdir())
    assert names == sorted(file.name for file in fresh.iterdir())
    for name in names:
        old, new = ((folder / name).read_text("utf-8") for folder in (committed, fresh))
        assert not (found := difference(old, new)), f"{committed / name}: {found}"


@pytest.fixture
def copy(tmp_path):
    """All that the reference scripts read, in a folder where they may write."""
    for folder in ("book", "linbook/datasets/data", "tests/reference"):
        shutil.copytree(pages.ROOT / folder, tmp_path / folder)
    return tmp_path


@pytest.mark.parametrize(
    "name", [n for n in pages.PAGES + pages.LABS if pages.read(n).r_cells]
)
def test_a_page(name, tmp_path):
    command.record(pages.path(name), tmp_path)
    assert_same_files(records.path_of(pages.path(name)).parent, tmp_path)


def test_the_keys_and_the_values_of_hidden_cells(copy):
    for folder in ("book", "keys"):
        for record in (copy / "tests/reference" / folder).glob("*.json"):
            record.unlink()
    rscript("tests/reference/regenerate.R", cwd=copy)
    for folder in ("book", "keys"):
        assert_same_files(REFERENCE / folder, copy / "tests/reference" / folder)


@pytest.mark.parametrize("script", LIBRARY_SCRIPTS)
def test_the_library(script, copy):
    rscript(f"tests/reference/library/{script}", cwd=copy)
    assert_same_files(REFERENCE / "library", copy / "tests/reference/library")


@pytest.mark.parametrize(
    ("old", "new", "same"),
    [
        ("0.318244597218", "0.318244597219", True),
        ("sum  1.2e-13", "sum -3e-14", True),
        ("17.400", "17.399", True),
        ("17.400", "17.398", False),
        ("4.8", "4.9", False),
        ("2351", "2352", False),
        ("0.318244597218", "0.318245597218", False),
        ("1.5 *", "1.5 **", False),
        ("[1,2]", "[1,2,3]", False),
    ],
)
def test_only_rounding_is_forgiven(old, new, same):
    assert (difference(old, new) is None) == same
