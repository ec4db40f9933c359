"""A page's record, book/r/NAME/record.json, which has its plots beside it.

Each cell's result is filed under a digest of all that went into it, so a result that
is out of date is simply not found.
"""

import json
import re
from pathlib import Path
from typing import Any

from linbook.site.parsing.pages import Page, RCell
from linbook.site.paths import DATA, data_named
from linbook.site.rebuilding import digests

Result = dict[str, Any]


def path_of(page: Path) -> Path:
    return page.parent / "r" / page.stem / "record.json"


def cure(page: Path) -> str:
    folder = "labs/" if page.parent.name == "labs" else ""
    return f"Run `linbook record {folder}{page.stem}`, which needs R."


def data_files(code: str, page: Path) -> dict[str, Path]:
    """The data files that some R names: the book's, and a course's own."""
    return data_named(code, DATA) | data_named(code, page.with_name("data"))


def key(page: Page, cell: RCell) -> str:
    """Of the cell, those that run before it, and the data that they read."""
    code = [other.source for other in [*page.before(cell), cell]]
    files = data_files("\n".join(code), page.source.origins[0][0]).values()
    data = [file.read_text("utf-8", "replace") for file in files]
    settings = [sorted(cell.tags), cell.options.get("height")]
    if "check" in cell.tags:  # Its probes are tried on the starter too.
        code += [other.source for other in page.r_cells if other.block == cell.block]
    digest = digests.of_text(json.dumps([code, data, settings]), 12)
    return f"{cell.scope or 'text'} {digest}"


def read(page: Path) -> dict[str, Result]:
    file = path_of(page)
    return dict(json.loads(file.read_text("utf-8"))) if file.exists() else {}


def as_text(record: dict[str, Result]) -> str:
    """With a line for each list of numbers, which keeps a change easy to read."""
    text = json.dumps(record, indent=1, ensure_ascii=False)
    numbers = re.compile(r"\[\n[-+\d\s.,enul]+\]")
    return numbers.sub(lambda found: "".join(found[0].split()), text) + "\n"


def plots(result: Result) -> list[str]:
    return [output["plot"] for output in result["outputs"] if "plot" in output]


def narrow(plot: str) -> str:
    """The name of the file that has the same plot as it is drawn for a phone."""
    return plot.removesuffix(".svg") + "-narrow.svg"
