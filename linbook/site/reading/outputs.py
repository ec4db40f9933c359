"""Teaches MyST-NB the kinds of output that ``linbook.teaching`` makes."""

from collections.abc import Callable
from dataclasses import dataclass

from docutils import nodes
from myst_nb.core.render import MimeData, NbElementRenderer, load_mime_renders

Render = Callable[[NbElementRenderer, MimeData], nodes.Element]


@dataclass(frozen=True)
class _Plugin:
    mime_type: str
    render: Render
    mime_priority_overrides = ()

    def handle_mime(
        self, renderer: NbElementRenderer, data: MimeData, inline: bool
    ) -> list[nodes.Element] | None:
        if data.mime_type != self.mime_type:
            return None
        return [self.render(renderer, data)]


def add_kind(mime_type: str, render: Render) -> None:
    # An entry point would load this into every MyST-NB project in the environment.
    plugin, plugins = _Plugin(mime_type, render), load_mime_renders()
    if plugin not in plugins:
        plugins.append(plugin)
