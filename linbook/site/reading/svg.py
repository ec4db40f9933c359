"""Matplotlib's SVG, without the digits and names that no reader gains by."""

import re

WIDE, NARROW = "image/svg+xml", "application/x-linbook-narrow-svg"

_PLACES = re.compile(r' (?:d|x|y)="[^"]*"|translate\([^)]*\)')
_DECIMAL = re.compile(r"\d+\.\d{2,}")
_UNUSED = re.compile(r'(?s)<metadata>.*?</metadata>|<!--.*?-->|(?<=<g) id="\w+_\d+"')


def compact(svg: str) -> str:
    """Places are kept to a tenth of a point, which is a 720th of an inch.

    >>> compact('<g id="axes_1">\\n <path d="M 1.234567 20.96 \\nL 3 4"/></g>')
    '<g> <path d="M 1.2 21 L 3 4"/></g>'
    """

    def rounded(places: re.Match[str]) -> str:
        return _DECIMAL.sub(lambda number: f"{round(float(number[0]), 1):g}", places[0])

    return re.sub(r"\s*\n\s*", " ", _PLACES.sub(rounded, _UNUSED.sub("", svg)))
