"""More games than memory holds, as a stream of shuffled batches.

Each epoch takes the files in a new order. A *chunk* is as many of them as fill a fixed room, and is shuffled
whole. Other threads replay the next chunk while the network learns from this one.
"""

from __future__ import annotations

import math
import random
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pyboard import InputError
from training.calibration import Curve
from training.data import Positions, sample_of
from training.schedule import Schedule
from training.targets import curve_of, forecasts, look_ahead

CHUNK_BYTES = 300_000_000
HELD_OUT_BYTES = 120_000_000
# Two thousand games tell the scale of an engine's scores.
_SAMPLE_BYTES = 25_000_000


class Source(NamedTuple):
    file: Path
    curve: Curve | None  # of its engine's scores
    byte_count: float  # that it will take in memory, roughly


class Batch(NamedTuple):
    epoch: int
    done: float  # the share of its epoch that came before it
    positions: Positions


def sources_of(files: list[Path]) -> list[Source]:
    """*files* are those of one engine."""
    curve, largest = (
        curve_of(sample_of(files, _SAMPLE_BYTES)),
        max(files, key=lambda file: file.stat().st_size),
    )
    growth = Positions.read(largest).byte_count / largest.stat().st_size
    return [Source(file, curve, 1 + growth * file.stat().st_size) for file in files]


def _read(source: Source) -> Positions:
    positions = Positions.read(source.file)
    positions.targets[:] = forecasts(positions, source.curve)
    return positions


class Corpus:
    def __init__(self, sources: list[Source], schedule: Schedule, readers: int) -> None:
        self._sources, self._schedule, self._readers = sources, schedule, readers
        self._held_out: list[Positions] = []

    def held_out(self) -> Positions:
        """As many of the games that are never trained on as fill their room. Requires an epoch."""
        return Positions.joined(self._held_out)

    def _chunks(self, count: int) -> Iterator[list[Source]]:
        """*count* for each epoch, of about equal size."""
        draw, total = random.Random(self._schedule.seed), sum(source.byte_count for source in self._sources)
        for _ in range(self._schedule.epochs):
            chunks: list[list[Source]] = [[] for _ in range(count)]
            filled = 0.0
            for source in draw.sample(self._sources, len(self._sources)):
                chunks[min(count - 1, int(count * filled / total))].append(source)
                filled += source.byte_count
            yield from chunks

    def _replay(self, sources: list[Source], readers: Executor) -> Positions | None:
        parts = list(filter(len, readers.map(_read, sources)))
        if not parts:
            return None
        chunk = Positions.joined(parts)
        look_ahead(chunk, self._schedule.foresight)
        return chunk

    def _replayed_chunks(self, count: int) -> Iterator[Positions | None]:
        readers, joiner = ThreadPoolExecutor(self._readers), ThreadPoolExecutor(1)
        try:
            jobs = (joiner.submit(self._replay, sources, readers) for sources in self._chunks(count))
            coming = next(jobs, None)
            while coming:
                chunk, coming = coming.result(), next(jobs, None)
                yield chunk
        finally:
            readers.shutdown(cancel_futures=True)
            joiner.shutdown()

    def batches(self) -> Iterator[Batch]:
        count = math.ceil(sum(source.byte_count for source in self._sources) / CHUNK_BYTES)
        draw, is_empty = np.random.default_rng(self._schedule.seed), True
        for number, chunk in enumerate(self._replayed_chunks(count)):
            if chunk is None:
                continue
            epoch, place = divmod(number, count)
            if epoch == 0 and sum(each.byte_count for each in self._held_out) < HELD_OUT_BYTES:
                self._held_out.append(chunk.where(chunk.held_out))
            rows = draw.permutation(np.flatnonzero(~chunk.held_out))
            steps = math.ceil(len(rows) / self._schedule.batch)
            for step in range(steps):
                is_empty = False
                yield Batch(epoch, (place + step / steps) / count, chunk.take(np.sort(rows[step::steps])))
        if is_empty:
            raise InputError("there are too few games to hold some out")
