import io
import json
from xml.etree import ElementTree

import pytest
from support import SAMPLES, run

from pyboard import read_game
from pyboard._board import Line, SearchResult, Wdl
from pyboard._records.annotate import annotate


def review(text, *options):
    return run("analyse", "--file", "-", "--annotate", "--nodes", 20_000, *options, stdin=text).stdout


def losing(losses):
    """A search that likes the a-pawn's step, and by whose lights each turn played loses the next of these."""
    losses = iter(losses)

    def search(board, only):
        best = next(turn for turn in board.legal_turns if str(turn).endswith(("a2a3", "a7a6")))
        chance = 0.5 - (next(losses) if only else 0)
        return SearchResult((Line((best,), 0, None, Wdl(chance, 0, 1 - chance)),), 1, 1, 0)

    return search


def test_marks_follow_the_chance_that_was_lost():
    game = read_game(io.StringIO("1. e3 / e6 2. d3 / d6"))
    white, black = annotate(game, losing([0.04, 0.06, 0.11, 0.16]), lambda: None).players
    nodes = list(game.mainline())
    assert [node.nags for node in nodes] == [set(), {6}, {2}, {4}]
    assert [[each.san() for each in node.parent.variations[1:]] for node in nodes] == [
        [],
        ["a6"],
        ["a3"],
        ["a6"],
    ]
    assert white.to_dict() == {
        "turns": 2,
        "inaccuracies": 0,
        "mistakes": 1,
        "blunders": 0,
        "mean_loss": 0.075,
    }
    assert str(black) == "Black: 1 inaccuracy, 0 mistakes, 1 blunder, 11.0% lost a turn."
    assert game.comment == f"{white} {black}"


def test_a_second_review_replaces_the_first_and_keeps_what_people_wrote():
    text = "{Ours.} 1. e3 {e4 is bolder} / e6?? (2. a3 {Mine.}) 2. d3! / d6"
    once, twice = (read_game(io.StringIO(text)) for _ in range(2))
    annotate(twice, losing([0.3] * 4), lambda: None)
    twice = read_game(io.StringIO(str(twice)))
    for game in (once, twice):
        annotate(game, losing([0] * 4), lambda: None)
    assert str(twice) == str(once)
    assert all(part in str(once) for part in ("{Ours.", "e4 is bolder", "e6??", "a3 {Mine.}", "d3!"))


def test_the_command(tmp_path):
    text = review("1. e3 / f6 2. Qe2 {mine} / Nc6 3. a3", "--plot", tmp_path / "score.svg")
    nodes = list(read_game(io.StringIO(text)).mainline())
    assert all(node.comment.startswith("[%eval ") for node in nodes) and nodes[2].comment.endswith("mine")
    assert "Missed mate in 1: Qh5#" in nodes[4].comment and nodes[4].nags == {4}
    assert nodes[3].variations[1].board().is_checkmate()
    assert ElementTree.parse(tmp_path / "score.svg").getroot().tag.endswith("svg")
    assert review(text) == text
    assert json.loads(review(text, "--json"))["review"]["White"]["blunders"] >= 1


@pytest.mark.parametrize(
    ("text", "scores"),
    [((SAMPLES / "format-1.gype").read_text("utf-8"), 6), ("1. f3 e5 2. g4 -- 3. a3 a6", 5)],
)
def test_the_other_games(text, scores):
    reviewed = review(text)
    assert reviewed.count("%eval") == scores and review(reviewed) == reviewed
