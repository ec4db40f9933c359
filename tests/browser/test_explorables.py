"""Every interactive figure in the book, and one of known geometry in close detail."""

import pytest
from playwright.sync_api import expect
from support import pages
from support.live import AXE
from support.scratch import built, cell, notebook

PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True}

COUNTS = {
    name: count for name in pages.PAGES if (count := pages.count_explorables(name))
}

SIZE = "g => [g.getBBox().width, g.getBBox().height]"
STATE = """figure => {
    const html = query => [...figure.querySelectorAll(query)].map(e => e.outerHTML);
    const origin = figure.getBoundingClientRect();
    const boxes = [...figure.querySelectorAll(
        ".explorable-stage, .explorable-readout, input, button, figcaption"
    )].map(element => {
        const { x, y } = element.getBoundingClientRect();
        return [Math.round(x - origin.x), Math.round(y - origin.y)];
    });
    return {
        shown: html(".explorable-marks, .explorable-readouts").join(),
        still: [html(".explorable-axes"), boxes],
    };
}"""


def live(figure):
    figure.evaluate("""figure => {
        let fold = figure.closest("details");
        for (; fold; fold = fold.parentElement.closest("details")) fold.open = true;
        figure.scrollIntoView({ block: "center", behavior: "instant" });
    }""")
    expect(figure).to_have_attribute("data-state", "live")
    return figure


def work_by_keyboard(figure, control):
    """Move a control and give the states seen. It is left away from where it began."""
    if control.locator("[type=range]").count():
        target, keys = control.locator("input"), ["Home", "End", "ArrowLeft"]
    elif radios := control.locator("[type=radio]").count():
        target, keys = control.locator(":checked"), ["ArrowRight"] * (radios - 1)
    else:
        target, keys = control.locator("button"), ["Enter"]
    target.focus()
    states = [figure.evaluate(STATE)]
    for key in keys:
        figure.page.keyboard.press(key)
        states.append(figure.evaluate(STATE))
    return states


@pytest.mark.parametrize("name", COUNTS)
def test_every_control_changes_its_figure_and_nothing_moves(
    site, serve, new_page, name
):
    page = new_page(**PHONE)
    page.goto(f"{serve(site)}book/{name}.html")
    figures = page.locator(".explorable").all()
    assert len(figures) == COUNTS[name]
    for figure in figures:
        start = live(figure).evaluate(STATE)
        alt = figure.locator("img").get_attribute("alt")
        expect(figure.get_by_role("img")).to_have_accessible_name(alt)
        # Twice at most, since one control may matter only once another has moved.
        idle = figure.locator("[data-control]").all()
        for _ in range(2):
            for control in list(idle):
                states = work_by_keyboard(figure, control)
                assert all(state["still"] == start["still"] for state in states), alt
                if len({state["shown"] for state in states}) > 1:
                    idle.remove(control)
        assert [control.inner_text() for control in idle] == [], alt
        figure.get_by_role("button", name="Reset").press("Enter")
        assert figure.evaluate(STATE) == start, alt

    page.emulate_media(media="print")
    for figure in figures:
        assert_static(figure)


@pytest.mark.parametrize("name", COUNTS)
def test_figures_are_static_without_javascript(site, serve, new_page, name):
    page = new_page(java_script_enabled=False)
    page.goto(f"{serve(site)}book/{name}.html")
    figures = page.locator(".explorable:not(details *)").all()
    assert figures
    for figure in figures:
        assert_static(figure)


def assert_static(figure):
    expect(figure.locator("img")).to_be_visible()
    expect(figure.locator("figcaption")).to_be_visible()
    expect(figure.locator(".explorable-live")).to_be_hidden()


