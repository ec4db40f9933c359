"""The main paths through the real book, in Firefox and in WebKit."""

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait
from support import live, webdrivers
from support.outputs import RUN, agree

NOTE_ERRORS = """window.errors = [];
addEventListener("error", ({ message }) => errors.push(message));
addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));"""
VISIBLE = """return [...document.querySelectorAll(arguments[0])]
    .filter((part) => part.checkVisibility())"""
# At each width, the formulas whose next character, a mark, lies to their left.
STRANDED = """return arguments[0].flatMap((width) => {
  document.querySelector("main").style.width = `${width}px`;
  const short = "span.math:not(:has(.too-wide, .katex-base:nth-child(5))) > .katex";
  return [...document.querySelectorAll(short)].filter((formula) => {
    const after = formula.nextSibling ?? formula.parentNode.nextSibling;
    if (!formula.checkVisibility() || !/^[,.]/.test(after?.data)) return false;
    const mark = new Range();
    mark.setStart(after, 0);
    mark.setEnd(after, 1);
    return mark.getBoundingClientRect().right < formula.getBoundingClientRect().right;
  }).map((formula) => formula.querySelector("annotation").textContent);
})"""
# Firefox asks its makers for updates and lists. These are refused like any other.
THE_BROWSERS_OWN = ("mozilla", "firefox")


class Reader:
    def __init__(self, driver, address, refused):
        self.driver, self.address, self.refused = driver, address, refused
        self.js = driver.execute_script

    def open(self, path):
        self.driver.get(self.address + path)
        self.js(NOTE_ERRORS)

    def until(self, condition, seconds=30):
        return WebDriverWait(self.driver, seconds, 0.2).until(lambda _: condition())

    def all(self, selector):
        return self.js(VISIBLE, selector)

    def find(self, selector):
        return self.until(lambda: self.all(selector))[0]

    def text(self, selector):
        return self.find(selector).get_property("innerText").strip()

    def reach(self, part):
        part = self.find(part) if isinstance(part, str) else part
        self.js("arguments[0].scrollIntoView({block: 'center'})", part)
        return part

    def top(self, part):
        return self.js("return arguments[0].getBoundingClientRect().top", part)

    def press(self, where, name):
        buttons = self.all(f"{where} button")
        self.reach(next(b for b in buttons if b.text == name)).click()

    def write(self, cell, code):
        self.press(cell, "Edit")
        self.find(f"{cell} .cm-content:focus")
        keys = ActionChains(self.driver).key_down(Keys.CONTROL).send_keys("a")
        keys.key_up(Keys.CONTROL).send_keys(code).perform()

    def run(self, cell):
        script = f"window.ran = null; ({RUN})(arguments[0]).then((r) => window.ran = r)"
        self.js(script, self.reach(cell))
        result = self.until(lambda: self.js("return window.ran"), live.PATIENCE / 1000)
        assert result["status"] == "Done.", result
        return result

    def tone(self, form):
        def settled():
            tone = self.find(form).get_attribute("data-tone")
            return tone != "busy" and tone

        return self.until(settled, live.PATIENCE / 1000)


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def session(request, site, serve):
    with (
        webdrivers.confined_to(serve(site)) as (proxy, refused),
        getattr(webdrivers, request.param)(proxy) as driver,
    ):
        driver.set_window_size(1280, 1000)
        yield Reader(driver, serve(site), refused)


@pytest.fixture
def reader(session):
    session.open("search.html")
    session.js("localStorage.clear()")
    yield session
    asked, session.refused[:] = [*session.refused], []
    assert [url for url in asked if not any(w in url for w in THE_BROWSERS_OWN)] == []
    assert session.js("return window.errors ?? []") == []


def test_a_request_to_another_server_is_refused_and_noted(reader, serve, tmp_path):
    other = serve(tmp_path)
    reader.js("return fetch(arguments[0]).then(() => 0, () => 0)", other)
    assert other in reader.refused
    reader.refused.remove(other)


def test_reading(reader):
    reader.open("book/index.html")
    reader.reach("main a[href='inference.html']").click()
    reader.until(lambda: "7.5" in reader.text("main"))
    fonts = """return document.fonts.ready.then((fonts) =>
        [...fonts].map((font) => `${font.family} ${font.status}`))"""
    states = reader.js(fonts)
    assert any("KaTeX" in font and font.endswith(" loaded") for font in states)
    assert not [font for font in states if font.endswith(" error")]
    assert reader.js("return document.body.scrollWidth <= innerWidth")

    term = reader.reach("main a.term-link[href$='#term-standard-error']")
    ActionChains(reader.driver).move_to_element(term).perform()
    assert term.value_of_css_property("text-decoration-style") == "dotted"
    assert "estimated standard deviation" in reader.text(".preview")

    paper = "return getComputedStyle(document.body).color"
    before = reader.js(paper)
    reader.find(".theme-toggle").click()
    assert reader.js(paper) != before

    reader.open("search.html")
    reader.find(".search-form input").send_keys("normal equations")
    assert "least-squares" in reader.find(".search-results a").get_attribute("href")


