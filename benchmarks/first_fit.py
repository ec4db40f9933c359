"""Time a reader's first fit, beside bare Pyodide with the same packages, and in R.

    export LINBOOK_PYODIDE=FOLDER LINBOOK_WEBR=FOLDER
    linbook build OUT --only sandbox --only least-squares
    python benchmarks/first_fit.py OUT/html

Each trial has a new browser, so nothing is cached, and the three kinds take turns.
"""

import argparse
import shutil
import statistics
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import Playwright, sync_playwright

BUDGET = 1.25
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

# The same in R, for a worked example that reads its data, fits a line and draws it.
IN_R = """async () => {
  const cell = document.querySelector("#example-orange-trees .r-live");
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


def seconds(playwright: Playwright, address: str, script: str) -> tuple[float, float]:
    """By the clock, and in processor time, which a busy machine disturbs less."""
    chromium = shutil.which("chromium")
    with playwright.chromium.launch(executable_path=chromium) as browser:
        page = browser.new_page()
        page.goto(address, wait_until="networkidle")
        session = browser.new_browser_cdp_session()

        def used() -> float:
            processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
            return float(sum(process["cpuTime"] for process in processes))

        before = used()
        return page.evaluate(script) / 1000, used() - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("site", help="a site built with a local Pyodide and webR")
    parser.add_argument("--trials", type=int, default=5)
    options = parser.parse_args()

    handler = partial(QuietFiles, directory=options.site)
    server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    address = f"http://127.0.0.1:{server.server_port}/book/"
    kinds = [
        ("sandbox.html", BOOK),
        ("sandbox.html", BARE),
        ("least-squares.html?lang=r", IN_R),
    ]

    with sync_playwright() as playwright:
        trials = [
            [seconds(playwright, address + page, script) for page, script in kinds]
            for _ in range(options.trials)
        ]
    print(f"Medians of {options.trials} trials. Budgets: {BUDGET}× and {R_BUDGET}×.")
    for kind, name in enumerate(("Clock", "Processor")):
        book, bare, r = (
            statistics.median(trial[who][kind] for trial in trials) for who in range(3)
        )
        print(f"{name}: {book:.1f} s against {bare:.1f} s bare, {book / bare:.2f}×")
        print(f"{name}, in R: {r:.1f} s, {r / book:.2f}× Python's")


if __name__ == "__main__":
    main()
