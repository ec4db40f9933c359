import ast
import re
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from support import pages
from support.compare import close, converged

from linbook import LinbookWarning, anova, glm, lm, nls, robust, vif

PAGE = "r-to-python"
SIX = pd.DataFrame(
    {
        "x": range(1, 7),
        "y": [2, 3, 7, 8, 14, 19],
        "o": [1, 5, 2, 7, 3, 4],
        "g": list("aababb"),
        "k": list("abcabc"),
    }
)


@cache
def unrounded_steps():
    """The page, run with each cell's last value kept as `value` and not rounded."""

    def keeping(cell):
        *first, last = map(ast.unparse, ast.parse(cell.source).body)
        last = re.sub(r"^np\.round\((.*), \d\)$|\.round\(\d\)$", r"\1", last)
        return replace(cell, source="\n".join([*first, f"value = {last}"]))

    imports, *rest = pages.cells(PAGE)
    return pages.run([imports, *map(keeping, rest)])


def shown(text):
    step = next(step for step in unrounded_steps() if text in step.cell.source)
    return np.asarray(step.variables.value, dtype=float)


def assert_agree(ours, theirs, within=close):
    ours = np.ravel(ours)
    theirs = np.ravel(
        [np.nan if v == "NA" else v for v in np.array(theirs, object).flat]
    )
    assert np.isnan(ours).tolist() == np.isnan(theirs).tolist()
    assert ours[~np.isnan(ours)] == within(theirs[~np.isnan(theirs)])


def test_each_piece_of_r_is_followed_by_python():
    following = re.findall(r"^```r\n.*?^```\n\n(.*?)$", pages.text(PAGE), re.S | re.M)
    assert set(following) == {"```{code-cell}"}


def test_cells_show_what_r_shows(r):
    for text, values in r["cells"].items():
        assert_agree(shown(text), values)
    for text, values in r["iterative_cells"].items():
        assert_agree(shown(text), values, converged)


@pytest.mark.parametrize("type", [2, 3])
def test_other_sums_of_squares(r, type):
    in_cars_order = shown(f"type={type}")[:, [1, 0, 3, 4]]
    assert_agree(in_cars_order, r[f"type_{type}"])


def test_dropping_and_adding(r):
    constant = 50 * (np.log(2 * np.pi) + 1) + 2
    assert_agree(shown("drop1(large") - [0, constant, 0, 0], r["dropped"])
    assert_agree(shown("add1(small") - [0, constant, 0, 0], r["added"])


def test_what_r_reads_off_a_grid(r):
    assert shown("box_cox(fit)") == pytest.approx(r["power"], abs=0.0005)
    assert shown("rings.confint(") == pytest.approx(np.array(r["profile"]), rel=1e-3)


def test_pairs_and_a_contrast(r):
    pairs, theirs = shown("pairwise(fostered"), np.array(r["pairs"])
    assert_agree(pairs[:, :3], theirs[:, :3])
    # R finds Tukey's quantile to four places.
    assert pairs[:, 3:] == pytest.approx(theirs[:, 3:], abs=1e-4)
    assert_agree(shown("contrast(fostered")[:, :2], r["one_contrast"])


def test_the_table_of_parts(prose, r):
    listed = re.findall(r"^\| `.*` \| `(.*)` \|$", pages.text(PAGE), re.M)
    assert listed == list(r["parts"])
    for part in listed:
        assert_agree(eval(part, vars(prose("fit.summary()"))), r["parts"][part])


def test_the_band_is_that_of_geom_smooth(prose, r):
    outline = prose("plots.fit(").ax.collections[-1].get_paths()[0].vertices
    for x, lower, upper in r["band"]:
        edge = outline[outline[:, 0] == x, 1]
        assert [edge.min(), edge.max()] == close([lower, upper])


