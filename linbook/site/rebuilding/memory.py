"""Slow results, kept between builds for as long as the package is the same."""

import pickle
import shutil
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import TypeVar, cast

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from linbook.site.paths import own_data
from linbook.site.rebuilding import digests

T = TypeVar("T")


def folder(env: BuildEnvironment) -> Path:
    return Path(env.doctreedir, "memory", env.config.linbook_fingerprint)


def place(env: BuildEnvironment, *inputs: object) -> Path:
    return folder(env) / digests.of_text(repr(inputs), 24)


def recall(file: Path) -> object:
    return pickle.loads(file.read_bytes()) if file.exists() else None


def keep(file: Path, result: object) -> None:
    """Whole or not at all, since a build may be stopped at any moment."""
    with NamedTemporaryFile(dir=file.parent, delete=False) as draft:
        pickle.dump(result, draft)
    Path(draft.name).replace(file)


def remembered(env: BuildEnvironment, work: Callable[[], T], *inputs: object) -> T:
    """The result of some work, which must depend on nothing but these inputs."""
    if (result := recall(file := place(env, *inputs))) is None:
        keep(file, result := work())
    return cast(T, result)


def beside_page(env: BuildEnvironment) -> list[bytes]:
    """All that the cells of the page being read can import or open, but the package."""
    page = Path(env.doc2path(env.docname))
    files = [*sorted(page.parent.rglob("*.py")), *own_data(page)]
    return [sha256(file.read_bytes()).digest() for file in files if file.is_file()]


def forget_the_old(app: Sphinx) -> None:
    (now := folder(app.env)).mkdir(parents=True, exist_ok=True)
    for other in set(now.parent.iterdir()) - {now}:
        shutil.rmtree(other)


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", forget_the_old)
