import numpy as np
import pytest
from support.compare import close

from linbook import design_matrix, lm


def test_the_line_is_under_the_coolest_days_and_over_the_mild_ones(prose):
    days = prose("measured =").measured
    above_line = lm("ozone ~ temp", days).residuals > 0
    assert above_line[days["temp"] < 62].all()
    assert above_line[days["temp"].between(70, 80)].mean() < 0.3


def test_ozone_parabola(example):
    ran = example("ozone-parabola")
    assert ran.b1 < 0 < np.diff(ran.means).min()


def test_the_curve_is_the_sum_of_its_weighted_columns(interactive):
    figure = interactive("fig-weighted-columns")
    pieces, total = figure().panels
    degrees = total.marks[1].x
    added = sum(np.interp(degrees, piece.x, piece.y) for piece in pieces.marks)
    assert total.marks[1].y == close(added)
    straight = figure(bend=0).panels[1].marks[1].y
    assert np.allclose(np.diff(straight, 2), 0)


def test_still_and_breezy_days(example):
    ran = example("still-and-breezy-days")
    assert ran.breezy - ran.still == close(10 * ran.weather.coef["wind"])


def test_only_the_linear_model_moves_in_equal_steps(prose, in_r):
    for ran in (prose("linear_steps ="), in_r()):
        assert ran.linear_steps == close([4] * 5)
        assert len(set(ran.other_steps.round(2))) == 5


@pytest.mark.parametrize("shift", [-35, 0, 35])
@pytest.mark.parametrize("slope", [0, 2.5])
def test_the_dummy_moves_one_line_and_keeps_it_parallel(interactive, shift, slope):
    figure = interactive("fig-dummy-shift")
    clear, overcast, _, *days = figure(shift=shift, slope=slope).panels[0].marks
    assert overcast.y - clear.y == close([shift, shift])
    assert clear.y == close(figure(slope=slope).panels[0].marks[0].y)
    assert all(points.y.min() > 0 and points.y.max() < 160 for points in days)


def test_sons_as_a_dummy(example):
    ran = example("sons-as-a-dummy")
    assert ran.by_hand.coef.to_numpy() == close(ran.children.coef.to_numpy())


def test_the_models_agree_on_still_days_and_not_on_breezy_ones(prose, r):
    ran = prose("hot_and_breezy =")
    assert ran.with_product == close(r["crossed_means"])
    assert ran.with_squares == close(r["curved_means"])
    sigmas = [fit.sigma for fit in (ran.weather, ran.crossed, ran.curved)]
    assert sigmas == close(r["weather_sigmas"])
    assert sigmas == sorted(sigmas, reverse=True)
    means = np.array([[ran.still, ran.breezy], ran.with_product, ran.with_squares])
    still, breezy = means.max(axis=0) / means.min(axis=0)
    assert still < 1.1 < 1.5 < breezy
    assert (means[:, 1] < means[:, 0]).all()
    assert ran.hot_and_breezy == r["hot_and_breezy"] < 5


def test_heat_matters_far_more_in_still_air(prose, in_r):
    b = prose("crossed =").crossed.coef
    assert b.to_numpy() == close(in_r("slope-in-a-breeze").b)
    still, breezy = b["temp"] + np.array([5, 15]) * b["temp:wind"]
    assert 0 < breezy < still / 4


def test_the_squares_leave_the_product_nothing_to_do(prose):
    ran = prose("curved =")
    assert ran.crossed.coef["temp:wind"] < 0 < ran.curved.coef["temp:wind"]
    no_product = lm("ozone ~ temp + wind + I(temp^2) + I(wind^2)", ran.measured)
    assert no_product.sigma <= ran.curved.sigma
    assert ran.measured["temp"].corr(ran.measured["wind"]) < -0.4


def test_weighing_as_a_model(example, in_r):
    ran = example("weighing-as-a-model")
    assert ran.varied @ [20, 30] == close([20, 30, 50])
    a, b, both = ran.weigh(ran.varied, [20, 30])
    assert abs(a + b - both) > 0.15
    assert ran.weigh(ran.always_both, [20, 30]) == close(
        ran.weigh(ran.always_both, [10, 40])
    )
    (a, b, both), other, together, together_again = in_r("weighing-as-a-model").readings
    assert abs(a + b - both) > 0.15
    assert abs(other[0] - a) > 5
    assert together == close(together_again)


def test_formulas_mean_what_the_chapter_says(prose, r, in_r):
    days = prose("days = pd.DataFrame").days
    assert design_matrix("~ temp * sky", days).to_numpy() == close(in_r().X)
    assert r["square_without_i"] == ["(Intercept)", "temp"]
    with pytest.raises(ValueError, match=r"I\(x\^2\)"):
        lm("y ~ x + x^2", {"x": [1, 2, 3, 4], "y": [1, 4, 8, 17]})


def test_intercept_and_thermometers(example):
    at_95 = example("intercept-and-thermometers").at_95
    assert at_95["temp"] == close(at_95["celsius"])
    assert at_95["0 + temp"] < at_95["0 + celsius"] < at_95["temp"]


def test_election_posed(example):
    ran = example("election-posed")
    assert (ran.ordinary.n, ran.machine, ran.observed) == (21, -564, 1025)
    gap = ran.observed - ran.expected
    assert ran.expected < 0
    assert (ran.ordinary.residuals > gap / 2).sum() == 1


def test_answers_worked_on_paper(exercise):
    cloud = exercise("clear-and-overcast")
    assert [cloud.overcast_mean, cloud.matching_temp] == close([65, 77.5])
    scale = exercise("scale-that-reads-high")
    assert [scale.excess, scale.weight_a, scale.weight_b] == close([0.7, 11.7, 17.2])
    assert exercise("wave-in-disguise").amplitude == close(10)


def test_answers_from_data(exercise, r, in_r):
    assert list(exercise("count-the-columns").X.columns) == r["penguin_columns"]

    monthly = exercise("months-as-labels").monthly
    assert monthly["plain average"].to_numpy() == close(monthly["as labels"].to_numpy())
    assert monthly["as numbers"].idxmax() == 9

    design = exercise("two-lines-design")
    by_hand = design.two_lines(design.days["temp"], design.days["sky"])
    assert by_hand == close(in_r().X)

    breeze = exercise("slope-in-a-breeze")
    assert breeze.air["wind"].min() > 0

    gaps = exercise("judged-by-its-own-line").gaps
    assert gaps["all"] < gaps["earlier"]

    enzyme = exercise("enzyme-as-a-linear-model")
    assert enzyme.treated_gain > enzyme.untreated_gain > 0
    lowest = {"conc": enzyme.enzyme["conc"].min(), "state": ["treated", "untreated"]}
    treated, untreated = enzyme.fit.predict(lowest)
    assert treated > untreated


def test_the_printouts_are_enough_for_the_answers(exercise):
    feeds = exercise("six-feeds")
    b = feeds.b.round(2)
    assert "feedcasein" not in b
    assert round(b["feedsunflower"] - b["feedsoybean"], 1) == round(feeds.gap, 1)

    teeth = exercise("juice-or-acid")
    assert round(-teeth.b.round(3).iloc[2:].sum(), 1) == round(teeth.lead, 1)
    assert teeth.b3 > 0 and teeth.teeth["dose"].min() > 0
