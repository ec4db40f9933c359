"""What glm, multinomial and nls do when the maximum is hard to find, or is absent."""

import numpy as np
import pandas as pd
import pytest
from support.library import base, near

from linbook import LinbookWarning, datasets, glm, multinomial, nls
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
