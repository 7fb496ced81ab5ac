"""The descent itself."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import groupby
from typing import NamedTuple

import numpy as np
import torch

from training.corpus import Corpus
from training.data import Positions
from training.layers import Model
from training.schedule import Schedule

_WARM_UP_STEPS = 100


class Epoch(NamedTuple):
    positions: int
    loss: float
    held_out_loss: float

    def __str__(self) -> str:
        losses = f"loss {self.loss:.5f}, held out {self.held_out_loss:.5f}"
        return f"an epoch of {self.positions:,} positions: {losses}"


def odds_of(model: Model, positions: Positions) -> torch.Tensor:
    with torch.no_grad():
        parts = np.array_split(np.arange(len(positions)), math.ceil(len(positions) / 8192))
        return torch.cat([model(positions.take(rows)) for rows in parts])


def fit(
    model: Model, corpus: Corpus, schedule: Schedule, on_progress: Callable[[float], object]
) -> Iterator[Epoch]:
    others = [each for each in model.parameters() if not any(each is detail for detail in model.details)]
    optimiser = torch.optim.AdamW(
        [{"params": others}, {"params": model.details, "weight_decay": schedule.detail_decay}],
        schedule.rate,
        weight_decay=schedule.decay,
        fused=True,
    )
    steps = 0
    with closing(corpus.batches()) as stream:
        for epoch, batches in groupby(stream, key=lambda batch: batch.epoch):
            count, total = 0, 0.0
            for _, done, positions in batches:
                steps, progress = steps + 1, (epoch + done) / schedule.epochs
                for group in optimiser.param_groups:
                    group["lr"] = schedule.rate * min(1, steps / _WARM_UP_STEPS) * (1 - progress)
                loss = model.loss(model(positions), positions.targets)
                optimiser.zero_grad()
                loss.backward()
                optimiser.step()
                count, total = count + len(positions), total + len(positions) * loss.item()
                on_progress(progress)
            held_out = corpus.held_out()
            yield Epoch(count, total / count, model.loss(odds_of(model, held_out), held_out.targets).item())
