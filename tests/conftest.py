"""What all the tests share: the built book, and the rule that CI skips nothing."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from linbook.site.rebuilding import freshness

ROOT = Path(__file__).parents[1]


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") == "true" and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nIn CI, a skipped test fails the run.", red=True)
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The html folder of the whole book.

    It is LINBOOK_SITE, or the site in _build if that is current, or else one built
    apart, which leaves the site in _build and its PDF as they are.
    """
    if given := os.environ.get("LINBOOK_SITE"):
        return Path(given).resolve()
    if freshness.is_current(ROOT, ROOT / "_build"):
        return ROOT / "_build" / "html"
    out = ROOT / "_build" / "test"
    shared = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared = shared.parent
    complaints = shared / "site.log"
    with FileLock(shared / "site.lock"):
        if not complaints.exists():
            command = [sys.executable, "-m", "linbook.cli", "build", out]
            done = subprocess.run(command, cwd=ROOT, capture_output=True)
            complaints.write_bytes(
                b"Failed:\n" + done.stderr if done.returncode else b""
            )
    if log := complaints.read_text("utf-8", "replace"):
        pytest.fail(log, pytrace=False)
    return out / "html"
