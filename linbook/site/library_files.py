"""The library's Python files, by their paths in a checkout, and what each defines."""

import ast
import sys
from collections.abc import Iterator
from functools import cache, reduce
from importlib import import_module

from linbook.site.paths import ONLY_FOR_BUILDING, PACKAGE


@cache
def paths() -> list[str]:
    tops = (top for top in PACKAGE.iterdir() if top.name not in ONLY_FOR_BUILDING)
    found = (path for top in tops for path in [top, *top.rglob("*")])
    files = (path for path in found if path.suffix == ".py" and path.is_file())
    return sorted(path.relative_to(PACKAGE.parent).as_posix() for path in files)


def path_of(module: str) -> str | None:
    stem = module.replace(".", "/")
    return next(
        (p for p in (f"{stem}.py", f"{stem}/__init__.py") if p in paths()), None
    )


def text(path: str) -> str:
    return (PACKAGE.parent / path).read_text("utf-8")


@cache
def tree(path: str) -> ast.Module:
    return ast.parse(text(path))


@cache
def definitions(path: str) -> dict[str, int]:
    """The line of each function, class and constant, and of each ``Class.member``."""
    return dict(_defined(tree(path).body, ""))  # The last of several overloads wins.


def _defined(body: list[ast.stmt], prefix: str) -> Iterator[tuple[str, int]]:
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield prefix + node.name, node.lineno
        if isinstance(node, ast.ClassDef):
            yield from _defined(node.body, f"{prefix}{node.name}.")
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for name in ast.walk(node):
                if isinstance(name, ast.Name) and isinstance(name.ctx, ast.Store):
                    yield prefix + name.id, name.lineno


def find(module: str | None, name: str) -> tuple[str, str] | None:
    """The file that defines what a module offers under a name, and its name there."""
    if not module or not path_of(module):
        return None
    for home, defined in _candidates(import_module(module), name.split(".")):
        if (path := path_of(home)) and defined in definitions(path):
            return path, defined
    return None


def _candidates(module: object, parts: list[str]) -> Iterator[tuple[str, str]]:
    """Modules and names in which to look, the likeliest first."""
    *above, name = parts
    owner = reduce(lambda held, part: getattr(held, part, None), above, module)
    if isinstance(owner, type):
        for base in owner.__mro__:
            yield base.__module__, f"{base.__qualname__}.{name}"
        # A member that is set on each instance.
        yield owner.__module__, f"{owner.__qualname__}.__init__"
        yield owner.__module__, owner.__qualname__
        return
    thing = getattr(owner, name, None)
    if callable(thing):
        yield thing.__module__, getattr(thing, "__qualname__", name)
    for home in sorted(filter(path_of, sys.modules)):  # A constant has no record of it.
        if vars(sys.modules[home]).get(name, module) is thing:
            yield home, name
