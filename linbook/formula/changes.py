"""A formula changed by another, in which a dot stands for what was there."""

import re
from dataclasses import replace

from linbook.formula.random_terms import is_random
from linbook.formula.syntax import Chain, Constant, Formula, Node, parse
from linbook.formula.terms import Terms, expand, is_offset

_QUOTED_OR_DOT = re.compile(r'`[^`]*`|"[^"]*"|(?<![\w.])(\.)(?![\w.])')


def substitute(old: Formula, change: str) -> Formula:
    """The change, with each dot replaced by that side of the old formula."""
    new = parse(change)
    assert old.left
    left = _with_dot(new.left, old.left) if new.left else old.left.text
    return parse(f"{left} ~ {_with_dot(new.right, old.right)}")


def simplify(formula: Formula, dot: tuple[str, ...]) -> str:
    """The same model, with its terms written out one by one."""
    assert formula.left
    # A random effect takes no part in the algebra, so a plain name stands in for it.
    effects = dict.fromkeys(n.text for n in formula.right.walk() if is_random(n))
    stand_ins = {effect: f"`random effect {k}`" for k, effect in enumerate(effects)}
    text = formula.text
    for effect, name in stand_ins.items():
        text = text.replace(effect, name)
    terms = expand(parse(text), dot)
    # In .^2 or . * g, only the fixed terms are crossed.
    alone = set(stand_ins.values()).intersection(terms.labels)
    kept = [
        t for t in terms.terms if len(t) == 1 or alone.isdisjoint(v.text for v in t)
    ]
    text = f"{formula.left.text} ~ {_written(replace(terms, terms=tuple(kept)))}"
    for effect, name in stand_ins.items():
        text = text.replace(name, effect)
    return text


def summands(side: Node) -> list[tuple[str, Node]]:
    """The parts of a side that are added or subtracted, each with its sign."""
    if isinstance(side, Chain) and set(side.operators) <= {"+", "-"}:
        return list(zip(("+", *side.operators), side.operands, strict=True))
    return [("+", side)]


def is_term(part: Node) -> bool:
    """Whether a part of a simplified formula has coefficients that a search can try."""
    return not (isinstance(part, Constant) or is_offset(part) or is_random(part))


def _with_dot(side: Node, old: Node) -> str:
    def replacement(found: re.Match[str]) -> str:
        if not found[1]:
            return found[0]
        neighbours = side.text[: found.start()][-1:] + side.text[found.end() :][:1]
        is_alone = neighbours in ("", "()", "(,")
        return old.text if is_alone or not isinstance(old, Chain) else f"({old.text})"

    return _QUOTED_OR_DOT.sub(replacement, side.text)


def _written(terms: Terms) -> str:
    parts = [*terms.labels, *(offset.text for offset in terms.offsets)]
    return " + ".join(parts if terms.intercept else ["0", *parts]) or "1"
