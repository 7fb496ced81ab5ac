"""Plays games for training data, a file at a time. pyboard.selfplay reads the shards."""

from __future__ import annotations

import hashlib
import io
import math
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import asdict, dataclass, replace
from functools import partial
from itertools import islice, repeat
from pathlib import Path
from typing import Any

import numpy as np

from pyboard import _core
from pyboard._arena.openings import openings
from pyboard._episode_settings import EpisodeSettings
from pyboard._errors import InputError
from pyboard._files import write_whole
from pyboard._seeds import derived_seed
from pyboard._selfplay import game_logs
from pyboard._selfplay.mixed_starts import chess5d_starts, gype_starts
from pyboard._workers.cancellation import task_control
from pyboard._workers.journal import open_journal
from pyboard._workers.workers import Workers
from pyboard.selfplay import _COLUMNS, _VERSION

_TRUNCATED = 2


def _play(rules: EpisodeSettings, number: int, seed: int, nodes: int, columns: dict[str, list[Any]]) -> None:
    episode = rules.open()
    episode.restart(seed)
    engine, control = _core.Engine(), task_control()
    first_row = len(columns["seats"])
    columns["starts"].append(episode.game().position())
    while not episode.ending():
        game = episode.game()
        engine.clear()
        line = engine.search(game, {"nodes": nodes}, control)["lines"][0]
        actions = episode.actions_of(line["pv"][0])
        columns["observations"].append(
            np.frombuffer(episode.observe(), np.int8).reshape(episode.observation_shape())
        )
        for action in actions:
            if not episode.ending():
                episode.step(action)
        played = episode.game()
        columns["moves"].append(played.last_turn() if played.has_dice() else line["pv"][0])
        columns["actions"] += actions
        columns["action_ends"].append(len(columns["actions"]))
        columns["scores"].append(line["score"])
        columns["seats"].append(game.seat_to_move())
        columns["games"].append(number)
    columns["results"] += [episode.reward(seat) for seat in columns["seats"][first_row:]]
    columns["truncated"].append(episode.ending() == _TRUNCATED)


def play_shard(rules: EpisodeSettings, starts: list[str], seed: int, nodes: int) -> bytes:
    columns: dict[str, list[Any]] = {name: [] for name in _COLUMNS}
    for number, start in enumerate(starts):
        _play(replace(rules, start=start), number, derived_seed(seed, number), nodes, columns)
    arrays: dict[str, Any] = {name: np.array(values, _COLUMNS[name]) for name, values in columns.items()}
    file = io.BytesIO()
    np.savez_compressed(file, version=_VERSION, game=rules.game, **arrays)
    return file.getvalue()


@dataclass(frozen=True)
class Recipe:
    """How one kind of file is made. *play* takes the starts of its games, a seed and the nodes."""

    pattern: str
    play: Callable[[list[str], int, int], bytes]
    starts: Iterator[str]
    settings: dict[str, Any]


def shard_recipe(rules: EpisodeSettings, seed: int) -> Recipe:
    rules.open()
    starts = openings([_core.open_game(rules.game, rules.start)], seed, randomise=True)
    return Recipe("shard-*.npz", partial(play_shard, rules), starts, asdict(rules))


def compact_recipe(game: str, start: str | None, max_turns: int, network: bytes | None, seed: int) -> Recipe:
    """With no *start*, every kind of start."""
    settings = {
        "compact": game,
        "start": start,
        "max_turns": max_turns,
        "network": network and hashlib.sha256(network).hexdigest(),
    }
    mixed = gype_starts if game == "gype" else chess5d_starts
    starts = mixed(seed) if start is None else repeat(start)
    return Recipe(game_logs.PATTERN, partial(game_logs.play_log, game, network, max_turns), starts, settings)


def run_selfplay(
    recipe: Recipe,
    *,
    games: int,
    games_per_shard: int,
    nodes: int,
    seed: int,
    out: Path,
    workers: Workers,
    on_progress: Callable[[float], object],
) -> list[Path]:
    if not (out / "journal").exists() and any(out.glob(recipe.pattern)):
        raise InputError(f"{out} holds shards of a run that cannot be resumed: choose another folder")
    out.mkdir(parents=True, exist_ok=True)
    names = [
        recipe.pattern.replace("*", f"{index:06}") for index in range(math.ceil(games / games_per_shard))
    ]
    settings = {
        **recipe.settings,
        "games": games,
        "games_per_shard": games_per_shard,
        "nodes": nodes,
        "seed": seed,
    }
    starts = islice(recipe.starts, games)
    # A shard is written whole or not at all, so the files themselves say what is finished.
    with open_journal(out / "journal", "selfplay", settings):
        tasks = (
            (name, (list(islice(starts, games_per_shard)), derived_seed(seed, name), nodes)) for name in names
        )
        done = sum((out / name).exists() for name in names)
        with closing(
            workers.run(recipe.play, (task for task in tasks if not (out / task[0]).exists()))
        ) as finished:
            for name, content in finished:
                write_whole(out / name, content)
                done += 1
                on_progress(done / len(names))
    return [out / name for name in names]
