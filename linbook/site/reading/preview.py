"""``--only``: other pages shrink to their titles, so chapters keep their numbers."""

import re
from typing import Any

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.logging import getLogger

from linbook.site.markup.references import targets

logger = getLogger(__name__)

STAND_IN = """\
---
orphan: true
---

# {title}

This page is left out of the preview.
"""


def shrink(app: Sphinx, page: str, source: list[str]) -> None:
    only = app.config.linbook_only
    if not only or page in only:
        return
    heading = re.search(r"^# ([\w ,:'’?-]+)$", source[0], re.MULTILINE)
    text = STAND_IN.format(title=heading[1] if heading else page)
    if "{bibliography}" in source[0]:  # Citations are still checked.
        text += "\n```{bibliography}\n```\n"
    source[0] = text


class SkipLinksElsewhere(SphinxPostTransform):
    """A label that this preview lacks may be on a page that was left out."""

    default_priority = 6

    def run(self, **kwargs: Any) -> None:
        only = self.config.linbook_only
        if not only:
            return
        known = targets(self.env)
        for link in list(self.document.findall(pending_xref)):
            target, domain = link["reftarget"], link.get("refdomain")
            if domain == "doc":
                if target not in only:
                    link["reftargetid"] = None
            elif target.lower() not in known and _names_a_label(link):
                logger.info(
                    f"Not checked, since it is not here: {target}", location=link
                )
                link.replace_self(nodes.inline("", link.astext() or target))


def _names_a_label(link: pending_xref) -> bool:
    if link["reftype"] == "myst":
        return "." not in link["reftarget"]
    return link["reftype"] in ("ref", "numref", "eq", "term")


def setup(app: Sphinx) -> None:
    app.add_config_value("linbook_only", [], "env")
    app.connect("source-read", shrink, priority=100)
    app.add_post_transform(SkipLinksElsewhere)
