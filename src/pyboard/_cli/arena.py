"""`pyboard match` and `pyboard selfplay`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pyboard import _core, _names
from pyboard._cli import common, usage

if TYPE_CHECKING:
    from pyboard._arena.statistics import Sprt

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
    context: typer.Context,
    out: Annotated[
        Path, typer.Option(metavar="FILE", help="The records. FILE.journal lets the same command resume.")
    ],
    engine: Annotated[
        list[str] | None,
        typer.Option(
            metavar="CMD|self",
            help="Give two, one for each seat, or more for a tournament. No shell runs it. "
            "Default: two of self, which is the engine inside this program.",
        ),
    ] = None,
    games: Annotated[
        int, typer.Option(min=1, max=10**7, help="For each pairing. More extends a match.")
    ] = 100,
    gauntlet: Annotated[
        bool, typer.Option("--gauntlet", help="Only the first engine meets the others.")
    ] = False,
    game: common.GameOption = None,
    nodes: Annotated[
        list[str] | None, typer.Option(metavar="[N:]NODES", help="For engine N, or for all.")
    ] = None,
    movetime: Annotated[
        list[str] | None, typer.Option(metavar="[N:]MS", help="Default, with no other limit: 100.")
    ] = None,
    tc: Annotated[
        list[str] | None,
        typer.Option(
            metavar="[N:]10+0.1", help="A clock in seconds. Add d3 for a delay, or t3 for one a timeline."
        ),
    ] = None,
    adjudicate_win: Annotated[
        tuple[int, int] | None,
        typer.Option(metavar="SCORE ROUNDS", help="When all engines agree on such a lead for so long."),
    ] = None,
    adjudicate_draw: Annotated[
        tuple[int, int, int] | None,
        typer.Option(metavar="SCORE ROUNDS TURN", help="When none sees more for so long, from this turn on."),
    ] = None,
    max_turns: MaxTurnsOption = 400,
    timeout: Annotated[
        float,
        typer.Option(min=0, max=10**6, metavar="SECONDS", help="An engine this far past its limit has hung."),
    ] = 3.0,
    restart: Annotated[bool, typer.Option("--restart", help="Start new processes for each game.")] = False,
    openings: Annotated[
        str,
        typer.Option(
            metavar="FILE|random|pool",
            help="Games, or a position, FEN or EPD on each line. The pool has level 5D openings.",
        ),
    ] = "random",
    timelines: Annotated[
        tuple[int, int] | None,
        typer.Option(metavar="LEAST MOST", help="Only the openings that have so many."),
    ] = None,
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
    log: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Add all that the engines are told and say, stderr too."),
    ] = None,
    concurrency: common.ConcurrencyOption = None,
    scheduler: common.SchedulerOption = None,
    as_json: common.JsonOption = False,
) -> None:
    """Play engines against each other, and report the first one's Elo or a tournament's table."""
    from pyboard._arena.adjudication import Adjudication
    from pyboard._arena.games import Terms
    from pyboard._arena.match import Match, journal_of, run_match
    from pyboard._arena.openings import Book, pool, read_openings
    from pyboard._arena.standing import Standing
    from pyboard._cli import standings
    from pyboard._cli.contestants import contestants
    from pyboard._clients.client import INNER
    from pyboard._workers.workers import Workers, default_concurrency

    engine = engine or [INNER, INNER]
    is_random, is_pool = openings == "random", openings == "pool" and not Path(openings).is_file()
    book_file = None if is_random or is_pool else Path(openings)
    usage.refuse_unused(context, not is_random, "--variant --seats --rules", "with a file of --openings")
    usage.refuse_unused(context, is_random, "--timelines", "with random openings")
    usage.refuse_unused(context, set(engine) == {INNER}, "--restart --timeout", f"on {INNER}")
    if is_pool and game not in (None, common.GameName.CHESS5D):
        raise typer.BadParameter("the pool of openings is for chess5d")
    usage.refuse_unused(context, game != common.GameName.GYPE, "--seats --rules", "without --game gype")
    usage.refuse_unused(context, sprt is None, "--sprt-model", "without --sprt")
    usage.refuse_unused(context, scheduler, "--concurrency", "with --scheduler")
    usage.check_outputs({"--out": out}, {"--openings": book_file})
    usage.check_outputs(
        {"the journal": journal_of(out), "--plot": plot, "--log": log},
        {"--out": out, "--openings": book_file},
    )
    if book_file is not None:
        book = read_openings(book_file, game, common.print_warning)
    else:
        book = pool(seed) if is_pool else Book(_starts(game, variant, seats, rules, seed, games), [], True)
    if timelines:
        book = book.with_timelines(*timelines)
    kind, seat_count = book.starts[0].name(), book.starts[0].seats()
    is_tournament = len(engine) > seat_count == 2
    if not (is_tournament or len(engine) in (2, seat_count)) or any(
        start.seats() != seat_count for start in book.starts
    ):
        raise typer.BadParameter(
            "give --engine at least twice, or once for each seat, and openings with the same seats"
        )
    if (is_tournament and (sprt or plot)) or (gauntlet and seat_count > 2):
        raise typer.BadParameter("--sprt and --plot are for one pairing, and --gauntlet is for two seats")
    if (adjudicate_win and min(adjudicate_win) < 1) or (
        adjudicate_draw and (min(adjudicate_draw) < 0 or adjudicate_draw[1] < 1)
    ):
        raise typer.BadParameter(
            "adjudication needs at least one round, a positive score for a win, and no negative number"
        )
    terms = Terms(
        max_turns,
        timeout,
        Adjudication(adjudicate_win, adjudicate_draw) if adjudicate_win or adjudicate_draw else None,
    )
    entered = contestants(
        engine, kind, name=name, option=option, protocol=protocol, nodes=nodes, movetime=movetime, tc=tc
    )
    plan = Match(entered, book, games, seed, terms, _sprt(sprt, sprt_model, seat_count), gauntlet, restart)
    total = games * len(plan.tables())
    # At fixed nodes, our own engine plays the same games however busy the machine is.
    is_untimed = (
        set(engine) == {INNER} and not (movetime or tc) and all(each.limits.nodes for each in entered)
    )
    workers = Workers(concurrency or (default_concurrency() if is_untimed else 1), scheduler)
    with standings.live_table(total) as show:
        standing = run_match(plan, out, log, workers, show)
    if plot and isinstance(standing, Standing):
        standings.write_plot(plot, standing)
    if as_json:
        common.print_json(standing.summary())
    else:
        print(standings.report(standing.summary(), total))


def selfplay(
    context: typer.Context,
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
    from pyboard._episode_settings import EpisodeSettings
    from pyboard._networks import read_network
    from pyboard._selfplay.selfplay import compact_recipe, run_selfplay, shard_recipe
    from pyboard._workers.workers import Workers, default_concurrency

    start = _starts(game, variant, seats, rules, seed, 1)[0]
    if (compact and start.name() == "chess") or (network and not compact):
        raise typer.BadParameter("--compact is for 5D chess and Gype, and --network needs --compact")
    usage.refuse_unused(context, start.name() != "gype", "--seats --rules", "without --game gype")
    usage.refuse_unused(
        context, compact, "--seats --rules", "with --compact, which plays every seating and set of rules"
    )
    usage.refuse_unused(context, compact or start.name() == "gype", "--window", "on Gype or with --compact")
    usage.refuse_unused(context, scheduler, "--concurrency", "with --scheduler")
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
