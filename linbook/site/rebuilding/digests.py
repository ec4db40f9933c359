"""Names for texts and folders that change when their contents do."""

import hashlib
import os
from collections.abc import Set
from pathlib import Path


def of_text(text: str, length: int) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:length]


def of_folder(top: Path, without: Set[str] = frozenset()) -> str:
    """A digest of every file, but for those in subfolders with these names."""
    digest = hashlib.sha256()
    for folder, subfolders, files in os.walk(top):
        subfolders[:] = sorted(set(subfolders) - without - {"__pycache__"})
        for name in sorted(files):
            path = Path(folder, name)
            if path.is_file():  # An editor's lock is a link to nothing.
                digest.update(bytes(path.relative_to(top)) + path.read_bytes())
    return digest.hexdigest()
