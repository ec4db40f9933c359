"""The contract that every kind of fit keeps, however awkward its data."""

import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from support.library import base, data_of, near, quietly

from linbook import bootstrap, glm, gls, lm, mixed, multinomial, nls, rlm, robust

pytestmark = pytest.mark.filterwarnings("error")

FITS = {
    "lm": lambda d: lm("log(größe) ~ x * a", d),
    "weighted": lambda d: lm("y ~ poly(x, 2) + b", d, weights="sometimes"),
    "aliased": lambda d: lm("y ~ a * cell + offset(x)", d, weights="w"),
    "empty": lambda d: lm("y ~ 0 + offset(x)", d),
    "mean": lambda d: lm("y ~ 1", d),
    "robust": lambda d: robust(lm("y ~ x + b", d)),
    "poisson": lambda d: glm("count ~ x + a * cell", d, "poisson", weights="sometimes"),
    "binomial": lambda d: glm("cbind(count, class) ~ x", d, "binomial"),
    "empty glm": lambda d: glm("count ~ 0 + offset(x)", d, "poisson"),
    "nls": lambda d: nls("y ~ k * exp(r * x)", d, {"k": 1, "r": 0}, weights="w"),
    "gls": lambda d: gls("y ~ x + a * cell", d, "machine.diff", weights="sometimes"),
    "mixed": lambda d: mixed("y ~ b + offset(x) + (x | class)", d, weights="sometimes"),
    "rlm": lambda d: rlm("y ~ x + a * cell", d, weights="sometimes"),
    "multinomial": lambda d: multinomial(
        "a ~ x + b + I(2 * x)", d, weights="sometimes"
    ),
}


@pytest.fixture
def data():
    survey = data_of({"data": "survey"})
    return survey.set_axis([f"row {k}" for k in survey.index])


@pytest.fixture(params=FITS)
def fit(request, data):
    return quietly(FITS[request.param], data)


def tables(fit):
    names = ["coef", "se", "fitted", "residuals", "X", "vcov", "y", "weights", "data"]
    return [getattr(fit, name) for name in names] + [fit.tidy(), fit.predict()]


def test_tables_share_their_labels(fit):
    tidy = fit.tidy()
    assert list(tidy) == ["estimate", "se", "statistic", "p_value"]
    assert list(fit.confint()) == ["lower", "upper"]
    for names in fit.confint().index, fit.vcov.index, fit.vcov.columns:
        assert names.equals(tidy.index)
    if fit.kind not in ("gls", "mixed"):
        assert list(quietly(bootstrap, fit, 3)) == list(tidy.index)
    assert np.sqrt(np.diag(fit.vcov)) == near(tidy["se"], 1e-12)
    for by_row in fit.residuals, fit.X, fit.y, fit.weights, fit.data:
        assert by_row.index.equals(fit.fitted.index)
    assert fit.n == (fit.weights > 0).sum()


def test_the_rows_of_the_fit_are_predicted_as_fitted(fit, data):
    predicted = fit.predict(data)
    assert predicted.index.equals(data.index)
    assert predicted.loc[fit.fitted.index].to_numpy() == near(fit.fitted, 1e-10)
    assert fit.predict().to_numpy() == near(fit.fitted, 1e-10)


def test_residuals_are_y_less_fitted(fit):
    y = pd.get_dummies(fit.y) if fit.fitted.ndim == 2 else fit.y
    assert fit.residuals.to_numpy() == near(y - fit.fitted, 1e-10)


def test_it_prints(fit):
    assert fit.formula in repr(fit)
    assert fit.formula in str(fit.summary())
    assert '<table class="linbook-summary">' in fit.summary()._repr_html_()


def test_it_survives_pickling(fit, data):
    assert pickle.loads(pickle.dumps(fit)).predict(data).equals(fit.predict(data))


def test_the_callers_data_are_left_alone(fit, data):
    fit.predict(data)
    assert data.reset_index(drop=True).equals(data_of({"data": "survey"}))


@pytest.mark.parametrize("complete", [True, False])
@pytest.mark.parametrize("kind", FITS)
def test_nothing_changes_a_fit(kind, data, complete):
    data = data.dropna().copy() if complete else data
    fit, expected = quietly(FITS[kind], data), tables(quietly(FITS[kind], data.copy()))
    for column in data:
        data.loc[:, column] = data[column].iloc[0]
    data.index.name = "changed"
    for table in tables(fit):
        table.iloc[:] = table.iloc[::-1].to_numpy()
        table.index.name = "changed"
    for ours, original in zip(tables(fit), expected, strict=True):
        assert ours.equals(original)
        assert ours.index.name is None


def test_arrays_are_copied_too():
    x, y, w = (np.array(base()[c], dtype=float) for c in "xyx")
    fit = lm("y ~ x", {"x": x, "y": y}, weights=w)
    before = tables(fit)
    for array in x, y, w:
        array **= 2
    assert all(a.equals(b) for a, b in zip(before, tables(fit), strict=True))


@pytest.mark.parametrize(
    "model",
    [
        lambda d: lm("y ~ x", d, weights="w"),
        lambda d: lm("y ~ g + log(x) + x:w + offset(day)", d),
        lambda d: glm("y ~ 0 + g + x + day", d, "poisson"),
        lambda d: nls("y ~ a * x^b", d, {"a": 1, "b": 1}),
        lambda d: multinomial("g ~ x", d),
    ],
)
def test_a_fit_shares_no_memory_with_its_frame(model):
    arrays = {
        name: np.array(base()[c], float) for name, c in zip("xyw", "xyx", strict=True)
    }
    arrays["day"] = np.array([1, 5, 2, 4, 3, 3], "datetime64[s]")
    arrays["g"] = np.array([*"aababb"], object)
    index = pd.Index(labels := np.arange(6) * 2, copy=False)
    data = pd.DataFrame(arrays, index, copy=False)
    assert np.shares_memory(data["x"], arrays["x"])
    fit = model(data)
    before = [
        (table.index.tolist(), table.to_numpy().tolist()) for table in tables(fit)
    ]
    for array in *arrays.values(), labels:
        array[:] = array[0]
    assert before == [(t.index.tolist(), t.to_numpy().tolist()) for t in tables(fit)]


def test_what_a_fit_says_of_its_data():
    fit = lm("log(y)~g+I(x*pi)", base(x=[1, 2, None, 4, 5, 6], unused=None))
    assert fit.formula == "log(y) ~ g + I(x * pi)"
    assert (fit.y.name, fit.predictors) == ("log(y)", ["g", "x"])
    assert fit.data.equals(base(x=np.arange(1.0, 7))[["y", "g", "x"]].drop(2))


def test_labels_stay_text_in_html():
    data = base(g=["<script>", "<b>&"] * 3).rename(columns={"y": "<i>"})
    with pytest.warns(UserWarning, match="aliased"):
        html = lm("`<i>` ~ g + factor(g)", data).summary()._repr_html_()
    assert "g&lt;script&gt;" in html
    assert not any(tag in html for tag in ["<script", "<b>", "<i>", "></th>", "style="])


def test_importing_loads_nothing_heavy():
    heavy = {"matplotlib", "scipy.stats", "scipy.optimize", "sphinx"}
    code = f"import sys, linbook; sys.exit(str({heavy} & set(sys.modules)))"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stderr.strip() == "set()"
