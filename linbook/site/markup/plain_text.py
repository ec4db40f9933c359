"""Words and short formulas as plain text, for places that cannot set maths."""

import re

from docutils import nodes

from linbook.site import internals

SYMBOLS = {
    **internals.TEX_SYMBOLS,
    **{name: name for name in ("exp", "log", "max", "min")},
    **{"dots": "…", "%": "%", ",": "", ";": " ", "!": ""},
}
ACCENTS = {"hat": "\u0302", "bar": "\u0304", "tilde": "\u0303"}
SCRIPTS = {
    "_": dict(zip("0123456789+-ehijkmnpx", "₀₁₂₃₄₅₆₇₈₉₊₋ₑₕᵢⱼₖₘₙₚₓ", strict=True)),
    "^": dict(zip("0123456789+-nx*⊤", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿˣ*ᵀ", strict=True)),
}


def plain_text(node: nodes.Node) -> str:
    if isinstance(node, nodes.math):
        return plain_maths(node.astext())
    if isinstance(node, nodes.Text):
        return node.astext().replace("\n", " ")
    if isinstance(node, nodes.Element) and "only-r" in node["classes"]:
        return ""
    if isinstance(node, nodes.raw):
        return ""
    return "".join(map(plain_text, node.children))


def plain_words(text: str) -> str:
    """Words with ``$maths$`` among them."""
    return re.sub(r"\$(\S|\S[^$]*?\S)\$", lambda found: plain_maths(found[1]), text)


def plain_maths(tex: str) -> str:
    r"""The formula in Unicode, or an ellipsis if it needs more than that.

    >>> plain_maths(r"\beta_0 + \beta_1 x_{i}^2"), plain_maths(r"\frac{a}{b}")
    ('β₀ + β₁ xᵢ²', '…')
    """
    font = r"\\(?:text|math|operatorname|bold)[a-z]*\s*(?:\{([^{}]*)\})?"
    text = re.sub(font, r"\1", tex)
    text = re.sub(r"\\([a-zA-Z]+|.)", lambda m: SYMBOLS.get(m[1], m[0]), text)
    text = re.sub(
        r"\\(hat|bar|tilde)\s*(?:\{(\w)\}|(\w))",
        lambda m: (m[2] or m[3]) + ACCENTS[m[1]],
        text,
    )
    # Unicode has no lowered y or q, and "Sxy" is how people type it.
    text = re.sub(r"(?<=[A-Z])_\{([a-z,]*[qy][a-z,]*)\}", r"\1", text)
    text = re.sub(
        r"([_^])(?:\{([^{}]*)\}|(.))",
        lambda m: "".join(SCRIPTS[m[1]].get(c, m[1]) for c in m[2] or m[3] or ""),
        text,
    ).replace("{,}", ",")
    return "…" if re.search(r"[\\{}_^]", text) else text.replace("-", "−")
