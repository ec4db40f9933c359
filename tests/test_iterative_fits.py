"""What glm, multinomial and nls do when the maximum is hard to find, or is absent."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from support.library import base, near

from linbook import (
    LinbookWarning,
    anova,
    datasets,
    diagnose,
    glm,
    multinomial,
    nls,
    robust,
)
from linbook.models.likelihood import progress

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("link", ["logit", "probit", "cloglog", "cauchit"])
@pytest.mark.parametrize(
    "x", [[1, 2, 3, 4, 5, 6], [1, 2, 3, 3, 5, 6]], ids=["complete", "quasi"]
)
def test_separation(link, x):
    with pytest.warns(LinbookWarning, match="Separation.* x"):
        fit = glm("y ~ x", base(x=x, y=[0, 0, 0, 1, 1, 1]), "binomial", link)
    assert not fit.converged
    assert "Separation" in str(fit.summary())


@pytest.mark.parametrize("family", ["binomial", "poisson", "quasipoisson"])
def test_a_group_with_no_events_spoils_only_its_own_coefficient(family):
    with pytest.warns(LinbookWarning, match=r"no finite estimate for gb\.$"):
        fit = glm("y ~ g", base(y=[1, 0, 0, 0, 0, 0]), family)
    assert fit.predict({"g": "a"}).item() == near(1 / 3, 1e-9)


def test_multinomial_separation():
    data = {"g": [*"aaabbbb"], "y": [*"pqrpqpq"]}
    with pytest.warns(LinbookWarning, match=r"no finite estimate for r:gb\.$"):
        fit = multinomial("y ~ g", data)
    assert fit.fitted.iloc[-1].to_numpy() == near([0.5, 0.5, 0], abs=1e-8)


@pytest.mark.parametrize("far", [1e2, 1e4, 1e7])
def test_a_far_point_is_not_separation(far):
    data = pd.concat([base(y=[0, 0, 1, 0, 1, 1]), base(x=far, y=1).head(1)])
    assert glm("y ~ x", data, "binomial").coef.to_numpy() == near([-4.24910, 1.21403])
    assert multinomial("y ~ x", data).coef["1"].to_numpy() == near([-4.24910, 1.21403])


@pytest.mark.parametrize(
    ("family", "link", "y"),
    [
        ("poisson", "identity", [0, 0, 0, 2, 9, 20]),
        ("binomial", "log", [0, 0, 1, 0, 1, 1]),
    ],
)
def test_a_maximum_on_the_edge_is_reported(family, link, y):
    with pytest.warns(LinbookWarning, match="did not converge.*edge"):
        assert not glm("y ~ x", base(y=y), family, link).converged


def test_running_out_of_iterations_is_reported(monkeypatch):
    monkeypatch.setattr(progress, "MOST_ITERATIONS", 2)
    with pytest.warns(LinbookWarning, match="did not converge"):
        assert not glm("y ~ x", base(), "poisson").converged


def test_starts_that_r_cannot_find():
    """With a mean for each group, any link must give the groups' own means."""
    data = base(y=[-1, 0, 7, 4, 14, 19])
    assert glm("y ~ g", data, link="log").predict({"g": "a"}).item() == near(1)
    data = base(y=[1, 1, 0, 0, 0, 1])
    assert glm("y ~ g", data, "binomial", "log").predict({"g": "a"}).item() == near(
        2 / 3
    )


def test_an_inverse_link_interval_may_be_unbounded():
    interval = glm("y ~ x", base(), "gamma").confidence_interval({"x": 6.5}).iloc[0]
    assert 0 < interval["lower"] < interval["fit"] < interval["upper"] == np.inf


def test_a_square_root_link_interval_stops_at_zero():
    interval = (
        glm("y ~ x", base(), "poisson", "sqrt").confidence_interval({"x": 0}).iloc[0]
    )
    assert 0 == interval["lower"] < interval["fit"] < interval["upper"]


@pytest.mark.parametrize("family", ["poisson", "binomial"])
def test_fractional_counts_are_reported(family):
    with pytest.warns(LinbookWarning, match="whole"):
        glm("y / 20 ~ x", base(), family)


