"""What the quizzes for Moodle and Canvas share: HTML with TeX in it, and its files."""

import re
from html import escape

from linbook.site.html.maths import with_aligned_lines
from linbook.site.questions.question import Draw, Picture
from linbook.site.questions.rendering import Html, drawings
from linbook.teaching import DataFile, Table

# More would slow an import, and do little more against copying.
MOST_VARIANTS = 200
FOLDER = "@@PLUGINFILE@@"  # As Moodle has it. Canvas puts its own in its place.


class Quiz(Html):
    """Neither system keeps a style sheet or inline SVG, and both set TeX themselves."""

    def __init__(self) -> None:
        self.files: dict[str, str] = {}

    def formula(self, tex: str, display: bool) -> str:
        # Moodle takes a ~ for the end of an option, and would read < as a tag.
        for sign, command in {"~": r"\,", "<": r"\lt ", ">": r"\gt "}.items():
            tex = tex.replace(sign, command)
        if display:
            tex = r"\displaystyle " + with_aligned_lines(tex)
        inline = rf"\({escape(' '.join(tex.split()), quote=False)}\)"
        return f'<p style="text-align:center">{inline}</p>' if display else inline

    def listing(self, code: str, language: str) -> str:
        return f"<pre>{escape(code)}</pre>"

    def table(self, table: Table) -> str:
        cell = r'<\1 style="padding:0.2em 0.7em;text-align:right"'
        return re.sub(r"<(t[hd])\b", cell, super().table(table))

    def file(self, file: DataFile) -> str:
        self.files[file.name] = file.text
        return f'<a href="{FOLDER}/{file.name}">{file.name}</a>'

    def picture(self, picture: Picture) -> str:
        images = ""
        for drawn in drawings(picture):
            name = f"plot-{len(self.files) + 1}.svg"
            self.files[name] = drawn
            images += f'<img src="{FOLDER}/{name}" alt="{escape(picture.alt)}">'
        return f"<p>{images}</p>"


class Variant:
    """One draw, written once for both systems."""

    def __init__(self, draw: Draw) -> None:
        asking, solving = Quiz(), Quiz()
        self.parts, self.html = draw.parts, asking
        self.asked = asking.pieces(draw.asked)
        self.solution = solving.pieces(draw.solution)
        self.files, self.solution_files = asking.files, solving.files


def plain_number(value: float) -> str:
    """
    >>> plain_number(-0.1 - 0.2), plain_number(2e-7)
    ('-0.3', '2e-07')
    """
    return f"{value:z.12g}"
