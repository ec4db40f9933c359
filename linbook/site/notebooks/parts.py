"""What the downloads in both languages have in common."""

from collections.abc import Iterator

from docutils import nodes
from sphinx.application import Sphinx

from linbook.site.html.addresses import address
from linbook.site.markup.catalogue import chapter_name, is_own
from linbook.site.markup.nodes import Example
from linbook.site.notebooks.inline import escaped, link
from linbook.site.notebooks.writer import Block, Writer

_LICENCES = (
    "The text is under [CC BY 4.0](https://creativecommons.org/licenses/by/4.0/) and "
    "the code under the [MIT licence](https://opensource.org/license/mit)."
)


def page_url(app: Sphinx, page: str) -> str:
    """Empty if the site's address is not known."""
    base: str = app.config.html_baseurl
    return base and base + app.builder.get_target_uri(page)


def credit(app: Sphinx, page: str, example: Example | None = None) -> str:
    config, opening, url = app.config, "From", page_url(app, page)
    if is_own(app.env, page):
        return f"From {link(f'*{escaped(config.linbook_course)}*', url, '')}."
    if example:
        opening = f"From {escaped(chapter_name(app.env, page))} of"
        url = url and config.html_baseurl + address(example.kind, example["id"])
    title = link(f"*{escaped(config.project)}*", url, "")
    return (
        f"{opening} {title}, version {config.linbook_version} "
        f"({escaped(config.author)}, {config.linbook_year}). {_LICENCES}"
    )


def chapter(app: Sphinx, writer: Writer, tree: nodes.Element) -> Iterator[Block]:
    """Its title comes first, and any solutions last."""
    title, *body = writer.inside(tree)
    yield from (title, credit(app, writer.page), *body)
    if writer.solutions:
        yield from ("## Solutions", "Try an exercise before you read its solution.")
        yield from writer.solutions
