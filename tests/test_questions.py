"""anova, diagnostics and resampling, beyond the comparison with R."""

import time
import timeit

import numpy as np
import pandas as pd
import pytest
from support.library import base, near, quietly

from linbook import (
    LinbookWarning,
    anova,
    bootstrap,
    cross_validate,
    datasets,
    diagnose,
    drop1,
    glm,
    lm,
    multinomial,
    nls,
    plots,
    robust,
    vif,
)

pytestmark = pytest.mark.filterwarnings("error")

CARS = datasets.load("cars")
LINE = lm("y ~ x", base())
ALIASED = quietly(lm, "y ~ x + I(2 * x)", base())
LONELY = lm("y ~ g", base(g=[*"aabbbc"]))
REFITS = {
    "lm": lambda d: lm("dist ~ speed + offset(speed)", d, weights="speed"),
    "glm": lambda d: glm("dist ~ log(speed)", d, "poisson"),
    "nls": lambda d: nls("dist ~ a * speed^b", d, {"a": 1, "b": 1}),
    "multinomial": lambda d: multinomial("dist %% 3 ~ speed", d),
}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (
            lambda: anova(lm("y ~ g", base()), lm("y ~ poly(x, 2)", base())),
            "not nested",
        ),
        (
            lambda: anova(LINE, lm("y ~ x + g", base(x=[1, 2, 3, 4, 5, 7]))),
            "not nested",
        ),
        (lambda: anova(lm("y ~ offset(x^2)", base()), LINE), "not nested"),
        (
            lambda: anova(LINE, lm("y ~ x + g", base(g=[None, *"ababb"]))),
            r"rows \(6 and 5",
        ),
        (lambda: anova(LINE, lm("log(y) ~ x + g", base())), "responses"),
        (lambda: anova(LINE, lm("y ~ x + g", base(), weights="x")), "weights"),
        (lambda: anova(LINE, glm("y ~ x + g", base(), "poisson")), "Cannot test"),
        (lambda: anova(LINE, type=4), "1, 2, 3"),
        (lambda: anova(LINE, 2), "type=2"),
        (lambda: anova(ALIASED, type=3), "type=2"),
        (lambda: anova(REFITS["nls"](CARS)), "no terms"),
        (lambda: vif(ALIASED), r"I\(2 \* x\) is aliased"),
        (lambda: robust(LINE, "HC9"), "HC3"),
        (lambda: robust(LONELY), "row 5.*HC1"),
        (lambda: diagnose(base()), "fitted model"),
        (lambda: diagnose(REFITS["multinomial"](CARS)), "not multinomial"),
        (lambda: bootstrap(LINE, repeats=0.5), "repeats"),
        (lambda: cross_validate(LINE), "only 6 rows"),
        (lambda: cross_validate(LINE, folds=1), "at least 2"),
        (lambda: cross_validate(LONELY, folds=6), "Row 5"),
    ],
)
def test_mistakes(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_fits_of_different_rows_are_caught_though_their_responses_agree():
    data = base(y=[1, 1, 2, 3, 5, 4], x=[None, 2, 3, 4, 5, 6], z=[1, None, 3, 4, 5, 7])
    with pytest.raises(ValueError, match="rows"):
        anova(glm("y ~ 1 + x - x", data), glm("y ~ z", data))


def test_a_robust_comparison_is_the_robust_test():
    large = robust(lm("dist ~ poly(speed, 2)", CARS))
    table = anova(lm("dist ~ speed", CARS), large)
    assert table["p_value"].iloc[1] == near(large.tidy()["p_value"].iloc[2], 1e-9)


def test_multinomial_with_two_outcomes_is_logistic():
    data = datasets.load("womenlf")
    formula = "children ~ hincome + region"
    ours, logistic = multinomial(formula, data), glm(formula, data, "binomial")
    for kind in 1, 2, 3:
        assert anova(ours, type=kind).to_numpy() == near(
            anova(logistic, type=kind), 1e-7
        )


def test_a_row_with_leverage_one():
    row = diagnose(LONELY).iloc[5]
    assert row.to_numpy() == near([19, 0, 1, np.nan, np.nan, np.nan])


def test_one_term_has_no_inflation():
    assert vif(LINE).to_dict() == pytest.approx({"x": 1})


@pytest.mark.parametrize("model", REFITS.values(), ids=REFITS)
def test_bootstrap_is_refitting_on_resampled_rows(model):
    generator = np.random.default_rng(7)
    for draw in bootstrap(model(CARS), repeats=3, seed=7).to_numpy():
        refit = model(CARS.iloc[generator.integers(50, size=50)])
        assert draw == near(refit.tidy()["estimate"], 1e-6)


@pytest.mark.parametrize("model", REFITS.values(), ids=REFITS)
def test_leaving_one_out_is_refitting_without_each_row(model):
    data = CARS[::3]
    whole = model(data)
    predictions = [
        model(data.drop(k)).predict(data.loc[[k]]).iloc[0] for k in data.index
    ]
    errors = (whole.fitted + whole.residuals).to_numpy() - np.array(predictions)
    expected = np.sqrt((errors**2).sum() / len(data))
    assert cross_validate(whole, folds=len(data)) == near(expected, 1e-6)


def test_a_resample_without_the_baseline_estimates_nothing():
    fit = lm("y ~ g", {"g": [*"abbbbccc"], "y": [100, 1, 2, 3, 4, 5, 6, 7]})
    with pytest.warns(LinbookWarning, match="could not estimate"):
        draws = bootstrap(fit, repeats=50)
    assert draws["(Intercept)"].dropna().to_numpy() == pytest.approx(100)
    assert (draws["gb"].dropna() < -90).all()


def test_seeds():
    fit = lm("dist ~ speed", CARS)
    same = cross_validate(fit, seed=np.random.default_rng(3))
    assert same == cross_validate(fit, seed=3) != cross_validate(fit, seed=4)


@pytest.mark.parametrize("quiet_group", [1, 1e-7, 0])
def test_robust_errors_of_many_rows_are_those_of_the_group_means(quiet_group):
    rng = np.random.default_rng(1)
    groups = [rng.normal(0, spread, 8000) for spread in (quiet_group, 1, 30)]
    data = {"y": np.concatenate(groups), "g": np.repeat(list("abc"), 8000)}
    # With h = 1/n in each group, HC2 gives a mean its usual standard error.
    expected = [y.std(ddof=1) / np.sqrt(len(y)) for y in groups]
    se = robust(lm("y ~ 0 + g", data), "HC2").se
    assert se.to_numpy() == pytest.approx(expected, rel=1e-9, abs=1e-18)


@pytest.mark.parametrize("model", [lm, glm])
def test_a_type_3_test_that_depends_on_the_coding_is_refused(model):
    fit = model("y ~ x:z + z:g", base(z=[2, 7, 1, 8, 2, 8]))
    with pytest.raises(ValueError, match="not defined for z:g without the term z"):
        anova(fit, type=3)


def test_questions_about_a_wide_model_cost_little_more_than_its_fit():
    rng = np.random.default_rng(1)
    data = pd.DataFrame(rng.normal(size=(3000, 501))).add_prefix("x")

    def seconds(work):
        return min(timeit.repeat(work, timer=time.process_time, number=1, repeat=2))

    allowed, fit = 10 * seconds(lambda: lm("x0 ~ .", data)), lm("x0 ~ .", data)
    assert seconds(lambda: anova(fit, type=2)) < allowed
    assert seconds(lambda: anova(fit, type=3)) < allowed
    assert seconds(lambda: drop1(fit)) < allowed
    assert seconds(lambda: cross_validate(fit, folds=fit.n)) < allowed
    assert seconds(lambda: plots.fit(fit)) < allowed


def test_an_aliased_column_leaves_the_bootstrap_of_the_others_alone():
    aliased = quietly(lm, "dist ~ speed + I(2 * speed)", CARS)
    draws = bootstrap(aliased, repeats=20).to_numpy()
    assert draws[:, :2] == near(bootstrap(lm("dist ~ speed", CARS), repeats=20), 1e-9)
    assert np.isnan(draws[:, 2]).all()


@pytest.mark.parametrize("interval", ["confidence_interval", "prediction_interval"])
def test_a_multinomial_fit_says_why_it_has_no_interval(interval):
    with pytest.raises(ValueError, match="a probability for each outcome"):
        getattr(multinomial("dist %% 3 ~ speed", CARS), interval)({"speed": 10})