ALT = 'A point & a "square".'
KNOWN = """
from linbook.teaching import *

@explorable(
    a=Slider("Across", -2000, 2000, step=500, value=0),
    b=Slider("Up", 0, 10, value=5),
    shape=Options("Shape", ["<b>Dot</b>", "Nothing"]),
    seed=Resample(count=2),
)
def known(a, b, shape, seed):
    nan = float("nan")
    return Frame(
        Panel(
            Axis("x", -2000, 2000),
            Axis("y", 0, 10),
            Points(a if shape != "Nothing" else [], b, label="<i>Point</i>"),
            Rects(0, 0, 1000, 5, color="green"),
            aspect=0.5,
            drag=("a", "b"),
        ),
        Panel(
            Axis("Year", 1880, 2020),
            Axis("Group", 0, 3, ticks={1: "One", 2: "Two"}),
            Line([1880, 1900, nan, 1950, 2020], seed, dashed=True, label="Broken"),
            title=shape,
        ),
        readouts={"At": f"{num(a)} and {b}"},
    )

known
"""


@pytest.fixture(scope="module")
def known_site(tmp_path_factory):
    text = notebook(
        "# Known",
        *["Far above the figure."] * 80,
        cell(KNOWN, "remove-input", alt=ALT, caption="Known.", name="fig-known"),
        *["Below the figure."] * 20,
    )
    return built(tmp_path_factory.mktemp("known"), {"known": text}).html


@pytest.fixture
def open_known(known_site, serve, new_page):
    def open_figure(**options):
        page = new_page(**options)
        page.goto(serve(known_site) + "book/known.html")
        return page.locator(".explorable")

    return open_figure


def readout(figure):
    return figure.get_by_role("status").locator(".explorable-value")


def mark(figure, index):
    return figure.locator(".explorable-marks > g").nth(index)


def spot(element, across=0.5, down=0.5):
    box = element.bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def swipe(page, start, end):
    session = page.context.new_cdp_session(page)
    for step in range(9):
        x, y = (a + (b - a) * step / 8 for a, b in zip(start, end, strict=True))
        kind = "touchMove" if step else "touchStart"
        touch = {"type": kind, "touchPoints": [{"x": x, "y": y}]}
        session.send("Input.dispatchTouchEvent", touch)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.mark.parametrize("options", [{}, PHONE], ids=["desktop", "phone"])
def test_data_load_near_the_screen_and_nothing_jumps(open_known, options):
    figure = open_known(**options)
    figure.page.wait_for_load_state("networkidle")
    assert figure.page.locator("script[src*=_explorables]").count() == 0
    height = figure.bounding_box()["height"]
    assert live(figure).bounding_box()["height"] == pytest.approx(height, abs=0.1)

    first, second = (
        p.bounding_box() for p in figure.locator(".explorable-panel").all()
    )
    assert (second["y"] > first["y"]) == (options is PHONE)


def test_a_plot_has_the_shape_that_was_asked_for(open_known):
    width, height = mark(live(open_known()), 1).evaluate(SIZE)
    assert width == pytest.approx(height, abs=0.5)


def test_a_plot_to_scale_stays_so_on_a_phone(site, serve, new_page):
    page = new_page(**PHONE)
    page.goto(f"{serve(site)}book/least-squares.html")
    plot = live(page.locator("#fig-turning-line")).locator(".explorable-marks").first
    assert plot.get_attribute("width") == plot.get_attribute("height")


def test_the_figure_shows_what_the_author_wrote(open_known):
    figure = live(open_known())
    expect(figure.get_by_role("img")).to_have_accessible_name(ALT)
    ticks = figure.locator(".explorable-axes text").all_text_contents()
    assert {"−1,000", "1900", "One", "Two"} <= set(ticks)
    assert mark(figure, 2).locator("path").get_attribute("d").count("M") == 2
    keys = figure.locator(".explorable-keys > span")
    expect(keys).to_have_text(["<i>Point</i>", "Broken"])
    expect(keys.last.locator("g")).not_to_have_css("stroke-dasharray", "none")
    expect(figure.locator(".explorable-title").last).to_have_text("<b>Dot</b>")

    figure.get_by_label("Nothing").click()
    expect(mark(figure, 0).locator("path")).to_have_count(0)
    expect(keys).to_have_text(["Broken"])
    for sample in ["2 of 2", "1 of 2"]:
        figure.get_by_role("button", name="New sample").click()
        expect(figure.locator(".explorable-resample")).to_contain_text(sample)


def test_two_panels_have_room_on_a_wide_page(open_known):
    rooms = live(open_known()).locator(".explorable-room").all()
    assert min(room.bounding_box()["height"] for room in rooms) > 250


