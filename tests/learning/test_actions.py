import random
import re

import numpy as np
import pytest
from reference.chess5d import State
from reference.compare import random_multiverse, random_table

import pyboard
from pyboard.actions import Episode
from pyboard.batch import Batch


def finished_turns(episode):
    """The last episode of each sequence of actions that ends the turn."""
    ply = episode.board().ply()
    assert episode.legal_actions(), "a dead end"
    for action in episode.legal_actions():
        child = episode.copy()
        child.step(action)
        yield from [child] if child.board().ply() > ply else finished_turns(child)


def test_5d_actions_reach_exactly_the_legal_turns():
    rng = random.Random(1)
    boards = [
        board
        for board in (random_multiverse(rng) for _ in range(500))
        if 0 < board.legal_turns.count(40) < 40
    ]
    boards = [board for board in boards if len(board.timelines) < 5]
    assert len(boards) > 50
    for board in boards:
        state, episode = (
            State.parse(board.position()),
            Episode("chess5d", position=board.position(), window_timelines=17),
        )
        reached = {
            state.play_text(" ".join(map(str, end.board().move_stack)))[1] for end in finished_turns(episode)
        }
        assert reached == set(state.turns()), board.position()
        turn = rng.choice(list(board.legal_turns))
        for action in episode.actions_of(turn):
            episode.step(action)
        assert episode.board().move_stack == list(turn)


def offered_moves(episode):
    """The source and target of each move that the next two actions can make."""
    for source in episode.legal_actions():
        if episode.describe(source) != "submit":
            child = episode.copy()
            child.step(source)
            yield from ((episode.describe(source), child.describe(each)) for each in child.legal_actions())


@pytest.mark.parametrize(
    "variant", ["Very Small - Open", "Focused - Just Kings", "Misc - Timeline Battleground", None]
)
def test_5d_actions_offer_exactly_the_viable_moves_on_many_boards(variant):
    rng = random.Random(2)
    widest = dead_ends = 0
    for _ in range(6 if variant else 150):
        start = {"variant": variant} if variant else {"position": random_multiverse(rng).position()}
        episode = Episode("chess5d", window_timelines=17, **start)
        for _ in range(40 if variant else 4):
            if not episode.legal_actions():
                break
            board = episode.board()
            viable = {(str(move.source), str(move.target)) for move in board.viable_moves()}
            assert set(offered_moves(episode)) == viable, board.position()
            widest = max(widest, sum(line.playable for line in board.timelines))
            dead_ends += len(viable) < len(list(board.legal_moves))
            while episode.legal_actions() and episode.board().position() == board.position():
                episode.step(rng.choice(episode.legal_actions()))
    assert widest >= 3 and dead_ends > 10


def test_gype_actions_reach_exactly_the_legal_moves():
    rng = random.Random(1)
    compared = 0
    for _ in range(8):
        board = random_table(rng)
        while board.ply() < 40:
            if board.ply() % 4 == 0 and board.legal_moves.count(70) < 70:
                episode = Episode("gype", position=f"fen {board.fen()}", chance_nodes=True)
                assert {end.board().pop() for end in finished_turns(episode)} == set(board.legal_moves)
                for move in board.legal_moves:
                    child = episode.copy()
                    for action in episode.actions_of(move):
                        child.step(action)
                    assert child.board().pop() == move
                compared += 1
            board.push(board.search(player="greedy", seed=rng.getrandbits(32), hash_mb=1).best)
    assert compared > 30


def test_a_game_that_outgrows_its_window_is_truncated():
    episode = Episode("chess5d", variant="turn_zero", window_timelines=1)
    for action in episode.actions_of("(0T1)e2e3"):
        episode.step(action)
    for action in episode.actions_of("(0T1)g8(0T0)g6")[:2]:
        episode.step(action)
    assert episode.truncated and not episode.finished and not episode.legal_actions()
    assert episode.observe()[-1, 0, 3] == 1


