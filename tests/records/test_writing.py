import io
import json
import pickle
import random
import sys
from xml.etree import ElementTree

import chess.pgn
import pytest
from support import SAMPLES, run

from pyboard import Game, chess5d, gype, read_game
from pyboard import chess as orthodox
from pyboard._records.links import link_to

AWKWARD = ' "quoted" {braces} <b>&amp;</b> ] \\u0041 \\ “curly”\nnew\r\n\n[Line "x"] ; # '


def random_notes(rng):
    return rng.choice(("", "mine", AWKWARD)), rng.sample(range(1, 12), rng.choice((0, 1, 2)))


def first_seat_wins(board):
    return "1" + "-0" * (len(board.to_dict()["seat_names"]) - 1)


def everything_in(node):
    notes = (
        node.starting_comment,
        node.comment,
        set(node.nags),
        node.move_notes,
        node.result,
        node.termination,
    )
    return node.move, notes, [everything_in(child) for child in node.variations]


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
            node.move_notes = [random_notes(rng) for _ in node.move.split()[1:]]
            nodes.append(node)
            if rng.random() < 0.1 and game.end() is not game and not game.end().result:
                game.headers.update(Result=first_seat_wins(start), Termination=rng.choice(("time", AWKWARD)))
        if rng.random() < 0.2 and parent.variations:
            parent.promote_to_main(-1)
    return game


STARTS = [
    *(chess5d.Board(variant.name) for variant in chess5d.variants()),
    chess5d.Board("Small", promotions="NR"),
    chess5d.Board.from_fen("[k2/1P1/2K:0:3:b]"),
    *(gype.Board(seats, random_start=True, seed=1) for seats in (2, 3, 4)),
    orthodox.Board(),
    orthodox.Board.from_fen("4k3/1P6/8/8/8/8/6p1/4K3 b - - 0 40"),
]


@pytest.mark.parametrize("seed", range(3 * len(STARTS)))
def test_random_trees_survive_a_round_trip(seed):
    game = random_tree(STARTS[seed % len(STARTS)], random.Random(seed))
    for again in (
        *(read_game(io.BytesIO(game.to_pgn(full=full).encode())) for full in (False, True)),
        read_game(io.StringIO(json.dumps(game.to_dict()))),
        read_game(link_to(str(game))),
        pickle.loads(pickle.dumps(game)),
    ):
        assert everything_in(again) == everything_in(game)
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
    assert "1. (0T1)Ng1f3 / (0T1)Pe7e6" in convert("pgn", "--full")
    assert json.loads(convert("json"))["headers"]["White"] == AWKWARD
    assert ElementTree.fromstring(convert("svg"))[0].text == AWKWARD


def test_an_output_file_is_whole_or_untouched(tmp_path):
    out = tmp_path / "out.5dpgn"
    out.write_text("before")
    run("convert", "-", "--to", "pgn", "--out", out, stdin="1. e3 / e6 1-0\n\n1. e5 /", status=1)
    assert out.read_text() == "before" and list(tmp_path.iterdir()) == [out]


def test_analyse():
    report = json.loads(
        run("analyse", "--file", "-", "--mate", 1, "--json", stdin="1. e3 / f6 2. Qe2 / Nc6").stdout
    )
    assert (report["lines"][0]["mate"], report["lines"][0]["san"]) == (1, ["Qh5#"])
    assert len(run("analyse", "--game", "gype", "--depth", 2, "--multipv", 3).stdout.splitlines()) == 4


@pytest.mark.parametrize("name", ["branches.5dpgn", "format-1.gype", "orthodox.pgn"])
@pytest.mark.parametrize("form", ["position", "json"])
def test_convert_takes_back_what_it_writes(name, form):
    written = run("convert", SAMPLES / name, "--to", form).stdout
    assert run("convert", "-", "--to", form, "--strict", stdin=written * 2).stdout == written * 2


def test_a_quote_in_a_header_is_written_as_pgn_has_it():
    game = read_game(io.StringIO('[White "a \\u0022b\\u0022 \\\\"]\n[Black "bot [v2] "]\n1. e3 / e6'))
    assert '[White "a \\"b\\" \\\\"]\n[Black "bot [v2] "]' in str(game)
    assert read_game(io.StringIO(str(game))).headers["White"] == 'a "b" \\'


@pytest.mark.parametrize("name", ["{", "{/*", "{//"])
def test_a_first_header_is_not_taken_for_json(name):
    game = Game.from_board(orthodox.Board())
    game.headers.clear()
    game.headers[name] = '*/"a": 1'
    game.add_variation("e4")
    assert read_game(io.StringIO(str(game))).headers[name] == '*/"a": 1'


@pytest.mark.parametrize(
    ("board", "headers"),
    [
        (chess5d.Board(), {"Board": "\x7f\x00Standard", "WhiteElo": "1500"}),
        (chess5d.Board(), {"Board": "“Standard”", "WhiteElo": "1500"}),
        (chess5d.Board(), {"Promotions": "“Q”"}),
        (chess5d.Board(), {"Promotions": "Q!"}),
        (orthodox.Board(), {"Game": "\tchess"}),
        (orthodox.Board(), {"Game": "“chess”", "Size": "big"}),
    ],
)
def test_an_odd_header_does_not_change_the_game_that_is_read_back(board, headers):
    read = read_game(io.StringIO(str(Game(board, headers)))).board()
    assert type(read) is type(board) and read.fen() == board.fen()


def test_control_characters_are_never_written_raw(tmp_path):
    controls = "\x1b\x07\x7f\x9b\u202e"
    # Windows allows none below a space in a name.
    path = tmp_path / f"a{controls[2:] if sys.platform == 'win32' else controls}.pgn"
    path.write_text(
        f'[White "{controls}"]\n1. e3 {{{controls}}} / e6\n\n[Board "{controls}"]\n1. e3', "utf-8"
    )
    results = [run("check", path, status=1), run("perft", 1, "--file", f"{path}x", status=1)]
    results += [run("convert", path, "--number", 1, "--to", form) for form in ("pgn", "json", "svg")]
    assert set(controls).isdisjoint("".join(each.stdout + each.stderr for each in results))
    assert read_game(io.StringIO(results[2].stdout)).headers["White"] == controls
