"""R, for the tests that run it again, and a comparison that forgives rounding."""

import os
import re
import shutil
import subprocess
from functools import cache

import pytest

# Debian 12's. Another version may word its printouts differently.
VERSION = "4.2"
PACKAGES = [
    "car",
    "emmeans",
    "glmnet",
    "jsonlite",
    "knitr",
    "leaps",
    "lme4",
    "lmerTest",
    "lmtest",
    "MASS",
    "nlme",
    "nnet",
    "rmarkdown",
    "sandwich",
    "svglite",
]
_NUMBER = re.compile(r"(-?\d+\.?\d*(?:e[-+]?\d+)?)")


def rscript(*arguments, cwd=None):
    """What R prints. It must not fail."""
    done = subprocess.run(
        ["Rscript", "--no-init-file", *arguments],
        cwd=cwd,
        env=os.environ | {"LC_ALL": "C.UTF-8", "LANGUAGE": "en"},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@cache
def _lack():
    if not shutil.which("Rscript"):
        return "Rscript is not on PATH"
    asked = "cat(format(getRversion()), .packages(all.available = TRUE))"
    version, *installed = rscript("-e", asked).split()
    if not version.startswith(f"{VERSION}."):
        return f"the records are R {VERSION}'s, and this is R {version}"
    missing = sorted(set(PACKAGES) - set(installed))
    return missing and f"R lacks {', '.join(missing)}"


def skip_if_lacking():
    if lack := _lack():
        pytest.skip(lack)


@pytest.fixture(scope="session", autouse=True)
def needs_r():
    """A module that imports this is skipped without R."""
    skip_if_lacking()


def difference(old, new):
    """Where two texts first differ by more than rounding and spacing, if they do."""
    olds, news = _NUMBER.split(old), _NUMBER.split(new)
    for at, (a, b) in enumerate(zip(olds, news, strict=False)):
        if not (_same_number(a, b) if at % 2 else a.split() == b.split()):
            return f"After {''.join(olds[:at])[-200:]!r}, {a!r} has become {b!r}."
    return None if len(olds) == len(news) else "One text is longer than the other."


def _same_number(a, b):
    digits, _, exponent = a.partition("e")
    decimals = len(digits.partition(".")[2])
    # A printed number may have stood on the edge between two roundings.
    long = decimals and len(digits.replace(".", "").lstrip("-0")) >= 4
    last_place = 1.01 * 10.0 ** (min(int(exponent or 0), 300) - decimals) if long else 0
    x, y = float(a), float(b)
    is_zero = max(abs(x), abs(y)) < 1e-9
    return a == b or is_zero or abs(x - y) <= max(1e-6 * abs(x), last_place)
