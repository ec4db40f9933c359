"""Code cells in a page's tree.

Every cell is there on ``doctree-read``, even one that shows nothing, with its code in
``cell["cell_source"]`` and its tags in ``cell["cell_tags"]``.
"""

import re
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform


def cells(tree: nodes.Element) -> list[nodes.container]:
    """The code cells in a page or a part of one, in order."""
    return [node for node in tree.findall(nodes.container) if "cell_source" in node]


def mend_tables(app: Sphinx, doctree: nodes.document) -> None:
    """A header with no text, as in a data frame's corner, misleads a screen reader."""
    for raw in doctree.findall(nodes.raw):
        if "text_html" in raw["classes"]:
            html = re.sub(r"<th\b([^>]*)>\s*</th>", r"<td\1></td>", raw.astext())
            # Browsers ignore "scoped", so pandas' rules would restyle the whole page.
            html = re.sub(r"(?s)<style scoped>.*?</style>", "", html)
            raw[:] = [nodes.Text(html)]


class DropEmptyCells(SphinxPostTransform):
    """Cells with nothing to show leave no gap in the page."""

    default_priority = 900

    def run(self, **kwargs: Any) -> None:
        for cell in cells(self.document):
            if not cell.children and not cell["ids"]:
                cell.parent.remove(cell)


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", mend_tables)
    app.add_post_transform(DropEmptyCells)
