import numpy as np
import pytest
from scipy import stats
from support.compare import close

from linbook import datasets, joint_test, lm

CONE = [np.log(np.pi / 1728), 2, 1]


def test_each_estimate_is_near_the_cone_alone(prose, r):
    ran = prose("estimate_r =")
    assert (abs(ran.fit.coef - CONE) < ran.fit.se).all()
    assert [ran.estimate_r.iloc[1, 2], ran.estimate_r.iloc[0, 2]] == close(
        r["correlations"]
    )
    assert ran.cherry["diameter"].is_monotonic_increasing


def test_the_hat_matrix_is_a_projection(prose, in_r):
    H = prose("np.trace(H)").H
    assert np.allclose(H, H.T) and np.allclose(H @ H, H)
    assert np.diag(H) == close(in_r("cherry-leverage").leverage)


def test_the_stocky_tree_is_extreme_in_neither_predictor(example):
    ran = example("cherry-leverage")
    trees, tree = ran.cherry, ran.cherry.loc[ran.leverage.idxmax()]
    assert 0.25 < (trees["diameter"] < tree["diameter"]).mean() < 0.75
    assert tree["height"] > trees["height"].min()
    alike = trees[abs(trees["diameter"] - tree["diameter"]) < 1].drop(tree.name)
    assert alike["height"].min() > tree["height"] + 6
    assert ran.leverage.max() < 0.25


def test_the_triangle_has_the_sums_of_squares_for_sides(interactive):
    figure = interactive("fig-turning-projection")

    def sides(**settings):
        marks = figure(**settings).panels[1].marks[4:7]
        return [np.diff(m.x)[0] ** 2 + np.diff(m.y)[0] ** 2 for m in marks]

    # For responses of -1, 4 and 3 the slope is 2, and the residuals are -1, 2 and -1.
    assert sides(turn=90, tilt=0) == close([14, 8, 6])
    assert figure().readouts["R²"] == f"{8 / 14:.2f}"
    assert sides(tilt=90)[2] < 1e-12
    assert figure(second=1).readouts["Angle"] == "0°"
    for turn in range(15, 166, 15):
        for tilt in range(0, 91, 15):
            panel = figure(turn=turn, tilt=tilt, second=5).panels[1]
            reach = max(abs(a).max() for mark in panel.marks for a in mark.arrays)
            assert reach < panel.y_axis.high


def test_cochran_holds_for_normal_errors_and_fails_for_others(prose, in_r):
    for found in (prose("found.round").found, in_r().found):
        normal, skewed, shared = np.reshape(np.array(found), (3, 4))
        assert (abs(normal - [28, 56, 0, 0.05]) < [0.2, 2, 0.02, 0.005]).all()
        assert abs(skewed[0] - 28) < 0.3 and abs(skewed[3] - 0.05) < 0.01
        assert skewed[1] > 150 and skewed[2] > 0.2
        assert shared[0] < 27 and shared[3] > 0.12


def test_high_leverage_exposes_the_f_test_to_skewed_errors(prose):
    # Two cases have a column each, and so a leverage of one.
    Y = prose("found.round").errors["skewed"]
    sse = 29 * Y[2:].var(axis=0)
    f = (31 * Y.var(axis=0) - sse) / 2 / (sse / 28)
    assert (f > stats.f.ppf(0.95, 2, 28)).mean() > 0.07


def test_the_exponents_pass_and_the_constant_fails(example, r):
    ran = example("cherry-cone")
    assert [ran.shape.statistic, ran.shape.p_value] == close(r["shape"])
    assert [ran.cone.statistic, ran.cone.p_value] == close(r["cone"])
    assert (round(ran.f_shape, 3), ran.shape.df) == (0.168, (2, 28))
    assert ran.fit.coef.iloc[1:].round(5).tolist() == [1.98265, 1.11712]
    assert ran.share[1] > 1 / 3


def test_no_one_tree_decides_any_verdict():
    trees = datasets.load("cherry_trees").eval(
        "base = diameter * height / (height - 4.5)"
    )
    for row in trees.index:
        measured, base = (
            lm(f"log(volume) ~ log({width}) + log(height)", trees.drop(row))
            for width in ("diameter", "base")
        )
        assert joint_test(measured, np.eye(3)[1:], CONE[1:]).p_value > 0.1
        assert joint_test(measured, np.eye(3), CONE).p_value < 1e-6
        assert joint_test(base, np.eye(3), CONE).p_value > 0.1


