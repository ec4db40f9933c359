import math
import random
import re

import numpy as np
import pytest

from linbook.teaching import Choice, Code, Number


def accepts(number, typed):
    low, high = number.describe()["key"]["right"]
    return low <= typed <= high


def test_the_answer_is_right_at_the_stated_precision_and_at_any_finer_one():
    draw = random.Random(1)
    for _ in range(2000):
        answer = draw.uniform(-1, 1) * 10 ** draw.randint(-3, 6)
        decimals = draw.randint(-2, 5)
        number = Number("", answer, decimals=decimals)
        assert all(accepts(number, round(answer, decimals + k)) for k in range(6))
        for step in (-(10.0**-decimals), 10.0**-decimals):
            assert not accepts(number, round(answer, decimals) + step)


def test_nothing_is_right_that_rounds_to_another_answer_or_is_half_a_digit_out():
    draw = random.Random(2)
    for _ in range(2000):
        answer = draw.uniform(-100, 100)
        low, high = Number("", answer, decimals=1).accepted(answer)
        for end in (low + 1e-6, high - 1e-6):
            assert round(end, 1) == round(answer, 1)
            assert abs(end - answer) <= 0.05


def test_nothing_far_from_the_answer_is_called_close():
    draw = random.Random(3)
    for _ in range(2000):
        answer = round(draw.uniform(-1, 1), draw.randint(1, 6)) * 10 ** draw.randint(
            -3, 6
        )
        key = Number("", float(answer), decimals=draw.randint(-2, 5)).describe()["key"]
        for interval in [key["near"], *(c["interval"] for c in key["coarse"])]:
            assert interval == pytest.approx((answer, answer), rel=0.1001, abs=0)


@pytest.mark.parametrize(
    ("unit", "same", "other"),
    [
        ("votes", ["vote", "votes"], ["voters"]),
        ("µg per m²", ["μg/m^2", "μgpersquaremetre"], ["mg/m^2", "μg/m"]),
        ("% a year", ["%", "percentperannum"], ["%aday"]),
        ("dollars an hour", ["$", "/hr$", "usd/h"], ["£", "/day$"]),
        ("log(1 + count)", ["log1+count"], ["log11count"]),
    ],
)
def test_units_that_the_book_does_not_use(unit, same, other):
    pattern = Number("", 1, unit=unit).describe()["key"]["spellings"]
    assert [words for words in same + other if re.fullmatch(pattern, words)] == same


def test_a_tie_may_be_rounded_either_way():
    number = Number("", 2.675, decimals=2)
    assert [accepts(number, x) for x in (2.66, 2.67, 2.68, 2.69)] == [0, 1, 1, 0]


def test_significant_digits_across_a_power_of_ten():
    number = Number("", 9.996e-9, digits=3)
    assert accepts(number, 1.00e-8)
    assert not accepts(number, 9.99e-9)
    assert not accepts(number, 1.01e-8)


def test_a_count_is_exact_and_its_neighbours_can_be_mistakes():
    number = Number("", np.int64(18), mistakes={"n - 1": 19, "n": 20})
    assert [accepts(number, x) for x in (18, 18.2, 19)] == [1, 0, 0]
    assert number.too_coarse() == []


@pytest.mark.parametrize(
    ("options", "stated", "written"),
    [
        ({"decimals": 1}, "to 1 decimal place", "1,234.6"),
        ({"decimals": 0}, "to the nearest whole number", "1,235"),
        ({"decimals": -2}, "to the nearest 100", "1,200"),
        ({"digits": 3}, "to 3 significant digits", "1,230"),
    ],
)
def test_the_precision_is_stated(options, stated, written):
    number = Number("", 1234.56, **options)
    assert (number.precision(), number.written()) == (stated, written)


@pytest.mark.parametrize(
    ("answer", "options", "complaint"),
    [
        (1.5, {}, "needs one of"),
        (1.5, {"decimals": 1, "digits": 2}, "needs one of"),
        (math.nan, {"decimals": 1}, "nobody can type"),
        (0.5, {"decimals": 1, "unit": "%", "proportion": True}, "and a percentage"),
        (1.52, {"decimals": 1, "mistakes": {"a": 1.54}}, "answer .* the mistake 'a'"),
        (1.0, {"decimals": 1, "mistakes": {"a": 2, "b": 2.01}}, "'a' .* mistake 'b'"),
    ],
)
def test_an_unfair_number_is_refused(answer, options, complaint):
    with pytest.raises(ValueError, match=complaint):
        Number("Slope", answer, **options)


def test_the_right_option_has_no_favourite_place():
    def place(prompt):
        choice = Choice(prompt, right={"a": ""}, wrong=dict.fromkeys("bcd", ""))
        return [option["right"] for option in choice.options].index(True)

    counts = np.bincount([place(f"Question {i}") for i in range(400)])
    assert len(counts) == 4
    assert counts.min() > 70


def test_incomplete_checks_are_refused():
    with pytest.raises(ValueError, match="a wrong one"):
        Choice("", right={"a": ""}, wrong={})
    with pytest.raises(ValueError, match="both right and wrong"):
        Choice("", right={"a": ""}, wrong={"a": ""})
    for formerly in ({"old": "absent"}, {"a": "b"}):
        with pytest.raises(ValueError, match="formerly="):
            Choice("", right={"a": ""}, wrong={"b": ""}, formerly=formerly)
    with pytest.raises(ValueError, match="at least one probe"):
        Code()