def test_random_draws_differ_but_share_a_distribution(r):
    # Three standard errors of the mean of 1,000 draws.
    for summary in (shown("rng.normal("), r["draws"]):
        assert summary == pytest.approx([50, 4], abs=3 * 4 / 1000**0.5)
    assert shown("rng.normal(") != close(r["draws"])


@pytest.mark.parametrize(
    ("formula", "changes", "message"),
    [
        ("y ~ x + x^2", {}, r"I\(x\^2\)"),
        ("y ~ x * x", {}, r"I\(x \* x\)"),
        ("y ~ x:x", {}, r"I\("),
        ("y ~ 1/x", {}, r"I\("),
        ("y ~ x", {"x": [f"0{day}/03/2024" for day in range(1, 7)]}, "like dates"),
        ("y ~ g", {"g": ["Yes", "yes", "no"] * 2}, "'Yes' and 'yes'"),
        ("y ~ x + y", {}, "both sides"),
        ("y ~ x - offset(o)", {}, "subtracted"),
        ("y ~ x + g:offset(o)", {}, "interaction"),
        ("y ~ x + (1 | o)", {}, "random effect"),
        ("y ~ relevel(factor(x + 1), 2)", {}, "label or a position"),
        ("y ~ PAGE", {}, "no column"),
        ("y ~ as.factor(x)", {}, "cannot call"),
        ("cbind(y, o) ~ x", {}, "several columns"),
        ("y ~ x", {"x": list("123456")}, "looks like numbers"),
        ("y ~ cut(x, c(1, 3, 6))", {}, "none of the intervals"),
        ("y ~ ns(x, knots = 6)", {}, "strictly between"),
        ("y ~ x", {"x": list("12345?")}, r"'\?'"),
        ("y ~ x", {"x": [*"12345", "1,200"]}, "'1,200'"),
        ("y ~ log(x - 1.5)", {}, "undefined"),
        ("y ~ factor(k, levels = c('c', 'a'))", {}, "no level 'b'"),
    ],
)
def test_what_r_lets_through_is_refused(formula, changes, message):
    with pytest.raises(ValueError, match=message):
        lm(formula, SIX.assign(**changes))


@pytest.mark.parametrize(
    ("formula", "changes", "same_as"),
    [
        ("y ~ np.log(x) + C(g)", {}, "y ~ log(x) + factor(g)"),
        ("y ~ k", {"k": pd.Categorical(SIX["k"], ordered=True)}, "y ~ k"),
        ("y ~ x", {"x": [f"1970-01-0{day}" for day in range(2, 8)]}, "y ~ x"),
        ("y ~ x", {"x": pd.to_datetime(24 * SIX["x"], unit="h")}, "y ~ x"),
        ("y ~ g", {"g": ["a", "a ", " b", "a", "b", "b"]}, "y ~ g"),
        ("y ~ g", {"g": list("aaBaBB")}, "y ~ g"),
        ("y ~ g", {"g": list("ééféff")}, "y ~ g"),
        ("y ~ x", {"x": pd.to_timedelta(24 * SIX["x"], unit="h")}, "y ~ x"),
        ("y ~ relevel(g, 'a') + relevel(x %% 3, '0')", {}, "y ~ g + factor(x %% 3)"),
        ("y ~ poly(x, 2, raw = True)", {}, "y ~ x + I(x^2)"),
    ],
)
def test_how_columns_are_read(formula, changes, same_as):
    coef = lm(formula, SIX.assign(**changes)).coef
    assert coef.to_numpy() == close(lm(same_as, SIX).coef)


def test_incomplete_rows_go_first():
    assert lm("y ~ g", SIX.assign(g=[*"aabab", ""])).n == 5
    gap = SIX.assign(x=[1, 2, 3, 4, 5, np.nan])
    for formula in ("y ~ poly(x, 2)", "y ~ scale(x)", "y ~ ns(x, 2)", "y ~ cut(x, 2)"):
        assert lm(formula, gap).coef.to_numpy() == close(lm(formula, SIX[:5]).coef)


