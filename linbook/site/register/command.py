"""``linbook register``. It reads the pages without running them, and only appends."""

from pathlib import Path

from linbook.site.parsing import pages, sources
from linbook.site.register import entries, rules
from linbook.site.register.entries import HEADER, PATH, Register, RegisterError


def add_new(book: Path) -> Register:
    """Register whatever is new in the book in this folder, and return those entries."""
    if not (book / "_toc.yml").is_file():
        raise RegisterError("Run this in the book's folder, which holds _toc.yml.")
    register, found = entries.read(book), contents(book)
    # A mistyped id looks like a new one, and must not be given a number for ever.
    if faults := rules.faults(register, found):
        told = [f"{PATH}:{entry.line}: {message}" for entry, message in faults]
        raise RegisterError("\n".join([*told, "Nothing was registered."]))
    added = rules.additions(register, found)
    path = book / PATH
    old = path.read_text("utf-8") if path.exists() else HEADER + "\n"
    new = "".join(f"{label}: {{number: {e.number}}}\n" for label, e in added.items())
    with_new = old + ("" if old.endswith("\n") else "\n") + new
    try:
        entries.parse(with_new)
    except RegisterError:
        raise RegisterError(
            "Nothing was registered. Is each new id made of small letters, digits and "
            f"hyphens? They are: {', '.join(added)}."
        ) from None
    path.write_text(with_new, "utf-8")
    return added


def contents(book: Path) -> rules.Contents:
    """The chapter of each example and exercise, in reading order."""
    found: dict[str, int] = {}
    listed: list[Path] = []
    faults: list[str] = []
    for path, chapter in pages.in_order(book).items():
        if not path.is_file():
            raise RegisterError(f"_toc.yml lists {path.name}, which does not exist.")
        page = pages.read(path)
        listed += page.source.listed
        faults += [f"{page.source.place(n)}: {told}" for n, told in page.source.faults]
        for block in page.blocks:
            if block.label in found:
                raise RegisterError(f"{block.label} is used twice. Change the new one.")
            found[block.label] = chapter
    unlisted = sources.unlisted(book / "book" / "exercises", listed)
    faults += [f"{path}: {message}" for path, message in unlisted.items()]
    if faults:
        raise RegisterError("\n".join([*faults, "Nothing was registered."]))
    return found
