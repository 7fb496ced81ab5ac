"""`pyboard analyse --annotate`: a review of any number of games."""

from __future__ import annotations

import json
import sys
from collections import Counter, defaultdict
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from pyboard import _core
from pyboard._cli import common, sources
from pyboard._errors import printable
from pyboard._files import write_whole
from pyboard._review import figures_of
from pyboard._svg import chart
from pyboard._workers.cancellation import task_control
from pyboard.records import Game

# A plot's scores are capped here, where a game is as good as decided.
_DECIDED = 1500
_COUNTS = ("games", "turns", "inaccuracies", "mistakes", "blunders")

_Review = dict[str, Any]


class Effort(NamedTuple):
    limits: dict[str, Any]  # for each turn
    threads: int
    megabytes: int
    cores: int | None


def _reviews_of(games: list[Game], effort: Effort) -> list[_Review]:
    from pyboard._workers.workers import default_concurrency

    total, done = sum(game.end().ply() for game in games), count(1)
    with common.progress_bar("Analysing") as advance:

        def review(game: Game) -> _Review:
            engine = _core.Engine(effort.threads, effort.megabytes)
            return _core.review(
                game._record, engine, effort.limits, lambda: advance(next(done) / total), task_control()
            )

        return sources.on_every_core(
            review, games, effort.cores or max(1, default_concurrency() // effort.threads)
        )


def _plot(review: _Review) -> str:
    """With two seats, the scores are the first seat's. With more, they are the mover's."""
    scores = (
        (-1 if turn["seat"] and len(review["players"]) == 2 else 1)
        * max(-_DECIDED, min(turn["played"]["score"], _DECIDED))
        for turn in review["turns"]
    )
    return chart.draw([score / 100 for score in scores], "The score after each turn")


def _as_json(game: Game, review: _Review) -> str:
    more = {"review": review["players"], "reviewed_turns": list(map(figures_of, review["turns"]))}
    return json.dumps(game.to_dict() | more) + "\n"


def _players(games: list[Game], reviews: list[_Review]) -> dict[str, dict[str, float]]:
    """The sums of each player, those with the most games first. A seat with no name goes by its own."""
    sums: dict[str, Counter[str]] = defaultdict(Counter)
    for game, review in zip(games, reviews, strict=True):
        for seat, own in review["players"].items():
            name = game.headers.get(seat, "").strip()
            sums[seat if name in ("", "?") else name].update(
                own | {"games": 1, "loss": own["mean_loss"] * own["turns"]}
            )
    return {
        name: {each: own[each] for each in _COUNTS}
        | {"mean_loss": round(own["loss"] / max(own["turns"], 1), 4)}
        | ({"mean_luck": round(own["luck"] / own["games"], 4)} if "luck" in own else {})
        for name, own in sorted(sums.items(), key=lambda item: -item[1]["games"])
    }


def _table(players: dict[str, dict[str, float]]) -> str:
    has_luck = any("mean_luck" in own for own in players.values())
    rows = [
        "".join(f"{title:>13}" for title in (*_COUNTS, "lost a turn", *["luck a game"] * has_luck))
        + "  player"
    ]
    for name, own in players.items():
        cells = [*(f"{own[each]:,}" for each in _COUNTS), f"{own['mean_loss']:.1%}"]
        cells += [f"{own.get('mean_luck', 0):+.1%}"] * has_luck
        rows.append("".join(f"{cell:>13}" for cell in cells) + "  " + printable(name))
    return "\n".join(rows)


def annotate(
    source: sources.Games, effort: Effort, plot: Path | None, out: Path | None, as_json: bool
) -> None:
    games = [each.game for each in source]
    if out or not games:
        source.require_all_good()
    reviews = _reviews_of(games, effort)
    if plot:
        write_whole(plot, _plot(reviews[0]))
    common.write_or_print(
        "".join(map(_as_json, games, reviews)) if as_json else "\n".join(map(str, games)), out
    )
    if len(games) > 1:
        players = _players(games, reviews)
        # Games on stdout must stay a file that can be read again.
        summary = json.dumps({"players": players}) if as_json and out else _table(players)
        print(summary, file=sys.stdout if out else sys.stderr)
    source.require_all_good()