def random_actions(batch, rng):
    mask = batch.legal_mask()
    return np.array([rng.choice(np.flatnonzero(row)) for row in mask])


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("gype", {"players": 3, "random_start": True, "max_turns": 20}),
        ("chess5d", {"variant": "Very Small", "window_turns": 8}),
    ],
)
def test_a_batch_does_not_depend_on_its_threads(game, rules):
    batches = [Batch(game, 40, seed=3, threads=threads, **rules) for threads in (1, 3)]
    single, rng, ended, follows = Episode(game, seed=3 + 7, **rules), np.random.default_rng(0), 0, True
    for _ in range(120):
        if follows:
            assert (
                np.array_equal(batches[0].observe()[7], single.observe())
                and batches[0].board(7) == single.board()
            )
        actions = random_actions(batches[0], rng)
        results = [(*batch.step(actions), batch.observe(), *batch.playout()) for batch in batches]
        assert all(np.array_equal(first, second) for first, second in zip(*results, strict=True))
        rewards, ends = results[0][:2]
        assert np.allclose(rewards.sum(axis=1), 0) and not rewards[ends != 1].any()
        ended += np.count_nonzero(ends)
        follows = follows and not ends[7]
        if follows:
            single.step(actions[7])
    assert ended > 20


def test_a_wrong_action_names_its_game_and_advances_none():
    batch = Batch("gype", 3)
    before = batch.observe().copy()
    for actions, index in (
        ([1, 1, 55], 2),
        ([1, -1, 1], 1),
        ([1, 1], 2),
        ([1, 1.5, 1], 1),
        ([[1, 1, 1]], 0),
        ([1, 2**70, 1], 1),
        (None, 0),
    ):
        with pytest.raises(pyboard.InputError, match=f"game {index}:"):
            batch.step(actions)
        assert np.array_equal(batch.observe(), before)
    assert np.shares_memory(batch.observe(), batch.observe())


@pytest.mark.parametrize(
    "make",
    [
        lambda: Batch("chess", 1),
        lambda: Batch("gype", 0),
        lambda: Batch("gype", 1, threads=0),
        lambda: Batch("gype", 1, variant="x"),
        lambda: Batch("gype", 1, players=5),
        lambda: Batch("chess5d", 1, variant="Misc - Global Warming"),
        lambda: Batch("gype", 1).board(1),
    ],
)
def test_bad_settings(make):
    with pytest.raises(pyboard.InputError):
        make()


def test_observations_show_the_board():
    planes = Episode("chess5d").observe()
    assert planes.shape == (577, 8, 8) and planes[4 * 64 + 2, 0].tolist() == [28, 4, 5, 10, 29, 5, 4, 28]
    assert np.count_nonzero(planes) == 64


def drawn_afresh(fen):
    """The board planes of the default window, by the manual's table of codes."""
    planes = np.zeros((9, 64, 8, 8), np.int8)
    for ranks, line, turn, colour in re.findall(r"\[(.*?):(.*?):(.*?):(.)]", fen):
        for rank, text in enumerate(reversed(ranks.split("/"))):
            tokens = re.findall(r".\*?", re.sub(r"\d", lambda gap: "." * int(gap[0]), text))
            for file, token in enumerate(tokens):
                piece, black = token[0].upper(), token.islower()
                code = (
                    26 + 4 * black + "PWRK".index(piece)
                    if "*" in token
                    else 1 + 12 * black + ".PWNBRUDSQYKC".index(piece)
                )
                planes[int(line) + 4, 2 * int(turn) + (colour == "b"), rank, file] = code
    return planes.reshape(-1, 8, 8)


@pytest.mark.parametrize("variant", ["Standard", "Very Small - Open"])
def test_observations_show_every_board_of_a_game(variant):
    rng, compared = random.Random(3), 0
    episode = Episode("chess5d", variant=variant)
    for _ in range(500):
        if "submit" in map(episode.describe, episode.legal_actions()):
            episode.step(episode.legal_actions()[-1])
            if episode.legal_actions():
                assert np.array_equal(episode.observe()[:-1], drawn_afresh(episode.board().fen()))
                compared += 1
        episode.step(rng.choice(episode.legal_actions())) if episode.legal_actions() else episode.reset()
    assert compared > 50
