"""The JavaScript package's speed beside the native build's, on `pyboard bench`. Run tools/wasm first.

Each part is the best of several runs. Both sides keep one engine, so that neither's time includes
loading a network or touching a new table.
"""

from __future__ import annotations

import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import geometric_mean
from typing import Any

from pyboard import _core

ROOT = Path(__file__).resolve().parent.parent
RUNS = 3


def output_of(*command: str | Path, folder: str | None = None, stdin: str = "") -> str:
    return subprocess.run(
        command, cwd=folder, input=stdin, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def measured(part: dict[str, Any], engine: _core.Engine) -> dict[str, Any]:
    game = _core.open_game(part["game"], part["position"])
    engine.clear()
    started = time.perf_counter()
    if "perft" in part["name"]:
        game.perft(part["depth"])
    else:
        engine.search(game, {"depth": part["depth"]})
    return part | {"seconds": time.perf_counter() - started}


def main() -> None:
    parts = json.loads(output_of(sys.executable, "-m", "pyboard", "bench", "--json"))["parts"]
    engine = _core.Engine()
    native = [measured(part, engine) for part in parts * RUNS]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "package.json").write_text('{"type": "module"}')
        output_of("npm", "install", "--offline", *(ROOT / "build" / "js").glob("*.tgz"), folder=folder)
        shutil.copy(ROOT / "bench" / "workload.js", folder)
        packaged = json.loads(output_of("node", "workload.js", folder=folder, stdin=json.dumps(native)))
    if [run["nodes"] for run in packaged] != [run["nodes"] for run in native]:
        sys.exit("The two builds count different nodes. Run tools/wasm again.")
    count = len(parts)
    times: dict[str, list[list[float]]] = {}
    for index, part in enumerate(parts):
        best = [min(run["seconds"] for run in runs[index::count]) for runs in (packaged, native)]
        times.setdefault(part["name"], []).append(best)
    ratios = {
        name: sum(theirs for _, theirs in pairs) / sum(ours for ours, _ in pairs)
        for name, pairs in times.items()
    }
    for kind in ("perft", "search"):
        ratios[f"{kind}, geometric mean"] = geometric_mean(
            ratio for name, ratio in ratios.items() if kind in name
        )
    for name, ratio in ratios.items():
        print(f"{name:30}{ratio:6.2f} x native")


if __name__ == "__main__":
    main()
