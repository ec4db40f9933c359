"""Turns what a cell prints, warns of and draws into outputs for the page."""

import base64
import io
import pprint
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from .blanks import with_blanks
from .tables import is_table, rows_of

Output = dict[str, Any]

_MOST_CHARACTERS = 20_000
_MOST_LINES = 400
_MOST_ITEMS = 20
_LONGEST_HTML = 200_000
# A drawing with more marks than this is quicker to show as pixels.
_LONGEST_SVG = 1_000_000
_MOST_ENTRIES = 200_000
_MOST_FILES = 20
_MOST_MEGABYTES = 100


class Screen(io.TextIOBase):
    """A text stream that also shows tables and figures, up to a limit."""

    def __init__(self, send: Callable[[Output], object], phone: bool = False) -> None:
        self._send, self._phone = send, phone
        self.begin(seen=False)

    def begin(self, seen: bool) -> None:
        """Start on a cell. Earlier cells run unseen."""
        self._on = seen
        self._characters, self._lines = _MOST_CHARACTERS, _MOST_LINES
        self._items, self._files = _MOST_ITEMS, _MOST_FILES
        self._full = False
        if seen:
            self._send({"kind": "reached"})

    def write(self, text: str) -> int:
        self._text("text", text)
        return len(text)

    def warn(self, message: Warning | str, category: type, *_: Any, **__: Any) -> None:
        self._text("warning", f"{category.__name__}: {message}\n")

    def display(self, *values: Any) -> None:
        for value in values if self._on else ():
            if isinstance(value, type):
                self.write(f"{value!r}\n")
            elif hasattr(value, "savefig"):
                self._figure(value)
            elif is_table(value):
                self._table(value)
            elif html := _html(value):
                self._item(lambda: {"kind": "html", "html": html})
            elif type(value) in (list, tuple, dict, set):
                text = pprint.pformat(value, width=79, compact=True, sort_dicts=False)
                self.write(text + "\n")
            else:
                self.write(f"{value!r}\n")

    def show_figures(self, **_: object) -> None:
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            for number in pyplot.get_fignums():
                if pyplot.figure(number).axes:
                    self.display(pyplot.figure(number))
            pyplot.close("all")

    def offer(self, path: Path) -> None:
        self._files -= 1
        if self._files == -1:
            self._note(f"Only {_MOST_FILES} files are offered. Put them in a zip file.")
        elif path.stat().st_size > _MOST_MEGABYTES * 1e6:
            self._note(f"{path.name} is over {_MOST_MEGABYTES} MB, too large to offer.")
        elif self._files >= 0:
            data = base64.b64encode(path.read_bytes()).decode()
            self._send({"kind": "file", "name": path.name, "base64": data})

    def _table(self, table: Any) -> None:
        if html := _html(table):
            self._item(lambda: {"kind": "html", "html": html, "abridged": True})
        else:
            self.write(f"{table!r}\n")
        if table.size > _MOST_ENTRIES:
            self._note("To download a table as large as this, write it with to_csv.")
        elif not self._full:
            self._send({"kind": "rows", "rows": rows_of(table)})

    def _figure(self, figure: Any) -> None:
        self._item(lambda: _image(figure, self._phone))
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close(figure)

    def _item(self, make: Callable[[], Output]) -> None:
        self._items -= 1
        if self._items >= 0:
            self._send(make())
        else:
            self._cut()

    def _text(self, kind: str, text: str) -> None:
        if not self._on or not text:
            return
        kept = "".join(text[: self._characters].splitlines(True)[: self._lines])
        self._characters -= len(kept)
        self._lines -= kept.count("\n")
        if kept:
            self._send({"kind": kind, "text": kept})
        if kept != text:
            self._characters = 0
            self._cut()

    def _cut(self) -> None:
        if not self._full:
            self._note("The rest is too long to show.")
        self._full = True

    def _note(self, text: str) -> None:
        self._send({"kind": "note", "text": text})


def _html(value: Any) -> str:
    html = with_blanks(value, str(getattr(value, "_repr_html_", str)() or ""))
    return html if len(html) <= _LONGEST_HTML else ""


def _image(figure: Any, phone: bool) -> Output:
    """A phone shows a narrow drawing, and downloads the figure as it was made."""
    image = {"kind": "image", "url": _url(figure), "alt": _alt(figure)}
    if phone and image["url"].startswith("data:image/svg"):
        from . import narrow  # It loads Matplotlib.

        with suppress(Exception):  # Not all that a reader draws can be laid out again.
            image["narrow"] = _address("svg+xml", narrow.drawing(figure).encode())
    return image


def _url(figure: Any) -> str:
    drawn, kind = io.BytesIO(), "svg+xml"
    # Without its date and random ids, one figure is always the same text.
    with sys.modules["matplotlib"].rc_context({"svg.hashsalt": "linbook"}):
        undated = {"Date": None}
        figure.savefig(drawn, format="svg", bbox_inches="tight", metadata=undated)
    if drawn.tell() > _LONGEST_SVG:
        drawn, kind = io.BytesIO(), "png"
        figure.savefig(drawn, format="png", bbox_inches="tight", dpi=150)
    return _address(kind, drawn.getvalue())


def _address(kind: str, image: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(image).decode()}"


def _alt(figure: Any) -> str:
    panels = [
        f"{axes.get_ylabel()} against {axes.get_xlabel()}"
        for axes in figure.axes
        if axes.get_xlabel() and axes.get_ylabel()
    ]
    return f"A plot of {'; '.join(panels)}." if panels else "The plot from this cell."
