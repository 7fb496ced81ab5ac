"""Why a turn is bad: threats, refutations, and the luck of the dice."""

import io
import json
import random
from collections import Counter
from statistics import mean, stdev

import pytest
from reference import chess5d as plain5d
from reference.compare import random_multiverse
from support import run

import pyboard
from pyboard import IllegalMoveError, _core, chess, chess5d, gype, read_game

ALLOWS_MATE = "1. e3 / f6 2. Qe2 / Nc6"


def parse(text):
    return read_game(io.StringIO(text))


def reviewed(text):
    game = parse(text)
    pyboard.review(game, nodes=5000)
    return game


def test_the_threat_is_the_opponents_turn_and_leaves_the_board_alone():
    board = parse("1. e3 / f6 2. Qe2 / Nc6 3. a3").end().board()
    before = board.position()
    threat = board.threat(nodes=5000)
    assert (str(threat.best), threat.mate, board.position()) == ("(0T4)e2h5", 1, before)


def test_a_threat_in_the_other_games():
    assert chess.Board.from_position("startpos moves e2e4 e7e5 f1c4 b8c6 d1h5").threat(depth=2).best == "h5f7"
    table = gype.Board(3, seed=1)
    assert table.dice()[table.threat(depth=1).best.path[0]][0] == "w" and table.turn == "s"


def test_there_is_a_threat_just_where_the_reference_allows_a_pass():
    rng, seen = random.Random(1), Counter()
    for _ in range(300):
        board = random_multiverse(rng)
        state = plain5d.State.parse(board.position())
        seen[is_check := state.is_check()] += 1
        if is_check:
            with pytest.raises(IllegalMoveError, match="in check"):
                board.threat(depth=1, hash_mb=1)
            continue
        passed = chess5d.Board._wrap(board._game.after_pass())
        grown = [
            after.last != before.last for before, after in zip(board.timelines, passed.timelines, strict=True)
        ]
        assert passed.turn != board.turn and grown == [timeline.required for timeline in board.timelines]
    assert min(seen.values()) > 20


def test_the_command_and_a_pages_question_give_the_threat():
    text = run("analyse", "-", "--threat", "--nodes", 5000, stdin=ALLOWS_MATE + " 3. a3").stdout
    assert "#1  Qh5#" in text and "White would play after a pass" in text
    assert "in check" in run("analyse", "-", "--threat", stdin=ALLOWS_MATE + " 3. Qh5", status=1).stderr
    start, _, words = parse(ALLOWS_MATE + " 3. a3").end().board().position().partition(" moves ")
    request = {
        "game": "chess5d",
        "start": start,
        "words": words.split(),
        "threat": True,
        "limits": {"nodes": 5000},
    }
    reports = []
    _core.SearchQuestion(json.dumps(request).encode()).run(_core.Engine(), _core.Control(), reports.append)
    # The arrow is on Black's board of T3, which is the last that the page shows.
    assert json.loads(reports[-1])["lines"][0]["paths"] == [[[0, 7, 12], [0, 7, 39]]]


@pytest.mark.parametrize("rest", ["", " 1-0", " 3. a3", " 3. Qh5"])
def test_a_turn_that_allows_mate_says_so_and_shows_it(rest):
    text = ALLOWS_MATE + rest
    game = reviewed(text)
    for each in (game, parse(str(game)), parse(json.dumps(game.to_dict()))):
        assert list(each.mainline_moves()) == list(parse(text).mainline_moves())
        node = list(each.mainline())[3]
        assert "It allows mate in 1: Qh5#." in node.comment
        twins = [sibling for sibling in node.parent.variations if sibling.move == node.move]
        assert "Qh5#" in [reply.san() for twin in twins for reply in twin.variations]
    assert str(reviewed(str(game))) == str(game)


def test_allowing_mate_in_one_is_marked_even_when_little_chance_was_left():
    turn = pyboard.review(parse(ALLOWS_MATE), nodes=100_000).turns[-1]
    assert turn.before - turn.after < 0.05 and turn.grade == "inaccuracy"


def test_each_marked_turn_has_both_lines():
    game = parse("1. e3 / e6 2. Qg4 / Qg5 3. a3 / a6 4. Ba6 / h6 5. h3 / h5 6. a4")
    marked = [turn for turn in pyboard.review(game, nodes=5000).turns[:-1] if turn.grade]
    assert len(marked) >= 2
    for turn in marked:
        assert str(turn.best.pv[0]) in [each.move for each in turn.node.parent.variations]
        assert str(turn.refutation.pv[0]) in [each.move for each in turn.node.variations]


def race(seed, seats=2):
    board = gype.Board(seats, seed=seed)
    while board.ply() < 60 and not board.is_game_over():
        board.push_turn(board.search(depth=1, hash_mb=1).best)
    return pyboard.Game.from_board(board)


@pytest.mark.parametrize("dice", [1, 2, 3])
def test_luck_adds_up_to_nothing_over_the_rolls(dice):
    node = next(
        node
        for seed in range(50)
        for node in race(seed).mainline()
        if len(node.move.partition("=")[2]) == dice and node.ply() > 10
    )
    rng, lucks = random.Random(0), []
    for _ in range(60):
        game = pyboard.Game(node.parent.board())
        game.add_variation(f"{node.move.partition('=')[0]}={''.join(rng.choices('FBSTEH', k=dice))}")
        lucks.append(pyboard.review(game, depth=1, hash_mb=1).turns[0].luck)
    assert stdev(lucks) > 0.001 and abs(mean(lucks)) < stdev(lucks) / 2


@pytest.mark.parametrize("seats", [2, 3])
def test_a_gype_review_tells_luck_from_skill(seats):
    review = pyboard.review(game := race(seats, seats), nodes=300, hash_mb=1)
    assert all(turn.luck == 0 for turn in review.turns if "=" not in turn.node.move)
    assert any(turn.luck for turn in review.turns)
    for seat, sums in enumerate(review.players.values()):
        lost = sum(turn.before - turn.after for turn in review.turns if turn.seat == seat)
        assert sums["loss"] == pytest.approx(lost)
    assert sum(sums["luck"] for sums in review.players.values()) == pytest.approx(0, abs=0.05)
    again = parse(str(game))
    pyboard.review(again, nodes=300, hash_mb=1)
    assert game.comment.count("its choices lost") == seats and str(again) == str(game)
    assert pyboard.review(parse("1. e3"), nodes=300).turns[0].luck is None
