import numpy as np
import pytest
from support.library import near

from linbook import LinbookWarning, bootstrap, datasets, lm, rlm

pytestmark = pytest.mark.filterwarnings("error")
RACES = datasets.load("hill_races")
FORMULA = "time ~ dist + climb"


def test_it_is_least_squares_with_its_own_weights():
    fit = rlm(FORMULA, RACES)
    assert lm(FORMULA, RACES, fit.robust_weights).coef.to_numpy() == near(fit.coef)


@pytest.mark.parametrize("wild", [999, 1e9, 1e30])
def test_a_wild_response_has_no_more_pull_for_being_wilder(wild):
    fit = rlm(FORMULA, RACES.replace({"time": {78.65: wild}}))
    assert fit.tidy().to_numpy() == near(rlm(FORMULA, RACES).tidy(), 1e-3)


@pytest.mark.parametrize("slope", [0, 0.3])
def test_a_line_through_most_of_the_rows(slope):
    x = np.arange(20.0)
    with pytest.warns(LinbookWarning, match="scale is zero"):
        fit = rlm("y ~ x", {"x": x, "y": slope * x + 5 * np.isin(x, [6, 11])})
    assert fit.coef.to_numpy() == near([0, slope], abs=1e-9)
    assert fit.tidy()["p_value"].isna().all()
    assert np.flatnonzero(fit.robust_weights < 1).tolist() == [6, 11]


def test_each_bootstrap_sample_is_fitted_robustly():
    rows = np.random.default_rng(1).integers(35, size=35)
    draw = bootstrap(rlm(FORMULA, RACES), 1, seed=1).iloc[0]
    assert draw.to_numpy() == near(rlm(FORMULA, RACES.iloc[rows]).coef)


def test_what_needs_normal_errors_is_refused():
    fit = rlm(FORMULA, RACES)
    with pytest.raises(AttributeError, match="no likelihood"):
        _ = fit.aic
    with pytest.raises(ValueError, match="normal errors"):
        fit.prediction_interval()
