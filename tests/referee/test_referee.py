import gc
import io
import json
import random
import weakref
from collections import Counter

import chess.pgn
import pytest
from support import ROOT, SAMPLES, compiled, output_of

import pyboard
from pyboard import InputError, Referee, chess5d, gype
from pyboard import chess as orthodox
from pyboard._arena.games import Fixture, Terms, play_games
from pyboard._arena.inner_player import InnerPlayer
from pyboard._arena.limits import Contestant, Limits
from pyboard._clients.client import INNER, EngineSpec
from pyboard._clients.transcript import Transcript


class Time:
    def __init__(self, seconds=1000.0):
        self.seconds = seconds

    def __call__(self):
        return self.seconds

    def passes(self, seconds):
        self.seconds += seconds


def play(referee, *turns):
    for turn in turns:
        referee.play(referee.seat, turn)
    return referee


def test_a_game_ends_with_its_reason():
    referee = play(Referee(chess5d.Board(), headers={"White": "Ann"}), "e3", "(0T1)f7f6", "Qe2", "Nc6", "Qh5")
    game = pyboard.read_game(io.StringIO(str(referee.game)))
    assert (referee.result, referee.termination, referee.seat, referee.clocks) == (
        "1-0",
        "checkmate",
        None,
        None,
    )
    assert [game.headers[key] for key in ("White", "Result", "Termination")] == ["Ann", "1-0", "checkmate"]
    assert Referee(referee.board).result == "1-0"
    for late in (lambda: referee.resign(0), lambda: referee.offer_draw(1), lambda: referee.play(1, "a6")):
        with pytest.raises(InputError, match="the game is over"):
            late()


@pytest.mark.parametrize(
    ("clock", "left"),
    [("300", 290), ("300+2", 292), ("300d4", 294), ("300d20", 300), ("300t3", 296), ("300+1.5d1t2", 296.5)],
)
def test_a_turn_of_ten_seconds_on_two_timelines(clock, left):
    now = Time()
    referee = Referee(chess5d.Board("Standard - Two Timelines"), clock=clock, now=now)
    now.passes(10)
    play(referee, "(-0T1)e3 (+0T1)e3")
    assert referee.clocks == [left, 300] and referee.game.headers["TimeControl"] == clock


def test_python_chess_reads_the_clocks():
    now = Time()
    referee = Referee(orthodox.Board(), clock="4000+1", now=now)
    for turn, seconds in (("e4", 0.25), ("e5", 402)):
        now.passes(seconds)
        play(referee, turn)
    assert [node.clock() for node in chess.pgn.read_game(io.StringIO(str(referee.game))).mainline()] == [
        4000.75,
        3599,
    ]


@pytest.mark.parametrize(
    "notice", [lambda referee: referee.result, lambda referee: referee.game.headers["Result"]]
)
def test_a_clock_runs_out(notice):
    now = Time()
    referee = Referee(chess5d.Board(), clock="5d2", now=now)
    now.passes(6.9)
    assert referee.result is None and referee.clocks == pytest.approx([0.1, 5])
    now.passes(0.2)
    assert notice(referee) == "0-1" and (referee.termination, referee.clocks) == ("time forfeit", [0, 5])


def test_a_turn_after_the_time_is_not_played():
    now = Time()
    referee = Referee(chess5d.Board(), clock="5+9", now=now)
    now.passes(6)
    with pytest.raises(InputError, match="time forfeit"):
        referee.play(0, "e3")
    assert referee.board.ply() == 0


@pytest.mark.parametrize("clock", ["", "5+", "-5", "5t1d1", "1e3", "5 + 2", "nan", "9999999"])
def test_a_bad_clock(clock):
    with pytest.raises(InputError, match="is not a clock"):
        Referee(chess5d.Board(), clock=clock)


def test_an_offer_stands_until_the_other_seat_moves():
    referee = Referee(chess5d.Board())
    referee.offer_draw(0)
    assert play(referee, "e3").offers == [0] and play(referee, "e6").offers == []
    referee.offer_draw(1)
    assert referee.result is None
    referee.offer_draw(0)
    assert (referee.result, referee.termination) == ("1/2-1/2", "agreement")


def test_a_seat_that_has_left_is_played_for_and_cannot_win():
    referee = Referee(gype.Board.from_fen("10/1sF8/10/10/10/wB9/4nB5/10/10/10 w swn -"))
    referee.resign(0)
    for _ in range(30):
        cell = next(cell for cell, die in referee.board.dice().items() if die[0] == referee.board.turn)
        assert referee.seat in (1, 2)
        play(referee, f"{cell}@")
    assert (
        referee.result is None
        and referee.board.ply() == 45
        and "South leaves by resignation" in str(referee.game)
    )
    with pytest.raises(InputError, match="South has left"):
        referee.offer_draw(0)
    again = Referee.from_dict(referee.to_dict())
    again.offer_draw(1)
    again.offer_draw(2)
    referee.resign(2)
    assert (again.result, referee.result) == ("0-1/2-1/2", "0-1-0")


