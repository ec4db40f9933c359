"""Words for one medium: ``[Drag the dot.]{.online}`` and ``[See the dot.]{.paper}``."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform


class ChooseWords(SphinxPostTransform):
    default_priority = 7  # After the glossary is gathered, and before links are made.

    def run(self, **kwargs: Any) -> None:
        printing = self.app.builder.format == "latex"
        here, other = ("paper", "online") if printing else ("online", "paper")
        for node in list(self.document.findall(nodes.Element)):
            if other in node["classes"]:
                node.parent.remove(node)
            elif here in node["classes"]:
                node["classes"].remove(here)
                if isinstance(node, nodes.inline) and not node["classes"] + node["ids"]:
                    node.parent.replace(node, node.children)


def setup(app: Sphinx) -> None:
    app.add_post_transform(ChooseWords)
