import io
import json
import pickle
import random
from xml.etree import ElementTree

import chess.pgn
import pytest
from support import SAMPLES, run

from pyboard import Game, chess5d, gype, read_game
from pyboard import chess as orthodox

AWKWARD = ' "quoted" {braces} <b>&amp;</b> ] \\u0041 \\ “curly”\nnew\r\n\n[Line "x"] ; # '


def random_tree(start, rng):
    game = Game(start, {"White": AWKWARD})
    game.comment = rng.choice(("", AWKWARD))
    nodes = [game]
    for _ in range(25):
        parent = rng.choice(nodes[-4:])
        turn = parent.board().search(player="random", seed=rng.getrandbits(32), hash_mb=1).best
        if turn is not None:
            node = parent.add_variation(turn, comment=rng.choice(("", "", "fine", AWKWARD)))
            node.starting_comment = rng.choice(("", "", "", "first"))
            node.nags = set(rng.sample(range(1, 12), rng.choice((0, 0, 1, 2))))
            nodes.append(node)
    return game


STARTS = [
    *(chess5d.Board(variant.name) for variant in chess5d.variants()),
    chess5d.Board("Small", promotions="NR"),
    chess5d.Board.from_fen("[k2/1P1/2K:0:3:b]"),
    *(gype.Board(seats, random_start=True, seed=1) for seats in (2, 3, 4)),
    orthodox.Board(),
    orthodox.Board.from_fen("4k3/1P6/8/8/8/8/6p1/4K3 b - - 0 40"),
]


@pytest.mark.parametrize("index", range(len(STARTS)))
def test_random_trees_survive_a_round_trip(index):
    game = random_tree(STARTS[index], random.Random(index))
    for again in (
        *(read_game(io.BytesIO(game.to_pgn(full=full).encode())) for full in (False, True)),
        pickle.loads(pickle.dumps(game)),
    ):
        assert again.to_dict() | {"headers": {}} == game.to_dict() | {"headers": {}}
        assert again.headers["White"] == AWKWARD


def test_python_chess_reads_our_pgn():
    game = random_tree(orthodox.Board(), random.Random(0))
    theirs = chess.pgn.read_game(io.StringIO(str(game)))
    assert not theirs.errors and [move.uci() for move in theirs.mainline_moves()] == list(
        game.mainline_moves()
    )


def test_convert(tmp_path):
    game = read_game(SAMPLES / "branches.5dpgn")
    game.headers["White"] = AWKWARD

    def convert(form, *more):
        return run("convert", "-", "--to", form, *more, stdin=str(game)).stdout

    assert convert("position") == f"position {game.end().board().position()}\n"
    assert convert("fen") == game.end().board().fen() + "\n"
    assert "1. (0T1)Ng1f3 / (0T1)e7e6" in convert("pgn", "--full")
    assert json.loads(convert("json"))["headers"]["White"] == AWKWARD
    assert ElementTree.fromstring(convert("svg"))[0].text == AWKWARD


def test_an_output_file_is_whole_or_untouched(tmp_path):
    out = tmp_path / "out.5dpgn"
    out.write_text("before")
    run("convert", "-", "--to", "pgn", "--out", out, stdin="1. e3 / e6 1-0\n\n1. e5 /", status=1)
    assert out.read_text() == "before" and list(tmp_path.iterdir()) == [out]


def test_annotate(tmp_path):
    text = "1. e3 / f6 2. Qe2 {mine} / Nc6 3. a3"
    result = run(
        "analyse",
        "--file",
        "-",
        "--annotate",
        "--nodes",
        20_000,
        "--plot",
        tmp_path / "score.svg",
        stdin=text,
    )
    nodes = list(read_game(io.StringIO(result.stdout)).mainline())
    assert all(node.comment.startswith("[%eval ") for node in nodes) and nodes[2].comment.endswith("mine")
    assert "Missed mate in 1: Qh5#" in nodes[4].comment and nodes[4].nags == {4}
    assert ElementTree.parse(tmp_path / "score.svg").getroot().tag.endswith("svg")
    assert (
        run("analyse", "--file", SAMPLES / "format-1.gype", "--annotate", "--nodes", 500).stdout.count(
            "%eval"
        )
        == 6
    )


def test_analyse():
    report = json.loads(
        run("analyse", "--file", "-", "--mate", 1, "--json", stdin="1. e3 / f6 2. Qe2 / Nc6").stdout
    )
    assert (report["lines"][0]["mate"], report["lines"][0]["san"]) == (1, ["Qh5#"])
    assert len(run("analyse", "--game", "gype", "--depth", 2, "--multipv", 3).stdout.splitlines()) == 4
