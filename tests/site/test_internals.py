"""Only internals.py goes beyond what Sphinx and its kin document, and it works."""

import ast
import pickle
import re

import pytest
import sphinx.builders
from docutils import nodes
from support.scratch import ROOT

from linbook.site import internals

GUARDED = re.compile(r"(sphinx\w*|docutils|myst_\w+|jupyter_book)\b")
# Each is in its package's guide for extensions. Add a name only if it is there too.
DOCUMENTED_IMPORTS = {
    "docutils.nodes",
    "docutils.parsers.rst.Directive",
    "docutils.parsers.rst.directives",
    "docutils.utils.get_source_line",
    "myst_parser.parsers.directives.parse_directive_text",
    "sphinx.addnodes",
    "sphinx.application.Sphinx",
    "sphinx.builders.Builder",
    "sphinx.config.Config",
    "sphinx.environment.BuildEnvironment",
    "sphinx.errors",
    "sphinx.transforms.SphinxTransform",
    "sphinx.transforms.post_transforms.SphinxPostTransform",
    "sphinx.transforms.post_transforms.images.ImageConverter",
    "sphinx.util.docutils.ReferenceRole",
    "sphinx.util.docutils.SphinxDirective",
    "sphinx.util.docutils.SphinxRole",
    "sphinx.util.logging.getLogger",
    "sphinx.writers.html5.HTML5Translator",
    "sphinx_external_toc.parsing.parse_toc_yaml",
    "sphinxcontrib.bibtex.nodes",
    "sphinxcontrib.bibtex.plugin",
    "sphinxcontrib.bibtex.style.referencing",
}
DOCUMENTED_MEMBERS = {
    "env": "app config doc2path docname doctreedir found_docs metadata "
    "note_dependency relfn2path srcdir titles",
    "builder": "env epilog format get_relative_uri get_target_uri name srcdir",
}


def reaches(source):
    """What some code takes from these packages that they do not document."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            package = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for name in (package + alias.name for alias in node.names):
                known = (f"{name}.".startswith(f"{d}.") for d in DOCUMENTED_IMPORTS)
                if GUARDED.match(name) and not any(known):
                    yield name
        elif isinstance(node, ast.Attribute):
            owner = ast.unparse(node.value).rpartition(".")[2]
            if node.attr not in DOCUMENTED_MEMBERS.get(owner, node.attr).split():
                yield f"{owner}.{node.attr}"
            elif owner == "app" and node.attr in ("extensions", "registry"):
                yield f"app.{node.attr}"
            elif re.match("_[a-z]", node.attr) and owner in (
                "app",
                "document",
                "state",
            ):
                yield f"{owner}.{node.attr}"


def test_no_other_module_goes_beyond_what_is_documented():
    found = [
        f"{path.relative_to(ROOT)}: {name}"
        for path in (ROOT / "linbook").rglob("*.py")
        if path.name != "internals.py" and "node_modules" not in path.parts
        for name in reaches(path.read_text("utf-8"))
    ]
    assert not found, "Move these uses to linbook/site/internals.py."


@pytest.mark.parametrize(
    "source",
    [
        "import myst_nb.sphinx_",
        "from sphinx.util import texescape",
        "from sphinx.builders import make_chunks",
        "self.env.toc_fignumbers[page]",
        "app.builder.search = False",
        "app.extensions['myst_nb']",
        "app._warncount",
    ],
)
def test_a_reach_is_noticed(source):
    assert list(reaches(source))


def test_what_is_overridden_still_exists():
    """Or the override would never be called, and nothing would say so."""
    assert callable(sphinx.builders.make_chunks)
    for kind in (internals.Renderer, internals.Client):
        hooks = [name for name in vars(kind) if re.match("render_|run_|nb_", name)]
        assert hooks and all(hasattr(kind.__base__, name) for name in hooks)
    for name in ("start_client", "close_client", "code_cell_outputs"):
        assert hasattr(internals.Client, name)


@pytest.fixture(scope="module")
def env(book):
    saved = book.folder / "_build" / ".doctrees" / "environment.pickle"
    return pickle.loads(saved.read_bytes())


def test_pages_and_parts(env):
    order = "index first filler second glossary examples reference bibliography"
    assert internals.pages(env) == [f"book/{name}" for name in order.split()]
    assert sorted(internals.pages_read(env)) == sorted(internals.pages(env))
    parts = [(part["caption"], bool(part["numbered"])) for part in internals.parts(env)]
    assert parts == [("Part I", True), ("Part II", True), ("Back", False)]


def test_numbers_and_labels(env):
    assert internals.section_numbers(env, "book/second") == {"": (3,), "#links": (3, 1)}
    assert internals.numbers(env, "book/first")["figure"] == {"fig-line": (1, 1)}
    assert internals.numbers(env, "book/absent") == {}
    assert internals.labels(env)["theorem-mean"][:2] == ("book/first", "theorem-mean")
    [(key, anchor, _)] = internals.citations(env)
    assert (key, anchor) == ("pretend2001", "cite-pretend2001")


def test_images_are_where_they_are_said_to_be(book, env):
    [image] = internals.image_files(env)
    assert (book.html / image).is_file()
    assert book.page("first").select_one("figure img")["src"] == f"../{image}"


def test_a_page_that_is_no_notebook_has_no_client():
    assert internals.client_of(nodes.Element()) is None


def test_text():
    assert internals.without_colour("\x1b[31mred\x1b[0m") == "red"
    assert internals.tex_escaped("5% of R&D-x") == r"5\% of R\&D-{}x"
    assert internals.TEX_SYMBOLS["beta"] == "β"
