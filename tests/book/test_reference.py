import doctest
import inspect
import re
import sys
import tomllib

import numpy as np
import pandas as pd
import pytest
from support import pages

import linbook
from linbook import datasets, design_matrix, lm, multinomial, plots
from linbook.site.wheels import library_path

TEXT = pages.text("reference")
DATA = pd.DataFrame(
    {name: np.arange(1.0, 9) ** power for power, name in enumerate("yabc", start=1)}
)


def documented():
    """The full name of everything that the page's directives describe."""
    directive = re.compile(r"^\.\. (?:py:|auto)?(\w+):: ([\w.]+(?:\n {13}\w+)*)", re.M)
    module, found = None, []
    for kind, names in directive.findall(TEXT):
        if kind.endswith("module"):
            module = names
            found.append(module)
        else:
            found += [f"{module}.{name}" for name in names.split()]
    return found


def test_every_public_name_is_there_once():
    public = [
        f"{module.__name__}.{name}"
        for module in (linbook, datasets, plots)
        for name in module.__all__
    ]
    assert sorted(documented()) == sorted(["linbook", *public])


def test_every_member_of_a_fit_is_there():
    """A member is for users if its docstring has an example."""
    directive = r"^\.\. autoclass:: (\w+Fit|Fit)\(\)\n   :members: (.*)"
    listed = {
        inspect.getattr_static(getattr(linbook, name), member)
        for name, members in re.findall(directive, TEXT, re.M)
        for member in members.split(", ")
    }
    public = [getattr(linbook, name) for name in linbook.__all__]
    fits = [c for c in public if inspect.isclass(c) and issubclass(c, linbook.Fit)]
    missing = [
        f"{base.__name__}.{name}"
        for base in {base for fit in fits for base in fit.__mro__}
        for name, member in vars(base).items()
        if name[0] != "_" and ">>>" in (member.__doc__ or "") and member not in listed
    ]
    assert missing == []


def test_installing():
    assert f'href="../{library_path()}"' in TEXT
    assert f"pip install ./{library_path().split('/')[-1]}\n" in TEXT
    project = tomllib.loads((pages.ROOT / "pyproject.toml").read_text("utf-8"))[
        "project"
    ]
    assert f"Python {project['requires-python'].removeprefix('>=')} or later" in TEXT


def test_the_opening_code_runs():
    names = {}
    exec(re.search(r"^```python\n(.*?)^```", TEXT, re.S | re.M)[1], names)
    assert names["fit"].n == 116


@pytest.mark.parametrize(
    ("terms", "columns"),
    [
        ("a + b", "(Intercept) a b"),
        ("0 + a", "a"),
        ("a - 1", "a"),
        ("1", "(Intercept)"),
        ("a:b", "(Intercept) a:b"),
        ("a * b", "(Intercept) a b a:b"),
        ("(a + b + c)^2", "(Intercept) a b c a:b a:c b:c"),
        ("a / b", "(Intercept) a a:b"),
        ("a + b %in% a", "(Intercept) a a:b"),
        (".", "(Intercept) a b c"),
        (". - a", "(Intercept) b c"),
    ],
)
def test_the_table_of_operators(terms, columns):
    assert f"`{terms}`" in TEXT
    assert list(design_matrix(f"y ~ {terms}", DATA)) == columns.split()


def test_the_table_of_functions_is_complete():
    with pytest.raises(ValueError, match="use one of") as refusal:
        lm("y ~ unheard_of(a)", DATA)
    known = str(refusal.value).partition("use one of ")[2].rstrip(".").split(", ")
    assert [name for name in known if f"`{name}(" not in TEXT] == []


def test_the_limits():
    many = {"y": np.arange(5001.0), "x": np.arange(5001.0)}
    with pytest.raises(ValueError, match="5,000 columns and 1,000,000,000 cells"):
        lm("y ~ factor(x %% 80):factor(x %% 81)", many)
    with pytest.raises(ValueError, match="from 1 to 100"):
        lm("y ~ poly(x, 101)", many)
    with pytest.raises(ValueError, match="from 2 to 100 outcomes"):
        multinomial("factor(y %% 101) ~ x", many)
    for formula, message in [
        ("y ~ " + "x + " * 25_000 + "x", "100,000 characters"),
        ("y ~ " + "I(" * 61 + "x" + ")" * 61, "60 deep"),
        ("y ~ " + " * ".join(f"I(x + {k})" for k in range(13)), "5,000 terms"),
    ]:
        assert message in TEXT
        with pytest.raises(ValueError, match=message):
            lm(formula, many)


def test_every_example_fits_the_column():
    for module in list(sys.modules):
        if re.fullmatch(r"linbook(?!\.course|\.site|\.teaching).*", module):
            for test in doctest.DocTestFinder().find(sys.modules[module]):
                for example in test.examples:
                    lines = f">>> {example.source}{example.want}".splitlines()
                    assert max(map(len, lines)) <= 79, test.name
