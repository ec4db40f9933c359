"""Time a reader's first fit, beside bare Pyodide with the same packages, and in R.

    export LINBOOK_PYODIDE=FOLDER LINBOOK_WEBR=FOLDER
    linbook build OUT --only sandbox --only least-squares
    python benchmarks/first_fit.py OUT/html

Each trial has a new browser, so nothing is cached, and the three kinds take turns.
After its first fit, the book's browser goes on to a chapter and runs an example there.
"""

import argparse
import shutil
import statistics
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import Browser, Page, Playwright, sync_playwright

BUDGET = 1
LATER_BUDGET = 0.2
R_BUDGET = 0.5

# From pressing Run on the sandbox's fit until its summary is on the page.
BOOK = """async () => {
  const cell = [...document.querySelectorAll(".cell.live")].find((cell) =>
    cell.textContent.includes("lm("));
  const start = performance.now();
  cell.querySelector(".cell-run").click();
  while (cell.matches(".running")) await new Promise((wake) => setTimeout(wake, 10));
  if (!cell.querySelector(".live-output table")) throw new Error(cell.textContent);
  return performance.now() - start;
}"""

# The same for a worked example that reads its data, fits a line and draws it.
EXAMPLE = """async () => {
  const cell = [...document.querySelectorAll("#example-orange-trees .cell")].find(
    (cell) => cell.checkVisibility());
  const start = performance.now();
  cell.querySelector(".cell-run").click();
  while (cell.matches(".running")) await new Promise((wake) => setTimeout(wake, 10));
  if (!cell.querySelector(".live-output img")) throw new Error(cell.textContent);
  return performance.now() - start;
}"""

# The least that gives a slope and its p-value in a table, also in a worker.
BARE = """async () => {
  const indexURL = new URL("../python/pyodide/", location.href).href;
  const script = `
    const { loadPyodide } = await import("${indexURL}pyodide.mjs");
    const python = await loadPyodide({ indexURL: "${indexURL}" });
    await python.loadPackage(["numpy", "pandas", "scipy"]);
    postMessage(python.runPython(\\`
import numpy as np, pandas as pd, scipy.linalg, scipy.special
b = scipy.linalg.lstsq(np.vander([1., 2, 4], 2), [2., 3, 7])[0]
pd.DataFrame({"b": b, "p": scipy.special.stdtr(1, b)})._repr_html_()\\`));`;
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const start = performance.now();
  await new Promise((onmessage, onerror) =>
    Object.assign(new Worker(url, { type: "module" }), { onmessage, onerror }));
  return performance.now() - start;
}"""


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


def seconds(browser: Browser, page: Page, url: str, script: str) -> tuple[float, float]:
    """By the clock, and in processor time, which a busy machine disturbs less."""
    session = browser.new_browser_cdp_session()

    def used() -> float:
        processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
        return float(sum(process["cpuTime"] for process in processes))

    page.goto(url)
    before = 0.0
    while used() - before > 0.05:  # Until the page has done all that it does unasked.
        before = used()
        page.wait_for_timeout(1500)
    return page.evaluate(script) / 1000, used() - before


def trial(playwright: Playwright, address: str) -> dict[str, tuple[float, float]]:
    sandbox, chapter = address + "sandbox.html", address + "least-squares.html"
    visits = {
        "book": (sandbox, BOOK),
        "bare": (sandbox, BARE),
        "R": (chapter + "?lang=r", EXAMPLE),
    }
    times = {}
    for name, visit in visits.items():
        chromium = shutil.which("chromium")
        with playwright.chromium.launch(executable_path=chromium) as browser:
            context = browser.new_context()
            page = context.new_page()
            times[name] = seconds(browser, page, *visit)
            if name == "book":
                times["same tab"] = seconds(browser, page, chapter, EXAMPLE)
                page.close()
                page = context.new_page()
                times["new tab"] = seconds(browser, page, chapter, EXAMPLE)
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("site", help="a site built with a local Pyodide and webR")
    parser.add_argument("--trials", type=int, default=5)
    options = parser.parse_args()

    handler = partial(QuietFiles, directory=options.site)
    server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    address = f"http://127.0.0.1:{server.server_port}/book/"

    with sync_playwright() as playwright:
        trials = [trial(playwright, address) for _ in range(options.trials)]
    comparisons = [
        ("book", "bare", BUDGET),
        ("R", "book", R_BUDGET),
        ("same tab", "book", LATER_BUDGET),
        ("new tab", "book", LATER_BUDGET),
    ]
    print(f"Medians of {options.trials} trials.")
    for kind, measure in enumerate(("Clock", "Processor")):
        for one, other, budget in comparisons:
            a, b = (
                statistics.median(t[who][kind] for t in trials) for who in (one, other)
            )
            print(
                f"{measure}: {one} {a:.1f} s, {other} {b:.1f} s, "
                f"{a / b:.2f}× (budget {budget}×)"
            )


if __name__ == "__main__":
    main()