def test_awkward_linear_models(r):
    with pytest.warns(LinbookWarning, match="aliased"):
        aliased = lm("y ~ x + z", SIX.assign(z=2 * SIX["x"]))
    assert aliased.predict({"x": 1, "z": [2, 5]}).isna().tolist() == [False, True]
    with pytest.warns(LinbookWarning, match="nearly aliased"):
        assert lm("y ~ I(1e9 + x)", SIX).coef.iloc[1] == close(3.4)
    with pytest.warns(LinbookWarning, match="constant"):
        constant = lm("y ~ x", SIX.assign(y=0.7))
    assert np.isnan([constant.r_squared, *constant.tidy()["p_value"]]).all()

    assert lm("y ~ x + offset(o)", SIX).r_squared == close(r["offset_r_squared"])
    through_zero = lm("y ~ 0 + x", SIX)
    assert through_zero.r_squared == close(r["uncentred_r_squared"])
    assert "uncentred" in str(through_zero.summary())

    w = [1, 1, 1, 1, 0, 0]
    bic = glm("y ~ x", SIX, family="poisson", weights=w).bic
    assert [bic, robust(lm("y ~ x", SIX, w)).vcov.iloc[0, 0]] == close(r["four_rows"])


def test_tables(r):
    with pytest.raises(ValueError, match="not nested"):
        anova(lm("y ~ x", SIX), lm("y ~ k", SIX))
    table = anova(glm("y ~ x", SIX, family="quasipoisson"))
    assert table.loc["x", "p_value"] == converged(r["quasi_p"])
    assert table.index[-1] == "Residuals"
    assert vif(lm("y ~ x + k", SIX)).to_numpy() == close(r["factor_vif"])
    assert vif(lm("y ~ x", SIX)).item() == close(1)
    with pytest.warns(LinbookWarning, match="aliased"):
        assert "o" not in anova(lm("y ~ x + o + I(2 * o)", SIX), type=2).index
    sandwich = robust(lm("y ~ x", SIX))
    tests = [anova(sandwich).loc["x", "statistic"], sandwich.f_test.statistic]
    assert tests == close([sandwich.tidy().loc["x", "statistic"] ** 2] * 2)
    for kind in ("HC2", "HC3"):
        with pytest.raises(ValueError, match="leverage 1"):
            robust(lm("y ~ I(x == 1)", SIX), kind)


def test_other_models(prose, r):
    ran = prose("curve = nls(")
    rings, curve = ran.rings, ran.curve
    assert rings.residuals.to_numpy() == close(rings.y - rings.predict().dropna())
    assert rings.confint().to_numpy() == converged(r["wald"])
    margin = curve.confint()["upper"] - curve.coef
    assert margin.to_numpy() == close(stats.t.ppf(0.975, 10) * curve.se)
    assert curve.prediction_interval({"conc": 0.5}).notna().all(axis=None)

    assert "g is b" in str(glm("g ~ x", SIX, family="binomial").summary())
    with pytest.raises(ValueError, match="two outcomes"):
        glm("k ~ x", SIX, family="binomial")
    with pytest.warns(LinbookWarning, match="Separation.*gb"):
        assert not glm("x == 6 ~ g", SIX, family="binomial").converged
    with pytest.warns(LinbookWarning, match="not whole"):
        assert np.isnan(glm("y + 0.5 ~ x", SIX, family="poisson").aic)
    work = prose("work = multinomial(").work
    assert work.predict().sum(axis=1).to_numpy() == close(np.ones(263))
    assert work.df_residual == (263 - 3) * (3 - 1)
    assert glm("y - 2 ~ x", SIX, link="log").converged
    with pytest.warns(LinbookWarning, match="exact"):
        exact = nls("2 * x^1.5 ~ a * x^b", SIX, {"a": 1, "b": 1})
    assert exact.coef.to_numpy() == converged([2, 1.5])
    waiting = glm("y ~ x", SIX, family="exponential")
    assert (waiting.link, waiting.dispersion) == ("log", 1)
