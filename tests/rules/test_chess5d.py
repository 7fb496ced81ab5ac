import random
from itertools import islice

import pytest
from support import many_timelines, talk

import pyboard
from pyboard import _core
from pyboard.chess5d import Board, Color, Move, Place

BRANCHED = "variant Standard moves (0T1)g1f3 submit (0T1)e7e6 submit (0T2)f3(0T1)f5 submit"


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ("fen [k2/3/2K:0:1:w] [k2/3/2K:0:2:w]", "Black's board of T1 is missing"),
        ("fen [k2/3/2K:0:1:w] [k2/3/2K:2:1:w]", "timeline 1 is missing"),
        ("fen [k2/3/2K:1:1:w]", "lacks the centre"),
        ("even fen [k2/3/2K:0:1:w]", "lacks the centre"),
        ("fen [k2/3/2K:0:1:w] [k2/3/2K:0:1:w]", "twice"),
        ("fen [k2/4/2K:0:1:w]", "rank 2 has 4 squares"),
        ("fen [k2/3/2X:0:1:w]", "'X' is not a piece"),
        ("fen [k2/3/1N*K:0:1:w]", "only P, W, R and K"),
        ("fen [k2/3/2K:0:1:x]", "'x' is not w or b"),
        ("fen [k2/3/2K:0:1:w", "not a 5DFEN block"),
        ("size 4x4 fen [k2/3/2K:0:1:w]", "the boards are 3x3"),
        ("fen [9:0:1:w]", "limit of 8x8"),
        ("variant Nonesuch", "unknown variant 'Nonesuch'"),
        ("startpos promotions QX", "'X', which is not a piece"),
        ("startpos moves (0T1)e2e5", "the pawn on e2 cannot reach e5"),
        ("startpos moves (0T1)e2e4Q", "not a promotion"),
        ("startpos moves e2e4", "'e2e4' is not a move"),
        ("startpos moves submit", r"has yet to play \(0T1\)"),
        ("startpos moves (0T1)e2e3 (0T1)g8f6", "already played"),
        (
            "fen [r2/3/1K1:0:1:w] moves (0T1)b1a1 submit",
            r"the rook on Black's \(0T1\)a3 could capture the king",
        ),
        ("fen \ud800", "not a 5DFEN block"),
    ],
)
def test_bad_positions_name_their_cause(position, cause):
    with pytest.raises(pyboard.InputError, match=cause):
        Board.from_position(position)


def test_a_bad_turn_is_not_half_applied():
    board = Board("Standard - Two Timelines")
    before = board.position()
    for turn in ("(0T1)e2e4 (-1T1)e2e5", "(0T1)e2e4"):
        with pytest.raises(pyboard.IllegalMoveError):
            board.push_turn(turn)
        assert board.position() == before


def test_what_a_frontend_asks():
    board = Board.from_position(BRANCHED)
    assert board.turn == Color.BLACK and board.present == (1, Color.BLACK)
    rows = [(each.line, each.playable, each.required, each.parent) for each in board.timelines]
    assert rows == [(0, True, False, None), (1, True, True, (0, (1, Color.WHITE)))]
    assert board.piece_at("(1T1)f5") == "N" and board.piece_at(Place(0, 1, "f5"), Color.WHITE) is None
    assert {move.target.square for move in board.moves_from("(1T1)e7") if not move.is_jump} == {"e6", "e5"}
    assert not board.can_submit() and "(1T1)" in board.why_not_submit()
    board.push(Move("(1T1)e7e6"))
    assert board.can_submit() and board.why_not_submit() is None
    board.submit()
    assert [board.pop(), board.pop()] == [None, Move("(1T1)e7(1T1)e6")]
    assert board.bitboards(0, 1, Color.WHITE)[:2].tolist() == [0xFFFF, 0xFFFF << 48]


def test_a_check_through_time_has_its_path():
    board = Board()
    for move in ("e3", "f6", "Qe2", "Nc6", "Qh5"):
        board.push_san(move)
        board.submit()
    assert [str(place) for place in board.checks()[0].path] == ["(0T4)h5", "(0T4)g6", "(0T4)f7", "(0T4)e8"]
    assert board.outcome().winner == Color.WHITE and board.outcome().result() == "1-0"
    board.push("(0T3)g7g6")
    assert [str(place) for place in board.checks()[0].path] == ["(0T4)h5", "(0T3)g6", "(0T2)f7", "(0T1)e8"]


def test_views_allow_push_and_pop_but_notice_a_change():
    board = Board()
    for move in board.legal_moves:
        board.push(move)
        board.pop()
    turns, moves = iter(board.legal_turns), board.legal_moves
    first = next(turns)
    assert first in board.legal_turns and "(0T1)e2e5" not in board.legal_turns and "x" not in moves
    board.push_turn(first)
    for use in (lambda: next(turns), lambda: len(moves)):
        with pytest.raises(pyboard.StaleViewError):
            use()


