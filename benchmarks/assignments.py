"""Time ``linbook assign`` and ``mark``: ``python benchmarks/assignments.py [SET ...]``.

Each is the whole command, from a cold start, in processor time. A variant is one
student's draw of one question, written to every format.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

SIZES = (180, 1800)


def seconds(*arguments: object) -> float:
    before = os.times()
    command = [sys.executable, "-m", "linbook.cli", *map(str, arguments)]
    one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    subprocess.run(command, env=one_thread, capture_output=True, check=True)
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4])


def main() -> None:
    print("| Set | Students | `assign` | For each variant | `mark` |")
    print("| --- | ---: | ---: | ---: | ---: |")
    for name in sys.argv[1:] or ["least-squares"]:
        for size in SIZES:
            with TemporaryDirectory() as folder:
                roster, out = Path(folder, "class.csv"), Path(folder, "out")
                ids = (f"{student:07}" for student in range(size))
                roster.write_text("\n".join(["student", *ids]), "utf-8")
                setting = seconds("assign", name, "--roster", roster, "--out", out)
                marking = seconds("mark", out, out / "key.csv")
                questions = json.loads((out / "key.json").read_bytes())["questions"]
            each = 1000 * setting / (size * len(questions))
            cells = f"{size:,} | {setting:.1f} s | {each:.1f} ms | {marking:.1f} s"
            print(f"| `{name}` | {cells} |", flush=True)


if __name__ == "__main__":
    main()
