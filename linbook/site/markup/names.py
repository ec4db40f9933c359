"""Roles that print nothing, and give other names to the passage that they stand in.

``{also}`` lists what a reader might search for. ``{link-on}``, in a glossary entry,
lists the words that later chapters link to it, in place of the term itself.
"""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxRole

from linbook.site.markup.nodes import ancestors
from linbook.site.rebuilding.failures import fail

_HOLDERS = (nodes.definition_list_item, nodes.row, nodes.section)


class Names(nodes.Inline, nodes.Element):
    """Carries a role's ``names_given`` until the page has been read."""


class NamesRole(SphinxRole):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        given = [" ".join(name.split()) for name in self.text.split(",")]
        carrier = Names(role=self.name, names_given=list(filter(None, given)))
        self.set_source_info(carrier)
        return [carrier], []


def hand_over(app: Sphinx, doctree: nodes.document) -> None:
    """The names become an attribute of their holder, so that no writer meets them."""
    for carrier in list(doctree.findall(Names)):
        role, parent = carrier["role"], carrier.parent
        holders = (up for up in ancestors(carrier) if isinstance(up, _HOLDERS))
        holder = next(holders, doctree)
        if role == "link-on" and not isinstance(holder, nodes.definition_list_item):
            fail("{link-on} belongs in a glossary entry.", carrier)
        holder.setdefault(role, []).extend(carrier["names_given"])
        before = carrier.previous_sibling()
        if isinstance(before, nodes.Text):
            parent[parent.index(carrier) - 1] = nodes.Text(before.rstrip())
        parent.remove(carrier)
        if not parent.astext():
            parent.parent.remove(parent)


def setup(app: Sphinx) -> None:
    app.add_role("also", NamesRole())
    app.add_role("link-on", NamesRole())
    app.connect("doctree-read", hand_over, priority=50)