def test_a_seat_that_runs_out_of_time_leaves_and_costs_no_other():
    now = Time()
    referee = Referee(gype.Board(4), clock="10", now=now)
    now.passes(500)
    assert (referee.result, referee.seat, referee.clocks) == (None, 1, [0, 10, 10, 10])


def faces(referee, turns=60):
    for _ in range(turns):
        play(referee, ("d1@", "d10@")[referee.seat])
    return [move[-1] for move in referee.game.mainline_moves()]


def test_nothing_that_a_player_sees_foretells_a_roll():
    first, second = (Referee(gype.Board(seed=7)) for _ in range(2))
    copy, seeded = first.board, gype.Board(seed=7)
    for board in (copy, seeded):
        for ply in range(60):
            board.push(("d1@", "d10@")[ply % 2])
    rolls = faces(first)
    assert rolls != faces(second) and all(
        rolls != [move[-1] for move in each.move_stack] for each in (copy, seeded)
    )
    assert not any(
        half in str(first.game) + json.dumps(first.board.to_dict()) for half in first.to_dict()["key"]
    )


def test_the_dice_are_fair():
    counts = Counter(faces(Referee(gype.Board()), 3000))
    # Each is within seven standard deviations of 500.
    assert sorted(counts) == sorted("FBSTEH") and all(350 < count < 650 for count in counts.values())


def test_a_restored_referee_has_the_same_clocks_offers_and_dice():
    now = Time()
    referee = play(Referee(gype.Board(), clock="300+2", now=now), "d1-d2")
    referee.offer_draw(0)
    now.passes(7)
    later = Time(5)
    again = Referee.from_dict(json.loads(json.dumps(referee.to_dict())), now=later)
    assert (again.clocks, again.offers) == ([302, 293], [0])
    for each in (referee, again):
        play(each, "d10@", "c1@", "d10@", "c1@", "d10@", "c1@")
    assert again.to_dict() == referee.to_dict()


def test_a_stored_referee_opens():
    stored = json.loads((SAMPLES / "format-1.referee.json").read_text())
    referee = Referee.from_dict(stored, now=Time())
    assert (referee.seat, referee.clocks, referee.offers) == (2, [302, 0, 293], [0])
    assert play(referee, "d10@").board.move_stack[2] == "d10@=T"
    for damage in (
        {"version": 2},
        {"key": ["x", "1"]},
        {"spent": -1},
        {"offers": [9]},
        {"clocks": ["5"]},
        {"record": {}},
    ):
        with pytest.raises(InputError):
            Referee.from_dict(stored | damage)


@pytest.mark.parametrize(
    "board", [gype.Board(4), chess5d.Board("Small"), orthodox.Board()], ids=["gype", "5d", "chess"]
)
def test_no_bad_turn_changes_the_game(board):
    rng, referee, played = random.Random(32), Referee(board, clock="300", now=Time()), []
    while referee.result is None and len(played) < 60:
        board, seat, before = referee.board, referee.seat, referee.to_dict()
        turn = str(board.search(player="random", seed=rng.getrandbits(32), hash_mb=1).best)
        seats = len(referee.clocks)
        bad = [(each, turn) for each in range(-1, seats + 1) if each != seat]
        bad += [
            (seat, text) for text in ("", "0000", "--", "=H", "\0", f"{turn} {turn}", f"{turn} submit {turn}")
        ]
        bad += played[-1:]
        if isinstance(board, gype.Board):
            bad += [(seat, f"{turn}={face * len(board.parse_move(turn).rolled)}") for face in "H?"]
        for who, text in bad:
            with pytest.raises(InputError):
                referee.play(who, text)
        assert referee.to_dict() == before
        referee.play(seat, turn)
        played.append((seat, turn))
    assert referee.board.ply() == len(played) > 10


def test_a_referee_and_a_host_that_keeps_its_time_are_freed():
    class Host:
        def __init__(self):
            self.referee = pyboard.Referee(chess5d.Board(), "60", now=self.now)

        def now(self):
            return 0

    host = weakref.ref(Host())
    gc.collect()
    assert host() is None


def test_a_match_frees_each_games_engines():
    contestant = Contestant(EngineSpec("self", (INNER,), "ugi", ()), Limits(10, None, None))
    fixture = Fixture("chess5d", "variant Small", 0, [contestant] * 2, None)
    before = [each for each in gc.get_objects() if type(each) is InnerPlayer]
    play_games(Transcript(), [fixture], Terms(4, 0, None), None)
    gc.collect()
    assert all(each in before for each in gc.get_objects() if type(each) is InnerPlayer)


def test_from_c(tmp_path):
    standing = json.loads(output_of(compiled(ROOT / "tests" / "referee" / "referee.c", tmp_path)))
    assert (standing["result"], standing["termination"], standing["clocks"]) == (
        "1-0",
        "resignation",
        [292, 300],
    )
