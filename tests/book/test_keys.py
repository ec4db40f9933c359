"""Every answer key is held to a value that tests/reference/keys worked out in R."""

import copy
import hashlib
import json
from collections import defaultdict

import numpy as np
import pytest
from support import checks, pages

from linbook.teaching import Code, Number

KEYS = pages.ROOT / "tests" / "reference" / "keys"


def recorded(page):
    path = KEYS / f"{page}.json"
    return json.loads(path.read_text("utf-8")) if path.exists() else {}


def keys(page):
    """The page's own values, laid out as a record is."""
    found = {"numbers": defaultdict(list), "probes": defaultdict(list)}
    for id, check in checks.on_page(page):
        if isinstance(check, Number):
            found["numbers"][id].append(check.answer)
        elif isinstance(check, Code):
            solved = vars(pages.run_alone(page, f"exercise-{id}")[-1].variables)
            found["probes"][id] += [eval(probe, solved) for probe in check.probes]
    return found


def agree(ours, theirs):
    ours, theirs = np.ravel(ours), np.ravel(theirs)
    return ours.shape == theirs.shape and np.allclose(ours, theirs, rtol=1e-6, atol=0)


def faults(found, record):
    for kind, ours in found.items():
        theirs = record.get(kind, {})
        for id in sorted(ours.keys() | theirs.keys()):
            if id not in theirs:
                yield f"{id} needs a call of {kind}() in its page's script of keys."
            elif id not in ours:
                yield f"{id} has no check for its call of {kind}()."
            elif len(ours[id]) != len(theirs[id]):
                yield f"{id} has {len(ours[id])} {kind}, and R gives {len(theirs[id])}."
            elif not all(map(agree, ours[id], theirs[id])):
                yield f"{id} has the {kind} {ours[id]}, and R gives {theirs[id]}."


@pytest.mark.parametrize("page_name", pages.PAGES)
def test_every_key_is_what_r_gives(page_name):
    assert list(faults(keys(page_name), recorded(page_name))) == []


@pytest.mark.parametrize("page_name", sorted({path.stem for path in KEYS.iterdir()}))
def test_a_record_comes_from_its_script_as_it_stands(page_name):
    assert page_name in pages.PAGES
    script = (KEYS / f"{page_name}.R").read_text("utf-8").encode()
    cure = f"Run: Rscript tests/reference/regenerate.R {page_name}"
    assert recorded(page_name).get("md5") == hashlib.md5(script).hexdigest(), cure


@pytest.mark.parametrize("page_name", pages.CHAPTERS)
@pytest.mark.parametrize("factor", [2, -1, 1.00001])
def test_any_changed_key_is_caught(page_name, factor):
    found, record = keys(page_name), recorded(page_name)
    for kind, exercises in found.items():
        for id, values in exercises.items():
            for position in np.flatnonzero([np.any(value) for value in values]):
                changed = copy.deepcopy(found)
                changed[kind][id][position] = np.multiply(values[position], factor)
                (fault,) = faults(changed, record)
                assert fault.startswith(f"{id} has the {kind}")


@pytest.mark.parametrize(
    ("ours", "theirs", "complaint"),
    [
        ({"new": [1.0]}, {}, "new needs a call of numbers()"),
        ({}, {"retired": [1.0]}, "retired has no check"),
        ({"grown": [1.0, 2.0]}, {"grown": [1.0]}, "grown has 2 numbers, and R gives 1"),
    ],
)
def test_a_check_without_a_value_or_the_reverse_is_caught(ours, theirs, complaint):
    (fault,) = faults({"numbers": ours}, {"numbers": theirs})
    assert fault.startswith(complaint)
