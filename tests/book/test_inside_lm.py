import numpy as np
import pytest
from support import pages

from linbook import LinbookWarning, datasets, lm


@pytest.fixture
def plain_lm(prose):
    return prose("def plain_lm").plain_lm


@pytest.mark.parametrize(
    ("study", "formula"),
    [
        ("cars", "dist ~ speed"),
        ("airquality", "ozone ~ temp + wind + solar_r"),
        ("penguins", "bill_length_mm ~ bill_depth_mm + species + sex"),
        ("plant_growth", "weight ~ group"),
    ],
)
def test_it_gives_the_table_of_the_real_lm(plain_lm, study, formula):
    plain, real = (
        plain_lm(formula, datasets.load(study)),
        lm(formula, datasets.load(study)).tidy(),
    )
    assert plain.index.equals(real.index) and plain.columns.equals(real.columns)
    assert plain.to_numpy() == pytest.approx(real.to_numpy(), rel=1e-10, abs=0)


def test_it_is_about_forty_lines():
    cells = [c.source for c in pages.cells("inside-lm") if "def " in c.source]
    assert 30 <= sum(len(source.splitlines()) for source in cells) <= 45


def test_a_repeated_column_breaks_only_the_plain_one(plain_lm, prose):
    page = prose("twice =")
    assert plain_lm(page.formula, page.twice)["se"].max() > 1e10
    with pytest.warns(LinbookWarning, match="depth_inches"):
        assert np.isnan(lm(page.formula, page.twice).coef["depth_inches"])


def test_the_other_faults_of_the_plain_one(plain_lm):
    cars = datasets.load("cars")
    damaged = cars.assign(speed=["?", *cars["speed"].astype(str)[1:]])
    assert len(plain_lm("dist ~ speed", damaged)) > 10
    with pytest.raises(ValueError, match=r"'\?'"):
        lm("dist ~ speed", damaged)

    # Moving the origin by a whole number leaves the slope as it was.
    slope, far = (
        lm("dist ~ speed", cars).coef["speed"],
        cars.eval("speed = speed + 1e7"),
    )
    assert lm("dist ~ speed", far).coef["speed"] == pytest.approx(slope, rel=1e-14)
    assert plain_lm("dist ~ speed", far)["estimate"]["speed"] != pytest.approx(
        slope, rel=1e-13, abs=0
    )