@pytest.mark.parametrize(
    ("formula", "options", "message"),
    [
        ("y ~ x", {"family": "normal"}, "family must be one of"),
        ("y ~ x", {"family": "poisson", "link": "logit"}, "'log', 'identity'"),
        ("y ~ x", {"family": "binomial"}, "y holds 2.*cbind"),
        ("cbind(y, 10 - y) ~ x", {"family": "binomial"}, "negative"),
        ("factor(x) ~ y", {"family": "binomial"}, "multinomial"),
        ("y - 3 ~ x", {"family": "poisson"}, "y - 3 holds -1"),
        ("y - 2 ~ x", {"family": "exponential"}, "positive"),
        ("g ~ x", {"family": "poisson"}, "labels"),
        ("-y ~ x", {"link": "log"}, "another link"),
    ],
)
def test_glm_mistakes(formula, options, message):
    with pytest.raises(ValueError, match=message):
        glm(formula, base(), **options)


@pytest.mark.parametrize(
    ("formula", "message"),
    [("g ~ offset(x)", "offset"), ("factor(0 * x) ~ y", "from 2 to")],
)
def test_multinomial_mistakes(formula, message):
    with pytest.raises(ValueError, match=message):
        multinomial(formula, base())


@pytest.mark.parametrize("start", [{"vm": 1, "k": 1}, {"vm": 1e4, "k": 1e-4}])
def test_nls_from_a_poor_start(start):
    treated = datasets.load("puromycin").head(12)
    fit = nls("rate ~ vm * conc / (k + conc)", treated, start)
    assert fit.coef.to_numpy() == near([212.68, 0.06412], 1e-4)


def test_nls_on_data_with_no_noise():
    x = np.arange(6)
    with pytest.warns(LinbookWarning, match="exact"):
        fit = nls("y ~ a * x^b", {"x": x, "y": 2 * x**1.5}, {"a": 1, "b": 1})
    assert fit.coef.to_numpy() == near([2, 1.5], 1e-12)


@pytest.mark.parametrize(
    ("formula", "start", "message"),
    [
        ("y ~ a * x^b", {"a": 1}, "no column 'b'.*start"),
        ("y ~ a * x", {"a": 1, "b": 1}, "'b', which is not in the formula"),
        ("y ~ a * x", {"a": "1"}, "must be a number"),
        ("y ~ a * x", [1], "name each parameter"),
        ("y ~ a * b * x", {"a": 1, "b": 1}, "cannot determine b"),
        ("y ~ log(x - a)", {"a": 3}, "undefined"),
        ("y ~ a * g", {"a": 3}, "g holds labels"),
        ("y ~ scale(x^a)", {"a": 3}, "scale"),
        ("-y ~ exp(a * x)", {"a": 1}, "start values"),
    ],
)
def test_nls_mistakes(formula, start, message):
    with pytest.raises(ValueError, match=message):
        nls(formula, base(), start)


def test_nls_uses_the_rows_at_dose_zero():
    data = {"x": [0, 0, 0.1, 0.3, 1, 3, 10, 30], "y": [5, 5, 16, 27, 51, 77, 95, 100]}
    start = {"e0": 3, "em": 95, "c": 1, "h": 1}
    for curve in "em / (1 + (c/x)^h)", "em / (1 + exp(h * (log(c) - log(x))))":
        fit = nls(f"y ~ e0 + {curve}", data, start)
        assert fit.coef.to_numpy() == near([5.43326, 99.9805, 1.15628, 0.94398])
        assert fit.se["e0"] == near(0.86028)
        at_zero = fit.confidence_interval({"x": 0})[["lower", "upper"]]
        assert at_zero.to_numpy()[0] == near(fit.confint().loc["e0"])


def test_nls_converges_where_r_does():
    i = np.arange(1, 101)
    data = {"x": -i / 10, "y": (100 + 10 * np.exp(-i / 20) + np.sin(i) / 10).round(2)}
    fit = nls("y ~ C + A * exp(B * x)", data, {"C": 1, "A": 1, "B": 1})
    assert fit.coef.to_numpy() == near([100.00096, 10.01978, 0.501294])


