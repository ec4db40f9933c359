"""A real browser, and a loopback server for it to read from."""

import os
import shutil
import threading
from contextlib import ExitStack
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import sync_playwright
from support.live import SAVE_DATA

# The site must work below any path, so it is never served at the root.
PREFIX = "/courses/linear-models/"


class PrefixedFiles(SimpleHTTPRequestHandler):
    def send_head(self):
        if not self.path.startswith(PREFIX):
            return self.send_error(404)
        return super().send_head()

    def translate_path(self, path):
        return super().translate_path("/" + path.removeprefix(PREFIX))

    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium")
    if chromium is None:
        pytest.skip("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="session")
def served():
    """The address of each folder being served."""
    return {}


@pytest.fixture(scope="session")
def serve(served):
    """`serve(folder)` gives the folder's address, which ends in a slash."""
    with ExitStack() as servers:

        def start(folder):
            if folder not in served:
                handler = partial(PrefixedFiles, directory=folder)
                server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
                threading.Thread(target=server.serve_forever, daemon=True).start()
                servers.enter_context(server)
                servers.callback(server.shutdown)
                served[folder] = f"http://127.0.0.1:{server.server_port}{PREFIX}"
            return served[folder]

        yield start


@pytest.fixture
def new_page(browser, served):
    """`new_page(**options)` opens a page with Playwright's context options.

    The page lists its uncaught script errors in `errors`, and in `foreign_requests`
    whatever it asked of an address that we do not serve; those are aborted. The test
    fails if either list has anything left in it at the end.
    """
    pages = []

    def open_page(**options):
        context = browser.new_context(
            **{"viewport": {"width": 1280, "height": 900}, **options}
        )
        if not os.environ.get("LINBOOK_PYODIDE"):
            # Or opening an editor would begin to fetch Python from its CDN.
            context.add_init_script(SAVE_DATA)
        page = context.new_page()
        page.errors, page.foreign_requests = [], []

        def guard(route):
            if route.request.url.startswith(("file:", *served.values())):
                route.continue_()
            else:
                page.foreign_requests.append(route.request.url)
                route.abort()

        context.route("**/*", guard)
        page.on("pageerror", lambda error: page.errors.append(str(error)))
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.context.close()
    assert [error for page in pages for error in page.errors] == []
    assert [url for page in pages for url in page.foreign_requests] == []


@pytest.fixture
def page(new_page):
    return new_page()
