"""What a tree search and PPO need of a batch."""

import copy
import os
import pickle
import signal
import time

import numpy as np
import pytest
from support import PATIENCE, SAMPLES

import pyboard
from pyboard import chess5d, gype
from pyboard.actions import Episode
from pyboard.batch import Batch

SMALL = {"variant": "Very Small - Open", "max_turns": 12}
CASES = [
    ("gype", {"players": 3, "random_start": True, "max_turns": 9}),
    ("chess5d", SMALL),
    ("chess5d", {**SMALL, "follow_present": True}),
]


def advance(batch, steps, seed=0, **options):
    draw = np.random.default_rng(seed)
    for _ in range(steps):
        mask = batch.legal_mask()
        outcome = batch.step((mask * (1 + draw.random(mask.shape))).argmax(1), **options)
    return outcome


def positions(batch):
    return [batch.board(index).position() for index in range(batch.size)]


@pytest.mark.parametrize(("game", "rules"), CASES)
def test_a_pickled_batch_goes_on_alike_and_alone(game, rules):
    batch = Batch(game, 40, seed=np.int64(3), **rules)
    advance(batch, 25)
    batch.copy()
    twin, before = pickle.loads(pickle.dumps(batch)), batch.observe().copy()
    assert np.array_equal(twin.observe_final(), batch.observe_final())
    advance(twin, 40)
    assert np.array_equal(batch.observe(), before)
    advance(batch, 40)
    assert positions(twin) == positions(batch) and np.array_equal(twin.playout(), batch.playout())
    assert np.array_equal(twin.copy().playout(), batch.copy().playout())


@pytest.mark.parametrize("copy_of", [Batch.copy, copy.copy, copy.deepcopy])
def test_each_copy_of_a_batch_has_its_own_dice_and_a_run_repeats(copy_of):
    def futures():
        batch = Batch("gype", 20, seed=3)
        advance(batch, 5)
        batches = [batch, copy_of(batch), copy_of(batch), copy_of(copy_of(batch))]
        assert all(positions(each) == positions(batch) for each in batches)
        for each in batches:
            advance(each, 30)
        return [tuple(positions(each)) for each in batches]

    alone = Batch("gype", 20, seed=3)
    advance(alone, 5)
    advance(alone, 30)
    assert len(set(futures())) == 4 and futures() == futures() and futures()[0] == tuple(positions(alone))


@pytest.mark.parametrize("copy_of", [Episode.copy, copy.copy, copy.deepcopy])
def test_each_copy_of_an_episode_has_its_own_dice_and_a_run_repeats(copy_of):
    def future(episode):
        for cell in ("b1", "b10") * 8:
            for action in episode.actions_of(f"{cell}@"):
                episode.step(action)
        return episode.board().position()

    def futures(episode):
        return [
            *map(future, (copy_of(episode), copy_of(episode), copy_of(copy_of(episode)))),
            future(episode),
        ]

    episode = Episode("gype", seed=3)
    episode.copy()
    twin = pickle.loads(pickle.dumps(episode))
    assert len(set(found := futures(episode))) == 4 and found == futures(twin)
    assert found[-1] == future(Episode("gype", seed=3))


@pytest.mark.parametrize(("game", "rules"), CASES)
def test_an_episode_is_pickled_at_every_action(game, rules):
    episode, draw = Episode(game, seed=np.uint8(5), chance_nodes=True, **rules), np.random.default_rng(1)
    while True:
        twin = pickle.loads(pickle.dumps(episode))
        assert (str(twin), twin.legal_actions(), twin.truncated) == (
            str(episode),
            episode.legal_actions(),
            episode.truncated,
        )
        assert np.array_equal(twin.observe(), episode.observe())
        if not episode.legal_actions():
            break
        episode.step(draw.choice(episode.legal_actions()))


def test_stored_batches_and_episodes_open():
    batch, episode = pickle.loads((SAMPLES / "format-1.learning.pickle").read_bytes())
    assert batch.board(1).move_stack == ["d1@=E"] and batch.observe()[1, 11].sum() == 1
    assert str(episode).endswith("Chosen: (0T1)e2") and episode.observation_shape == (148, 8, 8)


def test_a_new_seed_hides_the_future():
    def roll(episode):
        for action in episode.actions_of("d1@"):
            episode.step(action)
        return episode.board().fen()

    episode = Episode("gype", seed=1)
    assert (
        roll(episode.copy()) == roll(episode.copy())
        and len({roll(episode.copy(seed=seed)) for seed in range(60)}) == 6
    )
    batch = Batch("gype", 30, seed=1)
    twin, fresh = batch.copy(seed=100), Batch("gype", 30, seed=100)
    for each in (batch, twin, fresh):
        advance(each, 20)
    assert positions(twin) != positions(batch)
    batch.reset(seed=np.int32(100))
    advance(batch, 20)
    assert positions(batch) == positions(fresh)


