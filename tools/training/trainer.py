"""A whole training run, from files of games to a network that the engine agrees with."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from pyboard import Error, InputError, _core
from pyboard._workers.workers import default_concurrency
from training.calibration import SCORE_OF_UNIT_ODDS
from training.chess5d import Chess5dModel
from training.corpus import Corpus, sources_of
from training.data import Array, Positions, sample_of
from training.fitting import Epoch, fit, odds_of
from training.gype import GypeModel
from training.layers import Model
from training.schedule import Schedule

BUILT_IN = Path(__file__).resolve().parents[2] / "networks"
# In centipawns, on average. Rounding gives less than half of this.
MOST_ROUNDING = 4
# A few held-out games can suggest any scale.
MOST_SHARPENING = 1.25
_EXAMPLE_BYTES = 30_000_000


@dataclass(frozen=True)
class Trained:
    network: bytes
    epochs: list[Epoch]
    # The held-out positions that have a fair result, and the network's chances in them.
    judged: Positions
    chances: Array
    # How far the engine's scores are from the trainer's, in centipawns on average.
    rounding: float


def _new_model(examples: Positions, start: bytes | None, widths: list[int] | None) -> Model:
    """With no network to start from, it takes only the widths of the built-in one."""
    kind = GypeModel if examples.is_gype else Chess5dModel
    game, tensors = _core.read_network(start or (BUILT_IN / f"{kind.game}.net").read_bytes())
    if game.decode() != kind.game:
        raise InputError(f"the network to start from is not for {kind.game}, as the games are")
    stored = kind.widths_in(tensors)
    widths = widths or stored
    if len(widths) != len(stored):
        raise InputError(f"a network for {kind.game} has {len(stored)} widths, such as {stored}")
    if start and any(new < old for new, old in zip(widths, stored, strict=True)):
        raise InputError(f"the network to start from has the widths {stored}, and they can only grow")
    model = kind(examples, widths)
    if start:
        model.start_from(tensors)
    # The engine says now, and not after the work, if it cannot take these widths.
    _core.Network(_core.write_network(kind.game, model.tensors(np.zeros(0), np.zeros(0))))
    return model


def _best_factor(model: Model, judged: Positions) -> float:
    odds = odds_of(model, judged)
    factors: list[float] = np.geomspace(1 / MOST_SHARPENING, MOST_SHARPENING, 41).tolist()
    return min(factors, key=lambda factor: model.loss(factor * odds, judged.results).item())


def _calibrate(model: Model, judged: Positions) -> Array:
    """Fit each head's scale to results, which are surer than the targets. Return the new chances."""
    if not len(judged):
        return judged.results
    heads = model.heads_of(judged)
    for head in np.unique(heads).tolist():
        model.sharpen(head, _best_factor(model, judged.where(heads == head)))
    return model.chances(odds_of(model, judged))


def _rounding(model: Model, network: bytes, files: list[Path]) -> float:
    positions = next(filter(len, (Positions.read(file, _core.Network(network)) for file in files)))
    gap = float(np.abs(positions.values - SCORE_OF_UNIT_ODDS * model.lead(odds_of(model, positions))).mean())
    if not gap < MOST_ROUNDING:
        raise Error(
            f"the engine's scores are {gap:.2f} centipawns from the trainer's: more than rounding explains"
        )
    return gap


def train(
    files_by_engine: list[list[Path]],
    schedule: Schedule,
    *,
    start: bytes | None,
    widths: list[int] | None = None,
    on_progress: Callable[[float], object],
    on_epoch: Callable[[Epoch], object] = lambda _: None,
) -> Trained:
    # Replaying a position takes about as long as learning from it.
    threads = max(1, default_concurrency() // 2)
    torch.set_num_threads(threads)
    torch.manual_seed(schedule.seed)
    # Weights that have decayed to almost nothing would otherwise slow every step.
    torch.set_flush_denormal(True)
    files = [file for group in files_by_engine for file in group]
    # This also refuses a mix of the two games.
    Positions.joined(sample_of(group, 1) for group in files_by_engine)
    model = _new_model(sample_of(files, _EXAMPLE_BYTES), start, widths)
    sources = [source for group in files_by_engine for source in sources_of(group)]
    corpus, epochs = Corpus(sources, schedule, threads), []
    for epoch in fit(model, corpus, schedule, on_progress):
        epochs.append(epoch)
        on_epoch(epoch)
    held_out = corpus.held_out()
    judged = held_out.where(held_out.has_fair_result)
    chances = _calibrate(model, judged)
    network = _core.write_network(model.game, model.tensors(chances, judged.results))
    return Trained(network, epochs, judged, chances, _rounding(model, network, files))
