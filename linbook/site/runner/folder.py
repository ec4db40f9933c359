"""The files that cells read and write."""

import importlib
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager
from pathlib import Path


class Folder:
    def __init__(self, *places: str) -> None:
        self._places = [Path(place) for place in places]
        self.given: list[Path] = []  # Each run starts with a copy of these.

    @contextmanager
    def entered(self) -> Iterator[None]:
        """Work in the first place, and leave them all empty."""
        importlib.invalidate_caches()
        for file in self.given:
            shutil.copy(file, self._places[0])
        try:
            with chdir(self._places[0]):
                yield
        finally:
            self._forget_modules()
            for place in self._places:
                place.mkdir(exist_ok=True)
                for path in list(place.iterdir()):
                    if path.is_dir() and not path.is_symlink():
                        shutil.rmtree(path)
                    else:
                        path.unlink()

    @contextmanager
    def watched(self, offer: Callable[[Path], object]) -> Iterator[None]:
        """Offer each file that is written meanwhile, even if an error follows."""
        for path in self._files():
            os.utime(path, (0, 0))  # A browser's clock is too coarse to go by.
        try:
            yield
        finally:
            for path in self._files():
                if path.stat().st_mtime:
                    offer(path)

    def _files(self) -> list[Path]:
        found = (path for place in self._places for path in sorted(place.rglob("*")))
        return [path for path in found if path.is_file() and path.suffix != ".pyc"]

    def _forget_modules(self) -> None:
        """A module that a cell has written may read differently next time."""
        places = tuple(f"{place}{os.sep}" for place in self._places)
        for name, module in list(sys.modules.items()):
            origin = getattr(module, "__dict__", {}).get("__file__")
            if str(origin).startswith(places):
                del sys.modules[name]
