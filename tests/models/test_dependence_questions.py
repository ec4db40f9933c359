"""Each question either has an answer for gls, mixed and rlm, or says why not."""

import numpy as np
import pytest
from matplotlib.figure import Figure
from support.library import data_of, near

from linbook import bootstrap, cross_validate, diagnose, gls, mixed, plots, rlm, robust

pytestmark = pytest.mark.filterwarnings("error")
DATA = data_of({"data": "groups"}).dropna().rename_axis("t").reset_index()
MODELS = {
    "gls": lambda *rest: gls("y ~ x + b", rest[0], "t", *rest[1:]),
    "mixed": lambda *rest: mixed("y ~ x + b + (x | g)", *rest),
    "rlm": lambda *rest: rlm("y ~ x + b", *rest),
}


@pytest.mark.parametrize("model", ["gls", "mixed"])
@pytest.mark.parametrize("question", [bootstrap, cross_validate])
def test_dependent_rows_are_not_drawn_singly(model, question):
    with pytest.raises(ValueError, match="cannot be drawn or held out"):
        question(MODELS[model](DATA))


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("question", [diagnose, robust, plots.leverage])
def test_there_are_no_leverages(model, question):
    with pytest.raises(ValueError, match=f"independent rows.* not {model}"):
        question(MODELS[model](DATA))


@pytest.mark.parametrize("model", MODELS)
def test_the_other_diagnostic_plots_are_drawn(model):
    axes = plots.diagnostics(MODELS[model](DATA)).axes
    titles = [ax.get_title() for ax in axes if ax.get_visible()]
    assert titles == ["Residuals", "Normal Q-Q", "Scale"]


@pytest.mark.parametrize("model", MODELS)
def test_a_row_of_weight_zero_is_as_good_as_absent(model):
    kept = (DATA["g"] != "g07") & (DATA["a"] != "r")
    fit, expected = MODELS[model](DATA, 1.0 * kept), MODELS[model](DATA[kept])
    assert fit.tidy().to_numpy() == near(expected.tidy())
    assert fit.fitted[kept].to_numpy() == near(expected.fitted)
    assert (
        len(plots.scale(fit, Figure().subplots()).collections[0].get_offsets()) == fit.n
    )


@pytest.mark.parametrize("model", MODELS)
def test_the_quantile_plot_has_residuals_of_the_right_scale(model):
    fit = MODELS[model](DATA)
    scaled = fit.whitened_residuals if model == "gls" else fit.residuals / fit.sigma
    drawn = plots.qq(fit, Figure().subplots()).collections[0].get_offsets()
    assert np.asarray(drawn)[:, 1] == near(np.sort(scaled))


def test_a_mixed_model_is_drawn_as_the_populations_line():
    fit = mixed("y ~ x + (x | g)", DATA)
    ax = plots.fit(fit, Figure().subplots(), interval="both")
    x, y = ax.lines[0].get_data()
    assert np.asarray(y) == near(fit.coef.iloc[0] + fit.coef["x"] * x)