def test_no_line_begins_with_the_comma_after_a_short_formula(reader):
    reader.open("book/least-squares.html")
    assert reader.js(STRANDED, [340, 460, 620]) == []


def test_a_figure_follows_the_keyboard_and_the_mouse(reader):
    reader.open("book/least-squares.html")
    reader.reach("#fig-turning-line")
    figure = "#fig-turning-line[data-state=live]"

    def shown():
        marks = reader.find(f"{figure} .explorable-marks").get_property("innerHTML")
        return marks, reader.text(f"{figure} .explorable-value")

    start, slider = shown(), reader.reach(f"{figure} [type=range]")
    slider.send_keys(Keys.HOME)
    lowest = shown()
    right = slider.size["width"] // 2 - 4
    mouse = ActionChains(reader.driver).move_to_element(slider).click_and_hold()
    mouse.move_by_offset(right, 0).release().perform()
    for three in zip(start, lowest, shown(), strict=True):
        assert len(set(three)) == 3
    reader.press(figure, "Reset")
    assert shown() == start


def test_checks_are_marked_and_work_is_kept(reader):
    number, choice = "#check-one-residual", "#check-what-must-be-zero"
    cell = "#example-orange-trees .cell.live"
    reader.open("book/least-squares.html")
    box = reader.reach(f"{number} input")
    box.send_keys("9", Keys.ENTER)
    assert "Not yet. That is fitted minus observed." in reader.text(number)
    box.send_keys(Keys.HOME, "-", Keys.ENTER)
    options = reader.all(f"{choice} label")
    reader.reach(next(o for o in options if "residuals add up" in o.text)).click()
    reader.press(choice, "Check")
    assert reader.tone(number) == reader.tone(choice) == "right"
    reader.js(live.SAVE_DATA)  # Or opening the editor would start Python.
    reader.write(cell, "mine = 1")

    reader.open("book/index.html")
    assert reader.text(".progress summary").startswith("2 of ")
    reader.open("book/least-squares.html")
    assert reader.tone(number) == reader.tone(choice) == "right"
    assert reader.find(f"{number} input").get_property("value") == "-9"
    assert reader.text(f"{cell} .cell_input pre") == "mine = 1"


@pytest.mark.parametrize("to", ["#equation-eq-slope-t", ".html#equation-eq-leverage"])
def test_back_returns_to_the_place_and_the_focus(reader, to):
    selector = f"main a.reference[href$='{to}']"
    reader.open("book/inference.html")
    link = reader.reach(reader.all(selector)[-1])
    before = reader.top(link)
    link.click()
    reader.until(lambda: reader.driver.current_url.endswith(to))
    assert 0 <= reader.top(reader.find(":target")) < 500
    reader.driver.back()
    link = reader.find(f"{selector}:focus")
    reader.until(lambda: abs(reader.top(link) - before) <= 2)


@pytest.mark.parametrize(
    ("language", "kind", "code"),
    [
        pytest.param(
            "python",
            ".cell.live",
            "import linbook as b; print(len(b.datasets.load('gapminder')))",
            marks=live.needs_pyodide,
        ),
        pytest.param(
            "r",
            ".r-live",
            "cat(nrow(read.csv('gapminder.csv')))",
            marks=live.needs_webr,
        ),
    ],
    ids=["python", "r"],
)
def test_code_runs_is_marked_and_stops(reader, language, kind, code):
    reader.open("book/least-squares.html")
    reader.find(f".language-switch label:has([value={language}])").click()
    cell = f"#example-orange-trees {kind}"
    for one in reader.all(cell):
        result = reader.run(one)
        assert result["ran"]["images"] == result["built"]["images"]
        assert agree(result["built"]["text"], result["ran"]["text"]), result
    plot = reader.reach(f"{cell} .live-output img")
    reader.until(lambda: plot.get_property("naturalWidth"))

    reader.write(cell, code)
    # 142 countries in 12 years.
    assert reader.run(cell)["ran"]["text"].strip() == "1704"

    reader.press("#check-write-least-squares", "Check")
    assert reader.tone("#check-write-least-squares") == "wrong"

    endless = "while True: print(42)" if language == "python" else "print(42); repeat 1"
    reader.write(cell, endless)
    reader.press(cell, "Run")
    reader.until(lambda: "42" in reader.text(f"{cell} .live-output"))
    reader.press(cell, "Stop")
    reader.until(lambda: reader.text(f"{cell} .cell-status") == "Stopped.")
