"""Fits the search's constants by SPSA, in games of the engine against itself.

    tools/tune 'Relief*' ReverseFutilityMargin=200 --games 20000 --out reliefs

A constant is its name without the k, or a pattern. =VALUE starts it from another value. With none, it lists
them all. The same command resumes. The course of the values is drawn beside the journal, as reliefs.svg.
"""

from __future__ import annotations

import argparse
import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import asdict
from fnmatch import fnmatchcase
from pathlib import Path

from lab.charts import chart
from lab.options import new_parser, positive, run_command, workers_of
from lab.pairs import Pairs, Sides, contestant, stretches
from lab.spsa import Parameter, Plan, Spsa
from pyboard import InputError, _core
from pyboard._arena.limits import Limits
from pyboard._cli.common import progress_bar
from pyboard._errors import quoted
from pyboard._workers.journal import open_journal

_DEFAULT_NODES = 5000
_STEPS_BETWEEN_PLOTS = 200


def parameters_named(words: list[str]) -> list[Parameter]:
    chosen = {}
    for word in words:
        pattern, equals, start = word.partition("=")
        found = [each for each in _core.tunables if fnmatchcase(each.name, pattern)]
        if not found:
            raise InputError(f"no constant is named {quoted(pattern)}: tools/tune alone lists them")
        for each in found:
            if equals and not (
                re.fullmatch(r"-?[0-9]{1,9}", start) and each.least <= int(start) <= each.most
            ):
                raise InputError(
                    f"{each.name} runs from {each.least} to {each.most}, and cannot be {quoted(start)}"
                )
            chosen[each.name] = Parameter(
                each.name, int(start) if equals else each.usual, each.least, each.most
            )
    return [chosen[name] for name in sorted(chosen)]


def plot(path: Path, parameters: list[Parameter], course: list[tuple[int, list[float]]]) -> None:
    with chart(path, "games", "change, in percent of the constant's range") as axes:
        for place, each in enumerate(parameters):
            changes = [100 * (values[place] - each.start) / (each.most - each.least) for _, values in course]
            label = f"{each.name}: {each.start} to {course[-1][1][place]:.0f}"
            axes.plot([2 * pairs for pairs, _ in course], changes, label=label)
        axes.legend(fontsize="x-small", ncols=1 + len(parameters) // 16)


def tune(parameters: list[Parameter], arguments: argparse.Namespace) -> Spsa:
    plan = Plan((arguments.games + 1) // 2, arguments.push, arguments.rate, arguments.seed)
    limits = Limits(None if arguments.movetime else arguments.nodes, arguments.movetime, None)
    pairs = Pairs(arguments.game, plan.seed, arguments.timelines and tuple(arguments.timelines))
    settings = {
        "constants": parameters,
        **asdict(plan),
        **asdict(limits),
        **asdict(pairs),
    }
    spsa, picture = Spsa(parameters, plan), arguments.out.with_name(arguments.out.name + ".svg")
    course = [(0, list(spsa.values))]

    def learn(step: str, scores: list[float]) -> None:
        spsa.learn(step, scores)
        course.append((spsa.pairs_played, list(spsa.values)))

    def sides_of(step: str) -> Sides:
        first, second = (contestant("tuned", limits, each, None) for each in spsa.settings(step))
        return first, second

    with open_journal(arguments.out, "tune", settings) as journal, progress_bar("Tuning") as advance:
        for step, scores in journal.results.items():
            learn(step, scores)

        # A task takes the values as they are when a worker is nearly ready for it.
        def tasks() -> Iterator[tuple[str, range, Sides]]:
            for step, numbers in stretches(plan.pairs, sides_of("0"), journal.results.__contains__):
                yield step, numbers, sides_of(step)

        with closing(pairs.play(tasks(), workers_of(arguments))) as finished:
            for step, scores in finished:
                journal.add(step, scores)
                learn(step, scores)
                advance(spsa.pairs_played / plan.pairs)
                if len(course) % _STEPS_BETWEEN_PLOTS == 0:
                    plot(picture, parameters, course)
    plot(picture, parameters, course)
    return spsa


def main() -> None:
    parser = new_parser("tools/tune", __doc__)
    parser.add_argument("constants", nargs="*", metavar="NAME[=VALUE]")
    parser.add_argument("--out", type=Path, metavar="FILE", help="the journal")
    parser.add_argument("--games", type=positive(int), default=20_000)
    parser.add_argument("--seed", type=int, default=0)
    limit = parser.add_mutually_exclusive_group()
    limit.add_argument("--nodes", type=positive(int), default=_DEFAULT_NODES, help="for each turn")
    limit.add_argument("--movetime", type=positive(int), metavar="MS", help="for each turn")
    parser.add_argument(
        "--timelines", type=positive(int), nargs=2, metavar=("LEAST", "MOST"), help="of the openings"
    )
    parser.add_argument(
        "--push", type=positive(float), default=0.1, help="as a share of each range, at the end"
    )
    parser.add_argument(
        "--rate", type=positive(float), default=0.004, help="of a push, for each game won, at the end"
    )
    arguments = parser.parse_args()
    if not arguments.constants:
        for each in sorted(_core.tunables, key=lambda each: each.name):
            print(f"{each.name:28}{each.usual:>7}  from {each.least} to {each.most}")
        return
    if arguments.out is None or (arguments.timelines and arguments.game != "chess5d"):
        parser.error("--out is required, and --timelines is for chess5d")
    parameters = parameters_named(arguments.constants)
    for each, value in zip(parameters, tune(parameters, arguments).values, strict=True):
        print(
            f"PYBOARD_TUNABLE(k{each.name}, {round(value)}, {each.least}, {each.most});  // from {each.start}"
        )


if __name__ == "__main__":
    run_command(main)
