"""The Gype network in floating point. src/core/gype/evaluation has its twin in integers."""

from __future__ import annotations

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from pyboard import _core
from training.data import Array, Positions
from training.layers import (
    MOST_EMBEDDED,
    VALUE_UNIT,
    WEIGHT_UNIT,
    Model,
    RowSums,
    activate,
    dense,
    head_odds,
    integers,
    load_dense,
    overlay,
    rounded,
    sharpen_head,
)

MOST_SEATS = 4
SEATINGS = (2, 3, 4)
PATTERNS = 256
# The odds of a seat that is not in play.
_EMPTY_SEAT = -1e4


def _traits(shape: list[int]) -> Array:
    """For each row of a group, a number for each of its parts, alone and together with the first part.

    A pattern has a part for each of its cells.
    """
    sizes = [each for size in shape if size > 1 for each in ([2] * 8 if size == PATTERNS else [size])]
    parts = np.indices(sizes).reshape(len(sizes), -1)
    columns = [*parts[1:], *(parts[0] * size + part for size, part in zip(sizes[1:], parts[1:], strict=True))]
    firsts = np.cumsum([0, *(column.max() + 1 for column in columns[:-1])])
    return np.stack(columns, 1) + firsts


class Inputs(nn.Module):
    """A row is what its traits are worth plus its own detail, so that a rare row needs few games."""

    def __init__(self, seat_width: int) -> None:
        super().__init__()
        groups, trait_count = [], 0
        for group in map(_traits, _core.gype_input_shapes):
            groups.append(1 + trait_count + group)
            trait_count = groups[-1].max()
        most = max(group.shape[1] for group in groups)
        padded = (np.pad(group, ((0, 0), (0, most - group.shape[1]))) for group in groups)
        self.row_traits = np.vstack(list(padded)).astype(np.uint16)
        row_count = len(self.row_traits)
        self.traits = nn.Parameter(torch.zeros(trait_count, seat_width))
        self.details = nn.Parameter(torch.zeros(row_count, seat_width))
        # What decay leads back to.
        self.start = 0.01 + 0.002 * torch.randn(row_count, seat_width)

    def rows(self) -> Tensor:
        # A row has many traits, and each moves as fast as a detail does.
        rows = self.start + self.details + 0.1 * RowSums.apply(self.traits, self.row_traits)
        rows = functional.hardtanh(rows, -MOST_EMBEDDED, MOST_EMBEDDED)
        # A seat sums so many rows that their rounding would add up, so it is learned with them.
        return rounded(rows, VALUE_UNIT)

    def forward(self, bags: Array) -> Tensor:
        return RowSums.apply(self.rows(), bags)


class GypeModel(Model):
    game = "gype"

    def __init__(self, _: Positions, widths: list[int]) -> None:
        super().__init__()
        seat_width, head_width = widths
        self.inputs = Inputs(seat_width)
        self.details = [self.inputs.details]
        self.heads = nn.ModuleList(nn.Linear(2 * seat_width, head_width) for _ in SEATINGS)
        self.outputs = nn.ModuleList(nn.Linear(head_width, 1, bias=False) for _ in SEATINGS)

    def forward(self, positions: Positions) -> Tensor:
        summaries = activate(self.inputs(positions.rows))
        owners = torch.from_numpy(np.repeat(np.arange(len(positions)), positions.board_counts))
        totals = torch.zeros(len(positions), summaries.shape[1]).index_add(0, owners, summaries)
        others = totals.index_select(0, owners) - summaries
        both, seatings = (
            torch.hstack([summaries, others]),
            np.repeat(positions.board_counts, positions.board_counts),
        )
        strengths = torch.zeros(len(both))
        for seats, head, output in zip(SEATINGS, self.heads, self.outputs, strict=True):
            rows = torch.from_numpy(np.flatnonzero(seatings == seats))
            # Many small steps in one direction would add up here, and be lost in the file.
            weights = rounded(head.weight, WEIGHT_UNIT)
            sums = functional.linear(both.index_select(0, rows), weights, head.bias)
            strengths = strengths.index_copy(0, rows, head_odds(sums, output))
        places = MOST_SEATS * owners + torch.from_numpy(positions.roles)
        table = torch.full((MOST_SEATS * len(positions),), _EMPTY_SEAT)
        return table.scatter(0, places, strengths).view(-1, MOST_SEATS)

    @staticmethod
    def widths_in(tensors: list[Array]) -> list[int]:
        return [tensor.shape[1] for tensor in tensors[:2]]

    def loss(self, odds: Tensor, targets: Array) -> Tensor:
        return functional.cross_entropy(odds, torch.from_numpy(targets))

    def chances(self, odds: Tensor) -> Array:
        return odds.softmax(1).numpy()

    def lead(self, odds: Tensor) -> Array:
        return (odds[:, 0] - odds[:, 1]).numpy()

    def heads_of(self, positions: Positions) -> Array:
        return positions.board_counts - SEATINGS[0]

    def sharpen(self, head: int, factor: float) -> None:
        sharpen_head(self.outputs[head], list(self.heads[head].parameters()), factor)

    def tensors(self, chances: Array, results: Array) -> list[Array]:
        tensors = [integers(self.inputs.rows(), VALUE_UNIT)]
        for head, output in zip(self.heads, self.outputs, strict=True):
            tensors += dense(head.weight, head.bias), integers(output.weight, WEIGHT_UNIT)
        return tensors

    @torch.no_grad()
    def start_from(self, tensors: list[Array]) -> None:
        self.inputs.start[:, : tensors[0].shape[1]] = torch.tensor(tensors[0]) / VALUE_UNIT
        for head, output, layer, last in zip(
            self.heads, self.outputs, tensors[1::2], tensors[2::2], strict=True
        ):
            load_dense(head, layer, groups=2)
            overlay(output.weight, torch.tensor(last) / WEIGHT_UNIT)
