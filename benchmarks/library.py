"""linbook beside R, statsmodels and pyfixest. Prints the tables of docs/performance.md.

    python benchmarks/library.py [speed] [questions] [reading] [memory] [accuracy]
                                 [scaling]

All but scaling run by default. It needs Linux, Rscript and the bench extra, and for
accuracy LINBOOK_NIST.
"""

from timing import R, heading, ms, race, row, simulate, timer  # isort: skip

import multiprocessing
import re
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pandas as pd
import pyfixest
import statsmodels.api as sm
import statsmodels.formula.api as smf

from linbook import SimpleModel, anova, diagnose, glm, lm, read_data, robust

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support import nist


def additive(predictors):
    return "y ~ " + " + ".join(f"x{j}" for j in range(predictors))


TEN = additive(10)


def statsmodels_table(formula, data):
    fit = smf.ols(formula, data).fit()
    return pd.DataFrame([fit.params, fit.bse, fit.tvalues, fit.pvalues]).T


TOOLS = {
    "linbook": lambda formula, data: lm(formula, data).tidy(),
    "statsmodels": statsmodels_table,
    "pyfixest": lambda formula, data: pyfixest.feols(formula, data, vcov="iid").tidy(),
}


def speed():
    peers = ["R", "statsmodels", "pyfixest"]
    title = "Milliseconds from a DataFrame and a formula to the table of coefficients"
    heading(title, "Case", "linbook", *peers, "Against the fastest")
    for case, formula, shape in [
        ("100 rows, 1 predictor", "y ~ x0", (100, 1)),
        ("1,000 rows, 5 predictors", additive(5), (1000, 5)),
        ("3,000 rows, 3 predictors", additive(3), (3000, 3)),
        ("10⁴ rows, 10 predictors", TEN, (10**4, 10)),
        ("20,000 rows, 7 predictors", additive(7), (20_000, 7)),
        ("5,000 rows, 200 predictors", additive(200), (5000, 200)),
        ("10⁶ rows, 10 predictors", TEN, (10**6, 10)),
        ("30,000 rows, `y ~ g * x`, 40 levels", "y ~ g * x0", (30_000, 1, 40)),
        ("10⁵ rows, `y ~ g * x`, 40 levels", "y ~ g * x0", (10**5, 1, 40)),
        ("10⁵ rows, `y ~ g * x`, 50 levels", "y ~ g * x0", (10**5, 1, 50)),
    ]:
        data = simulate(*shape)
        with R(data) as r:
            timers = {name: timer(tool, formula, data) for name, tool in TOOLS.items()}
            best = race(timers | {"R": r.timer(f"coef(summary(lm({formula}, data)))")})
        ratio = min(best[peer] for peer in peers) / best["linbook"]
        row(case, *(ms(best[name]) for name in ["linbook", *peers]), f"{ratio:.1f}×")


def question_pairs(n):
    data = simulate(n, 4, 5)
    data["hit"] = (data.y > data.y.median()).astype(int)
    data["visits"] = np.random.default_rng(2).poisson(np.exp(data.x0 / 2))
    right = " ~ x0 + x1 + x2 + x3 + g"
    ours, theirs = lm("y" + right, data), smf.ols("y" + right, data).fit()
    small, their_small = lm("y ~ x0", data), smf.ols("y ~ x0", data).fit()
    yield "`anova`, type 1", lambda: anova(ours), lambda: sm.stats.anova_lm(theirs)
    yield (
        "`anova`, type 2",
        lambda: anova(ours, type=2),
        lambda: sm.stats.anova_lm(theirs, typ=2),
    )
    yield (
        "`anova`, two fits",
        lambda: anova(small, ours),
        lambda: sm.stats.anova_lm(their_small, theirs),
    )
    if n <= 1000:  # statsmodels refits once for each row.
        yield (
            "`diagnose`",
            lambda: diagnose(ours),
            lambda: theirs.get_influence().summary_frame(),
        )
    yield (
        "`prediction_interval`",
        lambda: ours.prediction_interval(data),
        lambda: theirs.get_prediction(data).conf_int(obs=True),
    )
    yield (
        "Both intervals, in two calls against one",
        lambda: (ours.confidence_interval(data), ours.prediction_interval(data)),
        lambda: theirs.get_prediction(data).summary_frame(),
    )
    yield (
        "`robust`, HC3",
        lambda: robust(ours).se,
        lambda: theirs.model.fit().get_robustcov_results("HC3").bse,
    )
    for left, family in [("hit", "Binomial"), ("visits", "Poisson")]:
        formula, kind = left + right, getattr(sm.families, family)
        yield (
            f"`glm`, {family.lower()}",
            lambda f=formula, family=family: glm(f, data, family).tidy(),
            lambda f=formula, kind=kind: smf.glm(f, data, family=kind()).fit().pvalues,
        )


