"""Names, order and values, held to R's. tests/reference/library lists the models."""

import numpy as np
import pytest
from scipy import stats
from support.library import assert_table, cases, data_of, fit_of, near, quietly, rows_of

from linbook import anova, cross_validate, diagnose, lm, multinomial, robust, vif

DIRECT, ITERATIVE = 1e-7, 1e-5


def check_measures(fit, r, rel):
    for name, value in r["measures"].items():
        assert getattr(fit, name) == near(value, rel), name


def check_coefficients(fit, r, rel):
    assert list(fit.coef.index) == r["names"]
    assert (fit.n, fit.df_residual) == (r["n"], r["df_residual"])
    assert_table(fit.tidy().join(fit.confint()).dropna(how="all"), r["tidy"], rel)
    check_measures(fit, r, rel)


def check_diagnostics(fit, r, rel):
    table = diagnose(fit).drop(columns="residual").loc[rows_of(r["diagnose"])]
    assert_table(table, r["diagnose"], rel, named=False)
    if r["vif"]:
        assert_table(quietly(vif, fit).to_frame(), r["vif"], rel)
    if r["robust"]:
        errors = fit.tidy()[[]].assign(
            **{f"HC{k}": robust(fit, f"HC{k}").se for k in range(4)}
        )
        assert_table(errors.dropna(), r["robust"], rel)


@cases("linear")
def test_lm(r):
    fit = fit_of(r)
    check_coefficients(fit, r, DIRECT)
    check_diagnostics(fit, r, DIRECT)
    assert fit.vcov.iloc[0].to_numpy() == near(r["vcov"], DIRECT, 1e-11 * r["vcov"][0])
    if r["f_test"]:
        assert [fit.f_test.statistic, *fit.f_test.df] == near(r["f_test"], DIRECT)
    for kind in (1, 2, 3):
        if expected := r[f"anova{kind}"]:
            assert_table(
                anova(fit, type=kind).drop(columns="mean_sq"), expected, DIRECT
            )

    new = data_of(r).loc[rows_of(r["intervals"])]
    single = fit.prediction_interval(new, weights=1).drop(columns="fit")
    both = fit.confidence_interval(new).join(single.add_prefix("single_"))
    assert_table(both, r["intervals"], DIRECT, named=False)
    if r["leave_one_out"] and fit.n < 400:
        assert cross_validate(fit, folds=fit.n) == near(r["leave_one_out"], DIRECT)


@cases("generalized")
def test_glm(r):
    fit = fit_of(r)
    assert fit.converged
    check_coefficients(fit, r, ITERATIVE)
    check_diagnostics(fit, r, ITERATIVE)
    for kind in (1, 2, 3):
        if expected := r[f"anova{kind}"]:
            columns = ["df", "deviance", "p_value"][: 3 if kind == 1 else 2]
            assert_table(anova(fit, type=kind).iloc[:-1][columns], expected, ITERATIVE)
    intervals = fit.confidence_interval(data_of(r).loc[rows_of(r["intervals"])])
    assert_table(intervals, r["intervals"], ITERATIVE, named=False)


@cases("categorical")
def test_multinomial(r):
    fit = fit_of(r, multinomial)
    assert fit.converged
    assert_table(fit.tidy()[["estimate", "se"]], r["tidy"], ITERATIVE)
    assert fit.coef.to_numpy().T.ravel() == near(fit.tidy()["estimate"])
    assert list(fit.coef) == list(fit.se) == r["outcomes"][1:]
    check_measures(fit, r, ITERATIVE)
    probabilities = fit.predict(data_of(r).loc[rows_of(r["probabilities"])])
    assert list(probabilities) == r["outcomes"]
    assert_table(probabilities, r["probabilities"], ITERATIVE, named=False)


@cases("nonlinear")
def test_nls(r):
    fit = fit_of(r)
    assert_table(fit.tidy(), r["tidy"], ITERATIVE)
    check_measures(fit, r, ITERATIVE)
    interval = fit.confidence_interval(fit.data.head(3))
    margin = stats.t.ppf(0.975, fit.df_residual) * np.array(r["fitted_se"])
    assert interval["fit"].to_numpy() == near(r["fitted"], ITERATIVE)
    assert interval["upper"].to_numpy() == near(r["fitted"] + margin, ITERATIVE)


@cases("learnt")
def test_learnt_columns(r):
    fit = quietly(lm, r["formula"], data_of(r).sample(frac=1, random_state=1))
    assert_table(fit.coef.to_frame(), r["coef"], DIRECT)
    if r["beyond"]:
        new = {"temp": [30, 75, 120], "wind": [30, 0, 9]}
        assert fit.predict(new).to_numpy() == near(r["beyond"], DIRECT)


@cases("nested")
def test_comparison(r):
    table = anova(*map(fit_of, r["models"])).drop(columns="statistic")
    is_lm = r["models"][0].keys().isdisjoint({"family", "start"})
    assert_table(table, r["table"], DIRECT if is_lm else ITERATIVE, named=False)


@cases("printed")
def test_summary_has_the_words_and_digits_of_r(r):
    def words(lines):
        return sorted(" ".join(line.split()) for line in lines if line.strip())

    ours = str(fit_of(r).summary()).splitlines()[3:]
    assert words(ours) == words(r["lines"])


@pytest.mark.parametrize("kind", [2, 3])
def test_robust_anova_squares_the_robust_t(kind):
    fit = robust(fit_of({"data": "sat", "formula": "sat ~ expend + frac"}))
    squares = fit.tidy()["statistic"].iloc[1:] ** 2
    assert anova(fit, type=kind)["statistic"].iloc[:-1].to_numpy() == near(
        squares, 1e-10
    )
