"""Simulated values are allowed about four of their standard errors."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from support.compare import close

from figures.statistical_model import departures
from linbook import lm


def fits(mark, panel):
    return all(
        axis.low <= np.nanmin(values) and np.nanmax(values) <= axis.high
        for values, axis in ((mark.x, panel.x_axis), (mark.y, panel.y_axis))
    )


def test_same_temperature(example, in_r):
    ran = example("same-temperature")
    days = ran.same.sort_values("ozone")
    assert days["ozone"].tolist() == sorted(in_r("same-temperature").same.ozone)
    assert days["wind"].iloc[-1] < days["wind"].iloc[:-1].min() / 2
    assert days["wind"].iloc[:2].min() > days["wind"].median()
    windiest = days[days["wind"] == days["wind"].max()]
    assert windiest["ozone"].nunique() == len(windiest) > 1
    assert (ran.air["month"][ran.missing] == 6).mean() > 0.5


def test_no_line_gives_the_arch_errors_of_mean_zero():
    service = np.linspace(0, 10, 80)
    noise = 3 * np.random.default_rng(12).normal(size=80)  # The figure's first draws.
    curved = departures(service)["(a) The mean is curved"]
    true_means = 50 + 5 * service + curved - noise
    # The means lie on a parabola, so even the nearest line misses them.
    assert np.allclose(np.diff(true_means, 3), 0)
    error_means = true_means - np.polyval(np.polyfit(service, true_means, 1), service)
    assert max(error_means[0], error_means[-1]) < -5 < 5 < error_means[40]


def test_each_company_breaks_its_assumption():
    curved, fanned, dependent, skewed = departures(np.linspace(0, 10, 80)).values()
    assert abs(curved.mean()) < 1
    assert max(curved[:10].mean(), curved[-10:].mean()) < 0 < curved[30:50].mean()
    assert fanned[40:].std() > 2 * fanned[:40].std()
    assert np.corrcoef(dependent[1:], dependent[:-1])[0, 1] > 0.7
    assert np.median(skewed) < 0 < -2 * skewed.min() < skewed.max()


def test_spread_in_bands(example, in_r):
    ran, shown = example("spread-in-bands"), in_r("spread-in-bands")
    assert ran.heights["std"].to_numpy() == close(shown.heights.sd)
    assert ran.ozone["std"].to_numpy() == close(shown.ozone.sd)
    assert ran.heights["std"].max() < 1.2 * ran.heights["std"].min()

    residuals = lm("ozone ~ temp", ran.air).residuals
    temp = ran.air["temp"][residuals.index]
    without_trend = ran.in_bands(temp, residuals, [55, 70, 80, 100])["std"]
    assert without_trend.iloc[-1] > 2 * without_trend.iloc[0]


def test_the_normal_curve_keeps_its_area(interactive, r):
    curve = interactive("fig-normal-curve")
    for mean, sigma in product((-2, 2), (0.3, 2)):
        frame = curve(mean=mean, sigma=sigma)
        line = frame.panels[0].marks[2]
        assert frame.readouts["Shaded area"] == f"{r['within'][0]:.3f}"
        assert np.trapezoid(line.y, line.x) == pytest.approx(1, abs=1e-3)
    peak = curve(sigma=0.3).panels[0].marks[2].y.max()
    assert peak == close(r["narrowest_peak"])
    assert 1 < peak < frame.panels[0].y_axis.high


def test_shifting_and_stretching(prose, r, in_r):
    assert in_r().shares == pytest.approx(r["within"], abs=0.006)
    w = prose("w = 3 * z").w
    assert [round(w.mean(), 1), round(w.var(), 1)] == [10, 9]
    shares = [(abs(w - 10) < 3 * k).mean() for k in (1, 2, 3)]
    assert shares == pytest.approx(r["within"], abs=0.006)


def test_cross_sections_follow_the_line_inside_their_axes(interactive):
    sections = interactive("fig-cross-sections")
    for years, sigma in product((0, 10), (2.5, 7)):
        panel = sections(years=years, sigma=sigma).panels[0]
        curve = panel.marks[4]
        density = stats.norm.pdf(curve.y, 50 + 5 * years, sigma)
        assert curve.x - years == close(14 * density)
        assert fits(curve, panel)


def test_salary_probabilities(example, r):
    ran = example("salary-probabilities")
    assert [ran.within_one, ran.within_two] == close(r["within"][:2])
    assert ran.by_table == close(ran.directly)


def test_the_interval_has_its_area(interactive, r):
    interval = interactive("fig-salary-interval")

    def chance(**controls):
        return float(interval(**controls).readouts["Probability"])

    assert chance() == round(r["within"][0], 4)
    assert chance(one=83, other=67) == round(r["within"][1], 4)
    assert chance(years=6) == round(r["first_interval_at_six"], 4)
    assert chance(one=75, other=75) == 0


def test_junior_earns_more(example, in_r):
    ran, shown = example("junior-earns-more"), in_r("junior-earns-more")
    assert ran.gap.cdf(0) == close(shown.junior_ahead)
    assert (ran.d < 0).mean() == pytest.approx(shown.junior_ahead, abs=0.005)
    assert ran.d.std() == pytest.approx(4000 * np.sqrt(2), rel=0.01)


def test_simulate_company_a(example, r, in_r):
    ran = example("simulate-company-a")
    assert ran.staff["y"].to_numpy() == close(ran.salaries)
    shown = in_r("simulate-company-a")
    assert in_r().salaries == close(shown.salaries)
    assert round(shown.salaries.std(ddof=1) / 4000) == round(
        ran.staff["y"].std() / 4000
    )
    for errors in (ran.errors, shown.errors):
        assert (abs(errors) < 4000).mean() == pytest.approx(r["within"][0], abs=0.19)
        assert (abs(errors) < 8000).mean() == pytest.approx(r["within"][1], abs=0.08)


def test_errors_are_normal_and_pooled_salaries_are_flat(prose):
    crowd = prose("crowd =").crowd
    assert abs(stats.kurtosis(crowd["y"] - 50 - 5 * crowd["x"])) < 0.2
    assert stats.kurtosis(crowd["y"]) < -1


def test_estimates_are_near_the_parameters(prose, in_r):
    ran = prose('fit = lm("y ~ x", staff)')
    for fit in (ran.fit, in_r().fit):
        misses = abs(np.array([*fit.coef, fit.sigma]) / [50_000, 5000, 4000] - 1)
        assert 0.001 < misses.min() < misses.max() < 0.1


def test_the_fitted_line_settles_with_more_data_and_less_noise(interactive):
    fresh = interactive("fig-fresh-sample")
    spread = {}
    for n, sigma in product((10, 30, 100, 300), (4000, 12_000)):
        panels = [fresh(n=n, sigma=sigma, seed=s).panels[0] for s in range(1, 11)]
        assert all(fits(panel.marks[0], panel) for panel in panels)
        spread[n, sigma] = np.std([np.ptp(panel.marks[1].y) for panel in panels])
    assert spread[300, 12_000] < spread[10, 12_000] / 2
    assert spread[10, 4000] < spread[10, 12_000] / 2


def test_probabilities_in_the_exercises(exercise, r, in_r):
    tall = exercise("tall-density")
    assert tall.peak == close(r["peak_in_millions"])
    assert tall.near_the_mean == close(r["near_the_mean"])
    assert round(tall.peak / 1000, 2) == round(tall.near_the_mean, 2)

    far = exercise("beyond-two-sigma")
    assert far.one_case == close(1 - r["within"][1])
    assert far.any_of_twenty > 0.5
    from_a_table = 2 * round(in_r("above-83000").above, 4)
    assert round(from_a_table, 3) == round(far.one_case, 3)

    written = exercise("write-salary-probability").chance_between
    assert written(71_000, 79_000, 6) == close(r["first_interval_at_six"])


def test_answers_worked_on_paper(exercise):
    raised = exercise("rise-for-everyone").raised
    assert [raised.intercept, raised.slope, raised.sigma] == close([57_000, 5500, 4400])
    assert exercise("scale-reads-heavy").recorded.sigma == close(13)

    ran = exercise("variance-of-all-responses")
    assert np.sqrt(ran.variances.mean()) == pytest.approx(ran.by_theory, rel=0.002)


def test_simulations_in_the_exercises(exercise, in_r):
    a, b = exercise("which-has-larger-variance").samples.values()
    assert a["y"].std() > b["y"].std()
    assert lm("y ~ x", a).sigma < lm("y ~ x", b).sigma

    assert not exercise("two-humps").branch["y"].between(77_000, 83_000).any()

    fanning = exercise("simulate-a-fan").fanning_salaries
    assert fanning([10] * 20_000, 1).std() == pytest.approx(6000, rel=0.02)

    # Noise of variance 16 shrinks the slope by Var(x) / (Var(x) + 16).
    variance = 20**2 / 12
    flattened = 5000 * variance / (variance + 16)
    for noisy in (exercise("noisy-predictor"), in_r("noisy-predictor")):
        assert noisy.noisy_pay == pytest.approx(5000, rel=0.02)
        assert noisy.noisy_years == pytest.approx(flattened, rel=0.02)


def test_model_for_stopping(exercise, r, in_r):
    ran = exercise("model-for-stopping")
    shown = in_r("model-for-stopping").fit
    assert [ran.b0, ran.b1, ran.fit.sigma] == close([*shown.coef, shown.sigma])
    assert ran.model.distribution(4).cdf(0) == close(r["negative_stop"])
    speed = ran.cars["speed"]
    fakes = pd.concat(ran.model.simulate(speed, seed=seed) for seed in (1, 2, 3))
    assert fakes["y"].min() < 0 < ran.cars["dist"].min()
    residuals = ran.fit.residuals
    assert residuals[speed > 18].std() > 1.5 * residuals[speed <= 12].std()
    assert residuals.skew() > 0.5


def test_birth_weights_keep_their_spread_and_level_off(exercise):
    ran = exercise("birth-weights-by-week")
    assert ran.by_week["std"].max() < 1.15 * ran.by_week["std"].min()
    assert ran.by_week["mean"].diff().iloc[-1] < ran.b1 / 10
    assert round(round(ran.b0, 4) + 37 * round(ran.b1, 4), 2) == round(ran.at_37, 2)


def test_wages_fan_out_and_are_skewed(exercise):
    ran = exercise("wages-below-zero")
    assert ran.spread[8] < 0.6 * ran.fit.sigma < ran.spread[12] < ran.spread[16]
    assert ran.fit.residuals.skew() > 1
    assert ran.workers["wage"].min() > 0
