"""The formula language, as tables. Expansions and spellings are R's."""

import numpy as np
import pandas as pd
import pytest
from support.library import base, near

from linbook import design_matrix, lm

pytestmark = pytest.mark.filterwarnings("error")

NUMBERS = pd.DataFrame({name: [1.0, 2, 3] for name in "yabc"})


@pytest.mark.parametrize(
    ("formula", "columns"),
    [
        ("y ~ a:b + c", "1 c a:b"),
        ("y ~ b:a + a", "1 a b:a"),
        ("y ~ a * b * c", "1 a b c a:b a:c b:c a:b:c"),
        ("y ~ (a + b + c)^2", "1 a b c a:b a:c b:c"),
        ("y ~ (a + b)**9 - a", "1 b a:b"),
        ("y ~ a / b / c", "1 a a:b a:b:c"),
        ("y ~ (a + b) / c", "1 a b a:b:c"),
        ("y ~ a %in% b", "1 a:b"),
        ("y ~ a * b %in% c", "1 a b:c a:b:c"),
        ("y ~ a + a - b", "1 a"),
        ("y ~ .", "1 a b c"),
        ("log(y / a) ~ .^2", "1 b c b:c"),
        ("y ~ c * .", "1 c a b c:a c:b"),
        ("y ~ -1 + a", "a"),
        ("y ~ 0 + a + 1", "1 a"),
        ("y ~ a - 0", "1 a"),
        ("y ~ (a - 1) * b", "a b a:b"),
        ("~ a + offset(b)", "1 a"),
        ("y ~\n  a +\n  b", "1 a b"),
    ],
)
def test_expansion(formula, columns):
    assert (
        list(design_matrix(formula, NUMBERS))
        == columns.replace("1", "(Intercept)").split()
    )


