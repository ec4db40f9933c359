import itertools

import numpy as np
import pytest
from support.compare import close


def assert_points_are_inside(frame):
    for panel in frame.panels:
        points = panel.marks[0]
        assert panel.x_axis.low < points.x.min() <= points.x.max() < panel.x_axis.high
        assert panel.y_axis.low < points.y.min() <= points.y.max() < panel.y_axis.high


def test_the_slope_falls_overall_and_rises_in_every_band(prose, r):
    ran = prose("spending_in_bands")
    band_slopes = [ran.lm("sat ~ expend", band).coef["expend"] for band in ran.bands]
    assert ran.alone.coef.to_numpy() == close(r["alone_coef"])
    assert -3 < ran.alone.tidy().loc["expend", "statistic"] < -2.7
    assert band_slopes == close(r["band_slopes"])
    assert min(band_slopes) > 0
    assert ran.states["expend"].max() > 2 * ran.states["expend"].min()


def test_spending_and_participation(example, r):
    ran = example("spending-and-participation")
    assert ran.both.coef.to_numpy() == close(r["both_coef"])
    assert ran.pair.to_numpy() == close(r["pair"])


def test_the_formulas_give_both_slopes_and_the_standard_errors(prose, r):
    ran = prose("mse = (both")
    assert ran.slope == close(r["both_coef"][1])
    assert ran.b1 + ran.b2 * ran.d == close(r["alone_coef"][1])
    assert np.sqrt(ran.mse * np.diag(ran.inverse)) == close(r["both_se"])
    assert ran.states.loc[ran.extra_spending.idxmax(), "state"] == "New Jersey"
    assert ran.states.query("expend > 7.5")["frac"].min() > 40


def test_the_confounder_needs_both_links(interactive):
    figure = interactive("fig-confounder-strength")

    def read(name, **controls):
        return float(figure(**controls).readouts[name].replace("−", "-"))

    unbiased = read("Simple slope", link=0, effect=0)
    assert read("Simple slope", link=0, effect=3) == unbiased
    assert read("Simple slope", link=0.8, effect=0) == 1
    assert read("Simple slope") < 0
    assert read("Simple slope", link=0.4, effect=3) > 2
    for link, effect in itertools.product([-0.8, -0.6, 0, 0.6, 0.8], [-3, 3]):
        partial = read("Partial slope", link=link, effect=effect)
        assert partial == 1
        assert_points_are_inside(figure(link=link, effect=effect))


def test_adding_the_father(example, r):
    ran = example("adding-the-father")
    assert ran.two.coef.to_numpy() == close(r["two_coef"])
    assert [ran.one.r_squared, ran.two.r_squared] == close(r["heights_r2"])
    shift = ran.one.coef["mother"] - ran.two.coef["mother"]
    assert shift == close(ran.two.coef["father"] * ran.father_on_mother)
    assert 0 < shift < 0.02


def test_grants_by_lottery(example):
    ran = example("grants-by-lottery")
    # Given the grant, the score has variance 325 and the applicants 425.
    given_collider = 10 - 30 * 325 / 425
    assert ran.worth == pytest.approx([10, 0, given_collider], abs=1)
    assert ran.fit.r_squared > ran.lm("score ~ grant + teachers", ran.schools).r_squared


def test_the_simulations_bear_out_the_theorems(prose):
    ran = prose("rejected = F")
    # Each tolerance is about four standard errors of the simulation.
    sd = 30 * np.sqrt(np.diag(ran.inverse))
    assert (abs(ran.estimates.mean(axis=1) - [1000, 12, -3]) < 0.04 * sd).all()
    assert ran.estimates.std(axis=1) == pytest.approx(sd, rel=0.03)
    assert ran.sse.mean() / 47 == pytest.approx(900, rel=0.01)
    assert ran.rejected.mean() == pytest.approx(0.05, abs=0.009)


def test_three_measures_of_resources(example, r):
    ran = example("three-measures-of-resources")
    singly = ran.large.tidy()["p_value"].iloc[2:]
    assert singly.to_numpy() == close(r["large_p"])
    jointly = ran.together.iloc[1][["sum_sq", "statistic", "p_value"]]
    assert jointly.to_numpy() == close(r["together"])
    assert jointly["p_value"] < 0.05 < 0.25 < singly.min()


def test_order_and_choice_of_terms(prose, r):
    ran = prose("scores = {}")
    assert ran.shares.loc["expend"].to_numpy() == close(r["expend_sums"])
    scores = ran.scores
    assert scores["adjusted"].to_numpy() == close(r["adjusted"])
    assert scores["AIC"].to_numpy() == close(r["aic"])
    assert scores["CV"].to_numpy() == close(r["cv"])
    best = {scores["adjusted"].idxmax(), scores["AIC"].idxmin(), scores["CV"].idxmin()}
    assert best == {"frac + expend"}


def test_searching_raises_false_alarms(prose):
    named, chosen = prose("alarms = ").alarms
    assert named == pytest.approx(0.05, abs=0.03)
    assert chosen == pytest.approx(1 - 0.95**20, abs=0.07)


