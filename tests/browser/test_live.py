"""Editing and running cells, in the real Pyodide."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect
from support import live
from support.live import SAVE_DATA, cell_with, press, run, write
from support.sample import example
from support.scratch import built, cell, notebook

pytestmark = live.needs_pyodide

RAN = "linbook:v1:ran:Python"
PAGE = notebook(
    "# Live",
    cell("scratch = 1\nscratch + 1"),
    cell("import random\nprice = 10\nstream = random.Random(1)"),
    cell("first = stream.random()\nfirst"),
    cell("second = stream.random()\nsecond"),
    cell("total = price * 3\ntotal"),
    example("alone", cell("price = 7"), cell("print('inside', price)")),
    cell("print('after', price)"),
    cell("import pandas as pd, numpy as np\nnp.pi"),
    cell(
        "import matplotlib.pyplot as plt\nplt.plot([1, 2]);",
        alt="A rising line.",
        caption="Up it goes.",
        name="fig-up",
    ),
)


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return built(tmp_path_factory.mktemp("live"), {"live": PAGE})


@pytest.fixture(scope="module")
def visit(book, browser, serve):
    with live.shared_worker(browser, serve(book.html)) as visit:
        yield visit


@pytest.fixture
def scratch(visit):
    return cell_with(visit("live"), "scratch")


@pytest.fixture
def address(book, serve):
    return serve(book.html) + "book/live.html"


def label(cell):
    output = cell.locator(".cell_output")
    return output.evaluate("output => getComputedStyle(output, '::before').content")


def test_only_what_is_needed_is_loaded(page, address):
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))

    def loaded():
        words = ("editor", "worker", "pyodide.asm", "numpy", "pandas", "matplotlib")
        return [word for word in words if any(word in url for url in asked)]

    page.goto(address)
    scratch = cell_with(page, "scratch")
    assert loaded() == []
    press(scratch, "Run")
    expect(scratch.get_by_role("status")).to_contain_text("Loading Python")
    live.finish(scratch)
    assert loaded() == ["worker", "pyodide.asm"]
    assert run(cell_with(page, "np.pi")) == "3.141592653589793"
    assert loaded() == ["worker", "pyodide.asm", "numpy"]
    assert run(scratch, "import numpy as np\nprint(np.ones(2).sum())") == "2.0"
    assert loaded() == ["editor", "worker", "pyodide.asm", "numpy"]


def test_python_loads_ahead_once_a_reader_has_shown_interest(page, address):
    def fetching(word):
        asked = page.context.expect_event
        return asked("request", lambda r: word in r.url, timeout=live.PATIENCE)

    page.goto(address)
    page.reload()
    assert page.workers == []
    with fetching("pyodide.asm"):
        press(cell_with(page, "scratch"), "Edit")
    assert run(cell_with(page, "scratch"), "6 * 7") == "42"
    with fetching("numpy"):
        page.reload()
    assert run(cell_with(page, "total")) == "30"


def test_a_new_tab_loads_ahead_once_it_is_seen_unless_the_run_was_long_ago(
    page, address
):
    page.goto(address)
    press(cell_with(page, "scratch"), "Run")
    tab = page.context.new_page()
    page.goto("about:blank")
    hide = (
        "Object.defineProperty(document, 'hidden', {value: true, configurable: true})"
    )
    tab.add_init_script(hide)
    show = (
        "delete document.hidden; document.dispatchEvent(new Event('visibilitychange'))"
    )
    tab.goto(address, wait_until="networkidle")
    assert tab.workers == []
    with tab.expect_worker():
        tab.evaluate(show)

    tab.evaluate("""key => localStorage[key] = '{"at": "2020-01-01"}'""", RAN)
    tab.reload()
    tab.evaluate(show)
    tab.wait_for_timeout(500)
    assert tab.workers == []


def test_nothing_loads_ahead_for_a_reader_who_is_saving_data(page, address):
    page.add_init_script(SAVE_DATA)
    page.goto(address)
    press(cell_with(page, "scratch"), "Run")
    page.reload()
    write(cell_with(page, "scratch"), "1")
    page.wait_for_load_state("networkidle")
    assert page.workers == []


def test_results_are_the_books_in_any_order(visit):
    page = visit("live")
    for text in ("second", "total", "first", "'inside'", "second"):
        one = cell_with(page, text)
        expected = live.shown(one)
        assert run(one) == expected
        expect(one.locator(".live-output")).to_be_visible()


def test_earlier_cells_run_with_their_edits(visit):
    page = visit("live")
    earlier, total = cell_with(page, "price = 10"), cell_with(page, "total")
    write(earlier, "print('unseen')\nimport random\nprice, stream = 100, random")
    assert run(total) == "300"
    write(earlier, "price = (")
    assert "SyntaxError" in run(total)
    link = total.get_by_role("link", name="an earlier cell")
    expect(link).to_have_attribute("href", "#" + earlier.get_attribute("id"))


@pytest.mark.parametrize(
    ("change", "use", "expected"),
    [
        ("for h in (a,): h *= 2", "a.tolist()", "[2.0, 2.0]"),
        ("view = a[:1]; view -= 1", "a.tolist()", "[0.0, 1.0]"),
        ("globals()['a'] = 5", "a", "5"),
        ("open('t.txt', 'w').write('kept')", "open('t.txt').read()", "'kept'"),
        ("np.random.seed(1)", "np.random.randint(1000)", "37"),
        ("a = 3; exit(); a = 4", "print(a)", "3"),
    ],
)
def test_any_change_in_an_earlier_cell_counts(visit, change, use, expected):
    page = visit("live")
    first, second = cell_with(page, "scratch"), cell_with(page, "price = 10")
    third = cell_with(page, "first =")
    write(first, "import numpy as np\na = np.ones(2)")
    write(second, change)
    assert run(third, use) == expected


def test_an_example_keeps_to_itself_both_ways(visit):
    page = visit("live")
    inside, after = cell_with(page, "'inside'"), cell_with(page, "'after'")
    write(cell_with(page, "price = 7"), "price = own = 8")
    assert run(inside) == "inside 8"
    expect(after).not_to_contain_class("outdated")
    assert run(after) == "after 10"
    assert "NameError" in run(after, "own")
    assert "NameError" in run(inside, "total")
    write(cell_with(page, "scratch"), "not valid Python")
    assert run(inside, "price") == "8"


SHOW_STATE = """import builtins, decimal, logging, math, os, random, sys, warnings
import matplotlib.pyplot as plt, numpy as np, pandas as pd
print(math.pi, np.pi, hasattr(np, "mine"), hasattr(builtins, "mine"))
print(pd.Series([1, 3]).mean(), len(pd.Series([1])), np.random.normal is None)
print(os.listdir(), os.listdir("/tmp"), os.getcwd(), os.environ.get("MINE"))
print(len(sys.path), sys.getrecursionlimit(), "helper" in sys.modules)
print(np.geterr(), np.get_printoptions(), decimal.getcontext().prec)
print(pd.options.mode.copy_on_write, pd.options.display.precision)
print(plt.rcParams["lines.linewidth"], plt.get_backend(), plt.get_fignums())
print(logging.root.handlers, warnings.filters[0])
print(random.random() == random.Random(1).random())
print(np.random.rand() == np.random.RandomState(1).rand())"""
SPOIL_STATE = """import builtins, decimal, logging, math, os, random, sys, warnings
import matplotlib.pyplot as plt, numpy as np, pandas as pd
random.seed(1); np.random.seed(1)
math.pi = np.pi = np.mine = builtins.mine = 3
np.random.normal = None
open("helper.py", "w").write("x = 1"); open("/tmp/left", "w").close()
import helper
os.mkdir("below"); os.chdir("below"); os.environ["MINE"] = "1"
sys.path.append("x"); sys.setrecursionlimit(200)
np.seterr(all="raise"); np.set_printoptions(precision=1, sign="+", formatter={})
decimal.getcontext().prec = 3
pd.options.mode.copy_on_write = True; pd.options.display.precision = 1
plt.rc("lines", lw=9); plt.switch_backend("agg"); plt.figure()
logging.basicConfig(); warnings.simplefilter("error")
pd.Series.mean = pd.Series.__len__ = lambda self: 0
print("spoilt")
sys.stdout = None
exit()"""


def test_a_run_leaves_nothing_for_the_next(scratch):
    before = run(scratch, SHOW_STATE)
    assert before.startswith("3.141592653589793 3.141592653589793 False False\n2.0 1")
    assert before.endswith("False\nFalse")
    assert run(scratch, SPOIL_STATE).startswith("spoilt")
    assert run(scratch, SHOW_STATE) == before


def test_results_below_a_change_are_out_of_date(visit):
    page = visit("live")
    above, earlier = cell_with(page, "scratch"), cell_with(page, "price = 10")
    total, unrun = cell_with(page, "total"), cell_with(page, "'after'")
    status, code = total.get_by_role("status"), earlier.locator("pre").text_content()
    assert (run(above), run(total)) == ("2", "30")
    write(earlier, code + "price = 20")
    expect(status).to_contain_text("Out of date")
    assert "Out of date" in label(total) and "original code" in label(unrun)
    expect(above.get_by_role("status")).to_have_text("Done.")
    assert run(total) == "60"
    expect(status).to_have_text("Done.")
    press(earlier, "Reset")
    expect(status).to_contain_text("Out of date")
    assert label(unrun) == "none"
    press(earlier, "Undo")
    expect(status).to_have_text("Done.")


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("print('a'); 'b'", "a\n'b'"),
        ("'é' * 2;  # hidden", ""),
        ("'a;'  # shown;", "'a;'"),
        ("", ""),
        ("print('<img src=x onerror=f()>')", "<img src=x onerror=f()>"),
        ("import warnings\nwarnings.warn('Mind')", "UserWarning: Mind"),
        (
            "import json\njson.loads(1)",
            "Line 2: json.loads(1)\n"
            "TypeError: the JSON object must be str, bytes or bytearray, not int",
        ),
        ("raise SystemExit(3)", "Line 1: raise SystemExit(3)\nSystemExit: 3"),
        (
            "def f(): f()\nf()",
            "Line 2: f()\nLine 1: def f(): f()\n"
            "RecursionError: maximum recursion depth exceeded",
        ),
    ],
)
def test_text_warnings_and_errors(scratch, code, expected):
    assert run(scratch, code) == expected


def test_html_keeps_its_table_and_nothing_else(scratch):
    html = (
        "<style>*{color:red}</style><img src=x onerror=f()><a href=x>link</a>"
        "<table onclick=f()><tr><td style=color:red>kept</td></tr></table>"
    )
    run(scratch, f"class T:\n    def _repr_html_(self): return {html!r}\nT()")
    assert scratch.locator(".text_html").inner_html() == (
        'link<div class="table-scroll">'
        "<table><tbody><tr><td>kept</td></tr></tbody></table></div>"
    )


@pytest.mark.parametrize("code", ["for i in range(10**5): print(i)", "'x' * 10**7"])
def test_huge_output_is_cut(scratch, code):
    text = run(scratch, code)
    assert len(text) < 21_000
    assert text.endswith("The rest is too long to show.")


def test_stop_ends_an_endless_loop_and_the_next_cell_runs(visit):
    page = visit("live")
    total, inside = cell_with(page, "total"), cell_with(page, "'inside'")
    after = cell_with(page, "'after'")
    write(total, "print('going')\nwhile True: pass")
    press(total, "Run")
    expect(total.locator(".live-output")).to_have_text("going", timeout=live.PATIENCE)
    press(inside, "Run")
    expect(inside.get_by_role("status")).to_contain_text("Waiting")
    press(total, "Stop")
    expect(total.get_by_role("status")).to_have_text("Stopped.")
    expect(total.get_by_role("button", name="Run")).to_be_focused()
    live.finish(inside)
    expect(inside.locator(".live-output")).to_have_text("inside 7")
    press(after, "Run")
    expect(after.get_by_role("status")).to_have_text("Running the cells above…")
    press(after, "Stop")


def test_reset_restores_the_code_and_the_output(scratch):
    before = scratch.locator(".cell_input pre").inner_html()
    assert run(scratch, "6 * 7") == "42"
    press(scratch, "Reset")
    expect(scratch.locator(".cell_output")).to_have_text("2")
    expect(scratch.get_by_role("textbox")).to_have_count(0)
    assert scratch.locator(".cell_input pre").inner_html() == before
    assert scratch.evaluate("Object.keys(localStorage)") == [RAN]


def test_a_reset_can_be_undone(page, address):
    page.goto(address)
    scratch = cell_with(page, "scratch")
    write(scratch, "an hour's work")
    press(scratch, "Reset")
    expect(scratch.get_by_role("button", name="Undo")).to_be_focused()
    page.keyboard.press("Enter")
    page.reload()
    expect(scratch.locator(".cell_input pre")).to_have_text("an hour's work")


def test_the_keyboard_runs_a_cell_and_leaves_it(scratch):
    write(scratch, "3 + 4")
    scratch.page.keyboard.press("Shift+Enter")
    expect(scratch.locator(".live-output")).to_have_text("7", timeout=live.PATIENCE)
    scratch.page.keyboard.press("Tab")
    expect(scratch.locator("button:focus")).to_have_count(1)


def test_the_books_result_is_labelled_under_an_edit(scratch):
    assert label(scratch) == "none"
    write(scratch, "3 + 4")
    assert "original code" in label(scratch)
    assert run(scratch) == "7"
    assert label(scratch) == "none"


def test_a_package_that_only_a_library_imports_is_fetched(scratch):
    code = "import pandas as pd\nprint('once')\npd.Series([1, 2]).plot();"
    assert run(scratch, code) == "once"
    expect(scratch.locator(".live-output img")).to_have_count(1)


def test_every_compiled_part_of_scipy_can_be_linked_on_import(scratch):
    code = """import importlib, pathlib, scipy
