"""A small book to cite and download, and a Python that has never heard of linbook."""

import os
import shutil
import sysconfig
import venv
from pathlib import Path

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from support.sample import example
from support.scratch import built, cell, notebook

AWKWARD = r"Is 95% of R&D's {x_1} <b> near $\beta_1$"
_FIT = """from linbook import datasets, lm, plots
fit = lm("circumference ~ age", datasets.load("orange"))
plots.fit(fit)
print(round(fit.coef["age"], 5))"""
_PAGE = notebook(
    "# Trees",
    example("trees", cell(_FIT, alt="A rising line."), title="How fast?"),
    example(
        "awkward", "See {numref}`example-trees`.", title=AWKWARD.replace("<", r"\<")
    ),
)


def small_book(folder, base=""):
    return built(folder, {"trees": _PAGE}, env={"LINBOOK_BASE_URL": base})


# A Python that runs this finds the packages in a folder, but for linbook.
_BORROW = """\
import sys
from importlib.machinery import PathFinder

class Borrowed:
    def find_spec(name, path=None, target=None):
        if path is None and name != "linbook":
            return PathFinder.find_spec(name, [{!a}])

sys.meta_path.append(Borrowed)
"""


def fresh_python(folder):
    """A new environment. To need no network, it borrows every package but linbook.

    It does so without links, which Windows lets only administrators make.
    """
    venv.create(folder, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": folder, "platbase": folder})
    own, lender = Path(paths["purelib"]), sysconfig.get_path("purelib")
    (own / "borrow.py").write_text(_BORROW.format(lender))
    (own / "borrow.pth").write_text("import borrow\n")
    for record in Path(lender).glob("*.dist-info"):  # So that pip sees them too.
        if not record.name.startswith("linbook-"):
            shutil.copytree(record, own / record.name)
    return shutil.which("python", path=paths["scripts"])


def offline():
    """The environment's variables, with no index to install from."""
    settings = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": "", "NO_PROXY": "127.0.0.1"}
    inherited = os.environ.keys() - {"MPLBACKEND", "PYTHONPATH"}
    return {name: os.environ[name] for name in inherited} | settings


def run_in_kernel(document, python, folder):
    """Run a notebook as Jupyter would in this folder, with no index to install from."""

    class Specs(KernelSpecManager):
        def get_kernel_spec(self, kernel_name):
            argv = [str(python), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
            return KernelSpec(argv=argv, language="python")

    client = NotebookClient(
        document,
        AsyncKernelManager(kernel_spec_manager=Specs()),
        timeout=240,
        resources={"metadata": {"path": str(folder)}},
    )
    return client.execute(cleanup_kc=True, env=offline())