def test_collinearity_spreads_the_slopes_and_spares_their_sum(interactive):
    figure = interactive("fig-collinear-estimates")
    apart, close_together = figure(r=0), figure(r=0.98)
    for frame, correlation in ((apart, 0), (close_together, 0.98)):
        assert_points_are_inside(frame)
        inflation = 1 / (1 - correlation**2)
        assert frame.readouts["VIF"] == f"{inflation:.1f}"
        spread = float(frame.readouts["sd of the first slope"])
        assert spread == pytest.approx(np.sqrt(inflation / 40), rel=0.2)
    sums = [float(f.readouts["sd of their sum"]) for f in (apart, close_together)]
    assert sums[1] < sums[0]


def test_longley_collinearity(example, r):
    ran = example("longley-collinearity")
    assert ran.all_six.coef.to_numpy() == close(r["longley_coef"])
    assert ran.table["vif"].to_numpy() == close(r["longley_vif"])
    assert 1 / (1 - ran.r2_gnp) == close(r["longley_vif"][1])
    assert ran.misses == close(r["longley_cv"])
    assert ran.misses[1] < ran.misses[0]
    lower, upper = ran.all_six.confint().loc["gnp"]
    assert lower < 0 < upper


def test_the_midparent_is_aliased(prose, r):
    coef = prose("aliased = lm").aliased.coef
    assert np.isnan(coef["midparent_height"])
    assert coef.dropna().to_numpy() == close(r["two_coef"])


def test_the_report_finds_the_regions(example, r):
    ran = example("school-spending-by-region")
    assert list(ran.states["region"]) == r["regions"]
    assert list(ran.states["division"]) == r["divisions"]
    assert ran.logged.aic < ran.straight.aic - 10
    assert ran.logged.tidy().loc["expend", "statistic"] == close(r["logged_t"])
    assert r["logged_t"] > 3

    assert list(ran.ranked.index) == r["ranked"]
    assert set(ran.states.loc[ran.ranked.index[:4], "region"]) == {"South"}
    assert ran.states.loc["Tennessee", "region"] == "South"
    assert "Tennessee" in ran.ranked.index[-4:]
    extras = ran.states[["extra_score", "extra_spending", "region"]]
    means = extras.groupby("region", observed=True).mean()
    assert means["extra_score"].to_numpy() == close(r["score_by_region"])
    assert means["extra_spending"].to_numpy() == close(r["spending_by_region"])
    assert set(means.idxmin()) == {"South"}
    assert means.loc["South"].max() < 0 < means.loc["North Central"].min()

    tested = ran.regions_test.iloc[1][["statistic", "p_value"]]
    assert tested.to_numpy() == close(r["regions_test"])
    assert tested["p_value"] < 0.01


def test_the_regions_weaken_the_conclusion(example, prose, r):
    ran = example("school-spending-by-region")
    assert ran.odd_one == r["odd_one"]
    assert ran.final.sigma == close(r["final_sigma"])
    assert ran.answers.to_numpy().ravel() == close(r["answers"])

    estimate, lower, upper = (ran.answers[column] for column in ran.answers)
    chosen = estimate["four regions"]
    assert round(chosen / estimate["no geography"], 1) == 0.5
    assert list(lower.index[lower > 0]) == ["nine divisions", "no geography"]
    assert 0 < estimate.min() < estimate[f"without {ran.odd_one}"] < chosen
    width = upper - lower
    assert 1 < width["robust errors"] / width["four regions"] < 1.15
    assert lower.min() > r["alone_answer"][0] / 3
    assert min(r["lower_without_regions"]) > 0

    page = prose("labels = [")
    assert page.divisions_test["p_value"] == close(r["divisions_p"])
    assert r["divisions_p"] > 0.1
    drawn = page.shown[["estimate", "lower", "upper"]].to_numpy()
    assert drawn[0] == close(r["alone_answer"])
    assert drawn[0].max() < 0
    assert drawn[2] == close(r["answers"][:3])


def test_answers_worked_on_paper(exercise):
    ran = exercise("best-of-twelve-foods")
    assert [ran.thirty_mse, ran.thirty_adjusted] == close([18, 0.565])
    assert [ran.inflation, ran.schooling_alone, ran.legs_f] == close([6.25, 1800, 40])
    assert round(1 / ran.some_food) == 5
    found = exercise("half-measured-confounder").found
    assert list(found.values()) == pytest.approx([1 / 2, 1 / 3, 0], abs=0.012)


def test_answers_from_data(exercise, r):
    ran = exercise("write-partial-slope")
    columns = (ran.states[name] for name in ("sat", "expend", "frac"))
    assert ran.partial_slope(*columns) == close(r["both_coef"][1])

    ran = exercise("write-nested-test")
    assert [ran.parents_f, ran.parents_p] == close(r["parents"])
    assert ran.parents_p > 0.1

    gains = exercise("aic-on-different-rows").gains
    assert list(gains.values()) == close(r["aic_gains"])
    assert 2 < gains["same rows"] < gains["as they come"] / 5

    ran = exercise("three-measurements-of-a-penguin")
    assert ran.bill_test["statistic"] == close(r["bill_f"])
    assert ran.errors == close(r["penguin_cv"])
    assert ran.bird.to_numpy() == close(r["bird"])
    assert ran.vif(ran.full).max() < 3
