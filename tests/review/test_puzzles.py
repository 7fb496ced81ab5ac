"""Puzzles, and what composers ask of the solver."""

import io
import json
import re
from collections import Counter

import chess as python_chess
import pytest
from reference import chess5d as plain5d
from search.test_mates import COOKED, plain_is_lost
from support import PUZZLES, run, suite

from pyboard import _core, chess5d, gype, read_game, read_games

FOOLS_MATE = "1. e3 / f6 2. Qe2 / Nc6 3. Qh5"
# The knight mates on timeline 1, with almost any move on timeline 0.
IDLE_BOARD = "[k4/5/1K3/5/4R:0:1:w] [k4/5/5/PP3/K1N2:1:1:w] [5/5/5/5/5:-1:9:b]"
TWO_ROOKS = "[k4/5/1K3/5/3RR:0:1:w]"


def puzzles_in(text, tmp_path, *options):
    run("puzzles", "-", "--out", tmp_path / "out", *options, stdin=text)
    return list(read_games(tmp_path / "out")) if (tmp_path / "out").read_text() else []


def test_a_puzzle_is_a_game_whose_main_line_is_the_solution(tmp_path):
    (puzzle,) = puzzles_in(f'[White "Ann"]\n{FOOLS_MATE}\n\n[White "Ann"]\n{FOOLS_MATE}', tmp_path)
    assert [node.san() for node in puzzle.mainline()] == [
        "Qh5#"
    ] and puzzle.comment == "White to move and mate in 1."
    assert [puzzle.headers[name] for name in ("Puzzle", "Difficulty", "Result")] == ["mate-in-1", "1", "1-0"]
    assert puzzle.board() == read_game(io.StringIO(FOOLS_MATE)).end().parent.board()


def test_boards_that_do_not_matter_leave_one_solution_but_two_ideas_do_not(tmp_path):
    assert len(chess5d.Board.from_fen(IDLE_BOARD).solve(1, all=True).lines) > 5
    (puzzle,) = puzzles_in(IDLE_BOARD, tmp_path)
    assert "(1T1)c1b3" in puzzle.end().move
    assert chess5d.Board.from_fen(TWO_ROOKS).solve(1).mate == 1 and puzzles_in(TWO_ROOKS, tmp_path) == []


def test_a_mate_gives_one_puzzle(tmp_path):
    game = '[FEN "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"]\n\n1. Ra6 bxa6 2. b7#'
    (puzzle,) = puzzles_in(game, tmp_path)
    assert (
        puzzle.variations[0].san() == "Ra6"
        and puzzle.end().ply() == 3
        and puzzle.headers["Difficulty"] == "3"
    )
    assert [each.end().ply() for each in puzzles_in(game, tmp_path, "--mate", 1)] == [1]


def test_a_gype_puzzle(tmp_path):
    (puzzle,) = puzzles_in("10/2sB7/10/10/10/10/10/10/4nF5/10 s sn -", tmp_path)
    assert puzzle.end().board().outcome().winner == "s"


def attempt(board, turn, mate):
    start, _, words = board.position().partition(" moves ")
    request = {"game": "chess5d", "start": start, "words": words.split(), "attempt": str(turn), "mate": mate}
    reports = []
    question = _core.SearchQuestion(json.dumps({**request, "limits": {"nodes": 300_000}}).encode())
    question.run(_core.Engine(1, 1), _core.Control(), reports.append)
    return json.loads(reports[-1])["attempt"]


def test_any_turn_that_mates_is_accepted_and_meets_the_longest_defence():
    judged = 0
    for record in suite("chess5d-mates.perft"):
        board = chess5d.Board.from_position(record.position)
        for turn in record.best if record.mate > 1 else ():
            answer, after = attempt(board, turn, record.mate), board.copy()
            after.push_turn(turn)
            after.push_turn(answer["defence"])
            assert (answer["verdict"], answer["mate"]) == ("proved", record.mate)
            assert after.solve(record.mate).mate == record.mate - 1
            judged += 1
    assert judged > 5
    rooks = chess5d.Board.from_fen(TWO_ROOKS)
    assert attempt(rooks, "(0T1)d1d5", 1) == {"verdict": "proved", "mate": 1, "defence": None}
    assert (
        attempt(read_game(io.StringIO("1. e3 / f6 2. Qe2 / Nc6")).end().board(), "(0T3)e2a6", 1)["verdict"]
        == "refuted"
    )


