"""Code and output, set a line at a time so that a page can end inside any block."""

from docutils import nodes
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Keyword, Number, Operator, String

from linbook.site import internals
from linbook.site.pdf import characters
from linbook.site.pdf.outputs import ShownTable

# A block wider than the page's columns is set smaller, up to the most; then it wraps.
COLUMNS, MOST_COLUMNS = 80, 100
_STYLES = {
    Comment: "codecomment",
    Keyword: "codekeyword",
    Operator.Word: "codekeyword",
    String: "codestring",
    Number: "codenumber",
}
_KEPT_TOGETHER = 3  # Lines at each end of a block.


def listing(block: nodes.Element) -> str:
    """A block of code or of output, as LaTeX."""
    kind, language = "code", block.get("language", "text").replace("default", "python")
    if "output" in block["classes"]:
        kind, language = "output", "text"
    elif language == "r":  # Set apart, since it often stands beside Python.
        kind = "r"
    text = internals.without_colour(block.astext()).expandtabs().strip("\n").rstrip()
    longest = max(len(line.rstrip()) for line in text.split("\n"))
    columns = max(longest, COLUMNS) if longest <= MOST_COLUMNS else COLUMNS
    lines = _highlighted("\n".join(_wrapped(text, columns)), language)
    written = [rf"\begin{{listing}}{{{kind}}}{{{COLUMNS / columns:.3f}}}"]
    for before, line in enumerate(lines):
        if min(before, len(lines) - before) >= _KEPT_TOGETHER:
            written.append(r"\listingbreak")
        written.append(rf"\listingline{{{line}}}")
    if _has_printed_output(block):
        written.append(r"\keepwithnext")
    return "\n".join(["", *written, r"\end{listing}", ""])


def _has_printed_output(block: nodes.Element) -> bool:
    if "cell_input" not in block.parent["classes"]:
        return False
    parts = block.parent.parent.findall(nodes.Element)
    return sum(isinstance(p, nodes.literal_block | ShownTable) for p in parts) > 1


def _wrapped(text: str, columns: int) -> list[str]:
    lines = []
    for line in map(str.rstrip, text.split("\n")):
        while len(line) > columns:
            space = line.rfind(" ", columns // 2, columns + 1)
            cut = space if space > 0 else columns
            lines.append(line[:cut])
            line = "    " + line[cut:].lstrip()
        lines.append(line)
    return lines


def _highlighted(text: str, language: str) -> list[str]:
    lines = [""]
    for token, words in get_lexer_by_name(language, ensurenl=False).get_tokens(text):
        style = next((name for kind, name in _STYLES.items() if token in kind), None)
        for position, part in enumerate(words.split("\n")):
            if position:
                lines.append("")
            part = characters.code(part)
            lines[-1] += rf"\{style}{{{part}}}" if style else part
    return lines
