"""Each method beside R's package and Python's peers, from a DataFrame to the table.

    python benchmarks/methods.py [WORD ...]     # only the cases whose names have a word

It needs Linux, the bench extra, and Rscript with the packages named below.
"""

from timing import R, heading, ms, race, row, simulate, timer  # isort: skip

import sys
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyfixest
import statsmodels.formula.api as smf
from scipy.signal import lfilter
from sklearn.linear_model import LassoLarsCV, RidgeCV

import linbook as lb

FORMULA = "y ~ x0 + x1 + x2 + x3 + g"
PAIRS = "y ~ (x0 + x1 + x2 + x3 + g)^2"
CURVED = "y ~ " + " + ".join(
    f"{f}(x{j})" for f in ("I", "exp", "sin", "cos") for j in range(4)
)
SERIES = FORMULA.replace("y", "series")


class Case(NamedTuple):
    """``r`` is code that sees ``data``. Each peer is a function of the data."""

    name: str
    ours: Callable
    r: str | None
    peers: dict[str, Callable]
    rows: tuple[int, ...] = (200, 100_000)


def study(n):
    """Four predictors, a five-level factor, clusters of about ten rows, and times."""
    data = simulate(n, 4, 5)
    generator = np.random.default_rng(2)
    cluster = generator.integers(n // 10, size=n)
    shifts, tilts = generator.normal(size=(2, n // 10))
    data["y"] += shifts[cluster] + tilts[cluster] * data["x0"] / 2
    data["positive"] = np.exp(data["y"] / 4)
    data["cluster"] = pd.Categorical(cluster)
    data["time"] = np.arange(n)
    data["batch"] = pd.Categorical(np.arange(n) % 50)
    data["series"] = lfilter([1], [1, -0.6], generator.normal(size=n)) + data["x0"]
    return data


def statsmodels_means(data):
    """It has no such function, so this is the grid that one would make by hand."""
    grid = pd.DataFrame({"g": data["g"].unique(), **data.filter(like="x").mean()})
    return smf.ols(FORMULA, data).fit().get_prediction(grid).summary_frame()


def scaled(data):
    X = lb.design_matrix(CURVED, data).to_numpy()[:, 1:]
    return X / X.std(axis=0), data["y"]


def mixed_cases(effects):
    """statsmodels loops over the groups, and is left out when there are 10,000."""
    formula = f"{FORMULA} + ({effects} | cluster)"

    def statsmodels(data):
        model = smf.mixedlm(FORMULA, data, re_formula=effects, groups="cluster")
        return model.fit().pvalues

    small = Case(
        f"`mixed`, random {'intercepts' if effects == '1' else 'slopes'}",
        lambda data: lb.mixed(formula, data).tidy(),
        f"coef(summary(lmerTest::lmer({formula}, data)))",
        {"statsmodels": statsmodels},
        rows=(200,),
    )
    return small, small._replace(peers={}, rows=(100_000,))


CASES = [
    Case(
        "`robust`, clustered",
        lambda data: lb.robust(lb.lm(FORMULA, data), cluster=data["cluster"]).tidy(),
        f"lmtest::coeftest(lm({FORMULA}, data), sandwich::vcovCL, "
        "cluster = data$cluster)",
        {
            "statsmodels": lambda data: (
                smf.ols(FORMULA, data)
                .fit(cov_type="cluster", cov_kwds={"groups": data["cluster"].cat.codes})
                .pvalues
            ),
            "pyfixest": lambda data: pyfixest.feols(
                FORMULA, data, {"CRV1": "cluster"}
            ).tidy(),
        },
    ),
    Case(
        "`step`, from 15 terms",
        lambda data: lb.step(lb.lm(PAIRS, data)).tidy(),
        f"coef(summary(step(lm({PAIRS}, data), direction = 'both', trace = 0)))",
        {},
    ),
    Case(
        "`step`, from 5 terms",
        lambda data: lb.step(lb.lm(FORMULA, data)).tidy(),
        f"coef(summary(step(lm({FORMULA}, data), direction = 'both', trace = 0)))",
        {},
    ),
    Case(
        "`box_cox`",
        lambda data: lb.box_cox(lb.lm("positive" + FORMULA[1:], data)),
        f"MASS::boxcox(lm(positive{FORMULA[1:]}, data, y = TRUE), plotit = FALSE)",
        {},
    ),
    Case(
        "`subsets`, 16 terms",
        lambda data: lb.subsets(lb.lm(CURVED, data)),
        f"summary(leaps::regsubsets({CURVED}, data, nvmax = 16))",
        {},
    ),
    Case(
        "`ridge`, tuned",
        lambda data: lb.ridge(CURVED, data).coef,
        f"coef(glmnet::cv.glmnet(model.matrix({CURVED}, data), data$y, alpha = 0))",
        {
            "scikit-learn": lambda data: RidgeCV(np.logspace(-3, 5, 81)).fit(
                *scaled(data)
            )
        },
    ),
    Case(
        "`lasso`, tuned",
        lambda data: lb.lasso(CURVED, data).coef,
        f"coef(glmnet::cv.glmnet(model.matrix({CURVED}, data), data$y))",
        {"scikit-learn": lambda data: LassoLarsCV(cv=10).fit(*scaled(data))},
    ),
    Case(
        "`robust`, HC3",
        lambda data: lb.robust(lb.lm(FORMULA, data)).tidy(),
        f"lmtest::coeftest(lm({FORMULA}, data), sandwich::vcovHC)",
        {
            "statsmodels": lambda data: (
                smf.ols(FORMULA, data).fit(cov_type="HC3").pvalues
            )
        },
    ),
    Case(
        "`means`",
        lambda data: lb.means(lb.lm(FORMULA, data), "g"),
        f'summary(emmeans::emmeans(lm({FORMULA}, data), "g"))',
        {"statsmodels": statsmodels_means},
    ),
    Case(
        "`pairwise`, 5 levels",
        lambda data: lb.pairwise(lb.lm(FORMULA, data), "g"),
        f'summary(pairs(emmeans::emmeans(lm({FORMULA}, data), "g")), infer = TRUE)',
        {},
    ),
    Case(
        "`pairwise`, 50 levels",
        lambda data: lb.pairwise(lb.lm("y ~ batch", data), "batch"),
        "TukeyHSD(aov(y ~ batch, data))",
        {},
    ),
    Case(
        "`rlm`",
        lambda data: lb.rlm(FORMULA, data).tidy(),
        f"summary(MASS::rlm({FORMULA}, data))",
        {"statsmodels": lambda data: smf.rlm(FORMULA, data).fit().pvalues},
    ),
    # nlme forms the n by n matrix V, which at 100,000 rows would take 80 GB.
    Case(
        "`gls`",
        lambda data: lb.gls(SERIES, data, "time").tidy(),
        f"summary(nlme::gls({SERIES}, data, nlme::corAR1(form = ~time)))",
        {},
        rows=(200, 1000),
    ),
    Case(
        "`gls`, beside a cruder method",
        lambda data: lb.gls(SERIES, data, "time").tidy(),
        None,
        {"GLSAR": lambda data: smf.glsar(SERIES, data, rho=1).iterative_fit().pvalues},
    ),
    *mixed_cases("1"),
    *mixed_cases("x0"),
]


def run(case, n):
    data = study(n)
    with R(data) as r:
        timers = {"linbook": timer(case.ours, data)}
        timers |= {"R": r.timer(case.r)} if case.r else {}
        timers |= {name: timer(peer, data) for name, peer in case.peers.items()}
        best = race(timers)
    ours = best.pop("linbook")
    peers = "; ".join(f"{name} {ms(seconds)}" for name, seconds in best.items())
    row(case.name, f"{n:,}", ms(ours), peers, f"{min(best.values()) / ours:,.1f}×")


if __name__ == "__main__":
    title = "Milliseconds from a DataFrame to the table"
    heading(title, "Method", "Rows", "linbook", "Peers", "Against the fastest")
    for case in CASES:
        if any(word in case.name for word in sys.argv[1:] or [""]):
            for n in case.rows:
                run(case, n)