@pytest.mark.parametrize(
    ("written", "printed", "values"),
    [
        ("I(-a**2)", "I(-a^2)", [-1, -4, -9]),
        ("I(2^-a^2)", "I(2^-a^2)", [1 / 2, 1 / 16, 1 / 512]),
        ("I(a-b-1)", "I(a - b - 1)", [-1, -1, -1]),
        ("I(12 / a / 2.0*3)", "I(12/a/2 * 3)", [18, 9, 6]),
        ("I(a*100000+.0001)", "I(a * 1e+05 + 1e-04)", np.array([1e5, 2e5, 3e5]) + 1e-4),
        ("I(a %% 2 + a %/% 2)", "I(a%%2 + a%/%2)", [1, 1, 2]),
        ("pnorm(a,2,sd=1)", "pnorm(a, 2, sd = 1)", [0.158655254, 0.5, 0.841344746]),
        ("plogis(a,2,.5)", "plogis(a, 2, 0.5)", 1 / (1 + np.exp([2, 0, -2]))),
        ("qnorm(a/4,2,3)", "qnorm(a/4, 2, 3)", [-0.02346925059, 2, 4.02346925059]),
        ("qlogis(a/4,2,3)", "qlogis(a/4, 2, 3)", 2 + 3 * np.log([1 / 3, 1, 3])),
        ("np.log2(`a`)", "np.log2(a)", np.log2([1, 2, 3])),
        ("log(a,base=3)", "log(a, base = 3)", np.log([1, 2, 3]) / np.log(3)),
        ("I((a>1)*(a!=3))", "I((a > 1) * (a != 3))", [0, 1, 0]),
        ("I(1*a%in%c(-1,3))", "I(1 * a %in% c(-1, 3))", [0, 0, 1]),
        ("scale(a,2,scale=F)", "scale(a, 2, scale = F)", [-1, 0, 1]),
        ("I(1*(a>2|b<2))", "I(1 * (a > 2 | b < 2))", [1, 0, 1]),
        ("round(a/10+.05,1)", "round(a/10 + 0.05, 1)", [0.2, 0.2, 0.3]),
        ("round(a-.5)", "round(a - 0.5)", [0, 2, 2]),
        ("np.arctan(a)", "np.arctan(a)", np.arctan([1, 2, 3])),
        ("splines::bs(a,degree=1)", "splines::bs(a, degree = 1)", [0, 0.5, 1]),
        ("poly(a,1)", "poly(a, 1)", np.array([-1, 0, 1]) / np.sqrt(2)),
    ],
)
def test_arithmetic(written, printed, values):
    column = design_matrix(f"~ 0 + {written}", NUMBERS)[printed]
    assert column.to_numpy() == near(values, 1e-9)


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("y ~ x + x^2", r"Write I\(x\^2\)"),
        ("y ~ x + x**2", r"Write I\(x\^2\)"),
        ("y ~ log(x)^2", r"Write I\(log\(x\)\^2\)"),
        ("y ~ x + x*x", r"Write I\(x \* x\)"),
        ("y ~ x + x:x", r"x:x needs two.*I\(x\^2\)"),
        ("y ~ 1/x", r"Write I\(1/x\)"),
        ("y ~ (x - 1)^2", r"Write I\(\(x - 1\)\^2\)"),
        ("y ~ (x - 3)^2", r"inside I\(\)"),
        ("y ~ 2 * x", r"inside I\(\)"),
        ("y ~ x + y", "both sides"),
        ("y ~ x + (1 | g)", "random effect"),
        ("y ~ x + (x | k)", r"\(x \| k\) is a random effect.*mixed"),
        ("y ~ x + (1 + x || g)", "random effect.*mixed"),
        ("y ~ x | g", "random effect"),
        ("y ~ g + Error(block/g)", r"factor\(block\).*mixed"),
        ("y ~ SSlogis(x, Asym, xmid, scal)", r"Asym / \(1 \+ exp.*start"),
        ("y ~ C(g, Diff)", "treatment, sum, helmert, poly"),
        ("y ~ C(g, Treatment(reference='b'))", "relevel"),
        ("y ~ factor(x, levels = 1:4)", "no level '5', '6'"),
        ("y ~ factor(x, levels = 1:1e9)", "5,000 numbers"),
        ("y ~ factor(g, labels = 1:3)", "a label for each of a, b"),
        ("y ~ I(x + 1:6)", "interaction"),
        ("y ~ ns(x, 0)", "df in .* from 1"),
        ("y ~ bs(x, 2)", "df in .* from 3"),
        ("y ~ bs(x, degree = 0)", "degree"),
        ("y ~ ns(x, knots = 7)", "strictly between 1 and 6"),
        ("y ~ ns(x, knots = y)", "fixed options"),
        ("y ~ ns(pmax(x, 4), 3)", "tied"),
        ("y ~ ns(0 * x, 3)", "vary"),
        ("y ~ ns(x, boundary = 1)", r"ns\(x, df, knots, intercept, Boundary.knots\)"),
        ("y ~ ns(g, 2)", "g holds labels"),
        ("y ~ cut(x, c(1, 3, 6))", "1 is in none.*include.lowest"),
        ("y ~ cut(x, c(0, 3, 5))", "6 is in none.*Widen"),
        ("y ~ cut(x, c(0, 3, 3, 6))", "different"),
        ("y ~ cut(x, 1)", "number of intervals"),
        ("y ~ g:offset(x)", "interaction"),
        ("y ~ g - offset(x)", "subtracted"),
        ("y ~ x - z", "no column 'z'"),
        ("y ~ 'x'", "backticks"),
        ("y ~ leaf area", "backticks"),
        ("y = x", "one ~"),
        ("y ~ x ~ g", "one ~"),
        ("~ x", "no response"),
        ("y ~ log(x", "ends too soon"),
        ("y ~ I(2)", "no column"),
        ("y ~ factor(c(1, 2, 3, 4, 5, 6))", "no column"),
        ("y ~ I(x == c(1, 2))", "%in%"),
        ("y ~ mean(x)", "cannot call mean"),
        ("y ~ eval('1')", "cannot call eval"),
        ("y ~ np.load('data')", "cannot call np.load"),
        ("y ~ x.__class__", "no column"),
        ("y ~ sqrt(x, 2)", r"sqrt\(x\)"),
        ("y ~ scale(x, centre = 1)", "center"),
        ("y ~ poly(x, 6)", "distinct"),
        ("y ~ poly(x, 1e9)", "degree"),
        ("y ~ poly(x, y)", "one column"),
        ("y ~ relevel(g, 'c')", "no level 'c'"),
        ("y ~ relevel(factor(x + 1), 2)", "label or a position"),
    ],
)
def test_mistakes(formula, message):
    with pytest.raises(ValueError, match=message):
        lm(formula, base())


WIDE = pd.DataFrame(np.eye(3, 1500)).add_prefix("x")


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("~" + "*".join(WIDE.columns[:40]), "5,000 terms"),
        ("~ .^1000000", "5,000 terms"),
        ("~" + "(" * 5000 + "x0" + ")" * 5000, "nested"),
        ("~" + "-" * 5000 + "x0", "nested"),
        ("~" + "x0+" * 40_000 + "x0", "longer"),
        ("~" + ":".join(f"poly(x{j}, 99, raw = T)" for j in range(9)), "5,000 columns"),
    ],
    ids=range(6),
)
def test_oversized_formulas_are_refused(formula, message):
    with pytest.raises(ValueError, match=message):
        design_matrix(formula, WIDE)


@pytest.mark.parametrize("levels", [5001, 4000])
def test_oversized_designs_are_refused(levels):
    with pytest.raises(ValueError, match=r"factor\(id\).*5,000 columns"):
        design_matrix("~ factor(id)", {"id": np.arange(300_000) % levels})


def test_a_long_sum_is_not_too_deep():
    assert design_matrix("~ 0 +" + "+".join(WIDE), WIDE).equals(WIDE)
