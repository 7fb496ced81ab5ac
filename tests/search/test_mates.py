"""The mate solver, and how Python, the command line and the protocol report it."""

import json
import pickle
import random
from contextlib import suppress
from itertools import count, islice
from unittest import mock

import pytest
from reference import chess5d as plain5d
from reference.compare import random_multiverse
from support import cases, ends_in_mate, hard_position, run, slow_position, talk

import pyboard
from pyboard import _core, chess, chess5d, gype

COOKED = (
    "variant Very Small - Open moves (0T1)d1c3 submit (0T1)a4c3 submit (0T2)c1b2 submit (0T2)b4a3 submit "
    "(0T3)b2c1 submit"
)


def plain_mates(state, turns):
    """The reference's first turns that mate within *turns*, each with the fewest that it needs."""
    for name, after in state.each_turn():
        for needed in range(1, turns + 1):
            if plain_is_lost(after.submit(), needed - 1):
                yield name, needed
                break


def plain_is_lost(state, turns):
    if turns == 0 and not state.is_check():
        return False
    if not any(state.each_turn()):
        return state.is_check()
    return turns > 0 and all(any(plain_mates(after.submit(), turns)) for _, after in state.each_turn())


class TooLongError(Exception):
    pass


def plain_mates_if_quick(state, turns):
    """None where the reference would play thousands of moves."""
    moves = count()

    def play(self, move, original=plain5d.State.play):
        if next(moves) > 1500 * turns:
            raise TooLongError
        return original(self, move)

    with suppress(TooLongError), mock.patch.object(plain5d.State, "play", play):
        return dict(plain_mates(state, turns))
    return None


def small_positions(rng):
    while True:
        board = random_multiverse(rng) if rng.random() < 0.8 else chess5d.Board("Very Small - Open")
        state = plain5d.State.parse(board.position())
        while board.ply() < 8 and 0 < board.legal_turns.count(40) < 40:
            if len(board.legal_moves) < 25:
                yield board, state
            board.push_turn(turn := board.search(player="random", seed=rng.getrandbits(32), hash_mb=1).best)
            state = state.play_text(str(turn))[0].submit()


@pytest.mark.parametrize(("turns", "wanted"), [(1, 25), (2, 6)])
def test_all_gives_the_first_turns_that_the_reference_finds(turns, wanted):
    rng = random.Random(turns)
    proved = {False: 0, True: 0}
    refuted = 0
    for board, state in small_positions(rng):
        several = sum(timeline.playable for timeline in board.timelines) > 1
        answer = board.solve(turns, all=True, nodes=3000)
        # The reference is slow, and most positions have no mate.
        if not answer.complete or (answer.mate != turns and rng.random() > 0.05):
            continue
        if (answer.lines and proved[several] >= wanted) or any(
            board.perft(plies + 1) > 1000 for plies in range(2 * turns - 1)
        ):
            continue
        if (expected := plain_mates_if_quick(state, turns)) is None:
            continue
        found = {state.play_text(str(line.pv[0]))[1]: line.mate for line in answer.lines}
        assert found == expected and len(found) == len(answer.lines), board.position()
        assert all(ends_in_mate(board, line) for line in answer.lines), board.position()
        assert answer.verdict == board.solve(turns).verdict == ("proved" if found else "refuted")
        assert answer.mate == board.solve(turns).mate == min(found.values(), default=None)
        proved[several] += bool(found)
        refuted += not found
        if min(*proved.values(), refuted) >= wanted:
            return


def test_threads_prove_and_refute_what_one_does():
    one, four = _core.Engine(1, 1), _core.Engine(4, 1)
    verdicts = []
    for board, _ in islice(small_positions(random.Random(3)), 150):
        alone = one.search(board._game, {"mate": 2, "nodes": 5000})
        if alone["verdict"] == "refuted" or alone["shortest"]:
            shared = four.search(board._game, {"mate": 2})
            assert shared["verdict"] == alone["verdict"], board.position()
            assert shared["verdict"] == "refuted" or shared["lines"][0]["mate"] == alone["lines"][0]["mate"]
            verdicts.append(alone["verdict"])
    assert verdicts.count("proved") > 5 and verdicts.count("refuted") > 5


def test_a_cooked_puzzle_shows_every_solution():
    board = chess5d.Board.from_position(COOKED)
    answer = board.solve(2, all=True)
    firsts = {str(line.pv[0]) for line in answer.lines}
    assert answer.complete and "(0T3)c3(0T1)c2" in firsts and len(firsts) > 1
    lines = board.search(mate=2, multipv=50).lines
    assert {str(line.pv[0]) for line in lines if 0 < (line.mate or 0) <= 2} == firsts
    report = json.loads(run("analyse", "--position", COOKED, "--mate", 2, "--all", "--json").stdout)
    assert (report["verdict"], report["complete"]) == ("proved", True)
    assert {line["pv"][0] for line in report["lines"]} == firsts
    assert pickle.loads(pickle.dumps(answer)) == answer


def test_most_deep_mates_are_proved_within_a_few_nodes():
    rows = cases("chess5d-deep-mates.tsv").values()
    proved = 0
    for row in rows:
        board = chess5d.Board.from_position(row["position"])
        found = board.search(mate=int(row["within"]), nodes=60_000, on_depth=lambda result: bool(result.mate))
        if found.mate:
            assert found.mate <= int(row["within"]) and ends_in_mate(board, found.lines[0]), row["id"]
            proved += 1
    assert proved >= 0.9 * len(rows)


