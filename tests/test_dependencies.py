"""What the code imports is what pyproject.toml asks for."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from support.scratch import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
GROUPS = {"library": PROJECT["dependencies"], **PROJECT["optional-dependencies"]}
# The library imports the first only when IPython calls it. Pyodide has the others.
SUPPLIED = {"IPython", "js", "pyodide", "pyodide_js"}
OURS = {"figures", "linbook", "support"}


def requirements(*groups):
    found = (Requirement(text) for group in groups for text in GROUPS[group])
    return {canonicalize_name(needed.name): needed for needed in found}


def imported(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def undeclared(files, groups):
    declared, makers = requirements(*groups), packages_distributions()
    return {
        f"{path.name} imports {name}"
        for path in files
        for name in set(imported(path)) - sys.stdlib_module_names - OURS - SUPPLIED
        if declared.keys().isdisjoint(map(canonicalize_name, makers.get(name, [name])))
    }


def files(folder):
    found = (ROOT / folder).rglob("*.py")
    return [path for path in found if "node_modules" not in path.parts]


def test_every_import_is_declared():
    site = [*files("linbook/site"), *files("linbook/course")]
    library = set(files("linbook")) - set(site)
    assert not undeclared(library, ["library"])
    assert not undeclared([*site, *files("book")], ["library", "book"])
    assert not undeclared(files("tests"), ["library", "book", "test"])


def test_an_import_that_only_comes_with_another_package_is_found(tmp_path):
    path = tmp_path / "new.py"
    path.write_text("import json, yaml\ndef f():\n    from zmq.utils import z85\n")
    assert undeclared([path], ["book"]) == {"new.py imports zmq"}


@pytest.mark.parametrize("needed", requirements("book").values(), ids=str)
def test_what_builds_the_book_has_a_floor_and_a_cap(needed):
    assert {clause.operator for clause in needed.specifier} == {">=", "<"}


def test_the_tested_versions_are_within_the_declared_ones():
    lines = (ROOT / "constraints.txt").read_text("utf-8").splitlines()
    tested = dict(line.split("==") for line in lines if not line.startswith("#"))
    for name, needed in requirements("library", "book", "test", "lint").items():
        assert tested[name] in needed.specifier, name
