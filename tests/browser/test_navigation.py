"""Getting about: the contents, the menu, the theme, the keyboard and anchors."""

import re

import pytest
from playwright.sync_api import expect

CHAPTER = "book/least-squares.html"
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True}


@pytest.fixture
def chapter(site, serve):
    return serve(site) + CHAPTER


def contents(page):
    return page.get_by_role("navigation", name="Contents")


def is_dark(page):
    paper = page.evaluate("getComputedStyle(document.body).backgroundColor")
    return int(re.findall(r"\d+", paper)[0]) < 128


def test_the_root_leads_to_the_front_page(site, serve, page):
    for root in (serve(site), (site / "index.html").as_uri()):
        page.goto(root)
        page.wait_for_url("**/book/index.html")
        expect(page.locator("h1")).to_contain_text("Linear Models")


def test_a_chapter_knows_its_place(chapter, page):
    page.goto(chapter)
    expect(page).to_have_title("Ordinary least squares · Linear Models")
    expect(page.locator("h1")).to_contain_text("Chapter 4 Ordinary least squares")
    expect(page.locator("[aria-current=page]")).to_have_text("4 Ordinary least squares")
    expect(page.locator("[rel=prev]")).to_have_attribute("href", "definition.html")
    page.locator("[rel=next]").click()
    expect(page.locator("h1")).to_contain_text("Chapter 5")


def test_the_contents_follow_the_reader(chapter, page):
    page.goto(chapter)
    sections = contents(page).locator(".sections a")
    expect(sections).to_have_count(page.locator("main h2").count())
    sections.nth(2).click()
    expect(page.locator("main h2").nth(2)).to_be_in_viewport()
    expect(page.locator("[aria-current=location]")).to_contain_text("4.3")


@pytest.mark.parametrize("scripts", [True, False])
def test_the_menu_works_by_touch(chapter, new_page, scripts):
    page = new_page(**PHONE, java_script_enabled=scripts)
    page.goto(chapter)
    menu = page.get_by_role("button", name="Contents", exact=True)
    expect(contents(page)).to_be_hidden()
    menu.tap()
    page.get_by_role("button", name="Close contents").tap()
    expect(contents(page)).to_be_hidden()
    menu.tap()
    contents(page).get_by_role("link", name="Introduction").tap()
    page.wait_for_url("**/introduction.html")


def test_the_menu_works_by_keyboard(chapter, new_page):
    page = new_page(**PHONE)
    page.goto(chapter)
    for key in ("Tab", "Tab", "Enter", "Tab"):
        page.keyboard.press(key)
    expect(page.get_by_role("searchbox")).to_be_focused()
    page.keyboard.press("Escape")
    expect(contents(page)).to_be_hidden()
    expect(page.get_by_role("button", name="Contents")).to_be_focused()

    page.keyboard.press("Enter")
    contents(page).locator(".sections a").nth(1).press("Enter")
    expect(contents(page)).to_be_hidden()
    expect(page.locator("main h2").nth(1)).to_be_in_viewport()


def test_the_first_tab_stop_skips_to_the_text(chapter, page):
    page.goto(chapter)
    page.keyboard.press("Tab")
    expect(page.locator(":focus")).to_have_text("Skip to the text")
    expect(page.locator(":focus")).to_be_in_viewport(ratio=1)
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    expect(page.locator("main :focus")).to_have_count(1)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_theme_follows_the_system_without_scripts(chapter, new_page, scheme):
    page = new_page(color_scheme=scheme, java_script_enabled=False)
    page.goto(chapter)
    assert is_dark(page) == (scheme == "dark")
    expect(page.get_by_role("button", name="Dark theme")).to_be_hidden()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_chosen_theme_is_remembered_from_the_first_paint(chapter, new_page, scheme):
    page = new_page(color_scheme=scheme)
    page.goto(chapter)
    chose_dark = scheme == "light"
    page.get_by_role("button", name="Dark theme", pressed=not chose_dark).press("Space")
    assert is_dark(page) == chose_dark

    # The deferred script would be too late, so the page must manage without it.
    page.route("**/book.js*", lambda route: route.abort())
    page.reload()
    assert is_dark(page) == chose_dark


def test_the_toggle_works_with_storage_blocked(chapter, page):
    page.add_init_script("""Object.defineProperty(window, "localStorage", {
        get() { throw new DOMException("Access is denied", "SecurityError"); }
    })""")
    page.goto(chapter)
    page.get_by_role("button", name="Dark theme").click()
    assert is_dark(page)