def test_a_mouse_moves_a_slider_and_drags_in_the_plot(open_known):
    figure = live(open_known())
    slider, plot = figure.get_by_label("Across"), figure.locator(".explorable-drag")
    mouse = figure.page.mouse
    mouse.click(*spot(slider, 0.01))
    expect(slider).to_have_attribute("aria-valuetext", "−2,000")
    expect(readout(figure)).to_have_text("−2,000 and 5")

    mouse.move(*spot(plot))
    mouse.down()
    mouse.move(*spot(plot, 0.75, 0.2))
    expect(readout(figure)).to_have_text("1,000 and 8")
    expect(slider).to_have_attribute("aria-valuetext", "1,000")
    for follower in (mark(figure, 0), figure.locator(".explorable-handle")):
        assert spot(follower) == pytest.approx(spot(plot, 0.75, 0.2), abs=1)
    mouse.move(*spot(plot, 1.2, 1.2))
    mouse.up()
    mouse.move(*spot(plot))
    expect(readout(figure)).to_have_text("2,000 and 0")


def test_a_finger_drags_the_ring_and_still_scrolls_the_page(open_known):
    figure = live(open_known(**PHONE))
    page, plot = figure.page, figure.locator(".explorable-drag")
    scrolled = page.evaluate("scrollY")
    swipe(page, spot(plot), spot(plot, 0.5, 0.1))
    expect(readout(figure)).to_have_text("0 and 9")
    swipe(
        page,
        spot(figure.get_by_label("Across")),
        spot(figure.get_by_label("Across"), 1),
    )
    expect(readout(figure)).to_have_text("2,000 and 9")
    page.touchscreen.tap(*spot(plot, 0.25, 0.7))
    expect(readout(figure)).to_have_text("−1,000 and 3")
    assert page.evaluate("scrollY") == scrolled

    swipe(page, spot(plot, 0.8, 0.1), spot(plot, 0.8, 0.9))
    page.wait_for_function("before => scrollY < before", arg=scrolled)
    expect(readout(figure)).to_have_text("−1,000 and 3")


@pytest.mark.parametrize("across", [0.1, 0.5], ids=["track", "thumb"])
def test_an_upright_swipe_on_a_slider_only_scrolls(open_known, across):
    figure = live(open_known(**PHONE))
    page, slider = figure.page, figure.get_by_label("Across")
    scrolled, (x, y) = page.evaluate("scrollY"), spot(slider, across)
    swipe(page, (x, y), (x + 30, y - 150))
    page.wait_for_function("before => scrollY > before", arg=scrolled)
    expect(readout(figure)).to_have_text("0 and 5")
    expect(slider).to_have_value("4")


def test_a_tap_moves_a_slider_and_the_keys_still_work(open_known):
    figure = live(open_known(**PHONE))
    slider = figure.get_by_label("Across")
    figure.page.touchscreen.tap(*spot(slider, 0.02))
    expect(readout(figure)).to_have_text("−2,000 and 5")
    slider.press("ArrowRight")
    expect(readout(figure)).to_have_text("−1,500 and 5")


def test_the_figure_follows_the_theme_and_is_accessible(open_known):
    figure, fills = live(open_known()), set()
    figure.page.evaluate(AXE.read_text("utf-8"))
    for scheme in ("light", "dark"):
        figure.page.emulate_media(color_scheme=scheme)
        fills.add(mark(figure, 0).evaluate("g => getComputedStyle(g).fill"))
        assert figure.evaluate("async f => (await axe.run(f)).violations") == []
    assert len(fills) == 2


def test_the_static_figure_stays_if_the_data_fail(open_known):
    figure = open_known()
    figure.page.route("**/_explorables/*", lambda route: route.abort())
    figure.scroll_into_view_if_needed()
    expect(figure).to_have_attribute("data-state", "failed")
    assert_static(figure)


def test_the_figure_works_from_a_folder(known_site, page):
    page.goto((known_site / "book/known.html").as_uri())
    figure = live(page.locator(".explorable"))
    figure.get_by_label("Up").press("ArrowRight")
    expect(readout(figure)).to_have_text("0 and 6")
