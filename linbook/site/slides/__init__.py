"""Slide decks: book/slides/NAME.md, which borrows from the chapter book/NAME.md.

A deck runs no code. Its chapter's kernel works out the numbers that it quotes, and
those, with the figures and cells that it shows, are put in as the deck is written.
"""

from sphinx.application import Sphinx

from linbook.site.slides import borrowing, decks, markup, packing, quoting, writing


def setup(app: Sphinx) -> None:
    for part in (decks, quoting, borrowing, markup, writing, packing):
        part.setup(app)
