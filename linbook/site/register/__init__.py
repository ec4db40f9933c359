"""Examples and exercises take their numbers from the register, and must agree with it.

Everything that shows a number reads `internals.numbers`, so changing it there keeps
the site, the PDF and the notebooks alike. A book with no register counts from one.
"""

from itertools import count
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import ConfigError

from linbook.site import internals
from linbook.site.markup import catalogue
from linbook.site.rebuilding.failures import fail_at
from linbook.site.register import entries, rules
from linbook.site.register.entries import PATH, Register, RegisterError

# The counted and the permanent number of each kind and anchor, where they differ.
Replaced = dict[tuple[str, str], tuple[object, object]]


def of(app: Sphinx) -> Register:
    """The register of the book that is being built."""
    try:
        return entries.read(Path(app.srcdir))
    except RegisterError as error:
        raise ConfigError(str(error)) from None


def renumber(app: Sphinx, env: BuildEnvironment) -> set[str]:
    """Replace the numbers that Sphinx has counted, and name the pages that differ."""
    path = Path(app.srcdir, PATH)
    if not path.exists():
        return set()
    kinds = ("example", "exercise")
    blocks = [b for kind in kinds for b in catalogue.entries(env, kind, left_out=True)]
    contents = {
        block.anchor: catalogue.chapter_number(env, block.docname)
        for block in blocks
        if not catalogue.is_own(env, block.docname)
    }
    register = of(app)
    added = rules.additions(register, contents)
    if not app.config.linbook_only:
        for entry, message in rules.faults(register, contents):
            fail_at(message, str(path), entry.line)
        if added:
            advice = "Run `linbook register` to give each a permanent number."
            fail_at(f"Not registered: {', '.join(added)}. {advice}", str(path), 1)

    known = register | added
    own = {kind: count(1) for kind in kinds}  # A course's are C.1, C.2 and so on.
    replaced: dict[str, Replaced] = {page: {} for page in env.found_docs}
    for block in blocks:
        numbers = internals.numbers(env, block.docname)[block.kind]
        counted, listed = numbers.get(block.anchor), known.get(block.anchor)
        permanent = listed.number.parts() if listed else ("C", next(own[block.kind]))
        if counted != permanent:
            numbers[block.anchor] = permanent
            replaced[block.docname][block.kind, block.anchor] = counted, permanent
    changed = {page for page in replaced if replaced[page] != _replaced(env, page)}
    for page in changed:
        env.metadata[page]["renumbered"] = replaced[page]
    return changed


def put_back(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Or Sphinx would find that its count had changed, and write those pages again."""
    for page in env.found_docs:
        for (kind, anchor), (counted, _) in _replaced(env, page).items():
            internals.numbers(env, page).get(kind, {})[anchor] = counted
    return []


def _replaced(env: BuildEnvironment, page: str) -> Replaced:
    found: Replaced = env.metadata[page].get("renumbered", {})
    return found


def setup(app: Sphinx) -> None:
    # Before Sphinx counts. Then after it, and before stale links are looked for.
    app.connect("env-get-updated", put_back, priority=400)
    app.connect("env-get-updated", renumber, priority=800)