root = pathlib.Path(scipy.__file__).parent
files = [file.relative_to(root.parent) for file in root.rglob("*.cpython-*.so")]
for file in files:
    importlib.import_module(".".join(file.parts).partition(".cpython")[0])
from sklearn.linear_model import Lasso
slope = Lasso(alpha=1).fit([[-1], [1]], [-3, 3]).coef_[0]
print(len(files) > 100, slope, scipy.stats.t.cdf(1, 1).round(9))"""
    assert run(scratch, code) == "True 2.0 0.75"


def test_a_package_is_fetched_even_if_its_absence_is_caught(scratch):
    code = (
        "try:\n    import et_xmlfile\n    print('here')\nexcept ImportError:\n    pass"
    )
    assert run(scratch, code) == "here"


@pytest.mark.parametrize("name", ["elsewhere", "statsmodels", "pyarrow"])
def test_a_package_that_the_site_lacks_is_named(scratch, name):
    text = run(scratch, f"import {name}")
    assert f"No module named '{name}'" in text and f"cannot import {name}" in text
    assert "micropip" not in text


def test_each_file_and_figure_is_a_download(visit):
    page = visit("live")
    write(cell_with(page, "scratch"), "open('earlier.txt', 'w').close()")
    drawing = cell_with(page, "price = 10")
    run(
        drawing,
        "import matplotlib.pyplot as plt, pandas as pd\nplt.plot([1, 2])\n"
        "plt.savefig('a.png')\npd.DataFrame({'é': [1]}).to_csv('<b>.csv', index=False)",
    )
    offered = drawing.locator(".cell-downloads button").all_inner_texts()
    assert offered == ["figure.png", "figure.svg", "<b>.csv", "a.png"]
    assert live.download(drawing, "<b>.csv").decode() == "é\n1\n"
    assert b"<svg" in live.download(drawing, "figure.svg")
    for name in ("a.png", "figure.png"):
        picture = Image.open(io.BytesIO(live.download(drawing, name)))
        assert picture.width > 400 and len(picture.getcolors(10**6)) > 10


def test_plots_have_the_books_style_and_keep_their_caption(visit):
    figure = cell_with(visit("live"), "plt.plot")
    assert "Up it goes." in run(figure)
    expect(figure.locator(".live-output #fig-up img")).to_have_attribute(
        "alt", "A rising line."
    )
    start = "import matplotlib.pyplot as plt, pandas as pd\n"
    run(figure, start + "plt.rc('lines', lw=9); pd.set_option('display.precision', 1)")
    code = "print(plt.plot([1])[0].get_lw(), pd.options.display.precision)\n"
    assert "1.8 6" in run(figure, start + code + "plt.show()\nplt.plot([2]);")
    expect(figure.locator(".live-output img")).to_have_count(2)


def test_a_failed_download_says_so_and_can_be_retried(page, address):
    page.add_init_script(SAVE_DATA)  # Or opening the editor would start Python.
    page.goto(address)
    scratch = cell_with(page, "scratch")
    status = scratch.get_by_role("status")
    page.context.route("**/editor.js", lambda route: route.abort(), times=1)
    press(scratch, "Edit")
    expect(status).to_contain_text("The editor could not be downloaded")

    write(scratch, "import numpy\nprint(numpy.add(1, 2))")
    files = ("worker.js", "manifest.json", "pyodide.js", "*.wasm", "runner*", "numpy*")
    for file in files:
        page.context.route(f"**/{file}", lambda r: r.fulfill(status=404), times=1)
        assert run(scratch) == "2", file
        expect(status).to_contain_text("Python could not be downloaded")
    assert run(scratch) == "3"


def test_python_starts_on_a_server_that_knows_few_types(page, address):
    def untyped(route):
        route.fulfill(response=route.fetch(), content_type="application/octet-stream")

    page.goto(address)
    scratch = cell_with(page, "scratch")
    page.context.route("**/*.{mjs,wasm}", untyped)
    page.context.route("**/*.wasm", lambda route: route.fulfill(body="<p>"), times=1)
    run(scratch)
    expect(scratch.get_by_role("status")).to_contain_text("else for pyodide.asm.wasm")
    assert run(scratch, "6 * 7") == "42"


def test_from_a_file_it_says_why_it_cannot_run(page, book):
    page.goto((book.html / "book" / "live.html").as_uri())
    scratch = cell_with(page, "scratch")
    assert run(scratch, "1 + 2") == "2"
    expect(scratch.get_by_role("status")).to_contain_text("opened from a file")
