"""Blank cells where a table has nothing to say, in the book and in a reader's runs."""

import re
from html import escape
from typing import Any


def with_blanks(table: Any, html: str) -> str:
    """A table's HTML without the NaNs of the rows that, by its own word, test nothing.

    Any other NaN means something, such as a missing value or an aliased coefficient.
    """
    attrs = getattr(table, "attrs", None)
    for label in attrs.get("untested", ()) if isinstance(attrs, dict) else ():
        row = rf"(?s)<tr>\s*<th>{re.escape(escape(str(label)))}</th>.*?</tr>"
        html = re.sub(row, lambda found: found[0].replace(">NaN<", "><"), html)
    return html
