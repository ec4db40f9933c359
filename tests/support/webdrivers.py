"""Firefox and WebKit, through Selenium, able to reach one address and no other."""

import os
import shutil
import subprocess
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.skip(f"{names[0]} is not on PATH")


class Refuser(BaseHTTPRequestHandler):
    def refuse(self):
        self.server.refused.append(self.path)
        self.send_error(403)

    do_CONNECT = do_GET = do_HEAD = do_OPTIONS = do_POST = refuse

    def log_message(self, *_):
        pass


@contextmanager
def confined_to(address):
    """Yields a proxy for every other address, and the list of what it has refused."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Refuser) as server:
        server.refused = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        here = f"127.0.0.1:{server.server_port}"
        rules = {"httpProxy": here, "sslProxy": here}
        yield Proxy(rules | {"noProxy": [urlsplit(address).netloc]}), server.refused
        server.shutdown()


@contextmanager
def firefox(proxy):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.proxy = proxy
    options.set_preference("network.proxy.allow_hijacking_localhost", True)
    options.set_preference("network.proxy.failover_direct", False)
    options.set_preference("network.proxy.allow_bypass", False)
    # Given no driver, Selenium would download one.
    service = webdriver.FirefoxService(program("geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def screen():
    """Yields the name of a virtual display, since WebKitGTK has no headless mode."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1100x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield ":" + server.stdout.readline().strip()
        finally:
            server.terminate()


@contextmanager
def webkit(proxy):
    path = program("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    browsers = sorted(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))
    options.binary_location = program("MiniBrowser", *map(str, browsers))
    options.add_argument("--automation")
    options.proxy = proxy
    with screen() as display:
        # With no graphics card, painting through OpenGL takes most of a core.
        painting = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "DISPLAY": display}
        service = webdriver.WebKitGTKService(path, env=os.environ | painting)
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver
