"""The network's file, its arithmetic, and the ways to choose another."""

import gzip
import json
import os
import subprocess
import sys
import zlib
from itertools import pairwise

import numpy as np
import pytest
from reference import network as reference
from support import PATIENCE, ROOT, SAMPLES, talk

import pyboard
from pyboard import _core, chess5d, gype
from pyboard._selfplay.game_logs import read_samples

BUILT_IN = (ROOT / "networks" / "chess5d.net").read_bytes()
GYPE = (ROOT / "networks" / "gype.net").read_bytes()
GAMES = {"chess5d": SAMPLES / "format-1.games.txt", "gype": SAMPLES / "format-1.gype-games.txt"}


def tensors():
    return _core.read_network(BUILT_IN)[1]


def changed(index, change):
    every = tensors()
    every[index] = change(every[index])
    return _core.write_network("chess5d", [each for each in every if each is not None])


def chess5d_shapes(board=64, summary=32, head=32):
    layers = [(3072, board), (129, board), (board + 1, summary), (5 * summary + 49, head), (1, head)]
    return [*layers, (1, 1), (3200, board), (49, summary)]


def gype_shapes(seat=32, head=32):
    heads = [shape for seats in (2, 3, 4) for shape in ((seats * seat + 1, head), (1, head))]
    return [(22540, seat), *heads, (1, seat)]


def random_network(seed, sizes, shapes):
    draw = np.random.default_rng(seed)
    every = [draw.integers(-size, size + 1, each, np.int16) for each, size in zip(shapes, sizes, strict=True)]
    return _core.write_network("chess5d" if shapes[0][0] == 3072 else "gype", every)


NETWORKS = {
    "built in": lambda: BUILT_IN,
    "mild": lambda: random_network(1, (20, 200, 300, 300, 500, 0, 20, 200), chess5d_shapes()),
    "near every limit": lambda: random_network(
        2, (511, 12_000, 32_000, 4_000, 32_000, 0, 255, 20_000), chess5d_shapes()
    ),
    "narrowest": lambda: random_network(4, (20, 200, 300, 300, 500, 0, 20, 200), chess5d_shapes(32)),
    "odd widths": lambda: random_network(
        5, (20, 200, 200, 100, 500, 0, 20, 200), chess5d_shapes(160, 96, 64)
    ),
    "widest": lambda: random_network(
        6, (511, 12_000, 6_000, 300, 32_000, 0, 255, 20_000), chess5d_shapes(512, 512, 512)
    ),
    "Gype, wide": lambda: random_network(7, (20, *[300, 500] * 3, 50), gype_shapes(96, 160)),
    "Gype, built in": lambda: GYPE,
    "Gype, near every limit": lambda: random_network(3, (511, *[24_000, 32_000] * 3, 3577), gype_shapes()),
}


@pytest.mark.parametrize("path", ["baseline", "x86-64-v3"])
@pytest.mark.parametrize("name", NETWORKS)
def test_every_cpu_path_gives_the_plain_score(tmp_path, name, path):
    (file := tmp_path / "net").write_bytes(NETWORKS[name]())
    game, weights = _core.read_network(file.read_bytes())
    games = GAMES[game.decode()]
    script = (
        "import sys; from pyboard import _core;"
        "log, net = (open(name, 'rb').read() for name in sys.argv[1:]);"
        "print(_core.read_samples(log, _core.Network(net))[1]['values'].tolist())"
    )
    printed = subprocess.check_output(
        [sys.executable, "-c", script, games, file], env={**os.environ, "PYBOARD_CPU": path}, timeout=PATIENCE
    )
    expected = list(getattr(reference, f"{game.decode()}_scores")(weights, read_samples(games)))
    assert json.loads(printed) == expected and len(set(expected)) > 50


def test_the_built_in_networks_are_the_files():
    for board, file in ((chess5d.Board("two_timelines"), BUILT_IN), (gype.Board(3), GYPE)):
        assert board._game.evaluate() == board._game.evaluate(_core.Network(file))


def test_a_network_serves_its_own_game_alone(tmp_path):
    (file := tmp_path / "net").write_bytes(random_network(1, (20, *[300, 500] * 3, 50), gype_shapes()))
    with pyboard.Engine(eval_file=file) as engine:
        for board in (gype.Board(), chess5d.Board()):
            same = engine.search(board, depth=2).lines == board.search(depth=2).lines
            assert same == isinstance(board, chess5d.Board)


@pytest.mark.parametrize(
    ("game", "name", "checksum"),
    [
        ("chess5d", "1.net", 1733181707),
        ("chess5d", "2.net", 2430607490),
        ("gype", "1.gype-net", 1876653588),
        ("gype", "2.gype-net", 3197846111),
    ],
)
def test_a_stored_network_scores_stored_games_as_it_did(game, name, checksum):
    """This holds the order and the meaning of every input, on which users' networks depend."""
    network = _core.Network(gzip.decompress((SAMPLES / f"format-{name}.gz").read_bytes()))
    assert zlib.crc32(read_samples(GAMES[game], network)["values"].astype("<i4").tobytes()) == checksum


