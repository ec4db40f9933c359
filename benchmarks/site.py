"""Measure the site against its budgets: ``python benchmarks/site.py``.

The book is built in a copy, so the checkout is left as it was. A first load is all
that Chromium fetches, with an empty cache, for a reader who scrolls to the end of a
chapter; each file counts at its gzipped size.
"""

import gzip
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import yaml
from playwright.sync_api import Browser, sync_playwright

ROOT = Path(__file__).parents[1]
READ_TO_THE_END = """async () => {
    for (let y = 0; y < document.documentElement.scrollHeight; y += innerHeight) {
        scrollTo(0, y);
        await new Promise(done => setTimeout(done, 40));
    }
}"""


def copy_book(copy: Path) -> None:
    for folder in ("book", "linbook"):
        shutil.copytree(
            ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("web")
        )
    for name in ("_config.yml", "_toc.yml"):
        shutil.copy(ROOT / name, copy)


def seconds_to_build(copy: Path) -> float:
    start = time.perf_counter()
    command = [sys.executable, "-m", "linbook.cli", "build"]
    subprocess.run(command, cwd=copy, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def kilobytes_to_load(browser: Browser, chapter: Path) -> float:
    addresses = set()
    with browser.new_page() as page:
        page.on("request", lambda request: addresses.add(request.url))
        page.goto(chapter.as_uri())
        page.evaluate(READ_TO_THE_END)
        page.wait_for_load_state("networkidle")
    files = {Path(url2pathname(urlsplit(address).path)) for address in addresses}
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1000


def main() -> None:
    parts = yaml.safe_load((ROOT / "_toc.yml").read_text("utf-8"))["parts"]
    numbered = [part["chapters"] for part in parts if part.get("numbered")]
    chapters = [Path(chapter["file"]).name for part in numbered for chapter in part]

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        copy = Path(folder)
        copy_book(copy)
        clean = seconds_to_build(copy)

        sources = [copy / "book" / f"{name}.md" for name in chapters]
        longest = max(sources, key=lambda source: source.stat().st_size)
        longest.write_text(longest.read_text("utf-8") + "\nOne more line.\n", "utf-8")
        rebuild = seconds_to_build(copy)

        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        weight, heaviest = max(
            (kilobytes_to_load(browser, copy / f"_build/html/book/{name}.html"), name)
            for name in chapters
        )

    print(f"""\
| What | Measured | Budget |
| --- | ---: | ---: |
| First load of the heaviest chapter (`{heaviest}`) | {weight:.0f} kB | 350 kB |
| Clean build on {os.cpu_count()} cores | {clean:.0f} s | 150 s |
| Rebuild after editing the longest (`{longest.stem}`) | {rebuild:.0f} s | 15 s |""")


if __name__ == "__main__":
    main()
