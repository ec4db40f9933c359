"""The bank of questions, and what a student is shown of a draw."""

import re
from functools import cache

from support import pages

from linbook.site.parsing.sources import question_files
from linbook.site.questions import rendering
from linbook.site.questions.question import Picture, Question, Words
from linbook.teaching import Printout, Table

FILES = {chapter: question_files(pages.path(chapter)) for chapter in pages.CHAPTERS}
NAMED = {f"{file.parent.name}/{file.stem}": file for c in FILES.values() for file in c}

# A question whose answer a test can work out from its first sentence.
SUM = """---
difficulty: 1
---

# A sum

```{code-cell}
:tags: [remove-input]
a, b = rng.rounded(100, 400, 1), rng.rounded(20, 90, 1)
```

Add {eval}`num(a, 1)` and {eval}`num(b, 1)` together.

## Hint

Carry the tens.

## Solution

It is ${eval}`num(a, 1)` + {eval}`num(b, 1)` = {eval}`num(a + b, 1)`$.

```{code-cell}
:tags: [check]
Number("The sum", a + b, decimals=1, within=0, mistakes={"You subtracted.": a - b})
```
"""


@cache
def question(name):
    return Question(NAMED[name])


def read(text):
    """A number if the text is one, and a percentage as a proportion."""
    plain = text.replace("−", "-").replace(",", "")
    plain = re.sub(" × 10", "e", plain).translate(
        str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
    )
    try:
        return float(plain.removesuffix("%")) / (100 if plain.endswith("%") else 1)
    except ValueError:
        return text


def shown(draw):
    """As tests/reference/questions/work.R takes it."""
    prompts = [re.sub(r"(?<=\d),(?=\d{3})", "", p["prompt"]) for p in draw.parts]
    seen = {"columns": [], "printout": [], "marks": {}, "panels": []}
    seen["prompts"] = [prompt.replace("−", "-") for prompt in prompts]
    for piece in draw.asked:
        match piece:
            case Words():
                for code, text in piece.values.items():
                    if named := re.fullmatch(
                        r"(?:(?:num|sig|pct|pval)\()?(\w+)(?:, -?\d+)?\)?", code
                    ):
                        seen[named[1]] = read(text)
            case Table():
                seen["columns"] += [[*map(read, c[1:])] for c in piece.columns]
            case Printout():
                seen["printout"] += piece.lines
            case Picture():
                seen["panels"] += [[*map(_mark, p.marks)] for p in piece.drawing.panels]
    for mark in reversed(seen["panels"][0] if seen["panels"] else []):
        seen["marks"][mark["kind"]] = mark
    return seen


def _mark(mark):
    arrays = zip(mark.axes, mark.arrays, strict=True)
    return {"kind": mark.kind} | {name: array.tolist() for name, array in arrays}


def listing(draw, language):
    """The code that its solution shows."""
    return "\n".join(
        rendering.filled(token, piece.values)
        for piece in draw.solution
        if isinstance(piece, Words)
        for token in rendering.tokens(piece.source)
        if token.type == "fence" and token.info == language
    )