def test_a_link_into_a_fold_opens_it(chapter, page):
    page.goto(chapter)
    solutions = page.locator("details.solution")
    solutions.nth(0).locator("p").first.evaluate("p => p.id = 'inside'")
    solutions.nth(1).evaluate("fold => fold.id = 'itself'")
    for index, anchor in enumerate(["#inside", "#itself"]):
        page.goto(chapter + anchor)
        expect(solutions.nth(index)).to_have_attribute("open", "")
        expect(page.locator(anchor)).to_be_in_viewport()


def test_the_copy_button_copies_the_code_alone(chapter, new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto(chapter)
    block = page.locator(".cell_input .highlight").first
    block.get_by_role("button", name="Copy").press("Enter")
    expect(block.get_by_role("button", name="Copied")).to_be_visible()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == block.locator("pre").text_content()


def top(part):
    return part.bounding_box()["y"]


@pytest.mark.parametrize("start", ["skip link", "sidebar", "address"])
@pytest.mark.parametrize("to", ["#equation-eq-slope-t", "sums-of-squares.html"])
def test_back_returns_to_the_place_and_the_focus(site, serve, page, start, to):
    anchor = "#likelihood" if start == "address" else ""
    page.goto(f"{serve(site)}book/inference.html{anchor}")
    if start == "skip link":
        page.get_by_role("link", name="Skip to the text").press("Enter")
    elif start == "sidebar":
        contents(page).locator(".sections a").first.click()
    link = page.locator(f'main a.reference[href="{to}"]:visible').last
    link.evaluate("link => link.scrollIntoView({block: 'center'})")
    before = top(link)
    link.press("Enter")
    page.wait_for_url(f"**{to}")
    for _ in range(2):
        page.go_back()
        expect(link).to_be_focused()
        page.wait_for_timeout(100)
        assert top(link) == pytest.approx(before, abs=2)
        expect(page.locator(".preview")).to_be_hidden()
        page.go_forward()


def test_back_returns_from_a_link_to_the_address_that_is_showing(site, serve, page):
    anchor = "#equation-eq-slope-t"
    page.goto(f"{serve(site)}book/inference.html{anchor}")
    link = page.locator(f'main a.reference[href="{anchor}"]:visible').last
    link.click()
    expect(page.locator(anchor)).to_be_in_viewport()
    page.go_back()
    expect(link).to_be_focused()
    expect(link).to_be_in_viewport()


def test_back_opens_the_fold_that_the_reader_left_from(site, serve, page):
    page.goto(serve(site) + "book/statistical-model.html")
    away = page.locator("a.reference[href*='.html']")
    fold = page.locator("details.solution").filter(has=away).first
    fold.locator("summary").first.click()
    link = fold.locator(away).first
    link.click()
    page.wait_for_url(lambda url: "statistical-model" not in url)
    page.go_back()
    expect(link).to_be_focused()
    expect(link).to_be_in_viewport()


def test_back_from_the_sidebar_returns_to_what_was_being_read(chapter, page):
    page.goto(chapter)
    sections = contents(page).locator(".sections a")
    sections.nth(1).click()
    page.evaluate("scrollBy(0, 1500)")
    before = page.evaluate("scrollY")
    sections.nth(4).click()
    page.go_back()
    expect(sections.nth(4)).to_be_focused()
    page.wait_for_timeout(100)
    assert page.evaluate("scrollY") == pytest.approx(before, abs=2)


def test_a_page_that_was_kept_for_back_takes_the_new_theme(chapter, page):
    """Playwright turns the back/forward cache off, so its event is sent by hand."""
    page.goto(chapter)
    page.evaluate("""() => {
        localStorage.setItem("linbook:v1:theme", "dark");
        dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
    }""")
    assert is_dark(page)
    expect(page.get_by_role("button", name="Dark theme", pressed=True)).to_be_visible()


@pytest.mark.parametrize("key", ["PageDown", "Space"])
@pytest.mark.parametrize("part", [".sections a >> nth=2", ".part-title >> nth=0"])
def test_keys_scroll_the_text_after_a_click_in_the_sidebar(chapter, page, part, key):
    page.goto(chapter)
    contents(page).locator(part).click()
    before = page.evaluate("scrollY")
    page.keyboard.press(key)
    page.wait_for_function(f"scrollY > {before} + 300")


def test_keys_scroll_the_text_from_a_link_in_the_sidebar(chapter, page):
    page.goto(chapter)
    contents(page).locator(".sections a").first.press("PageDown")
    page.wait_for_function("scrollY > 300")