def questions():
    title = "Milliseconds for other work, with four predictors and a five-level factor"
    heading(title, "Task", "Rows", "linbook", "statsmodels", "Ratio")

    def report(task, n, ours, theirs, scale=1):
        a, b = race({"ours": timer(ours), "theirs": timer(theirs)}).values()
        row(task, f"{n:,}", ms(a), ms(b * scale), f"{b * scale / a:,.1f}×")

    for n in (200, 100_000):
        for task, ours, theirs in question_pairs(n):
            report(task, n, ours, theirs)

    x, model = np.linspace(0, 20, 30), SimpleModel(1, 2, 3)
    X, generator = sm.add_constant(x), np.random.default_rng(1)

    def one_repeat():
        fit = sm.OLS(1 + 2 * x + generator.normal(0, 3, len(x)), X).fit()
        return fit.params, fit.bse, fit.scale

    task = "`sampling_distribution`, 10,000 repeats"
    report(task, len(x), lambda: model.sampling_distribution(x), one_repeat, 10_000)


def reading():
    title = "Milliseconds to read a clean file of counts, measurements and labels"
    heading(title, "File", "Rows", "`read_data`", "pandas", "Ratio")
    with tempfile.TemporaryDirectory() as folder:
        for kind, n in [
            ("csv", 200),
            ("csv", 5000),
            ("csv", 300_000),
            ("xlsx", 200),
            ("xlsx", 5000),
        ]:
            data = simulate(n, 5, 3).round(4).rename_axis("id")
            data["g"] = data["g"].cat.rename_categories(["low", "middle", "high"])
            path, is_text = Path(folder, f"data.{kind}"), kind == "csv"
            (data.to_csv if is_text else data.to_excel)(path)
            peer = pd.read_csv if is_text else pd.read_excel
            a, b = race(
                {"ours": timer(read_data, path), "theirs": timer(peer, path)}
            ).values()
            row(kind, f"{n:,}", ms(a), ms(b), f"{a / b:.2f}")


def extra_megabytes(process, work):
    """How far the process's resident memory rises above its level before the work."""

    def megabytes(field):
        status = Path(f"/proc/{process}/status").read_text()
        return int(re.search(rf"{field}:\s+(\d+)", status)[1]) * 1024 / 1e6

    before = megabytes("VmRSS")
    work()
    return megabytes("VmHWM") - before


def _memory_here(tool, n):
    TOOLS[tool](TEN, simulate(100, 10))
    data = simulate(n, 10)
    return extra_megabytes("self", lambda: TOOLS[tool](TEN, data))


def memory_of(tool, n):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        return fresh.submit(_memory_here, tool, n).result()


def memory():
    peaks = {tool: memory_of(tool, 10**6) for tool in TOOLS}
    with R(simulate(10**6, 10)) as r:
        peaks["R"] = extra_megabytes(
            r.process.pid, lambda: r.run(f"coef(summary(lm({TEN}, data)))")
        )
    heading("Peak megabytes beyond the data", "Case", *peaks, "Share of the leanest")
    ours, *others = peaks.values()
    cells = [f"{peak:,.0f}" for peak in peaks.values()]
    row("10⁶ rows, 10 predictors", *cells, f"{ours / min(others):.0%}")


def scaling():
    heading("linbook with 10 predictors", "Rows", "Milliseconds", "Peak megabytes")
    for n in (10**5, 10**6, 10**7):
        best = race({"linbook": timer(TOOLS["linbook"], TEN, simulate(n, 10))})
        row(f"{n:,}", ms(best["linbook"]), f"{memory_of('linbook', n):,.0f}")


def accuracy():
    if not nist.FOLDER:
        print("\nSet LINBOOK_NIST to measure accuracy.")
        return
    title = "Correct digits in the worst coefficient"
    heading(title, "Problem", "linbook", "R", "statsmodels", "Ceiling")
    table = []
    for name in nist.REGRESSIONS:
        formula, data, certified = nist.regression(name)
        with R(data) as r:
            in_r = r.ask(f"sprintf('%.17g', coef(lm({formula}, data)))")
        fit = lm(formula, data)
        in_python = smf.ols(formula.replace("^", "**"), data).fit().params
        answers = [fit.coef, in_r, in_python, nist.exact_coefficients(fit.X, fit.y)]
        table.append([nist.digits(answer, certified) for answer in answers])
        row(name, *(f"{digits:.1f}" for digits in table[-1]))
    row("Mean", *(f"{digits:.1f}" for digits in np.mean(table, axis=0)))

    heading("Correct digits in F", "Problem", "linbook", "R", "Ceiling")
    for name in nist.ANALYSES:
        data, certified = nist.analysis(name)
        with R(data) as r:
            in_r = r.ask(
                "sprintf('%.17g', suppressWarnings(anova(lm(y ~ g, data)))$F[1])"
            )
        ours = anova(lm("y ~ g", data))["statistic"].iloc[0]
        answers = [ours, in_r, nist.exact_f(data)]
        row(name, *(f"{nist.digits(answer, certified):.1f}" for answer in answers))


if __name__ == "__main__":
    parts = {
        f.__name__: f for f in (speed, questions, reading, memory, accuracy, scaling)
    }
    peers = ("numpy", "scipy", "pandas", "statsmodels", "pyfixest")
    print(
        f"Python {sys.version.split()[0]}",
        *(f"{p} {version(p)}" for p in peers),
        sep=", ",
    )
    for part in sys.argv[1:] or list(parts)[:-1]:
        parts[part]()
