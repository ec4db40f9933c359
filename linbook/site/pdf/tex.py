"""Runs TeX on what Sphinx wrote."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import matplotlib

NAME = "linear-models"
PACKAGES = (
    "texlive-xetex texlive-latex-extra texlive-fonts-recommended "
    "fonts-freefont-otf fonts-lmodern tex-gyre latexmk"
)
_PROGRAMS = ("latexmk", "xelatex", "kpsewhich")
# One file from each package that the programs do not vouch for.
_FILES = (
    "tcolorbox.sty",
    "fplmr.pfb",
    "FreeSerif.otf",
    "lmroman10-regular.otf",
    "tgpagella.sty",
)


class TexError(Exception):
    """There is no PDF; the message says why."""


def require() -> None:
    """Say what to install, if anything that the PDF needs is missing."""
    missing = [program for program in _PROGRAMS if not shutil.which(program)]
    if not missing:
        found = subprocess.run(["kpsewhich", *_FILES], capture_output=True).stdout
        missing = [name for name in _FILES if name.encode() not in found]
    if missing:
        raise TexError(
            f"The PDF needs TeX, and this machine lacks {', '.join(missing)}. "
            f"On Debian or Ubuntu, run\n\n    sudo apt-get install {PACKAGES}\n\n"
            "Elsewhere, install TeX Live or MacTeX. Only --pdf and exam need TeX."
        )


def typeset(folder: Path, name: str = NAME) -> Path:
    """Make the PDF from the folder's LaTeX file, and return its path."""
    for style in Path(__file__).parent.glob("*.sty"):
        shutil.copy(style, folder)
    # Matplotlib brings the code's typeface, which has every symbol that output uses.
    for font in Path(matplotlib.get_data_path()).glob("fonts/ttf/DejaVuSansMono*"):
        shutil.copy(font, folder)
    options = ["-norc", "-xelatex", "-g", "-interaction=nonstopmode", "-halt-on-error"]
    done = subprocess.run(
        ["latexmk", *options, f"{name}.tex"],
        cwd=folder,
        env=os.environ | {"max_print_line": "1000"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        # A half-written one would stop the next run too.
        (folder / f"{name}.aux").unlink(missing_ok=True)
        raise TexError(
            f"TeX could not set the pages.\n\n{_excerpt(done.stdout)}\n\n"
            f"Line numbers are those of {folder / name}.tex, and the log is beside it."
        )
    return folder / f"{name}.pdf"


def _excerpt(output: str) -> str:
    """The first error with the line that caused it, or else the last words."""
    error = re.search(r"(?ms)^! .*?^l\.\d+ [^\n]*\n[^\n]*", output)
    lines = error[0].splitlines() if error else output.splitlines()[-20:]
    return "\n".join(line for line in lines if line.strip())