def test_the_base_mends_the_cone(prose, in_r):
    mended, shown = prose("mended =").mended, in_r().mended_test
    assert mended.statistic == close(shown.F[1])
    assert mended.p_value > 0.3


@pytest.mark.parametrize(
    ("diameter", "height", "rejects"),
    [
        (2, 1, [False, False, False]),
        (2.12, 1.5, [False, False, True]),
        (2.16, 0.85, [True, False, False]),
    ],
)
def test_the_ellipse_and_the_rectangle_disagree(interactive, diameter, height, rejects):
    frame = interactive("fig-ellipse-and-intervals")(diameter=diameter, height=height)
    assert [text.endswith("rejects") for text in frame.readouts.values()] == rejects


def test_the_ellipse_is_where_the_f_test_starts_to_reject(interactive, prose):
    ring = interactive("fig-ellipse-and-intervals")().panels[0].marks[0]
    fit = prose("np.trace(H)").fit
    for edge in zip(ring.x[::17], ring.y[::17], strict=True):
        assert joint_test(fit, np.eye(3)[1:], edge).p_value == close(0.05)


def test_only_the_ellipse_covers_and_only_with_independence(prose, in_r):
    for covers in (prose("covers.round").covers, in_r().covers):
        normal, _, shared = np.reshape(np.array(covers), (3, 2))
        assert abs(normal[0] - 0.95) < 0.005 and 0.9 < normal[1] < 0.925
        assert shared.max() < 0.87


@pytest.mark.filterwarnings("ignore::linbook.LinbookWarning")
def test_girth_leaves_only_a_sum_estimable(example, in_r):
    ran = example("girth-and-diameter")
    assert ran.ranks == [4, 3, 3]
    first, *others = ran.answers["estimate"]
    assert np.isnan(first)
    assert others == close(in_r().fit.coef[[2, 1]])


def test_lack_of_fit(example, prose, in_r, r):
    ran = example("teeth-lack-of-fit")
    assert ran.table[["statistic", "p_value"]].iloc[1].tolist() == close(r["dose"])
    assert [ran.log_dose.statistic, ran.stopping.statistic] == close(
        in_r("teeth-lack-of-fit").checks.F
    )
    assert ran.log_dose.p_value > 0.2 and round(ran.stopping.p_value, 3) == 0.295
    split = prose("by_supplement =").by_supplement
    assert [split.statistic, split.p_value] == close(r["by_supplement"])
    assert lm("dist ~ speed", ran.cars).fitted.min() < 0


def test_the_points_in_the_plot_of_spending(exercise, r):
    ran = exercise("spending-and-salaries-ellipse")
    tests = [joint_test(ran.fit, np.eye(3)[1:], d) for d in ran.claims.values()]
    assert [test.p_value for test in tests] == close(r["claims"])
    assert [test.p_value < 0.05 for test in tests] == [True, False, False]
    limit = stats.t.ppf(0.975, 47) * ran.fit.se.iloc[1:]
    inside = [
        (abs(ran.fit.coef.iloc[1:] - list(d)) < limit).all()
        for d in ran.claims.values()
    ]
    assert inside == [True, False, True]
    assert ran.fit.X["expend"].corr(ran.fit.X["salary"]) > 0.8


def test_claims_in_the_solutions(exercise):
    hills = exercise("leverage-in-the-hills")
    assert hills.h > 2 / 3 and hills.races["dist"].idxmax() == "Lairig Ghru"
    enzyme = exercise("enzyme-lack-of-fit")
    assert 2.7 < enzyme.line.sigma / enzyme.free.sigma < 3
    assert max(enzyme.test.p_value, enzyme.line.f_test.p_value) < 0.01


def test_the_parents_count_equally_and_less_than_fully(exercise, in_r):
    ran = exercise("average-of-the-parents")
    p_values = [ran.equal.p_value, ran.halves.p_value]
    assert p_values == close(in_r("average-of-the-parents").p_values)
    assert p_values[0] > 0.1 and p_values[1] < 0.01
