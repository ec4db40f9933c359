"""A student works through the start of a lab in its page."""

import pytest
from playwright.sync_api import expect
from support import live

SSE = {
    "python": "def sse(b0, b1):\n    return sum((minutes - b0 - b1 * miles) ** 2)",
    "r": "sse <- function(b0, b1) sum((minutes - b0 - b1 * miles)^2)",
}
LANGUAGES = [
    pytest.param("python", "", marks=live.needs_pyodide),
    pytest.param("r", "r-", marks=live.needs_webr),
]


@pytest.mark.parametrize(("language", "prefix"), LANGUAGES)
def test_work_is_marked_carries_on_and_is_saved(site, serve, page, language, prefix):
    page.goto(f"{serve(site)}book/least-squares.html?lang={language}")
    page.get_by_role("link", name="Lab", exact=True).click()
    first, second = (
        page.locator(f"#{prefix}starter-{n}") for n in ("score", "formula")
    )
    form = page.locator("#task-score .check")

    expect(live.check_code(form)).to_contain_text("Not yet. Replace each")
    live.write(first, SSE[language].replace("b0 - ", ""))
    expect(live.check_code(form)).to_contain_text("Have you used b0?")
    live.write(first, SSE[language])
    expect(live.check_code(form)).to_have_attribute("data-tone", "right")
    # R gives sum((time - 8 * dist)^2) as 13448.66.
    assert "13449" in live.run(second, "round(sse(0, 8))")
    page.get_by_label("Your paragraph").fill("Hills <b>are</b> dear.")

    page.reload()
    expect(first).to_contain_text("minutes - b0 - b1")
    expect(form).to_have_attribute("data-tone", "right")
    expect(page.get_by_label("Your paragraph")).to_have_value("Hills <b>are</b> dear.")
    assert live.axe_violations(page) == []

    # The chapter has the lab's name, but none of its work.
    page.locator("a[rel=prev]").click()
    expect(page.locator("h1")).to_contain_text("Ordinary least squares")
    expect(page.locator(".stray-edit")).to_have_count(0)
