"""The checks of the real book."""

import ast
from functools import cache

from support import pages


@cache
def on_page(page):
    """Each check, after the id of its exercise."""
    found = []
    for step in pages.run_page(page):
        if "check" in step.cell.tags:
            last = ast.unparse(ast.parse(step.cell.source).body[-1])
            check = eval(last, vars(step.variables))
            found.append((step.cell.block.removeprefix("exercise-"), check))
    return found


def in_book(kind):
    found = (pair for page in pages.PAGES for pair in on_page(page))
    return [(id, check) for id, check in found if isinstance(check, kind)]
