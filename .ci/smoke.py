"""Tries an installed pyboard: perft, the engine with its networks and book, a batch and the page."""

import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pyboard
from pyboard.batch import Batch

command = str(Path(sys.executable).with_name("pyboard"))
assert subprocess.check_output([command, "perft", "4"]).endswith(b"Nodes searched: 753223\n")
assert b"\nbestmove (0T1)" in subprocess.check_output([command], input=b"5duci\ngo depth 3\n")
with_book = b"5duci\nsetoption name OwnBook value true\ngo depth 3\n"
assert b"\ninfo string from the book" in subprocess.check_output([command], input=with_book)
for game in ("chess5d", "gype"):
    board = getattr(pyboard, game).Board()
    with pyboard.Engine(eval_file=Path(__file__).parent.parent / "networks" / f"{game}.net") as engine:
        built_in, loaded = board.search(depth=3), engine.search(board, depth=3)
    assert (built_in.score, built_in.pv) == (loaded.score, loaded.pv)
assert Batch("gype", 4).legal_mask().sum() == 32
assert (
    Path(pyboard.get_include(), "pyboard.h").exists()
    and Path(pyboard.__file__).with_name("capi.pxd").exists()
)
with subprocess.Popen([command, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
    try:
        address = server.stdout.readline().split()[-1]
        for name in ("", "main.js", "art.svg"):
            assert build_opener(ProxyHandler({})).open(address + name, timeout=60).read()
    finally:
        server.terminate()
print("The installed package works.")