def test_the_shipped_puzzles_are_many_and_varied():
    puzzles = list(read_games(PUZZLES, strict=True))
    widths = Counter(min(len(puzzle.board().timelines), 5) for puzzle in puzzles)
    assert len({puzzle.board().key() for puzzle in puzzles}) == len(puzzles) == 200
    assert min(widths[count] for count in range(1, 6)) >= 20
    assert {puzzle.headers["Difficulty"] for puzzle in puzzles} == set("12345")
    for puzzle in puzzles:
        assert puzzle.end().board().is_checkmate()
        assert puzzle.headers["Puzzle"] == f"mate-in-{(puzzle.end().ply() + 1) // 2}"


def test_the_reference_confirms_the_smallest_puzzles():
    # The reference is slow, and takes longer with every board and every defence.
    puzzles = sorted(read_games(PUZZLES), key=lambda puzzle: len(puzzle.end().board().fen()))
    for turns, count in ((1, 3), (2, 3)):
        short = [each for each in puzzles if each.end().ply() == 2 * turns - 1]
        for puzzle in short[:count]:
            state = plain5d.State.parse(puzzle.board().position())
            assert plain_is_lost(state.play_text(puzzle.variations[0].move)[0].submit(), turns - 1)


def composed(position, mate, *options):
    return run("analyse", "--position", position, "--mate", mate, "--all", "--nodes", 10**6, *options).stdout


def test_the_duals_are_those_of_python_chess():
    def mates_in_one(board):
        return {move.uci() for move in list(board.legal_moves) if after(board, move).is_checkmate()}

    def after(board, move):
        (child := board.copy()).push(move)
        return child

    start = python_chess.Board("7k/8/5K2/8/8/8/8/RR6 w - - 0 1")
    report, expected = json.loads(composed(f"fen {start.fen()}", 2, "--game", "chess", "--json")), {}
    for key in (line["pv"][0] for line in report["lines"]):
        attacked = after(start, python_chess.Move.from_uci(key))
        for defence in attacked.legal_moves:
            if len(mates := mates_in_one(after(attacked, defence))) > 1:
                expected[key, defence.uci()] = mates
    assert {tuple(dual["after"]): set(dual["turns"]) for dual in report["duals"]} == expected
    assert report["duals_complete"] and expected


def test_each_dual_in_5d_mates():
    duals = json.loads(composed(COOKED, 2, "--json"))["duals"]
    assert duals
    for dual in duals:
        board = chess5d.Board.from_position(COOKED)
        for turn in dual["after"]:
            board.push_turn(turn)
        assert dual["count"] == len(board.solve(1, all=True).lines) > 1


def test_duals_in_words():
    sound = composed("fen kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", 2, "--game", "chess")
    assert "There is no dual." in sound
    rooks = "fen 7k/8/5K2/8/8/8/8/RR6 w - - 0 1"
    assert re.search(
        r"Dual after Kg6 / Kg8: mate in 1 by R[ab]8#, R[ab]8#\.", composed(rooks, 2, "--game", "chess")
    )
    short = run("analyse", "--game", "chess", "--position", rooks, "--mate", 3, "--all", "--nodes", 3000)
    assert "Not every defence was looked at" in short.stdout


@pytest.mark.parametrize(
    "board",
    [chess5d.Board.from_position(COOKED), gype.Board.from_fen("10/2sS7/10/10/10/10/10/10/4nF5/10 s sn -")],
)
def test_the_proof_holds_every_key(board):
    answer = board.solve(2 if isinstance(board, chess5d.Board) else 1, all=True)
    node = next((each for each in answer.proof.mainline() if each.ply() == board.ply()), answer.proof)
    assert [key.move for key in node.variations] == [str(line.pv[0]) for line in answer.lines] and len(
        answer.lines
    ) > 1
    for key in node.variations:
        assert len(key.variations) == key.board().legal_turns.count()
