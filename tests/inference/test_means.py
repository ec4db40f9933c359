"""What means and pairwise do that R cannot vouch for."""

import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import special, stats
from support.library import base, near, quietly

from linbook import datasets, glm, lasso, lm, means, multinomial, nls, pairwise
from linbook.inference.comparisons.studentized_range import range_quantile, upper_range

RATS = datasets.load("foster_rats")
CROSSED = lm("weight ~ litter * mother", RATS)


def test_a_mean_is_the_plain_average_of_its_cells():
    cells = RATS.groupby(["mother", "litter"], observed=True)["weight"].mean()
    expected = cells.groupby("mother", observed=True).mean()
    assert means(CROSSED, "mother")["estimate"].to_numpy() == near(expected, 1e-12)
    assert means(CROSSED, "mother", by="litter").loc[("B", "J"), "estimate"] == near(
        cells["J", "B"], 1e-12
    )


@pytest.mark.parametrize(
    ("formula", "name"),
    [
        ("weight ~ C(litter, sum) * C(mother, helmert)", "mother"),
        ("weight ~ litter * C(mother, poly)", "C(mother, poly)"),
        ("weight ~ mother * relevel(litter, 'J')", "mother"),
        ("weight ~ 0 + mother:litter", "mother"),
    ],
)
def test_neither_the_coding_nor_the_order_of_rows_matters(formula, name):
    fit = lm(formula, RATS.sample(frac=1, random_state=1))
    for question in (means, pairwise):
        pd.testing.assert_frame_equal(question(fit, name), question(CROSSED, "mother"))


def test_a_table_says_what_it_averaged_over_wherever_it_is_shown():
    for question in (means, pairwise):
        table = pickle.loads(pickle.dumps(question(CROSSED, "mother"))).round(2)
        for shown in (str(table), table._repr_html_()):
            assert "Averaged equally over the levels of litter." in shown
            assert "mother depends on litter" in shown
    assert "litter." not in str(means(CROSSED, "mother", by="litter"))
    assert "depends" not in str(means(lm("weight ~ litter + mother", RATS), "mother"))
    assert "depends" not in str(means(CROSSED, "mother", at={"litter": "A"}))
    assert "With x = 3.5." in str(means(lm("y ~ g + x", base()), "g"))


def test_notes_do_not_outlive_a_change_of_scale():
    logs = pairwise(glm("y ~ g", base(), "poisson"), "g")
    assert "on the log scale" in str(logs)
    ratios = np.exp(logs[["estimate", "lower", "upper"]])
    assert ratios.loc["b - a", "estimate"] == near(40 / 13)
    assert "log scale" not in str(ratios) + str(np.exp(logs)) + str(2 * logs)


def test_labels_stay_text_in_a_note():
    fit = lm("y ~ g + `<b>x`", base().rename(columns={"x": "<b>x"}))
    assert "<b>" not in means(fit, "g")._repr_html_()


def test_pairs_are_named_and_ordered():
    table = pairwise(CROSSED, "mother")
    assert list(table.index) == ["B - A", "I - A", "J - A", "I - B", "J - B", "J - I"]
    assert list(table) == ["estimate", "se", "statistic", "p_value", "lower", "upper"]
    teeth = lm("len ~ supp * factor(dose)", datasets.load("tooth_growth"))
    by_supp = pairwise(teeth, "factor(dose)", by="supp")
    assert list(by_supp.loc["VC"].index) == ["1 - 0.5", "2 - 0.5", "2 - 1"]
    assert means(teeth, "dose").index.tolist() == [0.5, 1, 2]
    ranges = lm("y ~ g", base(g=["1 - 2", "3 - 4"] * 3))
    assert pairwise(ranges, "g").index.tolist() == ["(3 - 4) - (1 - 2)"]


def test_levels_are_in_the_order_that_the_formula_gives_them():
    fit = lm("y ~ relevel(g, 'b')", base())
    assert pairwise(fit, "g").loc["a - b", "estimate"] == near(-9)
    fit = lm("y ~ factor(k, levels = c(5, 1))", base(k=[1, 1, 5, 1, 5, 5]))
    assert means(fit, "k")["estimate"].to_dict() == pytest.approx(
        {5: 40 / 3, 1: 13 / 3}
    )
    assert pairwise(fit, "k").index.tolist() == ["1 - 5"]
    halves = pairwise(lm("y ~ factor(x > 3)", base()), "x")
    assert halves.loc["TRUE - FALSE", "estimate"] == near(29 / 3)


def test_the_intervals_of_cut_count_equally():
    fit = lm("y ~ g + cut(x, c(0, 2, 6))", base())
    intercept, _, upper = fit.coef
    assert means(fit, "g").loc["a", "estimate"] == near(intercept + upper / 2)
    assert means(fit, "x").index.tolist() == ["(0,2]", "(2,6]"]


@pytest.mark.parametrize(
    ("x", "two"),
    [
        (pd.date_range("2024-01-01", periods=6), "2024-01-02"),
        ([f"2024-01-0{day}" for day in range(1, 7)], pd.Timestamp("2024-01-02")),
        (pd.to_timedelta(range(1, 7), unit="D"), pd.Timedelta(days=2)),
        (pd.array(range(1, 7), "Int64"), np.int32(2)),
    ],
)
def test_times_are_covariates(x, two):
    fit, plain = lm("y ~ g * x", base(x=x)), lm("y ~ g * x", base())
    assert means(fit, "g").to_numpy() == near(means(plain, "g"))
    at_two = means(plain, "g", at={"x": 2})
    assert means(fit, "g", at={"x": two}).to_numpy() == near(at_two)


