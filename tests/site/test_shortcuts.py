"""The build gives a cell a shortcut only if it has seen it give the same result."""

import json

import pytest
from support.sample import example
from support.scratch import built, cell, notebook

NUMPY = "import numpy as np, pandas as pd\n"
# The cells of an example, and what runs unseen and seen for the last of them.
CASES = {
    "own": (["import pandas as pd\nprint(1);"], ["", "print(1);"]),
    "names": (
        [NUMPY + "a = np.ones(2)\nprint(pd.Series(a))", "a.size"],
        ["import numpy as np\na = np.ones(2)", "a.size"],
    ),
    "view": (
        [NUMPY + "a = np.ones(2)\nfor h in [a]: h *= 2", "print(a)"],
        ["import numpy as np\na = np.ones(2)\nfor h in [a]:\n    h *= 2", "print(a)"],
    ),
    "setting": (
        [NUMPY + "np.set_printoptions(precision=2)", "np.ones(1) / 3"],
        ["import numpy as np\nnp.set_printoptions(precision=2)", "np.ones(1) / 3"],
    ),
    "patch": (
        [NUMPY + "setattr(np, 'e', pd.Series([3]).size)", "np.e"],
        None,
    ),
    "file": (
        [NUMPY + "print(1, file=open('t', 'w'))", "open('t').read()"],
        ["print(1, file=open('t', 'w'))", "open('t').read()"],
    ),
    "unseeded": ([NUMPY + "np.random.rand()"], None),
    "no-gain": (["import numpy as np\na = 1", "np.pi"], None),
}


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    examples = [example(name, *map(cell, cells)) for name, (cells, _) in CASES.items()]
    pages = {"quick": notebook("# Quick", *examples)}
    return built(tmp_path_factory.mktemp("quick"), pages).page("quick")


@pytest.mark.parametrize("name", CASES)
def test_a_shortcut(page, name):
    script = page.select(f"#example-{name} .cell")[-1].script
    assert (script and json.loads(script.string)) == CASES[name][1]
