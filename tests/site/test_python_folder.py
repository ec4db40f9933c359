"""A site takes from Pyodide's distribution only what its pages can use."""

import json

from linbook.site.html.python_folder import RUNTIME, copy_pyodide

DEPENDS = {
    "numpy": [],
    "scipy": ["numpy", "OpenBLAS"],
    "openblas": [],
    "statsmodels": ["patsy"],
    "patsy": [],
    "astropy": ["numpy"],
}


def test_only_the_packages_in_use_are_copied_and_listed(tmp_path):
    source, target = tmp_path / "full", tmp_path / "site"
    source.mkdir()
    packages = {
        name: {"file_name": f"{name}.whl", "imports": [name], "depends": depends}
        for name, depends in DEPENDS.items()
    }
    (source / "pyodide-lock.json").write_text(json.dumps({"packages": packages}))
    for name in [*RUNTIME, "console.html", *(f"{name}.whl" for name in DEPENDS)]:
        (source / name).touch()

    listed = copy_pyodide(source, target, {"statsmodels", "math"})
    used = set(DEPENDS) - {"astropy"}
    expected = {*RUNTIME, "pyodide-lock.json", *(f"{name}.whl" for name in used)}
    assert {path.name for path in target.iterdir()} == set(listed) == expected
    lock = json.loads((target / "pyodide-lock.json").read_text())
    assert set(lock["packages"]) == used
