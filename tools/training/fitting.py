"""The descent itself."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import torch
from rich.progress import Progress

from training.data import Positions
from training.layers import Model


@dataclass(frozen=True)
class Schedule:
    epochs: int = 8
    batch: int = 2048
    rate: float = 0.012
    decay: float = 0.1
    detail_decay: float = 3.0
    seed: int = 0


def odds_of(model: Model, positions: Positions) -> torch.Tensor:
    with torch.no_grad():
        parts = np.array_split(np.arange(len(positions)), math.ceil(len(positions) / 8192))
        return torch.cat([model(positions.take(rows)) for rows in parts])


def fit(
    model: Model, positions: Positions, schedule: Schedule, progress: Progress
) -> Iterator[tuple[float, float]]:
    """After each epoch, the loss in it and on the games that are held out."""
    rows = np.flatnonzero(~positions.held_out)
    held_out = positions.take(np.flatnonzero(positions.held_out))
    if not len(rows) or not len(held_out):
        raise SystemExit("there are too few games to hold some out")
    batches = math.ceil(len(rows) / schedule.batch)
    others = [each for each in model.parameters() if each is not model.details]
    optimiser = torch.optim.AdamW(
        [{"params": others}, {"params": [model.details], "weight_decay": schedule.detail_decay}],
        schedule.rate,
        weight_decay=schedule.decay,
        fused=True,
    )
    steps = schedule.epochs * batches
    rates = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min(1, (step + 1) / 100) * (1 - step / steps)
    )
    random = np.random.default_rng(schedule.seed)
    task = progress.add_task("Training", total=steps)
    for _ in range(schedule.epochs):
        total = 0.0
        for chosen in np.array_split(random.permutation(rows), batches):
            batch = positions.take(np.sort(chosen))
            loss = model.loss(model(batch), batch.targets)
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            rates.step()
            total += loss.item()
            progress.advance(task)
        yield total / batches, model.loss(odds_of(model, held_out), held_out.targets).item()
