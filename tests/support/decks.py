"""Go through a built deck in a browser, and say what is wrong with each slide."""

from pathlib import Path

SCREENS = [{"width": 1280, "height": 720}, {"width": 1024, "height": 768}]
INSPECT = Path(__file__).with_suffix(".js").read_text("utf-8")


def open_deck(page, address):
    """Load a deck, with `inspect` in the page, and give the number of its slides."""
    page.goto(address)
    page.wait_for_selector(".reveal.ready")
    page.evaluate(INSPECT)
    return page.evaluate("Reveal.getTotalSlides()")


def show(page, index):
    """Turn to a slide, with all of its steps shown and its figures loaded."""
    page.evaluate("index => inspect.show(index)", index)


def faults(page):
    """What overflows or is too small to read, on any slide, in Python or in R."""
    return page.evaluate("inspect.faults()")
