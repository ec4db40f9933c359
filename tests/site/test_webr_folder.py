"""What a site takes from a folder of webR."""

import json

import pytest
from sphinx.errors import ConfigError
from support.scratch import ROOT

from linbook.site.html import webr_folder


def test_a_copy_has_the_runtime_and_licence_but_no_help_pages(tmp_path, monkeypatch):
    used = [*webr_folder.RUNTIME, "vfs/usr/lib/R/library/grDevices/libs.data.gz"]
    for name in [*used, "webr.js.map", "vfs/stats/help.data.gz", "../LICENSE.md"]:
        file = tmp_path / "webr" / "dist" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(name)
    monkeypatch.setenv("LINBOOK_WEBR", str(tmp_path / "webr"))
    copied = webr_folder.copy_webr(webr_folder.setting(), tmp_path / "site")
    assert copied == [*used, "LICENSE.md", "NOTICE.txt"]
    assert "General Public License" in (tmp_path / "site" / "NOTICE.txt").read_text()


def test_the_setting_is_a_folder_or_a_url_and_by_default_the_cdn(tmp_path, monkeypatch):
    package = json.loads((ROOT / "linbook/site/web/package.json").read_text("utf-8"))
    version = package["peerDependencies"]["webr"]
    monkeypatch.setenv("LINBOOK_WEBR", "")
    assert webr_folder.setting() == f"https://webr.r-wasm.org/v{version}/"
    monkeypatch.setenv("LINBOOK_WEBR", "https://example.org/r")
    assert webr_folder.setting() == "https://example.org/r/"
    monkeypatch.setenv("LINBOOK_WEBR", str(tmp_path))
    with pytest.raises(ConfigError, match="neither a URL nor a folder"):
        webr_folder.setting()
