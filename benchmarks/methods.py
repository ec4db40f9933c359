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
import statsmodels.formula.api as smf

import linbook as lb

FORMULA = "y ~ x0 + x1 + x2 + x3 + g"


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
    data["batch"] = pd.Categorical([f"b{row % 50}" for row in range(n)])
    return data


def statsmodels_means(data):
    """It has no such function, so this is the grid that one would make by hand."""
    grid = pd.DataFrame({"g": data["g"].unique(), **data.filter(like="x").mean()})
    return smf.ols(FORMULA, data).fit().get_prediction(grid).summary_frame()


CASES = [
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