@pytest.mark.parametrize("shape", [0.1, 0.03])
def test_a_very_skewed_gamma_response(shape):
    """Under a log link, the likelihood equations are X'(y/μ - 1) = 0."""
    rng = np.random.default_rng(1)
    for _ in range(20):
        x = rng.normal(size=200)
        fit = glm("y ~ x", {"x": x, "y": rng.gamma(shape, np.exp(x))}, "gamma", "log")
        assert ((fit.y / fit.fitted - 1) @ fit.X).to_numpy() == near([0, 0], abs=1e-3)


@pytest.mark.parametrize("link", ["logit", "probit", "cloglog"])
def test_rare_events_in_vast_numbers_of_trials(link):
    data = {"k": [0, 2, 0, 7], "g": [*"aabb"]}
    fit = glm("cbind(k, 1e8 - k) ~ g", data, "binomial", link)
    assert fit.converged
    assert fit.fitted.to_numpy() == near([1e-8, 1e-8, 3.5e-8, 3.5e-8], 1e-6, 0)


@pytest.mark.parametrize(
    ("link", "n", "coef"),
    [
        ("probit", 5000, [0.0009153129, 2.014759]),
        ("cloglog", 5000, [-0.572051, 2.195317]),
    ],
)
def test_one_flipped_outcome(link, n, coef):
    x = np.linspace(-10, 10, n)
    y = x + np.random.default_rng(1).normal(size=n) / 2 > 0
    y[-1] = False
    fit = glm("y ~ x", {"x": x, "y": y}, "binomial", link)
    assert fit.converged
    assert fit.coef.to_numpy() == near(coef)


def test_a_flipped_outcome_far_into_a_thin_tail():
    """The likelihood equations, with each ratio of density to tail found in logs."""
    x = np.linspace(-10, 10, 1000)
    y = x + np.random.default_rng(1).normal(size=1000) / 2 > 0
    y[-1] = False
    fit = glm("y ~ x", {"x": x, "y": y}, "binomial", "probit")
    sign = 2 * y - 1
    z = sign * (fit.X @ fit.coef).to_numpy()
    score = sign * np.exp(stats.norm.logpdf(z) - stats.norm.logcdf(z)) @ fit.X
    assert fit.converged
    assert score.to_numpy() == near([0, 0], abs=1e-4)


def test_rows_of_weight_zero_raise_no_numerical_warning():
    data = base(x=[1, 2, 3, 4, 5, 1e4], w=[1, 1, 1, 1, 1, 0])
    outcomes = {"poisson": "y", "gamma": "y", "binomial": "g", "quasibinomial": "g"}
    for family, left in outcomes.items():
        fit = glm(f"{left} ~ x", data, family, None if left == "g" else "log", "w")
        five = glm(f"{left} ~ x", data.head(5), fit.family, fit.link)
        assert "weight zero" in str(fit.summary())
        for question in diagnose, anova, lambda fit: robust(fit).tidy():
            assert question(fit).to_numpy() == near(question(five), 1e-6, 1e-9)


def test_counts_of_too_many_outcomes():
    with pytest.raises(ValueError, match="2 to 100 outcomes"):
        multinomial(f"cbind({', '.join(['y'] * 101)}) ~ x", base())


def test_nls_follows_a_parameter_through_a_remainder():
    """R's nls, for a sawtooth with its phase and period."""
    x = np.arange(12) + 0.5
    y = 3 * ((x - 1.2) % 4) + (np.sin(x + 0.5) / 10).round(2)
    fit = nls("y ~ a * ((x - s) %% p)", {"x": x, "y": y}, {"a": 3, "s": 1.1, "p": 4.02})
    assert fit.coef.to_numpy() == near([2.99116105, 1.18729340, 4.01059301])
    assert fit.se.to_numpy() == near([0.021547562, 0.018207351, 0.008742474])
