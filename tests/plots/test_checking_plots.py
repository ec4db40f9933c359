"""Added variables, binned residuals, calibration and paths draw the right numbers."""

import numpy as np
import pandas as pd
import pytest
from support.library import near

from linbook import datasets, glm, lasso, lm, plots

SAT = datasets.load("sat")
TRIALS = pd.DataFrame({"x": [1, 1, 2, 2, 3, 3], "yes": [1, 2, 6, 3, 9, 8], "no": 5})
CHANCE = glm("cbind(yes, no) ~ x", TRIALS, "binomial")


def drawn(ax):
    return np.asarray(ax.collections[0].get_offsets()).T


@pytest.mark.parametrize("weights", [None, "ratio"])
def test_an_added_variable_plot_has_the_residuals_of_two_fits(weights):
    ax = plots.added_variable(
        lm("sat ~ frac + expend + salary", SAT, weights), "expend"
    )
    for values, name in zip(drawn(ax), ["expend", "sat"], strict=True):
        assert values == near(lm(f"{name} ~ frac + salary", SAT, weights).residuals)


def test_a_bin_weighs_rows_by_their_trials_and_keeps_ties_together():
    ax = plots.binned_residuals(CHANCE, "x", bins=6)
    totals = TRIALS.groupby("x").sum()
    m, p = totals.sum(axis=1), CHANCE.predict({"x": [1, 2, 3]}).to_numpy()
    assert drawn(ax) == near([[1, 2, 3], totals["yes"] / m - p])
    band = ax.collections[1].get_paths()[0].vertices
    assert band[band[:, 0] == 2, 1].max() == near(2 * np.sqrt(p[1] * (1 - p[1]) / m[2]))


def test_calibration_on_new_rows_knows_which_outcome_is_the_success():
    data = pd.DataFrame({"x": range(6), "y": ["no", "no", "yes", "no", "yes", "yes"]})
    fit = glm("y ~ x", data, "binomial")
    new = pd.DataFrame({"x": [0, 5, None], "y": "yes"})
    assert drawn(plots.calibration(fit, new)) == near([fit.predict(new)[:2], [1, 1]])
    assert drawn(plots.calibration(CHANCE))[1] == near([3 / 13, 9 / 19, 17 / 27])


def test_a_path_is_in_standard_deviations_and_names_the_largest_first():
    ax = plots.path(lasso("sat ~ expend + frac", SAT))
    assert [text.get_text() for text in ax.get_legend().get_texts()] == [
        "frac",
        "expend",
    ]
    slope = lm("sat ~ expend + frac", SAT).coef["frac"] * SAT["frac"].std(ddof=0)
    assert ax.lines[1].get_ydata()[[0, -1]] == near([0, slope], 0.01)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: plots.added_variable(lm("sat ~ frac", SAT), "frak"), "mean 'frac'"),
        (lambda: plots.calibration(glm("sat ~ frac", SAT, "poisson")), "binomial"),
        (lambda: plots.calibration(CHANCE, {"x": [1]}), "no column 'yes'"),
        (lambda: plots.binned_residuals(CHANCE, bins=0), "bins"),
        (lambda: plots.fit(CHANCE, "x"), "axes, not str.*effect"),
        (lambda: plots.path(CHANCE), "ridge or lasso"),
    ],
)
def test_mistakes(call, message):
    with pytest.raises(ValueError, match=message):
        call()