def test_wide_counts_are_exact_or_an_error():
    wide = Board.from_fen(many_timelines(120))
    assert wide.status() == "none" and wide.legal_turns.count(50) == 50
    assert wide.legal_turns.count(10**15) == 10**15
    with pytest.raises(pyboard.LimitError, match="64 bits"):
        wide.perft(1)
    # Pawns that block each other across timelines leave only independent steps: 2 for each board.
    assert Board.from_fen(many_timelines(63, "2/2/PP")).perft(1) == 2**63
    with pytest.raises(pyboard.LimitError, match="64 bits"):
        Board.from_fen(many_timelines(64, "2/2/PP")).perft(1)


def test_counting_agrees_with_listing_in_wide_positions():
    rng = random.Random(5)
    compared = 0
    for _ in range(60):
        board = Board(
            rng.choice(["Small", "Very Small - Open", "Focused - Just Kings", "Misc - Timeline Skirmish"])
        )
        while (
            turn := board.search(player="random", seed=rng.getrandbits(32), hash_mb=1).best
        ) and board.ply() < 14:
            board.push_turn(turn)
            listed = _core.open_game("chess5d", board.position()).turns().take(20_000)
            if len(listed) < 20_000:
                assert len(set(listed)) == len(listed) == board.perft(1), board.position()
                compared += sum(each.playable for each in board.timelines) > 3
    assert compared > 20


def test_a_shortage_of_branches_does_not_stall_random_play():
    # One side has many timelines in hand, so every order of its branches is active and could be tried.
    position = "fen " + " ".join(
        f"[k3/4/4/1NRK:{line}:{turn}:{colour}]"
        for line in range(-12, 1)
        for turn, colour in ((1, "w"), (1, "b"), (2, "w"))
    )
    board = Board.from_position(position)
    assert all(
        board.search(player="random", seed=seed, hash_mb=1).best in board.legal_turns for seed in range(50)
    )


def test_turns_are_lazy():
    assert len(list(islice(Board.from_fen(many_timelines(200)).legal_turns, 3))) == 3


@pytest.mark.parametrize(
    ("text", "move"),
    [
        *(
            (text, "(0T2)f3(0T1)f5")
            for text in ("N>>f5", "(0T2)Nf3>>(0T1)f5~", "Nf3>x$(L=T-1)f5!", "(L0 T2)N>(T1)f5")
        ),
        *((text, "(0T2)e2e4") for text in ("e4", "e2e4", "(0T2)Pe2(0T2)e4", "(+0T2)xe4+", "(L0)e2-e4")),
    ],
)
def test_spellings_of_a_move(text, move):
    assert Board.from_position(BRANCHED.rpartition(" (0T2)")[0]).parse_san(text) == Move(move)


def test_ambiguous_moves_are_not_guessed():
    with pytest.raises(pyboard.AmbiguousMoveError, match=r"\(-0T1\)Ng1f3 and \(\+0T1\)Ng1f3"):
        Board("two_timelines").parse_san("Nf3")
    pinned = Board.from_fen("[4r2k/8/8/8/8/8/N3N3/4K3:0:1:w]")
    assert pinned.parse_san("Nc3") == Move("(0T1)a2c3")


def test_promotions():
    board = Board.from_fen("[3/P2/3:0:1:w]", promotions="NQ")
    assert [move.promotion for move in board.legal_moves] == ["N", "Q"]
    board.push("(0T1)a2a3")
    assert board.move_stack == [Move("(0T1)a2a3Q")]
    assert Board.from_fen("[3/P2/3:0:1:w]", promotions="RN").push_san("a3") == Move("(0T1)a2a3R")
    with pytest.raises(pyboard.IllegalMoveError, match="offers a knight"):
        Board.from_fen("[3/P2/3:0:1:w]").push("(0T1)a2a3N")


def test_minus_zero_is_the_board_that_messages_call_so():
    board = Board("Standard - Two Timelines")
    board.push("(-0T1)g1f3")
    assert board.move_stack == [Move("(-1T1)g1f3")] == [Move("(-0T1)g1f3")]
    assert "(+0T1)" in board.why_not("submit") and board.piece_at("(-0T1)f3", Color.BLACK) == "N"
    # Both boards of a move that names -0 are in a file's numbering.
    assert Move("(-0T3)b1(-1T3)b3") == Move("(-1T3)b1(-2T3)b3")
    both = "position variant Standard - Two Timelines moves (-0T1)g1f3 (+0T1)e2e3 submit"
    assert talk(both, "query fen") == talk(both.replace("(-0T", "(-1T"), "query fen")
    odd = Board()
    odd.push("(-0T1)g1f3")
    assert odd.move_stack == [Move("(0T1)g1f3")]
