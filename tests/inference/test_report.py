"""side_by_side, in each of its forms."""

import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from support.library import base, quietly

from linbook import (
    datasets,
    glm,
    gls,
    lm,
    mixed,
    multinomial,
    ridge,
    robust,
    side_by_side,
)

# The line is -3.06667 + 3.4x, with standard errors 1.64789 and 0.42314 in R.
LINE = lm("y ~ x", base())
AWKWARD = ["<b>a&b</b>", "*$x_1$* | `y`", r"[1] \input{z} 5% #~^", 'größe--"é"']


def cells(html):
    tree = ElementTree.fromstring(f"<div>{html.replace('<br>', '')}</div>")
    return [["".join(cell.itertext()) for cell in row] for row in tree.iter("tr")]


def rows(report):
    return {title: rest for title, *rest in cells(report.to_html())}


def awkward_report():
    data = {"g": AWKWARD * 2, "<i>y_$": [2, 3, 7, 8, 14, 19, 1, 5]}
    fit = lm("`<i>y_$` ~ g", data)
    return side_by_side(fit, fit, fit, robust(fit, "HC0"), names=AWKWARD, stars=True)


def test_the_numbers():
    table = cells(side_by_side(LINE, lm("y ~ 1", base())).to_html())
    assert table[:6] == [
        ["", "(1)", "(2)"],
        ["(Intercept)", "−3.07", "8.83"],
        ["", "(1.65)", "(2.68)"],
        ["x", "3.40", ""],
        ["", "(0.42)", ""],
        ["Observations", "6", "6"],
    ]
    assert rows(side_by_side(LINE, digits=5, stars=True))["x"] == ["3.4000**"]


@pytest.mark.parametrize(
    ("unit", "shown"), [(1e3, "0.00340"), (1e-4, "34000"), (1e12, "3.40e−12")]
)
def test_a_coefficient_of_any_size_keeps_its_figures(unit, shown):
    fit = lm("y ~ x", base(x=[unit * x for x in range(1, 7)]))
    assert rows(side_by_side(fit))["x"] == [shown]


def test_each_kind_of_fit_brings_its_own_measures():
    sleep, lake = datasets.load("sleep_restriction"), datasets.load("lake_huron")
    report = side_by_side(
        glm("y ~ x", base(), "quasipoisson"),
        mixed("reaction ~ days + (days | subject)", sleep),
        gls("level ~ year", lake, time="year"),
        multinomial("partic ~ 1", datasets.load("womenlf")),
    )
    table = rows(report)
    assert "R²" not in table
    assert table["Observations"] == ["6", "180", "98", "263"]
    assert table["Group SD, days"] == ["", "5.92", "", ""]
    assert table["Family"] == ["quasipoisson", "", "", ""]
    assert [bool(cell) for cell in table["AIC"]] == [False, True, True, True]
    assert [bool(cell) for cell in table["Autocorrelation"]] == [0, 0, 1, 0]
    assert "(4): Log odds are relative to the outcome fulltime." in str(report)
    assert "AIC compares only" in str(report)


def test_penalized_and_clustered_fits():
    clustered = robust(LINE, "HC1", cluster=[1, 1, 2, 2, 3, 3])
    report = side_by_side(ridge("y ~ x", base(), penalty=1), clustered)
    table = cells(report.to_html())
    assert table[4] == ["x", "1.70", "3.40"]
    assert table[5][1] == ""
    assert rows(report)["Penalty"] == ["1.00", ""]
    assert "(2): Standard errors are clustered (HC1, 3 clusters)." in str(report)


def test_notes_name_their_columns_in_every_form():
    report = side_by_side(LINE, robust(LINE), names=["Usual", "Sandwich"])
    for text in (
        str(report),
        report.to_html(),
        report.to_latex(),
        report.to_markdown(),
    ):
        assert "Sandwich: Standard errors are robust (HC3)." in text
        assert "AIC compares" not in text
    aliased = quietly(lm, "y ~ x + I(2 * x)", base())
    assert rows(side_by_side(LINE, aliased))["I(2 * x)"] == ["", "aliased"]


def test_labels_stay_text_in_html_and_markdown():
    report = awkward_report()
    html = report.to_html()
    rendered = MarkdownIt().enable("table").render(report.to_markdown())
    assert html.isascii()
    assert cells(html)[0] == ["", *AWKWARD]
    assert cells(rendered) == cells(html)
    assert "<i>" not in html + rendered


@pytest.mark.skipif(not shutil.which("xelatex"), reason="needs XeLaTeX")
@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")
def test_the_latex_compiles_with_no_package(tmp_path):
    body = rf"\tiny\begin{{table}}\tiny {awkward_report().to_latex()}\end{{table}}"
    source = rf"\documentclass{{article}}\begin{{document}}{body}\end{{document}}"
    (tmp_path / "report.tex").write_text(source, encoding="utf-8")
    for command in ("xelatex -halt-on-error report.tex", "pdftotext report.pdf"):
        subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
    printed = "".join((tmp_path / "report.txt").read_text(encoding="utf-8").split())
    assert all("".join(label.split()) in printed for label in AWKWARD)


@pytest.mark.parametrize(
    ("fits", "options", "message"),
    [
        ([], {}, "takes fits"),
        ([[LINE, LINE]], {}, "one by one"),
        ([LINE, "Alone"], {}, "takes a fitted model"),
        ([LINE, LINE], {"names": "ab"}, "each of the 2 fits"),
        ([LINE], {"digits": 0}, "at least 1"),
    ],
)
def test_slips(fits, options, message):
    with pytest.raises(ValueError, match=message):
        side_by_side(*fits, **options)
