"""Any position of a game, and any number of games."""

import io
import json
import random

import pytest
from reference.compare import random_multiverse
from support import run

from pyboard import InputError, chess, chess5d, gype, read_games

MATE = '[White "Ann"]\n[Black "Bo"]\n\n1. e3 / f6 2. Qe2 / Nc6 3. Qh5#\n'
OPEN = '[White "Bo"]\n[Black "Ann"]\n\n1. Nf3 / Nf6\n'


@pytest.fixture
def folder(tmp_path):
    (games := tmp_path / "games").mkdir()
    (games / "more").mkdir()
    (games / "a.5dpgn").write_text(f"{OPEN}\n{MATE}")
    (games / "more" / "b.TXT").write_text(MATE)
    (games / "notes.md").write_text("# Not a game")
    (games / ".hidden.5dpgn").write_text("Not a game")
    return games


def rows(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_a_finished_game_can_be_asked_about(folder):
    ask = ("analyse", "--file", folder / "a.5dpgn", "--nodes", 2000)
    assert "The game is over" in run(*ask, "--number", 2).stdout
    assert "#1  Qh5#" in run(*ask, "--number", 2, "--ply", 4).stdout
    assert rows(run(*ask, "--ply", 0, "--json"))[0]["lines"][0]["pv"][0].startswith("(0T1)")
    assert "which has 2 turns" in run(*ask, "--ply", 3, status=1).stderr
    assert "no game 3" in run(*ask, "--number", 3, status=1).stderr
    for wrong in (["analyse", "--ply", 1], [*ask, "--ply", 1, "--annotate"], [*ask, "--variant", "Small"]):
        run(*wrong, status=2)


def test_each_command_takes_files_and_folders(folder):
    checked = run("check", folder, "--json")
    assert [row["status"] for row in rows(checked)] == ["none", "checkmate", "checkmate"]
    assert "1 of its files are left out" in checked.stderr
    assert (
        len(list(read_games(io.StringIO(run("convert", folder, folder / "more", "--to", "pgn").stdout)))) == 4
    )
    analysed = rows(
        run("analyse", "--file", folder / "more", "--file", folder / "a.5dpgn", "--depth", 1, "--json")
    )
    assert [(row["game"], row["status"]) for row in analysed] == [(1, "checkmate"), (1, "none")]
    (folder / "empty").mkdir()
    assert "holds no game file" in run("check", folder / "empty", status=1).stderr


@pytest.mark.parametrize(
    "command", [["convert", "--to", "pgn"], ["convert", "--merge"], ["analyse", "--annotate"]]
)
def test_no_game_of_a_folder_is_overwritten_and_a_bad_one_writes_nothing(folder, command):
    assert "would overwrite" in run(*command, folder, "--out", folder / "a.5dpgn", status=1).stderr
    (folder / "bad.5dpgn").write_text("1. e5")
    assert "bad.5dpgn:1:4" in run(*command, folder, "--out", folder.parent / "out", status=1).stderr
    assert (folder / "a.5dpgn").read_text() == f"{OPEN}\n{MATE}" and not (folder.parent / "out").exists()


def test_a_bad_game_does_not_cost_the_puzzles_of_the_others(folder):
    assert "would overwrite" in run("puzzles", folder, "--out", folder / "a.5dpgn", status=1).stderr
    (bad := folder / "bad.5dpgn").write_text("1. e5")
    for source in (folder, bad):
        assert "bad.5dpgn:1:4" in run("puzzles", source, "--out", folder.parent / "out", status=1).stderr
        assert len(list(read_games(folder.parent / "out"))) == 1


def test_one_reviewed_game_does_not_replace_its_file(folder):
    file = folder / "a.5dpgn"
    assert (
        "would overwrite" in run("analyse", file, "--annotate", "--number", 2, "--out", file, status=1).stderr
    )


def test_a_review_of_many_games_is_the_same_on_any_cores_and_sums_up_each_player(folder, tmp_path):
    review = ("analyse", folder, "--annotate", "--nodes", 2000)
    alone, together = run(*review, "--concurrency", 1), run(*review, "--concurrency", 3)
    assert alone.stdout == together.stdout and len(list(read_games(io.StringIO(alone.stdout)))) == 3
    assert [row.split()[-1] for row in alone.stderr.splitlines()[-3:]] == ["player", "Bo", "Ann"]
    (players,) = (row["players"] for row in rows(run(*review, "--json", "--out", tmp_path / "out")))
    assert [(own["games"], own["turns"]) for own in players.values()] == [(3, 5), (3, 7)]
    assert players["Bo"]["blunders"] >= 2 and players["Bo"]["mean_loss"] > players["Ann"]["mean_loss"]


@pytest.mark.parametrize("full", [False, True])
def test_a_whole_turn_of_san_is_played_and_searched(full):
    rng, long_turns = random.Random(2), 0
    for _ in range(300):
        board = random_multiverse(rng)
        if not (turn := board.search(player="random", seed=rng.getrandbits(32), hash_mb=1).best):
            continue
        text, expected = board.san(turn, full=full), board.copy()
        expected.push_turn(turn)
        assert board.search(depth=1, root_moves=[text], hash_mb=1).best == turn
        assert board.push_san(text) == turn[-1]
        board.submit()
        assert board == expected
        long_turns += len(turn) > 1
    assert long_turns > 20


def test_a_bad_turn_of_san_plays_nothing():
    board = chess5d.Board("Standard - Two Timelines")
    with pytest.raises(InputError, match="Nf4"):
        board.push_san("(-0T1)e3 (+0T1)Nf4")
    assert board.move_stack == []
    board.push_san("(L-0 T1)e3 (L+0 T1)Nf3")
    assert board.can_submit()


def test_the_other_games_take_san():
    assert chess.Board().search(depth=1, root_moves=["Nf3"]).best == chess.Board().push_san("Nf3") == "g1f3"
    table = gype.Board(seed=1)
    assert table.push_san(table.san("d1-d2")).text == table.move_stack[0] == "d1-d2"
