"""Where R's anova prints nothing, so does the book, built or run in the page."""

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from support.scratch import built, cell, notebook

from linbook import anova, datasets, glm, lm, robust
from linbook.site.runner.screen import Screen

CARS = datasets.load("cars")
MEAN, LINE = lm("dist ~ 1", CARS), lm("dist ~ speed", CARS)
COUNTS = [glm(f"dist ~ {x}", CARS, family="poisson") for x in ("1", "speed")]


def shape(html):
    """Each row, with a dot for a blank, N for a NaN and # for anything else."""
    rows = BeautifulSoup(html, "html.parser").select("tbody tr")
    signs = {"": ".", "NaN": "N"}
    return ["".join(signs.get(td.text, "#") for td in row("td")) for row in rows]


def shown(table):
    sent = []
    screen = Screen(sent.append)
    screen.begin(seen=True)
    screen.display(table)
    return shape(next(output["html"] for output in sent if "html" in output))


@pytest.mark.parametrize(
    ("table", "rows"),
    [
        (anova(LINE), ["#####", "###.."]),
        (anova(robust(LINE), type=2).round(2), ["#####", "###.."]),
        (anova(LINE)[["df", "p_value"]].iloc[::-1], ["#.", "##"]),
        (anova(COUNTS[1]), ["####", "##.."]),
        (anova(MEAN, LINE), ["##....", "######"]),
        (anova(*COUNTS).round(3), ["##....", "######"]),
        (anova(MEAN, LINE, LINE), ["##....", "######", "####.."]),
    ],
)
def test_a_row_with_no_test_has_blanks(table, rows):
    assert shown(table) == rows
    assert type(table) is pd.DataFrame and table.isna().any(axis=None)


def test_a_nan_that_means_something_shows():
    data = pd.DataFrame({"df": [np.nan, 1], "p_value": np.nan}, [1, "Residuals"])
    assert shown(data) == ["NN", "#N"]
    aliased = lm("dist ~ speed + I(2 * speed)", CARS).tidy()
    assert set(shown(aliased)[-1]) == {"N"}


def test_the_built_page_shows_the_same(tmp_path):
    fit = """from linbook import anova, datasets, lm
anova(lm("dist ~ speed", datasets.load("cars"))).round(2)"""
    missing = 'datasets.load("airquality")[["ozone"]][3:5]'
    book = built(tmp_path, {"one": notebook("# One", cell(fit), cell(missing))})
    assert shape(str(book.page("one").main)) == ["#####", "###..", "#", "N"]
