"""The 5D network in floating point. src/core/chess5d/evaluation has its twin in integers."""

from __future__ import annotations

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training.calibration import fit_draws, sigmoid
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
    undense,
)

KINDS, SQUARES, ROLES = 48, 64, 5
MARK_KINDS, MOST_MARK = 50, 255 / VALUE_UNIT
# A board's own tallies come first, and then those of its surroundings.
BOARD_TALLIES = 128
TALLY_UNIT, MOST_POOLED = 8, 4095 / VALUE_UNIT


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

    def unfold(self, weight: Tensor, bias: Tensor) -> None:
        self.linear.weight[: len(bias)] = weight * self.spread
        self.linear.bias[: len(bias)] = bias + weight @ self.mean

    def forward(self, tallies: Array) -> Tensor:
        return functional.linear(torch.from_numpy(tallies).float(), *self.folded())


class Pieces(nn.Module):
    """A row is what a piece is worth anywhere plus on its square, so that rare squares need few games."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.anywhere = nn.Parameter(0.05 * torch.randn(KINDS // 2, 1, width))
        self.by_size = nn.Parameter(torch.zeros(KINDS, 1, width))
        self.by_square = nn.Parameter(torch.zeros(KINDS, SQUARES, width))

    def rows(self) -> Tensor:
        rows = self.anywhere.repeat(2, 1, 1) + self.by_size + self.by_square
        return functional.hardtanh(rows, -MOST_EMBEDDED, MOST_EMBEDDED).flatten(0, 1)

    def start_from(self, tensor: Array) -> None:
        """What all squares have in common decays slowly, as it did when the file was trained."""
        rows = torch.tensor(tensor).view(KINDS, SQUARES, -1) / VALUE_UNIT
        width, common = rows.shape[2], rows.median(1, keepdim=True).values
        self.anywhere[..., :width] = (common[: KINDS // 2] + common[KINDS // 2 :]) / 2
        self.by_size[..., :width] = common - self.anywhere[..., :width].repeat(2, 1, 1)
        self.by_square[..., :width] = rows - common


class Marks(nn.Module):
    """The rows of what is attacked, undefended or in sight of a royal, made as those of pieces are."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.anywhere = nn.Parameter(torch.zeros(MARK_KINDS, 1, width))
        self.by_square = nn.Parameter(torch.zeros(MARK_KINDS, SQUARES, width))

    def rows(self) -> Tensor:
        return functional.hardtanh((self.anywhere + self.by_square) / 2, -MOST_MARK, MOST_MARK).flatten(0, 1)

    def start_from(self, tensor: Array) -> None:
        rows = 2 * torch.tensor(tensor).view(MARK_KINDS, SQUARES, -1) / VALUE_UNIT
        width, common = rows.shape[2], rows.median(1, keepdim=True).values
        self.anywhere[..., :width] = common
        self.by_square[..., :width] = rows - common


class Chess5dModel(Model):
    game = "chess5d"

    def __init__(self, examples: Positions, widths: list[int]) -> None:
        super().__init__()
        board_width, summary_width, head_width = widths
        self.pieces = Pieces(board_width)
        self.marks = Marks(board_width)
        self.details = [self.pieces.by_square, self.marks.by_square]
        self.board = TallyLayer(examples.tallies[:, :BOARD_TALLIES], board_width)
        self.surroundings = TallyLayer(examples.tallies[:, BOARD_TALLIES:], summary_width)
        self.summary = nn.Linear(board_width, summary_width)
        self.pools = nn.Linear(ROLES * summary_width, head_width, bias=False)
        self.overview = TallyLayer(examples.overview, head_width)
        self.output = nn.Linear(head_width, 1, bias=False)
        nn.init.constant_(self.summary.bias, 0.3)

    def forward(self, positions: Positions) -> Tensor:
        """The logarithm of the mover's odds."""
        # Many small steps in one direction would be lost in the file, so it learns with the rounded weights.
        table = rounded(torch.vstack([self.pieces.rows(), self.marks.rows()]), VALUE_UNIT)
        rows = RowSums.apply(table, positions.rows)
        boards = activate(rows + self.board(positions.tallies[:, :BOARD_TALLIES]))
        sketches = functional.linear(boards, rounded(self.summary.weight, WEIGHT_UNIT), self.summary.bias)
        summaries = activate(sketches + self.surroundings(positions.tallies[:, BOARD_TALLIES:]))
        slots = np.repeat(np.arange(len(positions)) * ROLES, positions.board_counts) + positions.roles
        pools = torch.zeros(len(positions) * ROLES, summaries.shape[1]).index_add(
            0, torch.from_numpy(slots), summaries
        )
        pooled = functional.hardtanh(pools, -1, MOST_POOLED).view(len(positions), -1)
        sums = functional.linear(pooled, rounded(self.pools.weight, WEIGHT_UNIT))
        sums = sums + self.overview(positions.overview)
        return head_odds(sums, self.output)

    @staticmethod
    def widths_in(tensors: list[Array]) -> list[int]:
        return [tensor.shape[1] for tensor in tensors[1:4]]

    def loss(self, odds: Tensor, targets: Array) -> Tensor:
        return functional.binary_cross_entropy_with_logits(odds, torch.from_numpy(targets))

    def chances(self, odds: Tensor) -> Array:
        return sigmoid(odds.numpy())

    def lead(self, odds: Tensor) -> Array:
        return odds.numpy()

    def sharpen(self, head: int, factor: float) -> None:
        sharpen_head(self.output, [self.pools.weight, *self.overview.linear.parameters()], factor)

    def tensors(self, chances: Array, results: Array) -> list[Array]:
        board_weight, board_bias = self.board.folded()
        overview_weight, head_bias = self.overview.folded()
        around_weight, around_bias = self.surroundings.folded()
        return [
            integers(self.pieces.rows(), VALUE_UNIT),
            dense(board_weight * TALLY_UNIT, board_bias),
            dense(self.summary.weight, self.summary.bias),
            dense(torch.hstack([self.pools.weight, overview_weight * TALLY_UNIT]), head_bias),
            integers(self.output.weight, WEIGHT_UNIT),
            integers(torch.tensor([[fit_draws(chances, results)]]), 1000),
            integers(self.marks.rows(), VALUE_UNIT),
            dense(around_weight * TALLY_UNIT, around_bias),
        ]

    @torch.no_grad()
    def start_from(self, tensors: list[Array]) -> None:
        rows, board, summary, head, output, _, marks, surroundings = tensors
        self.pieces.start_from(rows)
        self.marks.start_from(marks)
        for layer, tensor in ((self.board, board), (self.surroundings, surroundings)):
            weight, bias = undense(tensor)
            layer.unfold(weight / TALLY_UNIT, bias)
        load_dense(self.summary, summary)
        weight, bias = undense(head)
        pooled = ROLES * summary.shape[1]
        overlay(self.pools.weight, weight[:, :pooled], ROLES)
        self.overview.unfold(weight[:, pooled:] / TALLY_UNIT, bias)
        overlay(self.output.weight, torch.tensor(output) / WEIGHT_UNIT)
