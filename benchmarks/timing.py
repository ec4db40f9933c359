"""What the library's benchmarks share: simulated data, a running R, and the race.

Import it before NumPy. Every tool has one thread, and the tools take turns; a time is
the least CPU time of five turns.
"""

import os

os.environ.update(
    {f"{name}_NUM_THREADS": "1" for name in ("OPENBLAS", "OMP", "NUMBA", "RAYON")}
)

import subprocess
import tempfile
import time
import warnings
from pathlib import Path

import numpy as np
import pandas as pd

warnings.simplefilter("ignore")
TURNS = 5


def simulate(n, predictors, levels=0):
    generator = np.random.default_rng(1)
    columns = {f"x{j}": generator.normal(j, 1, n) for j in range(predictors)}
    columns["y"] = generator.normal(size=n)
    for j in range(predictors):
        columns["y"] += columns[f"x{j}"] / (j + 1)
    if levels:
        columns["g"] = pd.Categorical(generator.integers(levels, size=n))
    return pd.DataFrame(columns, copy=False)


class R:
    """A running R that holds a copy of the data."""

    def __init__(self, data):
        script = Path(__file__).with_suffix(".R")
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process = subprocess.Popen(["Rscript", script], text=True, **pipes)
        with tempfile.NamedTemporaryFile() as file:
            data.to_numpy(float).T.tofile(file.name)
            names = ", ".join(map(repr, data))
            factors = ", ".join(map(repr, data.select_dtypes("category")))
            shape = f"{len(data)}, c({names}), c({factors})"
            self.run(f"data <- read_columns('{file.name}', {shape})")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.communicate()

    def ask(self, code):
        print(code, file=self.process.stdin, flush=True)
        words = self.process.stdout.readline().replace("NA", "nan").split()
        return np.array(words, dtype=float)

    def run(self, code):
        self.ask(f"{{ {code}; 0 }}")

    def timer(self, code):
        return lambda calls: self.ask(f"seconds(function() {code}, {calls})")[0]


def timer(function, *arguments):
    def seconds(calls):
        start = time.process_time()
        for _ in range(calls):
            function(*arguments)
        return (time.process_time() - start) / calls

    return seconds


def race(timers):
    """Each timer's best seconds a call. The slowest get fewer turns."""
    first = {name: seconds(1) for name, seconds in timers.items()}
    best = dict.fromkeys(timers, np.inf)
    for turn in range(TURNS):
        for name, seconds in timers.items():
            pace = max(min(first[name], best[name]), 1e-3)
            if pace < 1 or turn < 2:
                best[name] = min(best[name], seconds(int(0.15 / pace) + 1))
    return best


def ms(seconds):
    return f"{seconds * 1000:,.{2 if seconds < 0.01 else 1 if seconds < 0.1 else 0}f}"


def row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def heading(title, *cells):
    print(f"\n{title}\n")
    row(*cells)
    row("---", *["---:"] * (len(cells) - 1))
