"""R works a sample of draws from what the student is shown, and reaches every key."""

import contextlib
import io
import json
import re

import pytest
from support import pages
from support.questions import FILES, listing, question, shown
from support.r import needs_r, rscript  # noqa: F401

SCRIPTS = pages.ROOT / "tests" / "reference" / "questions"
SAMPLE = 12


@pytest.mark.parametrize("chapter", [c for c in pages.CHAPTERS if FILES[c]])
def test_r_reaches_every_key(chapter, tmp_path):
    sample, requests = [], []
    for file in FILES[chapter]:
        asked = question(f"{chapter}/{file.stem}")
        for student in range(SAMPLE):
            draw = asked.draw("sample", str(student))
            (folder := tmp_path / f"{asked.id}-{student}").mkdir()
            for data in draw.files:
                (folder / data.name).write_text(data.text, "utf-8")
            sample.append((asked, draw, folder))
            request = {"id": asked.id, "folder": str(folder), "shown": shown(draw)}
            requests.append(request | {"listing": listing(draw, "r")})
    (tmp_path / "draws.json").write_text(json.dumps(requests), "utf-8")
    said = rscript(
        SCRIPTS / "work.R", SCRIPTS / f"{chapter}.R", tmp_path / "draws.json"
    )

    for (asked, draw, folder), r in zip(sample, json.loads(said), strict=True):
        assert len(r["keys"]) == len(draw.parts), asked.id
        for part, value in zip(draw.parts, r["keys"], strict=True):
            assert agrees(part, value), (
                folder.name,
                part["prompt"],
                part.get("answer"),
                value,
            )
        with contextlib.chdir(folder), contextlib.redirect_stdout(io.StringIO()) as out:
            exec(listing(draw, "python"), {})
        if asked.kind == "data":
            for printed in (out.getvalue(), r["said"][0]):
                assert unreached(draw, printed) == [], (folder.name, printed)


def agrees(part, value):
    if part["kind"] == "number":
        return value == [pytest.approx(part["answer"], rel=1e-6, abs=1e-9)]
    # R gives words that each right option has, and no wrong one.
    options = part["key"]["options"]
    picked = [any(words in option["text"] for words in value) for option in options]
    return picked == [option["right"] for option in options]


def unreached(draw, printed):
    """The parts whose answers the solution's own code does not print."""
    values = [float(n) for n in re.findall(r"-?\d+\.?\d*(?:e[-+]?\d+)?", printed)]
    return [
        part["prompt"]
        for part in draw.parts
        if part["kind"] == "number"
        and not any(
            part["key"]["right"][0] <= v <= part["key"]["right"][1] for v in values
        )
    ]