def test_a_layer_may_be_as_near_to_overflow_as_release_1_1_allowed():
    def with_sum_of_weights(total):
        every = tensors()
        every[1][:] = 0
        every[1][:64, 0] = total // 64
        return _core.write_network("chess5d", every)

    most = (2**31 - 1 - 2**26) // (63 * 32)
    _core.Network(with_sum_of_weights(most))
    with pytest.raises(pyboard.InputError, match="could overflow"):
        _core.Network(with_sum_of_weights(most + 64))


def flipped(content, place):
    return content[:place] + bytes([content[place] ^ 1]) + content[place + 1 :]


BAD_FILES = {
    "is empty": lambda: b"",
    "not a network": lambda: b"\x89PNG\r\n\x1a\n" + bytes(100),
    "version 3 is unknown": lambda: BUILT_IN[:16] + b"\3\0" + BUILT_IN[18:],
    "cut short": lambda: BUILT_IN[:-1],
    "checksum": lambda: flipped(BUILT_IN, 5000),
    "bytes after its end": lambda: BUILT_IN + b"\n",
    "limit of 64 MB": lambda: BUILT_IN + bytes(64_000_000),
    "is for 'go'": lambda: _core.write_network("go", tensors()),
    "tensor 1 could overflow": lambda: changed(0, lambda each: np.full_like(each, -512)),
    "tensor 2 could overflow": lambda: changed(1, lambda each: np.full_like(each, 11_000)),
    "tensor 3 could overflow": lambda: changed(2, lambda each: np.full_like(each, -32_768)),
    "tensor 4 could overflow": lambda: changed(3, lambda each: np.full_like(each, 4_000)),
    "tensor 3 is 128x64, and should be 129x64": lambda: changed(2, lambda each: each[1:]),
    "tensor 7 could overflow": lambda: changed(6, lambda each: np.full_like(each, 256)),
    "tensor 8 could overflow": lambda: changed(7, lambda each: np.full_like(each, 30_000)),
    "tensor 8 is missing": lambda: changed(7, lambda _: None),
    "tensor 8 should be its last": lambda: _core.write_network("chess5d", tensors() + tensors()[-1:]),
    "share of draws": lambda: changed(5, lambda each: each + 501),
    "tensor 1 is 3072x128, and should be 22540x128": lambda: _core.write_network("gype", tensors()),
    "tensor 1 is 48 wide": lambda: changed(0, lambda each: each[:, :48]),
    "tensor 3 is 0 wide": lambda: changed(2, lambda each: each[:, :0]),
    "tensor 4 is 544 wide": lambda: changed(3, lambda each: np.tile(each[:, :32], 17)),
    "tensor 2 is 129x32, and should be 129x128": lambda: changed(1, lambda each: each[:, :32]),
    "tensor 5 is 1x64, and should be 1x32": lambda: changed(4, lambda each: np.tile(each, 2)),
    "tensor 6 could overflow": lambda: random_network(1, (20, *[18_000, 500] * 3, 0), gype_shapes(64)),
    "tensor 8 could overflow its": lambda: random_network(1, (20, *[300, 500] * 3, 5000), gype_shapes()),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, cause):
    (file := tmp_path / "bad.net").write_bytes(BAD_FILES[cause]())
    with pytest.raises(pyboard.InputError, match=rf"bad\.net: .*{cause}"):
        pyboard.Engine(eval_file=file)


def test_every_short_start_of_a_file_is_refused():
    for size in (*range(1, 60), *range(60, len(BUILT_IN), 9973)):
        with pytest.raises(pyboard.InputError, match="cut short"):
            _core.Network(BUILT_IN[:size])


def test_eval_file_changes_the_scores_unless_it_is_bad(tmp_path):
    (good := tmp_path / "My Net.net").write_bytes(NETWORKS["mild"]())
    (bad := tmp_path / "bad.net").write_bytes(BUILT_IN[:1000])
    values = ("", good, bad, tmp_path / "missing", tmp_path, "<empty>")
    lines = talk(
        *(each for value in values for each in (f"setoption name EvalFile value {value}", "go depth 2"))
    )
    answers = [before.partition(" nodes ")[0] for before, line in pairwise(lines) if "bestmove" in line]
    own, other = answers[:2]
    assert answers == [own, other, other, other, other, own] and own != other
    assert sum(line.startswith("info string error") for line in lines) == 3
    with pyboard.Engine(eval_file=good) as engine:
        assert other.endswith(f"cp {engine.search(chess5d.Board.from_position('startpos'), depth=2).score}")


def test_one_engine_takes_networks_of_any_width_in_turn():
    engine, game = _core.Engine(), chess5d.Board("two_timelines")._game

    def line(searcher, name):
        searcher.use(_core.Network(NETWORKS[name]()))
        best = searcher.search(game, {"depth": 3})["lines"][0]
        return best["score"], best["pv"]

    for name in ("narrowest", "odd widths", "built in"):
        assert line(engine, name) == line(_core.Engine(), name)
