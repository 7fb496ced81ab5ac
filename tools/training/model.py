"""The 5D network in floating point. src/core/chess5d/evaluation has its twin in integers."""

from __future__ import annotations

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training.data import Array, Positions

KINDS, SQUARES, ROLES = 48, 64, 5
BOARD_WIDTH, SUMMARY_WIDTH, HEAD_WIDTH = 64, 32, 32
# What 1.0 is in the file, and the limits of the engine's layers.
VALUE_UNIT, WEIGHT_UNIT, TALLY_UNIT = 256, 1024, 8
MOST_ACTIVATION, MOST_POOLED, MOST_EMBEDDED = 1023 / VALUE_UNIT, 4095 / VALUE_UNIT, 511 / VALUE_UNIT


def _activate(sums: Tensor) -> Tensor:
    return functional.hardtanh(sums, 0, MOST_ACTIVATION)


def _integers(values: Tensor, unit: float) -> Array:
    return (values.detach() * unit).round().clamp(-32767, 32767).to(torch.int16).numpy()


def _dense(weight: Tensor, bias: Tensor) -> Array:
    # The engine rounds a sum down, so its bias has half a unit more.
    return np.vstack([_integers(weight.T, WEIGHT_UNIT), _integers(bias + 0.5 / VALUE_UNIT, VALUE_UNIT)])


class TallyLayer(nn.Module):
    """It learns on standardised counts, and its export takes them as they are."""

    def __init__(self, examples: Array, width: int) -> None:
        super().__init__()
        self.linear = nn.Linear(examples.shape[1], width)
        self.mean = torch.tensor(examples.mean(axis=0), dtype=torch.float32)
        self.spread = torch.tensor(np.maximum(examples.std(axis=0), 0.7), dtype=torch.float32)

    def folded(self) -> tuple[Tensor, Tensor]:
        weight = self.linear.weight / self.spread
        return weight, self.linear.bias - weight @ self.mean

    def forward(self, tallies: Array) -> Tensor:
        return self.linear((torch.from_numpy(tallies) - self.mean) / self.spread)


def _sum_by_group(table: Tensor, members: Array, groups: Array, count: int) -> Tensor:
    """*groups* must be sorted."""
    firsts = np.searchsorted(groups, np.arange(count, dtype=groups.dtype))
    return functional.embedding_bag(
        torch.from_numpy(members.astype(np.int64)), table.contiguous(), torch.from_numpy(firsts), mode="sum"
    )


class RowSums(torch.autograd.Function):
    """An embedding bag. Its gradient is one too, and as such takes a fifth of the time of PyTorch's own."""

    @staticmethod
    def forward(context: Any, table: Tensor, rows: Array, boards: Array, board_count: int) -> Tensor:
        context.pairs = rows, boards, len(table)
        return _sum_by_group(table.detach(), rows, boards, board_count)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None, None, None]:
        rows, boards, row_count = context.pairs
        order = np.argsort(rows, kind="stable")
        return _sum_by_group(gradient, boards[order], rows[order], row_count), None, None, None


class Pieces(nn.Module):
    """A row is what a piece is worth anywhere plus on its square, so that rare squares need few games."""

    def __init__(self) -> None:
        super().__init__()
        self.anywhere = nn.Parameter(0.05 * torch.randn(KINDS // 2, 1, BOARD_WIDTH))
        self.by_size = nn.Parameter(torch.zeros(KINDS, 1, BOARD_WIDTH))
        self.by_square = nn.Parameter(torch.zeros(KINDS, SQUARES, BOARD_WIDTH))

    def rows(self) -> Tensor:
        rows = self.anywhere.repeat(2, 1, 1) + self.by_size + self.by_square
        return rows.clamp(-MOST_EMBEDDED, MOST_EMBEDDED).view(-1, BOARD_WIDTH)

    def forward(self, cells: Array) -> Tensor:
        filled = np.flatnonzero(cells != 0).astype(np.int32)
        rows = (cells.ravel()[filled].astype(np.int16) - 1) * SQUARES + (filled & SQUARES - 1).astype(
            np.int16
        )
        return RowSums.apply(self.rows(), rows, filled // SQUARES, len(cells))


class Model(nn.Module):
    def __init__(self, examples: Positions) -> None:
        super().__init__()
        self.pieces = Pieces()
        self.board = TallyLayer(examples.tallies, BOARD_WIDTH)
        self.summary = nn.Linear(BOARD_WIDTH, SUMMARY_WIDTH)
        self.pools = nn.Linear(ROLES * SUMMARY_WIDTH, HEAD_WIDTH, bias=False)
        self.overview = TallyLayer(examples.overview, HEAD_WIDTH)
        self.output = nn.Linear(HEAD_WIDTH, 1, bias=False)
        nn.init.constant_(self.summary.bias, 0.3)

    def forward(self, positions: Positions) -> Tensor:
        """The logarithm of the mover's odds."""
        summaries = _activate(
            self.summary(_activate(self.pieces(positions.cells) + self.board(positions.tallies)))
        )
        slots = np.repeat(np.arange(len(positions)) * ROLES, positions.board_counts) + positions.roles
        pools = torch.zeros(len(positions) * ROLES, SUMMARY_WIDTH).index_add(
            0, torch.from_numpy(slots), summaries
        )
        sums = self.pools(pools.clamp(max=MOST_POOLED).view(len(positions), -1)) + self.overview(
            positions.overview
        )
        return self.output(_activate(sums))[:, 0] + sums[:, 0]

    @torch.no_grad()
    def sharpen(self, factor: float) -> None:
        """Multiply the logarithm of the odds. The first lane also counts as it is, so its inputs grow."""
        self.output.weight[0, 1:] *= factor
        for source in (self.pools.weight, self.overview.linear.weight, self.overview.linear.bias):
            source[0] *= factor

    def tensors(self, draws: float) -> list[Array]:
        """As the file holds them."""
        board_weight, board_bias = self.board.folded()
        overview_weight, head_bias = self.overview.folded()
        return [
            _integers(self.pieces.rows(), VALUE_UNIT),
            _dense(board_weight * TALLY_UNIT, board_bias),
            _dense(self.summary.weight, self.summary.bias),
            _dense(torch.hstack([self.pools.weight, overview_weight * TALLY_UNIT]), head_bias),
            _integers(self.output.weight, WEIGHT_UNIT),
            _integers(torch.tensor([[draws]]), 1000),
        ]
