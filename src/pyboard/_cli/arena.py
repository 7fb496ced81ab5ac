"""`pyboard match` and `pyboard selfplay`."""

from __future__ import annotations

import os
import re
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pyboard import _core, _names
from pyboard._cli import common

if TYPE_CHECKING:
    from pyboard._arena.client import EngineSpec
    from pyboard._arena.statistics import Sprt

_PROTOCOLS = {"chess5d": ("5duci", "ugi"), "gype": ("ugi",), "chess": ("uci", "ugi")}

SeatsOption = Annotated[str, typer.Option("--seats", help="Gype: 2, 3 or 4.")]
RulesOption = Annotated[str, typer.Option("--rules", help="Gype: -, or any of chaos,noblock,random.")]
MaxTurnsOption = Annotated[int, typer.Option("--max-turns", min=1, help="Then the game is a draw.")]


def _starts(
    game: common.GameName | None, variant: str | None, seats: str, rules: str, seed: int, count: int
) -> list[_core.Game]:
    if game != common.GameName.GYPE or variant is not None:
        return [common.chosen_position(game, variant, None, None)]
    return [
        _names.gype_start(_names.parse_seats(seats), rules, seed + index)
        for index in range(count if "random" in rules else 1)
    ]


def _for_engine(number: int, values: list[str] | None) -> list[str]:
    """A value that starts with "N:" is for engine N alone."""
    matches = (re.fullmatch(r"(?:(\d):)?(.*)", value, re.DOTALL) for value in values or ())
    return [each[2] for each in matches if each and each[1] in (None, str(number))]


def _engine(
    number: int,
    command: str,
    game: str,
    names: list[str],
    options: list[str] | None,
    protocols: list[str] | None,
) -> EngineSpec:
    from pyboard._arena.client import EngineSpec

    try:
        words = shlex.split(command, posix=os.name == "posix")
    except ValueError as error:
        raise typer.BadParameter(f"--engine {command!r}: {error}") from None
    protocol = (_for_engine(number, protocols) or _PROTOCOLS[game][:1])[-1]
    pairs = [option.partition("=") for option in _for_engine(number, options)]
    if not words or protocol not in _PROTOCOLS[game]:
        raise typer.BadParameter(
            f"engine {number} needs a command, and {' or '.join(_PROTOCOLS[game])} as its protocol"
        )
    if not all(name and equals and (name + value).isprintable() for name, equals, value in pairs):
        raise typer.BadParameter(
            "an --option is NAME=VALUE on one line, or 1:NAME=VALUE for the first engine alone"
        )
    settings = [("Game", game)] if protocol == "ugi" and game != "gype" else []
    settings += [(name, value) for name, _, value in pairs]
    name = names[number - 1] if number <= len(names) else f"{number}: {command}"
    return EngineSpec(
        name,
        tuple(word.strip('"') if os.name != "posix" else word for word in words),
        protocol,
        tuple(settings),
    )


def _clock(text: str | None) -> tuple[float, float] | None:
    if text is None:
        return None
    found = re.fullmatch(r"(\d{1,6}(?:\.\d+)?)(?:\+(\d{1,6}(?:\.\d+)?))?", text)
    if not found:
        raise typer.BadParameter("--tc is seconds and an increment, as in 10+0.1")
    return float(found[1]), float(found[2] or 0)


def _sprt(bounds: tuple[float, float] | None, model: str, seats: int) -> Sprt | None:
    from pyboard._arena.statistics import WIDEST_BOUND, Sprt

    if bounds is None:
        return None
    if model not in WIDEST_BOUND or seats != 2:
        raise typer.BadParameter(f"--sprt needs two seats, and a model of {' or '.join(WIDEST_BOUND)}")
    if not -WIDEST_BOUND[model] <= bounds[0] < bounds[1] <= WIDEST_BOUND[model]:
        raise typer.BadParameter(f"a {model} --sprt needs ELO0 < ELO1, within {WIDEST_BOUND[model]} of zero")
    return Sprt(*bounds, model=model)


