"""Merged trees and books."""

import io
import json
import re
import signal
import subprocess

import pytest
from support import PYBOARD, ROOT, SAMPLES, run, talk, unix_only, wait_until

from pyboard import _core, chess5d, read_game, read_games


def game_of(white, black, turns, result):
    return f'[White "{white}"]\n[Black "{black}"]\n[Result "{result}"]\n\n{turns}\n\n'


GAMES = "".join(
    [
        game_of("Ann", "Bo", "1. Nf3 {Mine.} / d5 2. d4", "0-1"),
        game_of("Ann", "Bo", "1. e3 / f6 2. Qe2 / Nc6 3. Qh5", "*"),
        game_of("Bo", "ann", "1. e3 / Nf6", "1/2-1/2"),
        game_of("Cy", "Bo", "1. e3 / Nf6 2. a3", "*"),
    ]
)


def merged(text, *options):
    return list(read_games(io.StringIO(run("convert", "-", "--merge", *options, stdin=text).stdout)))


def words(node):
    return node.comment.partition("] ")[2]


def nodes_of(tree):
    yield tree
    for child in tree.variations:
        yield from nodes_of(child)


def test_a_tree_has_each_turns_count_and_score():
    (tree,) = merged(GAMES)
    first, second = tree.variations
    assert [(each.san(), words(each)) for each in (first, second, *first.variations)] == [
        ("e3", "3 games, 75% for White."),
        ("Nf3", "1 game, 0% for White."),
        ("Nf6", "2 games, 50% for Black."),
        ("f6", "1 game, 0% for Black."),
    ]
    assert words(tree) == "4 games, 50% for White." and all(
        "count=" in node.comment for node in nodes_of(tree)
    )
    assert str(tree) == str(read_game(SAMPLES / "format-1.merged.5dpgn"))


def test_a_tree_for_one_player():
    (tree,) = merged(GAMES, "--player", "Ann")
    assert words(tree.variations[0]) == "2 games, 1 played by Ann, 75% for Ann."
    assert (
        "no game has a player named 'Di'"
        in run("convert", "-", "--merge", "--player", "Di", stdin=GAMES, status=1).stderr
    )


def test_two_orders_of_a_turn_are_one_and_each_start_has_its_tree():
    head = '[Board "Standard - Two Timelines"]\n'
    trees = merged(f'[Board "Standard"]\n1. e3\n\n{head}1. (-0T1)e3 (+0T1)d3\n\n{head}1. (+0T1)d3 (-0T1)e3\n')
    assert [[words(node) for node in tree.variations] for tree in trees] == [["2 games."], [""]]


def test_a_merged_tree_is_not_counted_as_a_game():
    result = run("convert", "-", SAMPLES / "format-1.merged.5dpgn", "--merge", stdin=GAMES)
    assert "is left out" in result.stderr and result.stdout == str(merged(GAMES)[0])


def test_a_tree_of_gype_games():
    (tree,) = merged((SAMPLES / "format-1.gype").read_text("utf-8") * 2)
    assert words(tree.variations[0]).startswith("2 games")


def grow(file, positions, *options, **expected):
    return run("book", "--out", file, "--positions", positions, "--nodes", 3000, *options, **expected)


def score_of(node):
    return float(re.search(r"%eval ([-+.\d]+)", node.comment)[1])


def test_a_book_resumes_and_holds_minimax_scores(tmp_path):
    whole, parts = tmp_path / "whole", tmp_path / "parts"
    grow(whole, 41, "--variant", "Small", "--concurrency", 1)
    grow(parts, 1, "--variant", "Small")
    assert json.loads(grow(parts, 41, "--concurrency", 3, "--json").stdout) == {"positions": 41}
    assert parts.read_text() == whole.read_text()
    inner = [node for node in nodes_of(read_game(whole)) if node.variations]
    assert len(inner) == 41 and max(node.ply() for node in inner) >= 3
    for node in inner[1:]:
        best = (min if node.ply() % 2 else max)(map(score_of, node.variations))
        assert score_of(node) == best == score_of(node.variations[0])


def test_a_book_overwrites_nothing_else(tmp_path):
    (file := tmp_path / "games").write_text("1. e3")
    assert "not a book" in grow(file, 1, status=1).stderr and file.read_text() == "1. e3"
    grow(book := tmp_path / "book", 1, "--variant", "Small")
    assert "another start" in grow(book, 2, "--variant", "Standard", status=1).stderr
    assert "dice" in grow(tmp_path / "gype", 1, "--game", "gype", status=1).stderr
    assert "every line is decided" in grow(tmp_path / "over", 5, "--variant", "Misc - Global Warming").stdout


