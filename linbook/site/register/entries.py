"""The file book/register.yml: every example's and exercise's permanent number."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

from linbook.site.parsing.sources import ID

PATH = "book/register.yml"
HEADER = """\
# The permanent number of every worked example and exercise. Courses cite these, so an
# entry is never deleted, and its label and number never change. The build takes its
# numbers from here, and fails if the chapters disagree.
#
# To add one: write it wherever it belongs, and run `linbook register`. At the end of a
#   chapter it gets the next number. Between 4.2 and 4.3 it becomes 4.2a.
# To move one, within its chapter or to another: move the text and mark the entry. It
#   keeps its number, and its address leads to the new place.
#     example-some-id: {number: 4.2, moved: true}
# To retire one: delete the text, and give the entry a note for readers. Its address
#   then shows the note, its number is never used again, and later numbers stay.
#     example-some-id: {number: 4.2, retired: "Example 4.7 replaces it."}
# To change its question, data or answer: retire it, and add another with a new id.
"""

_LABEL = re.compile(rf"(example|exercise)-({ID.pattern})")
_NUMBER = re.compile(r"(?:([1-9]\d*)\.)?(0|[1-9]\d*)([a-z]*)")
_FORM = (
    "An entry is like `example-some-id: {number: 4.2}`, and may also have "
    '`moved: true` or `retired: "A note for readers."`'
)


class RegisterError(Exception):
    """The register cannot be read or added to; the message is for an author."""


@dataclass(frozen=True)
class Number:
    """Such as 4.2a. A page without a number counts as chapter 0."""

    chapter: int
    place: int
    letters: str = ""

    def parts(self) -> tuple[int | str, ...]:
        """As Sphinx keeps a number."""
        last = f"{self.place}{self.letters}" if self.letters else self.place
        return (self.chapter, last) if self.chapter else (last,)

    def __str__(self) -> str:
        return ".".join(map(str, self.parts()))


@dataclass(frozen=True)
class Registered:
    kind: str
    id: str
    number: Number
    moved: bool = False
    retired: str = ""  # The note for readers.
    line: int = 1

    @property
    def label(self) -> str:
        return f"{self.kind}-{self.id}"

    def __str__(self) -> str:
        return f"{self.label} ({self.number})"


Register = dict[str, Registered]


def read(book: Path) -> Register:
    """The entries by label: none, if the book in this folder has no register."""
    path = book / PATH
    return dict(parse(path.read_text("utf-8"))) if path.exists() else {}


@cache
def parse(text: str) -> Register:
    # Loading would read the number 4.10 as 4.1, and drop a repeated label unseen.
    try:
        root = yaml.compose(text)
    except yaml.YAMLError as error:
        raise RegisterError(f"{PATH} is not valid YAML. {_FORM}\n{error}") from None
    if root is not None and not isinstance(root, yaml.MappingNode):
        raise RegisterError(f"{PATH} must hold one entry on each line. {_FORM}")
    register: Register = {}
    for key, value in root.value if root else ():
        entry = _entry(key, value)
        if register.setdefault(entry.label, entry) is not entry:
            raise RegisterError(
                f"{PATH}:{entry.line}: {entry.label} is listed twice. Keep the entry "
                "that was published."
            )
    return register


def _entry(key: yaml.Node, value: yaml.Node) -> Registered:
    line = key.start_mark.line + 1
    pairs = value.value if isinstance(value, yaml.MappingNode) else []
    fields = {str(name.value): text.value for name, text in pairs}
    label = _LABEL.fullmatch(str(key.value))
    number = _NUMBER.fullmatch(str(fields.pop("number", "")))
    moved = fields.pop("moved", "false")
    note = fields.pop("retired", None)
    worded = isinstance(note, str) and note.lower() not in ("", "true", "false")
    well_marked = moved in ("true", "false") and (note is None or worded)
    if not (label and number and well_marked) or fields:
        raise RegisterError(f"{PATH}:{line}: This entry cannot be read. {_FORM}")
    permanent = Number(int(number[1] or 0), int(number[2]), number[3])
    return Registered(label[1], label[2], permanent, moved == "true", note or "", line)
