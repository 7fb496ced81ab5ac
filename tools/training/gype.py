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
# A seat has rows of its own, and then those of each of its dice.
SEAT_ROWS, DIE_ROWS = len(_core.gype_input_shapes) - _core.gype_die_inputs, _core.gype_die_inputs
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
        self.traits = nn.Parameter(0.1 * torch.randn(trait_count, seat_width))
        self.details = nn.Parameter(torch.zeros(row_count, seat_width))
        # What decay leads back to.
        self.start = torch.zeros(row_count, seat_width)
        self.floors = torch.zeros(seat_width)

    def rows(self) -> Tensor:
        # A row has many traits, and each moves as fast as a detail does.
        rows = self.start + self.details + 0.1 * RowSums.apply(self.traits, self.row_traits)
        rows = functional.hardtanh(rows, -MOST_EMBEDDED, MOST_EMBEDDED)
        # A seat sums so many rows that their rounding would add up, so it is learned with them.
        return rounded(rows, VALUE_UNIT)

    def start_from(self, rows: Array, floors: Array) -> None:
        width = rows.shape[1]
        self.traits[:, :width] = 0
        self.start[:, :width] = torch.tensor(rows) / VALUE_UNIT
        self.floors[:width] = torch.tensor(floors[0]) / VALUE_UNIT

    def forward(self, bags: Array) -> Tensor:
        table = self.rows()
        seats, places = np.nonzero(bags[:, SEAT_ROWS::DIE_ROWS])
        dice = RowSums.apply(table, bags[:, SEAT_ROWS:].reshape(len(bags), -1, DIE_ROWS)[seats, places])
        added = functional.relu(dice - self.floors) + self.floors
        return RowSums.apply(table, bags[:, :SEAT_ROWS]).index_add(0, torch.from_numpy(seats), added)


class GypeModel(Model):
    game = "gype"

    def __init__(self, _: Positions, widths: list[int]) -> None:
        super().__init__()
        seat_width, head_width = widths
        self.inputs = Inputs(seat_width)
        self.details = [self.inputs.details]
        self.heads = nn.ModuleList(nn.Linear(seats * seat_width, head_width) for seats in SEATINGS)
        self.outputs = nn.ModuleList(nn.Linear(head_width, 1, bias=False) for _ in SEATINGS)

    def forward(self, positions: Positions) -> Tensor:
        summaries = activate(self.inputs(positions.rows))
        table = torch.full((len(positions), MOST_SEATS), _EMPTY_SEAT)
        seatings = np.repeat(positions.board_counts, positions.board_counts)
        for seats, head, output in zip(SEATINGS, self.heads, self.outputs, strict=True):
            seated = summaries.index_select(0, torch.from_numpy(np.flatnonzero(seatings == seats)))
            # Many small steps in one direction would add up here, and be lost in the file.
            weights = rounded(head.weight, WEIGHT_UNIT)
            # Each seat's view of the table is the weights, moved on by one seat.
            views = torch.vstack([weights.roll(seat * seated.shape[1], 1) for seat in range(seats)])
            sums = functional.linear(seated.view(-1, views.shape[1]), views, head.bias.repeat(seats))
            strengths = head_odds(sums.view(-1, len(weights)), output).view(-1, seats)
            table[torch.from_numpy(positions.board_counts == seats), :seats] = strengths
        return table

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
        return [*tensors, integers(self.inputs.floors[None], VALUE_UNIT)]

    @torch.no_grad()
    def start_from(self, tensors: list[Array]) -> None:
        rows, *heads, floors = tensors
        self.inputs.start_from(rows, floors)
        for seats, head, output, layer, last in zip(
            SEATINGS, self.heads, self.outputs, heads[::2], heads[1::2], strict=True
        ):
            load_dense(head, layer, groups=seats)
            overlay(output.weight, torch.tensor(last) / WEIGHT_UNIT)
