import numpy as np
import pytest
from support.scratch import built, cell, notebook

from linbook.site.markup.eval_role import splice
from linbook.site.reading.kernel import as_text


@pytest.mark.parametrize(
    ("value", "text"), [(np.int64(1993), "1993"), (-110, "−110"), (np.str_("a"), "a")]
)
def test_integers_and_strings_stand_as_they_are(value, text):
    assert as_text("x", {"x": value}) == text


@pytest.mark.parametrize("value", [0.5, np.float32(2), [0.5], np.ones(1), None, True])
def test_anything_else_is_refused(value):
    with pytest.raises(TypeError):
        as_text("x", {"x": value})


@pytest.mark.parametrize(
    ("before", "value", "after", "expected"),
    [
        ("a + ", "2", "", "a + 2"),
        ("a = ", "-2", "", "a = -2"),
        (r"a +\,", "-2", "x", r"a -\,2"),
        ("a + & ", "-2", "", "a - & 2"),
        ("a - ", "-2", "", "a - (-2)"),
        (r"a \times ", "-2", "", r"a \times (-2)"),
        ("a + ", "-2", "^2", "a + (-2)"),
        ("", r"2 \times 10^{-5}", "^2", r"(2 \times 10^{-5})"),
        ("a / ", r"2 \times 10^{-5}", "", r"a / (2 \times 10^{-5})"),
        ("t_", "33", "", "t_{33}"),
        (r"\sqrt", "35", "", r"\sqrt{35}"),
    ],
)
def test_a_value_keeps_the_meaning_of_its_formula(before, value, after, expected):
    assert splice(before, value, after) == expected


def test_a_long_run_of_results_does_not_cost_the_next_cell_its_output(tmp_path):
    results = " ".join(f"{{eval}}`{n}`" for n in range(1100))
    book = built(tmp_path, {"one": notebook("# One", results, cell("print('Here')"))})
    assert "1098 1099" in book.page("one").text
    assert book.page("one").select_one(".cell_output").text.strip() == "Here"
