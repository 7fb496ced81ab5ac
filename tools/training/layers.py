"""What every game's network is made of. src/core/network has the twins in integers."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from pyboard import _core
from training.data import Array, Positions

# What 1.0 is in the file, and the limits of the engine's layers.
VALUE_UNIT, WEIGHT_UNIT = 256, 1024
MOST_ACTIVATION, MOST_EMBEDDED = 1023 / VALUE_UNIT, 511 / VALUE_UNIT


def activate(sums: Tensor) -> Tensor:
    return functional.hardtanh(sums, 0, MOST_ACTIVATION)


def integers(values: Tensor, unit: float) -> Array:
    return (values.detach() * unit).round().clamp(-32767, 32767).to(torch.int16).numpy()


def rounded(values: Tensor, unit: float) -> Tensor:
    """As the file will hold them, with the gradient of the exact values: a straight-through estimator."""
    return values + ((values * unit).round() / unit - values).detach()


def dense(weight: Tensor, bias: Tensor) -> Array:
    # The engine rounds a sum down, so its bias has half a unit more.
    return np.vstack([integers(weight.T, WEIGHT_UNIT), integers(bias + 0.5 / VALUE_UNIT, VALUE_UNIT)])


def undense(tensor: Array) -> tuple[Tensor, Tensor]:
    """The weights and the biases that `dense` has stored."""
    stored = torch.tensor(tensor)
    return stored[:-1].T / WEIGHT_UNIT, (stored[-1] - 0.5) / VALUE_UNIT


def overlay(weight: Tensor, stored: Tensor, groups: int = 1) -> None:
    """Give a layer's first lanes the weights of a narrower one, whose inputs come in equal *groups*.

    New inputs count for nothing there, so the network says what it did. New lanes keep their random weights.
    """
    lanes = weight[: len(stored)].zero_().view(len(stored), groups, -1)
    lanes[:, :, : stored.shape[1] // groups] = stored.reshape(len(stored), groups, -1)


def load_dense(layer: nn.Linear, tensor: Array, groups: int = 1) -> None:
    weight, bias = undense(tensor)
    overlay(layer.weight, weight, groups)
    layer.bias[: len(bias)] = bias


class RowSums(torch.autograd.Function):
    """An embedding bag. A bag is a row of numbers in the table, from 1, and then of zeros."""

    @staticmethod
    def forward(context: Any, table: Tensor, bags: Array) -> Tensor:
        context.bags, context.row_count = bags, len(table)
        return torch.from_numpy(_core.sum_rows(bags, table.detach().numpy(), len(bags)))

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        return torch.from_numpy(_core.spread_sums(context.bags, gradient.numpy(), context.row_count)), None


def head_odds(sums: Tensor, output: nn.Linear) -> Tensor:
    """The first lane also counts as it is, so that a lead never stops growing."""
    return output(activate(sums))[:, 0] + sums[:, 0]


@torch.no_grad()
def sharpen_head(output: nn.Linear, sources: list[Tensor], factor: float) -> None:
    """Multiply what `head_odds` gives. *sources* are the weights and biases of its sums."""
    output.weight[0, 1:] *= factor
    for source in sources:
        source[0] *= factor


class Model(nn.Module, ABC):
    """A game's network in floating point. Its `forward` gives *odds*: logarithms, in the targets' shape."""

    game: str
    # There are far more of these than games can tell apart, so they decay faster.
    details: list[Tensor]

    @staticmethod
    @abstractmethod
    def widths_in(tensors: list[Array]) -> list[int]:
        """Those that a file's network has, as `__init__` takes them."""

    @abstractmethod
    def loss(self, odds: Tensor, targets: Array) -> Tensor: ...

    @abstractmethod
    def chances(self, odds: Tensor) -> Array: ...

    @abstractmethod
    def lead(self, odds: Tensor) -> Array:
        """The logarithm of the mover's odds against the next seat."""

    @abstractmethod
    def sharpen(self, head: int, factor: float) -> None:
        """Multiply the odds that one head gives."""

    def heads_of(self, positions: Positions) -> Array:
        return np.zeros(len(positions), int)

    @abstractmethod
    def tensors(self, chances: Array, results: Array) -> list[Array]:
        """As the file holds them. *chances* are its own, in positions that had these *results*."""

    @abstractmethod
    def start_from(self, tensors: list[Array]) -> None:
        """Take the weights of a file whose layers are no wider."""