def match(
    engine: Annotated[
        list[str], typer.Option(metavar="CMD", help="Give two, or one for each seat. No shell runs it.")
    ],
    out: Annotated[
        Path, typer.Option(metavar="FILE", help="The records. FILE.journal lets the same command resume.")
    ],
    games: Annotated[int, typer.Option(min=1, max=10**7)] = 100,
    game: common.GameOption = None,
    nodes: Annotated[int | None, typer.Option(min=1, max=10**12)] = None,
    movetime: Annotated[
        int | None, typer.Option(min=1, max=10**9, metavar="MS", help="Default, with no other limit: 100.")
    ] = None,
    tc: Annotated[str | None, typer.Option(metavar="10+0.1", help="A clock in seconds.")] = None,
    max_turns: MaxTurnsOption = 400,
    timeout: Annotated[
        float,
        typer.Option(min=0, max=10**6, metavar="SECONDS", help="An engine this far past its limit has hung."),
    ] = 3.0,
    openings: Annotated[
        str, typer.Option(metavar="FILE|random", help="Games, or a position on each line.")
    ] = "random",
    seed: int = 0,
    variant: common.VariantOption = None,
    seats: SeatsOption = "2",
    rules: RulesOption = "noblock",
    name: Annotated[list[str] | None, typer.Option(help="For each engine, in order.")] = None,
    option: Annotated[
        list[str] | None, typer.Option(metavar="[N:]NAME=VALUE", help="For engine N, or for all.")
    ] = None,
    protocol: Annotated[list[str] | None, typer.Option(metavar="[N:]5duci|ugi|uci")] = None,
    sprt: Annotated[
        tuple[float, float] | None, typer.Option(metavar="ELO0 ELO1", help="Stop once one is accepted.")
    ] = None,
    sprt_model: Annotated[str, typer.Option(metavar="normalized|logistic")] = "normalized",
    plot: Annotated[Path | None, typer.Option(metavar="SVG", help="Draw the Elo over the match.")] = None,
    concurrency: common.ConcurrencyOption = None,
    scheduler: common.SchedulerOption = None,
    as_json: common.JsonOption = False,
) -> None:
    """Play engines against each other, and report the first one's Elo."""
    from pyboard._arena.match import Match, run_match
    from pyboard._arena.openings import read_openings
    from pyboard._arena.referee import Limits
    from pyboard._arena.workers import Workers
    from pyboard._cli import standings

    kind = str(game or common.GameName.CHESS5D)
    starts = (
        _starts(game, variant, seats, rules, seed, games)
        if openings == "random"
        else read_openings(Path(openings), kind, common.print_warning)
    )
    seat_count = starts[0].seats()
    if len(engine) not in (2, seat_count) or any(start.seats() != seat_count for start in starts):
        raise typer.BadParameter(
            "give --engine twice, or once for each seat, and openings with the same seats"
        )
    engines = [
        _engine(number, command, kind, name or [], option, protocol)
        for number, command in enumerate(engine, 1)
    ]
    limits = Limits(nodes, movetime or (None if nodes or tc else 100), _clock(tc), max_turns, timeout)
    plan = Match(
        engines, starts, openings == "random", games, seed, limits, _sprt(sprt, sprt_model, seat_count)
    )
    with standings.live_table(games) as show:
        standing = run_match(plan, out, Workers(concurrency or 1, scheduler), show)
    if plot:
        standings.write_plot(plot, standing, seat_count)
    if as_json:
        common.print_json(standing.summary())
    else:
        print("\n".join(f"{label}: {text}" for label, text in standings.rows(standing.summary(), games)))


def selfplay(
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="The shards. The same command resumes.")],
    games: Annotated[int, typer.Option(min=1, max=10**7)] = 100,
    game: common.GameOption = None,
    nodes: Annotated[int, typer.Option(min=1, max=10**12, help="For each turn.")] = 10_000,
    max_turns: MaxTurnsOption = 400,
    seed: int = 0,
    variant: common.VariantOption = None,
    seats: SeatsOption = "2",
    rules: RulesOption = "noblock",
    window: Annotated[
        tuple[int, int], typer.Option(metavar="TIMELINES TURNS", help="5D: what an observation holds.")
    ] = (9, 32),
    games_per_shard: Annotated[
        int | None, typer.Option(min=1, help="Default: 16, or 200 with --compact.")
    ] = None,
    compact: Annotated[
        bool,
        typer.Option(
            "--compact",
            help="Only turns and scores, to train a network. In every variant, seating and set of rules.",
        ),
    ] = False,
    network: Annotated[
        Path | None, typer.Option(metavar="FILE", help="With --compact: in place of the built-in one.")
    ] = None,
    concurrency: common.ConcurrencyOption = None,
    scheduler: common.SchedulerOption = None,
    as_json: common.JsonOption = False,
) -> None:
    """Write training data from the engine's games against itself."""
    from pyboard._arena.selfplay import compact_recipe, run_selfplay, shard_recipe
    from pyboard._arena.workers import Workers, default_concurrency
    from pyboard._episode_settings import EpisodeSettings
    from pyboard._networks import read_network

    start = _starts(game, variant, seats, rules, seed, 1)[0]
    if (compact and start.name() == "chess") or (network and not compact):
        raise typer.BadParameter("--compact is for 5D chess and Gype, and --network needs --compact")
    if compact and (seats, rules) != ("2", "noblock"):
        raise typer.BadParameter("--compact plays every seating and set of rules")
    if compact:
        weights = read_network(network) if network else None
        recipe = compact_recipe(start.name(), start.position() if variant else None, max_turns, weights, seed)
    else:
        recipe = shard_recipe(
            EpisodeSettings(start.name(), start.position(), max_turns, *window, "random" in rules), seed
        )
    with common.progress_bar("Playing") as advance:
        shards = run_selfplay(
            recipe,
            games=games,
            games_per_shard=games_per_shard or (200 if compact else 16),
            nodes=nodes,
            seed=seed,
            out=out,
            workers=Workers(concurrency or default_concurrency(), scheduler),
            on_progress=advance,
        )
    if as_json:
        common.print_json({"games": games, "shards": list(map(str, shards))})
    else:
        print(f"{games} games in {len(shards)} shards in {out}")
