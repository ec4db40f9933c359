"""The words of one paragraph as one line of the Markdown that notebooks read."""

import re
from urllib.parse import urljoin, urlsplit

from docutils import nodes

_SPECIAL = re.compile(r"[\\`*_\[\]<~|]|&(?=#?\w+;)")
# A backslash alone does not stop Jupyter from pairing two dollars into a formula.
_DOLLAR = r"<span>\$</span>"


def escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text.replace("\n", " ")).replace("$", _DOLLAR)


def one_line(tex: str) -> str:
    """A formula that a quotation's or a list's margin cannot break into."""
    return " ".join(re.sub(r"(?<!\\)%.*", "", tex).split())


def link(words: str, page_url: str, target: str) -> str:
    """A link if its address can be made absolute, and otherwise its words alone."""
    url = urljoin(page_url, target)
    return f"[{words}](<{url}>)" if urlsplit(url).scheme else words


def inline(node: nodes.Node, page_url: str) -> str:
    """``page_url`` is where the node's page stands, or empty if that is not known."""
    if isinstance(node, nodes.Text):
        return escaped(node.astext())
    if isinstance(node, nodes.math):
        # A bar would end a table's cell.
        tex = node.astext().replace(r"\|", r"\Vert ").replace("|", r"\vert ")
        return f"${one_line(tex)}$"
    if isinstance(node, nodes.literal):
        code = node.astext().replace("\n", " ")
        return f"`` {code} ``" if "`" in code else f"`{code}`"
    if isinstance(node, nodes.raw):  # Such as a line break.
        return node.astext().strip() if node["format"] == "html" else ""
    if isinstance(node, nodes.Invisible):
        return ""
    words = "".join(inline(child, page_url) for child in node.children)
    match node:
        case nodes.emphasis():
            return f"*{words}*"
        case nodes.strong():
            return f"**{words}**"
        case nodes.subscript() | nodes.superscript():
            return f"<{node.tagname[:3]}>{words}</{node.tagname[:3]}>"
        case nodes.footnote_reference():
            return rf"\[{words}\]"
        case nodes.reference():
            return link(words, page_url, node.get("refuri") or f"#{node.get('refid')}")
    return words
