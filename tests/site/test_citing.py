"""The addresses and files that a citation relies on."""

import json
import re
import tomllib

import pytest
import yaml
from sphinx.errors import ConfigError
from support.scratch import ROOT

from linbook.site import edition
from linbook.site.register import entries


def test_the_list_of_examples(book):
    listed = json.loads((book.html / "examples.json").read_text("utf-8"))
    assert [entry["id"] for entry in listed] == ["trees", "cars"]
    assert listed[0] == {
        "id": "trees",
        "number": "1.1",
        "title": "How big is β₁?",
        "url": "examples/trees/",
        "notebook": "examples/trees/trees.ipynb",
        "r": None,
    }


def test_every_registered_address_leads_to_its_number(site):
    register = entries.read(ROOT)
    assert register
    for entry in register.values():
        folder = site / f"{entry.kind}s" / entry.id
        html = (folder / "index.html").read_text("utf-8")
        name = f"{entry.kind.title()} {entry.number}"
        if entry.retired:
            assert f"{name} has been retired" in html
        else:
            page = re.search(rf'"0; url=(\.\./\.\./[^"]+)#{entry.label}"', html)[1]
            heading = f'id="{entry.label}--number">{name}<'
            assert heading in (folder / page).read_text("utf-8")


@pytest.mark.parametrize("ending", ["", "/", "//", "/index.html", "/ \n"])
def test_a_base_url_may_be_typed_in_several_ways(ending):
    given = f"https://example.org/book{ending}"
    assert edition.base_url(given) == "https://example.org/book/"


@pytest.mark.parametrize("given", ["example.org/book", "/book/", "https://a.org/?p=1"])
def test_a_base_url_that_would_give_broken_links_is_refused(given):
    with pytest.raises(ConfigError, match="whole address"):
        edition.base_url(given)


def test_the_citation_file_agrees_with_the_book():
    cff = yaml.safe_load((ROOT / "CITATION.cff").read_text("utf-8"))
    config = yaml.safe_load((ROOT / "_config.yml").read_text("utf-8"))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    for record in (cff, cff["preferred-citation"]):
        assert record["version"] == project["version"]
        assert record["title"] == config["title"]
        assert record["authors"] == [{"name": config["author"]}]
    year = config["sphinx"]["config"]["linbook_year"]
    assert cff["preferred-citation"]["year"] == year


def test_the_workflow_installs_what_ci_does():
    script = (ROOT / ".ci" / "run").read_text("utf-8")
    workflow = (ROOT / ".github" / "workflows" / "book.yml").read_text("utf-8")
    assert ".ci/install" in script.split() and ".ci/install" in workflow.split()
