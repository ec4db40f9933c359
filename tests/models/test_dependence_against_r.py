"""gls, mixed and rlm, held to nlme, lmerTest and MASS by dependence.R."""

import numpy as np
from support.library import assert_table, cases, data_of, fit_of, near, quietly, rows_of

from linbook import anova, gls, mixed, rlm, vif

TOLERANCE = 1e-4


def assert_rows(ours, table):
    assert_table(ours.loc[rows_of(table)].to_frame(), table, TOLERANCE, named=False)


def assert_shared(fit, r, tidy):
    assert_table(tidy.dropna(subset="estimate"), r["tidy"], TOLERANCE)
    for name, value in r["measures"].items():
        assert getattr(fit, name) == near(value, 1e-5), name
    assert_rows(fit.residuals, r["residuals"])
    if r.get("vif"):
        assert_table(quietly(vif, fit).to_frame(), r["vif"], TOLERANCE)


@cases("gls", "dependence")
def test_gls(r):
    fit = fit_of(r, gls)
    assert_shared(fit, r, fit.tidy())
    in_order = fit.whitened_residuals[fit.data[r["time"]].sort_values().index]
    assert in_order[:8].to_numpy() == near(r["whitened"], TOLERANCE, 1e-5)
    if r["anova1"]["rows"]:
        assert_table(anova(fit).drop(columns="df_error"), r["anova1"], TOLERANCE)


@cases("mixed", "dependence")
def test_mixed(r):
    fit = fit_of(r, mixed)
    assert_shared(fit, r, fit.tidy().assign(df=fit.df))
    assert fit.group_sd.to_numpy() == near(r["sd"], TOLERANCE, 1e-6)
    correlations = fit.group_correlations.to_numpy()[np.triu_indices(len(r["sd"]), 1)]
    assert correlations[correlations != 0] == near(r["correlations"], TOLERANCE, 1e-5)
    assert ("boundary" in str(fit.summary())) == r["singular"]

    ours = fit.group_effects.rename(index=str).loc[r["effects"]["rows"]]
    assert ours.to_numpy() == near(r["effects"]["values"], TOLERANCE, 1e-5)
    data = data_of(r)
    assert fit.predict(data)[fit.index].to_numpy() == near(fit.fitted, 1e-9)
    if r["population"]:
        assert_rows(fit.predict(data[fit.predictors]), r["population"])
    for type in (1, 2, 3):
        if table := r[f"anova{type}"]:
            assert_table(anova(fit, type=type), table, TOLERANCE)


@cases("rlm", "dependence")
def test_rlm(r):
    fit = fit_of(r, rlm)
    assert_shared(fit, r, fit.tidy().drop(columns="p_value"))
    assert fit.robust_weights.nsmallest(6).to_numpy() == near(r["robust_weights"])
    if r["anova2"]:
        ours = anova(fit, type=2).drop(columns="df_error")
        assert_table(ours, r["anova2"], TOLERANCE)
