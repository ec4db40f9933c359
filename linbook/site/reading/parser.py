"""Read a MyST notebook, running it on the way, into a tree with true line numbers."""

import re
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from linbook.site import internals
from linbook.site.markup import eval_role
from linbook.site.reading.execution import PageClient
from linbook.site.rebuilding.failures import fail_at


class Renderer(internals.Renderer):
    """Evaluates expressions inside maths."""

    def heading(self, text: str, line: int) -> None:
        eval_role.refuse(text, "a heading", self.document["source"], line)

    def formula(self, tex: str, line: int) -> str:
        return eval_role.fill_maths(tex, self.document, line)


class Parser(internals.Parser):
    renderer = Renderer

    def client(self, document: nodes.document, *arguments: Any) -> PageClient:
        env, client = document.settings.env, PageClient(*arguments)
        client.for_print = env.metadata[env.docname]["printable"]
        return client

    def unreadable(self, path: str, reason: str) -> None:
        place = re.search(r"at line (\d+)", reason)
        advice = "Text that holds a colon needs quotes, or a | before it."
        fail_at(f"{reason}. {advice}", path, int(place[1]) if place else 1)


def setup(app: Sphinx) -> None:
    app.add_source_parser(Parser, override=True)