def test_forty_factors_need_no_grid_of_all_their_levels():
    rng = np.random.default_rng(1)
    data = pd.DataFrame(rng.choice(list("abc"), (400, 40))).add_prefix("f")
    fit = lm("y ~ .", data.assign(y=rng.normal(size=400)))
    expected = fit.coef.iloc[0] + fit.coef.iloc[3:].sum() / 3
    assert means(fit, "f0").loc["a", "estimate"] == near(expected, 1e-10)
    with pytest.raises(ValueError, match="over 100,000 combinations"):
        means(fit, list(data))


def test_fifty_levels_agree_with_scipy():
    y = np.random.default_rng(2).normal(np.arange(150) % 50 / 10)
    table = pairwise(lm("y ~ factor(g)", {"y": y, "g": np.arange(150) % 50}), "g")
    assert len(table) == 1225
    some = table.iloc[:49:8]
    expected = stats.studentized_range.sf(2**0.5 * abs(some["statistic"]), 50, 100)
    assert some["p_value"].to_numpy() == near(expected, 1e-7)


@pytest.mark.parametrize("df", [1, 2.5, 30, 5000, np.inf])
def test_the_studentized_range(df):
    q = np.array([0, 0.5, 3, 6, 9])
    for k in (3, 300):
        ours = upper_range(q, k, np.full(5, df))
        assert ours == near(stats.studentized_range.sf(q, k, df), 0, 1e-10)
        [quantile] = range_quantile(0.01, k, np.array([df]))
        assert stats.studentized_range.sf(quantile, k, df) == near(0.01, 1e-8)
    # The range of two is √2 |t|, which checks the far tail.
    far = np.array([1, 12, 40.0])
    exact = 2 * special.stdtr(min(df, 1e18), -far / 2**0.5)
    assert upper_range(far, 2, np.full(3, df)) == near(exact, 1e-9, 0)


def test_simultaneous_intervals_cover_and_separate_ones_do_not():
    """Each trial is an experiment, with five equal means and unequal sizes."""
    trials, g = 40, list("aabbbcccddddeee")
    rng = np.random.default_rng(3)
    data = pd.DataFrame({"g": g * trials, "trial": np.repeat(range(trials), len(g))})
    covered = {"tukey": [], "bonferroni": [], "scheffe": [], "none": []}
    for _ in range(40):
        fit = lm("y ~ g * factor(trial)", data.assign(y=rng.normal(size=len(data))))
        for adjust, results in covered.items():
            table = pairwise(fit, "g", "trial", adjust, level=0.9)
            covers = (table["lower"] < 0) & (table["upper"] > 0)
            assert covers.equals(table["p_value"] > 0.1)
            results += covers.groupby("trial").all().tolist()
    share = {adjust: np.mean(results) for adjust, results in covered.items()}
    # Three standard errors, for 1,600 experiments.
    assert share["tukey"] == pytest.approx(0.9, abs=0.0225)
    assert share["tukey"] < share["bonferroni"] < share["scheffe"]
    assert share["none"] < 0.6


def test_an_exact_fit_has_means_and_no_tests():
    fit = quietly(lm, "y ~ g", {"y": [1, 2, 4], "g": list("abc")})
    assert means(fit, "g")["estimate"].to_numpy() == near([1, 2, 4])
    table = pairwise(fit, "g")
    assert table["estimate"].to_numpy() == near([1, 3, 2])
    assert table.iloc[:, 1:].isna().all(axis=None)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"factor": "Mother"}, "Did you mean 'mother'"),
        ({"factor": "weight"}, "predictors are: litter, mother"),
        ({"factor": 3}, "no predictor 3"),
        ({"factor": []}, "needs a factor"),
        ({"by": "mother"}, "not also in by"),
        ({"at": {"liter": "A"}}, "Did you mean 'litter'"),
        ({"at": {"litter": "Z"}}, "no level 'Z'"),
        ({"at": {"litter": []}}, "needs values"),
        ({"at": ["litter"]}, "must be a dict"),
        ({"level": 95}, "level=0.95"),
    ],
)
def test_slips(options, message):
    for question in (means, pairwise):
        with pytest.raises(ValueError, match=message):
            question(CROSSED, **{"factor": "mother"} | options)


def test_what_has_no_meaning_is_refused():
    with pytest.raises(ValueError, match=r"factor\(x\)"):
        pairwise(lm("y ~ x", base()), "x")
    with pytest.raises(ValueError, match="should hold numbers"):
        means(lm("y ~ x + g", base()), "g", at={"x": "low"})
    with pytest.raises(ValueError, match="'tukey', 'holm'"):
        pairwise(CROSSED, "mother", adjust="fdr")
    with pytest.raises(ValueError, match="79,800 comparisons"):
        pairwise(lm("y ~ x", base()), "x", at={"x": range(400)})
    nested = quietly(lm, "y ~ g + k", base(k=list("pprqrs")))
    with pytest.raises(ValueError, match="k is nested in g"):
        means(nested, "g", by="k")
    with pytest.raises(ValueError, match="not lasso"):
        means(lasso("y ~ x + g", base(), 0.1), "g")
    with pytest.raises(ValueError, match="not nls"):
        means(nls("y ~ a * x^b", base(), {"a": 1, "b": 1}), "x")
    with pytest.raises(ValueError, match="not multinomial"):
        means(multinomial("litter ~ mother", RATS), "mother")
    with pytest.raises(ValueError, match="takes a fitted model"):
        pairwise(RATS, "mother")


def test_quasibinomial_means_are_referred_to_the_normal():
    """As emmeans has them."""
    result = means(glm("cbind(y, 20 - y) ~ g", base(), "quasibinomial"), "g")
    assert result["lower"].to_numpy() == near([0.060660575, 0.359360149], 1e-6)
