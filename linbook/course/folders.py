"""An assignment's folder: its stored key, and changes made whole or not at all."""

import hashlib
import json
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any, TypedDict

from linbook.course import CourseError

KEY = "key.json"
FORMAT, VERSION = "linbook-assignment", 1
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


class Part(TypedDict):
    """One student's part of a question. Its words are HTML."""

    kind: str
    key: dict[str, Any]
    prompt: str
    answer: str
    feedback: list[str]
    names: list[str]  # Each mistake or option, in plain words.


class Key(TypedDict):
    format: str
    version: int
    title: str
    seed: str
    questions: list[str]
    marks: dict[str, float]
    students: dict[str, dict[str, Part]]


def new_seed() -> str:
    return secrets.token_hex(16)


def name_for(student: str) -> str:
    """The id itself, if any system can have it as a file's name.

    >>> name_for("007"), name_for("../Zoë")
    ('007', 'Zo-8840d1f4')
    """
    plain = re.fullmatch(r"[A-Za-z0-9]([\w.@-]{0,62}\w)?", student, re.ASCII)
    if plain and not _WINDOWS_DEVICE.match(student):
        return student
    letters = "-".join(re.findall(r"[A-Za-z0-9]+", student))[:40] or "id"
    return f"{letters}-{hashlib.sha256(student.encode()).hexdigest()[:8]}"


def read_key(folder: Path) -> Key:
    path = folder / KEY
    if not path.is_file():
        raise CourseError(
            f"{folder} has no {KEY}, so `linbook assign` did not make it."
        )
    damaged = CourseError(f"{path} is damaged. Restore it, or assign again elsewhere.")
    try:
        key: Key = json.loads(path.read_bytes())
        if key["format"] == FORMAT and key["version"] > VERSION:
            raise CourseError(
                f"{folder} was made by a later linbook. Upgrade to use it."
            )
        whole = all(p.keys() == key["marks"].keys() for p in key["students"].values())
    except (ValueError, KeyError, TypeError, AttributeError):
        raise damaged from None
    if key["format"] != FORMAT or not whole:
        raise damaged
    return key


def require_unused(folder: Path) -> None:
    if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
        raise CourseError(f"{folder} already holds other work. Give a new --out.")


@contextmanager
def changing(folder: Path, adding_to: tuple[str, ...] = ()) -> Iterator[Path]:
    """A draft to write in, whose contents join the folder only if nothing fails.

    What they replace is kept in earlier/. The subfolders in ``adding_to`` only gain.
    """
    folder = folder.resolve()
    draft = folder.with_name(f".{folder.name}-{secrets.token_hex(4)}")
    draft.mkdir(parents=True)
    try:
        yield draft
        new = [p for p in sorted(draft.iterdir()) if p.name not in adding_to]
        new += [p for name in adding_to for p in sorted(draft.glob(f"{name}/*"))]
        _move_in([path.relative_to(draft) for path in new], draft, folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _move_in(names: list[Path], draft: Path, folder: Path) -> None:
    earlier = next(p for n in count(1) if not (p := folder / f"earlier/{n}").exists())
    moves = [(folder / n, earlier / n) for n in names if (folder / n).exists()]
    moves += [(draft / name, folder / name) for name in names]
    done: list[tuple[Path, Path]] = []
    try:
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            done.append((source.rename(target), source))
    except BaseException:  # Windows will not move a file that Excel has open.
        for target, source in reversed(done):
            target.rename(source)
        raise