def test_a_stored_book_grows_on(tmp_path):
    (book := tmp_path / "book").write_text((SAMPLES / "format-1.book.5dpgn").read_text())
    grow(book, 4)
    assert sum(bool(node.variations) for node in nodes_of(read_game(book))) == 4


@unix_only
def test_an_interrupted_book_keeps_its_work(tmp_path):
    command = [
        *PYBOARD,
        "book",
        "--out",
        (book := tmp_path / "book"),
        "--positions",
        "99999",
        "--nodes",
        "3000",
    ]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as growing:
        wait_until(book.exists)
        growing.send_signal(signal.SIGINT)
    assert growing.returncode != 0 and read_game(book).variations


def answers(*commands):
    return [line.removeprefix("bestmove ") for line in talk(*commands) if line.startswith("bestmove")]


BOOK_ON = "setoption name OwnBook value true"


@pytest.mark.parametrize(
    ("name", "variant"), [("turn-zero", "Standard - Turn Zero"), ("standard", "Standard")]
)
def test_the_built_in_books(name, variant):
    listed = [node.move for node in read_game(ROOT / "books" / f"{name}.5dpgn").variations]
    ask = (f"position variant {variant}", "go nodes 100")
    said = talk(*ask, BOOK_ON, *ask)
    assert said.count("info string from the book") == 1 and said[-1].removeprefix("bestmove ") in listed
    casual = answers(BOOK_ON, "setoption name Skill Level value 6", *("5ducinewgame", *ask) * 30)
    assert len(set(casual)) > 2 and set(casual) <= set(listed)
    assert len(set(answers(BOOK_ON, "setoption name Seed value 5", *("5ducinewgame", *ask) * 10))) == 1


def test_the_built_in_books_are_small():
    assert sum(file.stat().st_size for file in (ROOT / "books").iterdir()) <= 300_000


def test_a_book_file_takes_the_place_of_the_built_in_ones(tmp_path):
    (own := tmp_path / "My Book.5dpgn").write_text("(1. h3 {[%eval -2.5]}) (1. g3?) 1. a3 {[%eval -1,20]}")
    (bad := tmp_path / "bad").write_text("1. a3 / e4")
    (later := tmp_path / "later").write_text('[Book "2"]\n1. b3')
    ask = ("position variant Standard", "go depth 1")
    refused = (f"setoption name BookFile value {file}" for file in (bad, later, tmp_path, tmp_path / "none"))
    said = talk(
        f"setoption name BookFile value {own}",
        *ask,
        BOOK_ON,
        *refused,
        *ask,
        "position startpos",
        "go depth 1",
    )
    assert said.count("info string from the book") == said.count("bestmove (0T1)a2a3") == 1
    assert len([line for line in said if "error" in line]) == 4 and any("bad:1:9" in line for line in said)


@pytest.mark.parametrize("go", ["go mate 1", "go depth 1 searchmoves (0T1)h2h3", "go infinite"])
def test_analysis_passes_the_book_by(go):
    assert "info string from the book" not in talk(BOOK_ON, go, "stop")


def test_a_pages_questions_know_the_book():
    request = {"game": "chess5d", "start": chess5d.Board().position()}
    book = json.loads(_core.answer("view", json.dumps(request).encode()))["book"]
    assert [each["san"] for each in book] == [
        node.san() for node in read_game(ROOT / "books" / "standard.5dpgn").variations
    ]
    reports = []
    for seed in range(30):
        question = _core.SearchQuestion(
            json.dumps({**request, "book": True, "skill": 6, "seed": seed}).encode()
        )
        question.run(_core.Engine(1, 1), _core.Control(), reports.append)
    played = {json.loads(report)["lines"][0]["pv"][0] for report in reports}
    assert len(played) > 2 and played <= {each["move"] for each in book}


def test_a_match_uses_the_book(tmp_path):
    (start := tmp_path / "start").write_text("variant Standard\n")
    options = ("--option", "OwnBook=true", "--option", "Skill Level=6", "--max-turns", 2, "--nodes", 100)
    games = []
    for seed in range(3):
        run(
            "match",
            "--openings",
            start,
            "--games",
            2,
            *options,
            "--seed",
            seed,
            "--out",
            tmp_path / f"{seed}",
        )
        games += read_games(tmp_path / f"{seed}")
    assert len({tuple(game.mainline_moves()) for game in games}) > 1
    assert all(re.search(r"%eval [-\d.]+,0]", node.comment) for game in games for node in game.mainline())