def test_a_mate_in_one_among_a_million_turns_takes_a_few_nodes():
    board = chess5d.Board.from_position(hard_position("mate-in-1"))
    found = board.search(mate=1)
    assert found.mate == 1 and found.nodes < 100 and ends_in_mate(board, found.lines[0])


def test_a_mate_is_the_shortest_only_once_shorter_ones_are_refuted():
    board = chess5d.Board.from_position(cases("chess5d-deep-mates.tsv")["deep-10"]["position"])
    hasty, patient = board.solve(2, nodes=1000), board.solve(2)
    assert (hasty.mate, hasty.shortest, patient.mate, patient.shortest) == (2, False, 2, True)


def test_the_three_verdicts_have_different_words():
    assert [chess5d.Board().solve(2, **limit).verdict for limit in ({}, {"nodes": 5})] == [
        "refuted",
        "unknown",
    ]
    assert chess5d.Board().solve(9, timeout=0.05).verdict == "unknown"
    assert chess5d.Board.from_position(slow_position()).solve(1, timeout=0).verdict == "unknown"
    assert chess5d.Board("Misc - Global Warming").solve(1).verdict == "refuted"
    for position, limit, verdict in (
        (COOKED, 10**6, "proved"),
        ("variant Standard", 10**6, "refuted"),
        ("variant Standard", 5, "unknown"),
    ):
        arguments = ("analyse", "--position", position, "--mate", 2, "--nodes", limit)
        assert json.loads(run(*arguments, "--json").stdout)["verdict"] == verdict
        assert f"\n{verdict.capitalize()}: " in run(*arguments).stdout
        said = talk(f"position {position}", f"go mate 2 nodes {limit}")
        assert said[-3].startswith(f"info string {verdict}: ") and said[-1].startswith("bestmove")


def check_proof(node, board, turns):
    (attack,) = node.variations
    board.push_turn(attack.move)
    assert len(attack.variations) == board.legal_turns.count()
    assert (turns > 1) if attack.variations else board.is_checkmate()
    for defence in attack.variations:
        after = board.copy()
        after.push_turn(defence.move)
        check_proof(defence, after, turns - 1)
    assert len({defence.move for defence in attack.variations}) == len(attack.variations)


@pytest.mark.parametrize("name", ["deep-10", "deep-13", "deep-26"])
def test_a_proof_has_every_defence_and_replays(name, tmp_path):
    row = cases("chess5d-deep-mates.tsv")[name]
    board = chess5d.Board.from_position(row["position"])
    arguments = ("--position", row["position"], "--mate", row["within"], "--nodes", 20_000)
    assert "The proof is in" in run("analyse", *arguments, "--proof", tmp_path / "proof").stdout
    run("check", tmp_path / "proof")
    with open(tmp_path / "proof") as file:
        game = pyboard.read_game(file)
    check_proof([game, *game.mainline()][board.ply()], board, int(row["within"]))


def test_a_proof_from_the_middle_of_a_turn():
    board = chess5d.Board.from_position(hard_position("mate-in-1"))
    board.push(board.solve(1).lines[0].pv[0][0])
    assert board.solve(1).proof.end().board().is_checkmate()


def test_a_proof_that_is_too_large_is_not_written(tmp_path):
    position = cases("chess5d-deep-mates.tsv")["deep-24"]["position"]
    arguments = ("--position", position, "--mate", 2, "--nodes", 100_000, "--proof", tmp_path / "proof")
    report = json.loads(run("analyse", *arguments, "--json").stdout)
    assert (report["verdict"], report["proof"]) == ("proved", "too large")
    assert not (tmp_path / "proof").exists()


def test_all_and_proof_need_a_mate():
    assert "--mate" in run("analyse", "--all", status=2).stderr


def test_other_games():
    ladder = chess.Board.from_fen("7k/8/8/8/8/8/R7/1R4K1 w - - 0 1")
    answer = ladder.solve(3, all=True)
    assert {str(line.pv[0]) for line in answer.lines if line.mate == 2} == {"a2a7", "b1b7"}
    assert answer.shortest and answer.proof.end().board().status() == "checkmate"
    assert chess.Board.from_fen("7k/8/8/8/8/8/R7/1R4K1 w - - 99 80").solve(3).verdict == "refuted"
    assert (
        gype.Board.from_fen("10/4sB5/10/10/10/10/10/10/4nB5/10 s sn -").solve(1).proof.end().move == "e9-e10"
    )
    assert gype.Board().solve(1).verdict == "unknown"


def test_every_winning_move_of_gype_is_listed():
    board = gype.Board.from_fen("10/5sF1nF2/10/10/10/10/10/10/10/10 s sn noblock")
    answer = board.solve(1, all=True)
    assert {line.pv[0].target for line in answer.lines} == {"e10", "f10", "g10"} and answer.complete
    assert not board.solve(2, all=True).complete and gype.Board().solve(1, all=True).verdict == "refuted"


def test_gypes_wins_by_many_chains_are_all_distinct_moves():
    board = gype.Board.from_fen("10/2nF1nF1nF3/10/2nF1nF1nF3/3sF6/10/10/10/10/10 s sn -")

    def wins(move):
        after = board.copy()
        after.push(move)
        return after.is_game_over()

    expected = set(filter(wins, board.legal_moves))
    assert len(expected) > 3 and {line.pv[0] for line in board.solve(1, all=True).lines} == expected
