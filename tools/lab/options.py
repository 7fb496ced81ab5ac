"""What the command lines of the tuner and the loop share."""

from __future__ import annotations

import argparse
import math
import sys
from collections.abc import Callable
from typing import TypeVar

from pyboard import Error
from pyboard._errors import printable
from pyboard._workers.workers import Workers, default_concurrency

NumberT = TypeVar("NumberT", int, float)


def positive(kind: Callable[[str], NumberT]) -> Callable[[str], NumberT]:
    def number(text: str) -> NumberT:
        value = kind(text)
        if not (math.isfinite(value) and 0 < value <= 10**12):
            raise argparse.ArgumentTypeError(f"{text} is not above 0 and at most 10^12")
        return value

    return number


def new_parser(program: str, description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        program, None, description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--game", choices=("chess5d", "gype"), default="chess5d")
    place = parser.add_mutually_exclusive_group()
    place.add_argument(
        "--concurrency", type=positive(int), help="local processes; one for each core by default"
    )
    place.add_argument("--scheduler", metavar="ADDRESS", help="play on this Dask cluster")
    return parser


def workers_of(arguments: argparse.Namespace) -> Workers:
    return Workers(arguments.concurrency or default_concurrency(), arguments.scheduler)


def run_command(command: Callable[[], None]) -> None:
    try:
        command()
    except KeyboardInterrupt:
        sys.exit(130)
    except (Error, OSError) as error:
        sys.exit(printable(f"error: {error}"))
