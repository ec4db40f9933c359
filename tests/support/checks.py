"""The checks of the real book."""

from support import pages


def on_page(page):
    """Each check, after the id of its exercise."""
    steps = [step for step in pages.run_page(page) if "check" in step.cell.tags]
    return [(s.cell.block.removeprefix("exercise-"), s.value) for s in steps]


def in_book(kind):
    found = (pair for page in pages.PAGES for pair in on_page(page))
    return [(id, check) for id, check in found if isinstance(check, kind)]