def test_games_are_set_and_copied_with_new_dice():
    batch, other = Batch("gype", 60, max_turns=2), Batch("gype", 2, seed=9)
    board = gype.Board(noblock=True)
    for move in ("d1-d2", "d10-d9", "d2-d3"):
        board.push(move)
    other.set_board(1, board)
    other.step([1, 92])
    batch.copy_games(np.arange(60), 1, other)
    assert np.array_equal(batch.observe()[59], other.observe()[1])
    assert not batch.step([100] * 60)[1].any() and len(set(positions(batch))) == 6
    first, second = positions(batch)[:2]
    batch.copy_games([0, 1], [1, 0])
    assert positions(batch)[:2] == [second, first]
    before = positions(batch)
    won = gype.Board.from_fen("4sB5/10/10/10/10/10/10/4nB5/10/10 n sn -")
    for wrong in (
        lambda: batch.set_board(0, gype.Board(3)),
        lambda: batch.set_board(0, chess5d.Board()),
        lambda: batch.set_board(0, won),
        lambda: batch.set_board(60, board),
        lambda: batch.copy_games([0, 60], [1, 2]),
        lambda: batch.copy_games([0, 1, 2], [1, 2]),
        lambda: batch.copy_games(0, 0.5),
        lambda: batch.copy_games(0, 0, Batch("chess5d", 1)),
        lambda: batch.step([0] * 60, where=[1] * 60),
        lambda: batch.play(player="gredy"),
    ):
        with pytest.raises(pyboard.InputError):
            wrong()
    assert positions(batch) == before


def test_only_some_games_step():
    batch = Batch("gype", 3)
    for actions in ([3, -7, 3], [13, 999, 13]):
        seats = batch.step(actions, where=np.array([True, False, True]))[2]
    assert seats.tolist() == [1, 0, 1] and batch.board(1).move_stack == []


def test_a_truncated_game_is_seen_as_it_ended():
    batch, episode = Batch("gype", 2, max_turns=1), Episode("gype", max_turns=1)
    for action in (3, 13):
        episode.step(action)
        ends = batch.step([action, 3], where=[True, action == 3])[1]
    assert ends.tolist() == [2, 0] and batch.board(0).ply() == 0
    assert np.array_equal(batch.observe_final(), [episode.observe(), batch.observe()[1]])
    assert (
        batch.progress(final=True)[0].tolist() == episode.progress() == [pytest.approx(1 / 72), 0]
        and not batch.progress().any()
    )


@pytest.mark.parametrize(("game", "rules"), CASES[:2])
@pytest.mark.parametrize("player", ["search", "greedy", "random"])
def test_a_built_in_player_does_not_depend_on_the_threads(game, rules, player):
    batches = [Batch(game, 40, threads=threads, **rules) for threads in (1, 2)]
    for batch in batches:
        advance(batch, 3)
        plies = [batch.board(index).ply() for index in range(40)]
        ends = batch.play(np.arange(40) > 0, player=player, nodes=50)[1]
        assert all(
            ends[index] or batch.board(index).ply() == plies[index] + (index > 0) for index in range(40)
        )
    assert positions(batches[0]) == positions(batches[1])


def test_the_window_that_follows_the_present_is_a_part_of_the_whole_one():
    draw, moved = np.random.default_rng(4), 0
    for _ in range(30):
        near, whole = (
            Episode("chess5d", variant="Focused - Just Kings", max_turns=40, follow_present=each)
            for each in (True, False)
        )
        while near.legal_actions():
            first = near.board().to_dict()["present"] // 2 - 5
            padded = np.pad(whole.observe()[:-1].reshape(9, 64, 8, 8), [(0, 0), (10, 0), (0, 0), (0, 0)])
            assert np.array_equal(
                near.observe()[:-4].reshape(9, 16, 3, 3), padded[:, 2 * first + 10 :][:, :16, :3, :3]
            )
            offered = {whole.describe(action): action for action in whole.legal_actions()}
            assert {near.describe(action) for action in near.legal_actions()} <= offered.keys()
            action = draw.choice(
                near.legal_actions()[:3]
                if draw.random() < 0.1
                else [each for each in near.legal_actions() if each == 648 or each // 9 % 8 == 5]
                or near.legal_actions()
            )
            whole.step(offered[near.describe(action)])
            near.step(action)
            moved += first > 0
    assert moved > 20


def test_numpys_scalars_serve_as_numbers():
    assert gype.Board(np.int8(3), seed=np.int64(-1)).seed == 2**64 - 1
    assert chess5d.Board().search(nodes=np.int32(50), seed=np.int64(3), skill=np.int8(3)).best
    assert (
        Batch("gype", np.int8(100), np.uint64(2**63), np.int8(1), players=np.int8(3), chaos=np.True_).seats
        == 3
    )


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_uses_and_frees_what_has_threads():
    batches, engine, busy = (
        [Batch("gype", 64, threads=2) for _ in range(2)],
        pyboard.Engine(threads=2),
        pyboard.Engine(),
    )
    job = busy.start(chess5d.Board())
    if (child := os.fork()) == 0:
        status = 1
        try:
            advance(batches[0], 5)
            assert engine.search(chess5d.Board(), depth=3).best
            batches.clear()
            engine.close()
            busy.close()
            del job
            status = 0
        finally:
            os._exit(status)
    job.stop()
    deadline = time.monotonic() + PATIENCE
    while not (ended := os.waitpid(child, os.WNOHANG))[0]:
        if time.monotonic() > deadline:
            os.kill(child, signal.SIGKILL)
        time.sleep(0.01)
    assert ended[1] == 0
