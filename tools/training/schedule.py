"""The settings of a training run. They lie apart, since PyTorch takes seconds to load."""

from __future__ import annotations

import argparse
from dataclasses import dataclass, field, fields, replace
from typing import Any


def _setting(default: float, meaning: str) -> Any:
    return field(default=default, metadata={"help": meaning})


@dataclass(frozen=True)
class Schedule:
    epochs: int = _setting(8, "how often it sees each position")
    batch: int = _setting(4096, "the positions in one step")
    rate: float = _setting(0.012, "the learning rate at the start, from which it falls to 0")
    decay: float = _setting(0.1, "the weight decay")
    detail_decay: float = _setting(3.0, "the weight decay of what a piece is worth on one square")
    foresight: float = _setting(0.75, "the lambda of TD(lambda): 0 learns the score, and 1 the result")
    seed: int = _setting(0, "of all that is random")


def add_schedule(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("training")
    for setting in fields(Schedule):
        flag = f"--{setting.name.replace('_', '-')}"
        group.add_argument(flag, type=type(setting.default), help=setting.metadata["help"])


def chosen_schedule(
    parser: argparse.ArgumentParser, arguments: argparse.Namespace, usual: Schedule
) -> Schedule:
    given = {setting.name: getattr(arguments, setting.name) for setting in fields(Schedule)}
    schedule = replace(usual, **{name: value for name, value in given.items() if value is not None})
    if min(schedule.epochs, schedule.batch) < 1 or not 0 <= schedule.foresight <= 1:
        parser.error("--epochs and --batch must be positive, and --foresight from 0 to 1")
    if not all(
        0 <= each < 2**63 for each in (schedule.rate, schedule.decay, schedule.detail_decay, schedule.seed)
    ):
        parser.error("--rate, --decay, --detail-decay and --seed must be finite, and cannot be negative")
    return schedule
