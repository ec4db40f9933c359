"""Any character, written so that TeX has a glyph for it."""

import re
import unicodedata

from linbook.site import internals
from linbook.site.markup.plain_text import SCRIPTS

_RAISED, _LOWERED = (
    "".join(c for c in SCRIPTS[sign].values() if not c.isascii()) for sign in "^_"
)
_BEYOND_ASCII = re.compile(f"([{_RAISED}]+|[{_LOWERED}]+|[^\0-\x7f])")
_BEFORE_NUMBER = re.compile(
    r"(Chapter|Definition|Example|Exercise|Figure|Theorem) (?=\d)"
)
_AS_TYPED = {ord(c): rf"\symbol{{{ord(c)}}}" for c in r"\{}$&#^_%~"} | {ord(" "): "~"}


def prose(text: str) -> str:
    r"""Text as LaTeX.

    >>> print(prose("5% × 10⁻¹⁴ *"))
    5\% \glyph{×} 10\textsuperscript{\glyph{−}14} *
    """
    parts = _BEYOND_ASCII.split(text)
    parts[::2] = [_ascii(part) for part in parts[::2]]
    parts[1::2] = [_symbol(part) for part in parts[1::2]]
    return "".join(parts)


def formula(tex: str) -> str:
    """TeX as an author typed it, which may hold a sign such as ° or £."""
    return _BEYOND_ASCII.sub(lambda found: rf"\text{{{_symbol(found[0])}}}", tex)


def code(text: str) -> str:
    r"""A line of code or output as LaTeX, with every space kept.

    >>> print(code("x_1  = 2"))
    x\symbol{95}1~~=~2
    """
    return text.translate(_AS_TYPED)


def inline_code(text: str) -> str:
    """Code in a sentence. A line may end at a space or, if it must, within a name."""
    pieces = re.split(r"(?<=[\w)\]][._(/])(?=[A-Za-z\"])", text.replace("\n", " "))
    written = r"\codebreak{}".join(map(code, pieces)).replace("~", r"\ ")
    return rf"\code{{{written}}}"


def _ascii(text: str) -> str:
    return _BEFORE_NUMBER.sub(r"\1~", internals.tex_escaped(text))


def _symbol(text: str) -> str:
    for script, command in ((_RAISED, "textsuperscript"), (_LOWERED, "textsubscript")):
        if text[0] in script:
            return rf"\{command}{{{prose(unicodedata.normalize('NFKC', text))}}}"
    return rf"\glyph{{{text}}}"
