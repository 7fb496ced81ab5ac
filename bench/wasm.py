"""The JavaScript package's speed beside the native build's, on `pyboard bench`. Run tools/wasm first.

Each part is the best of several runs.
"""

from __future__ import annotations

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean

ROOT = Path(__file__).resolve().parent.parent
RUNS = 7


def output_of(*command: str | Path, folder: str | None = None, stdin: str = "") -> str:
    return subprocess.run(
        command, cwd=folder, input=stdin, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def main() -> None:
    native = [
        part
        for _ in range(RUNS)
        for part in json.loads(output_of(sys.executable, "-m", "pyboard", "bench", "--json"))["parts"]
    ]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "package.json").write_text('{"type": "module"}')
        output_of("npm", "install", "--offline", *(ROOT / "build" / "js").glob("*.tgz"), folder=folder)
        shutil.copy(ROOT / "bench" / "workload.js", folder)
        packaged = json.loads(output_of("node", "workload.js", folder=folder, stdin=json.dumps(native)))
    count = len(native) // RUNS
    ratios = {}
    for index, part in enumerate(native[:count]):
        ours, theirs = (min(run["seconds"] for run in runs[index::count]) for runs in (packaged, native))
        ratios[part["name"]] = theirs / ours
    for kind in ("perft", "search"):
        ratios[f"{kind}, geometric mean"] = geometric_mean(
            ratio for name, ratio in ratios.items() if kind in name
        )
    for name, ratio in ratios.items():
        print(f"{name:30}{ratio:6.2f} x native")


if __name__ == "__main__":
    main()
