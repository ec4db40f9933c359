"""A formula that is set once for many draws reads as if it were set for each."""

import pytest

from linbook.site.html import maths


@pytest.mark.parametrize(
    "tex",
    [
        r"\frac{12.5 - 30}{4.25}",
        r"\sqrt{3 \times 5.25^2} = 9.09",
        "120 ^2",
        "10_2",
        "15'",
    ],
)
def test_numbers_come_back_whole(tex):
    assert maths.render_alike(tex) == maths.render(tex)
