"""The plots of means, interactions and effects."""

import numpy as np
import pandas as pd
import pytest
from support.library import base, near

from linbook import datasets, glm, lm, mixed, multinomial, plots, ridge

TEETH = datasets.load("tooth_growth")
CELLS = TEETH.groupby(["supp", "dose"], observed=True)["len"].mean().unstack()


def texts(labels):
    return [label.get_text() for label in labels]


def test_means_and_their_intervals():
    ax = plots.panels()
    assert plots.means(lm("y ~ g", base()), ax=ax) is ax
    assert ax.lines[0].get_ydata() == near([13 / 3, 40 / 3])
    # SSE is 280/3 on 4 degrees of freedom, and each group has three rows.
    margin = 2.776445 * (280 / 3 / 4 / 3) ** 0.5
    low, high = ax.collections[0].get_segments()[0][:, 1]
    assert [low, high] == near([13 / 3 - margin, 13 / 3 + margin])
    assert texts(ax.get_xticklabels()) == ["a", "b"]


def test_an_interaction_joins_the_cells_in_lines_that_differ_in_more_than_colour():
    ax = plots.interaction(lm("len ~ supp * factor(dose)", TEETH))
    assert [line.get_ydata() for line in ax.lines] == near(CELLS)
    assert texts(ax.get_xticklabels()) == ["0.5", "1", "2"]
    assert texts(ax.get_legend().get_texts()) == ["OJ", "VC"]
    assert len({line.get_marker() for line in ax.lines}) == 2
    assert len({line.get_linestyle() for line in ax.lines}) == 2


def test_lines_that_must_be_parallel_come_with_the_means_of_the_data():
    ax = plots.interaction(lm("len ~ supp + factor(dose)", TEETH), by="supp")
    assert [line.get_ydata() for line in ax.lines[1::2]] == near(CELLS)
    assert "observed" in texts(ax.get_legend().get_texts())


def test_a_plot_of_means_says_what_it_averaged_over():
    ax = plots.means(lm("len ~ supp * factor(dose)", TEETH), "supp")
    assert "levels of dose" in " ".join(ax.get_title("left").split())


def test_an_effect_is_the_prediction_with_the_rest_held():
    data = base(z=[1, 5, 2, 7, 3, 6], g=list("aabaab"))
    fit = glm("y ~ log(x) + z + g", data, "poisson")
    ax = plots.effect(fit, "log(x)")
    x, y = ax.lines[0].get_data()
    a, b, c, _ = fit.coef
    assert y == near(np.exp(a + b * np.log(x) + 4 * c))
    assert "With z = 4, g = a." in ax.get_title("left")
    outline = ax.collections[0].get_paths()[0].vertices
    limits = fit.confidence_interval({"x": 1, "z": 4, "g": "a"}).iloc[0, 1:]
    assert np.unique(outline[outline[:, 0] == 1, 1]) == near(limits)


def test_curves_by_a_factor_stop_where_its_data_do():
    fit = lm("y ~ x * g", base())
    for at, ends in [(None, [[1, 4], [3, 6]]), ({"x": [0, 9]}, [[0, 9], [0, 9]])]:
        lines = plots.effect(fit, by="g", at=at).lines
        assert [line.get_xdata()[[0, -1]].tolist() for line in lines] == ends


def test_a_penalized_fit_has_a_curve_and_no_band():
    fit = ridge("y ~ x", base(), penalty=1)
    ax = plots.effect(fit)
    x, y = ax.lines[0].get_data()
    # A penalty of 1 on one standardized column halves its slope.
    assert y == near(53 / 6 + 1.7 * (x - 3.5))
    assert [type(shape).__name__ for shape in ax.collections] == ["LineCollection"]


def test_other_effects():
    air = lm("ozone ~ temp * wind", datasets.load("airquality"))
    quartiles = texts(plots.effect(air, by="wind").get_legend().get_texts())
    assert quartiles == ["7.4", "9.7", "11.5"]
    levels = plots.effect(lm("y ~ g", base()))
    assert levels.lines[0].get_ydata() == near([13 / 3, 40 / 3])
    dated = lm("y ~ x + g", base(x=pd.date_range("2024-01-01", periods=6)))
    assert len(plots.effect(dated).lines) == len(plots.effect(dated, "g").lines) == 1
    work = multinomial("partic ~ hincome + children", datasets.load("womenlf"))
    assert sum(line.get_ydata() for line in plots.effect(work).lines) == near([1] * 200)
    sleep = mixed("reaction ~ days + (1 | subject)", datasets.load("sleep_restriction"))
    assert plots.effect(sleep).lines[0].get_ydata()[0] == near(251.405)


def test_labels_stay_text():
    data = base(g=[r"$\bad{$", "_b"] * 3, k=[*"ppqq", "$r$", "$r$"])
    fit = lm("y ~ x + g + k", data.assign(x=[1, 5, 2, 7, 3, 4]))
    for draw in (plots.means, plots.interaction, plots.effect):
        ax = draw(fit, "k", "g")
        assert "_b" in texts(ax.get_legend().get_texts())
    plots.effect(fit)


@pytest.mark.parametrize(
    ("draw", "formula", "options", "message"),
    [
        (plots.means, "y ~ x", {}, "plots.effect"),
        (plots.interaction, "y ~ x * g", {}, "too few factors"),
        (plots.interaction, "y ~ x * g", {"factor": "x", "by": "g"}, "plots.effect"),
        (plots.effect, "y ~ 1", {}, "no predictor"),
        (plots.effect, "y ~ x", {"predictor": "X"}, "Did you mean 'x'"),
        (plots.effect, "y ~ x + g", {"at": {"g": ["a", "b"]}}, 'by="g"'),
        (plots.effect, "y ~ g + x", {"by": "x", "at": {"x": range(13)}}, "only 12"),
    ],
)
def test_slips(draw, formula, options, message):
    with pytest.raises(ValueError, match=message):
        draw(lm(formula, base()), **options)
