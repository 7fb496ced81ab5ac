"""What the page asks, as functions from JSON to JSON. No game is remembered between requests."""

from __future__ import annotations

import io
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from pyboard import _core, _names, chess5d, gype
from pyboard._errors import InputError, StoppedError
from pyboard._games import wrap
from pyboard._scores import score_sign, score_text
from pyboard.records import Game, read_game

Json = dict[str, Any]
ValueT = TypeVar("ValueT")

MAX_SEARCH_SECONDS = 30.0
_VERDICT_SECONDS = 5.0
# The engine that searched last is the warmest, and it is the next to be taken.
_idle_engines: list[_core.Engine] = []
_idle_lock = threading.Lock()


def _field(request: Json, name: str, kind: type[ValueT], default: ValueT | None = None) -> ValueT:
    value = request.get(name, default)
    if not isinstance(value, kind):
        raise InputError(f"the request's {name} must be a {kind.__name__}")
    return value


def _strings(request: Json, name: str) -> list[str]:
    values = _field(request, name, list, [])
    if not all(isinstance(value, str) for value in values):
        raise InputError(f"the request's {name} must be strings")
    return values


def _start(request: Json) -> _core.Game:
    name = _field(request, "game", str)
    if name not in ("chess5d", "gype"):
        raise InputError("this board plays 5D chess and Table Gype. For orthodox chess, attach any chess GUI")
    return _core.open_game(
        name, _field(request, "start", str), _names.as_seed(_field(request, "seed", int, 0))
    )


def _game(request: Json) -> _core.Game:
    game = _start(request)
    for word in _strings(request, "words"):
        game.push(word)
    return game


def _table(request: Json) -> gype.Board:
    board = wrap(_game(request))
    if not isinstance(board, gype.Board):
        raise InputError("only Gype has dice")
    return board


def _saved(game: _core.Game, headers: dict[str, str]) -> Json:
    return {"game": game.name(), "start": game.start(), "words": game.history(), "headers": headers}


def new(request: Json) -> Json:
    if _field(request, "game", str) == "gype":
        seats, rules = _field(request, "players", int, 2), ",".join(_strings(request, "rules"))
        return _saved(_names.gype_start(seats, rules, _field(request, "seed", int, 0)), {})
    return _saved(_core.open_chess5d(variant=_field(request, "variant", str, "")), {})


def variants(request: Json) -> Json:
    return {"variants": [variant.name for variant in chess5d.variants()]}


def load(content: bytes) -> Json:
    """A game file, a 5DFEN or a Gype position."""
    words = content.decode("utf-8-sig", "replace").split(maxsplit=5)
    if len(words) == 4 and words[0].count("/") == 9:
        return _saved(_core.open_game("gype", " ".join(["fen", *words])), {})
    record = read_game(io.BytesIO(content))
    saved = _saved(record.end()._replayed(), dict(record.headers))
    _start(saved)
    return saved | {
        "comments": [node.comment for node in record.mainline()],
        "warnings": [f"line {each.line}: {each.cause}" for each in record.warnings],
    }


def _outcome(game: _core.Game) -> Json | None:
    try:
        _, winner, rule = game.verdict(_names.control_with(_VERDICT_SECONDS))
    except StoppedError:
        return {"rule": "unknown", "winner": -1}
    return {"rule": rule, "winner": winner} if rule else None


def view(request: Json) -> Json:
    """The position after `words`, with the words as the core spells them."""
    game = _game(request)
    answer = wrap(game).to_dict() | {
        "words": game.history(),
        "seat": game.seat_to_move(),
        "seat_names": game.seat_names(),
        "outcome": _outcome(game),
    }
    if isinstance(game, _core.Chess5d):
        answer["check"] = game.is_check()
        answer["legal"] = [[_core.move_text(code), *_spots(game, code)] for code in game.moves()]
    return answer


def _spots(game: _core.Game, code: int) -> list[list[int]]:
    return [
        [line, 2 * turn + game.seat_to_move(), square] for line, turn, square in _core.move_parts(code)[:2]
    ]


def turns(request: Json) -> Json:
    """Each finished turn: its seat, its text, and how many words lead up to its end."""
    game = _start(request)
    rows, pending = [], []
    for count, word in enumerate(_strings(request, "words"), 1):
        pending.append(word)
        if word == "submit" or game.name() == "gype":
            seat = game.seat_to_move()
            rows.append(
                {
                    "seat": seat,
                    "text": _core.play_and_spell(
                        game, " ".join(each for each in pending if each != "submit")
                    ),
                    "end": count,
                }
            )
            pending = []
    return {"turns": rows}


def choices(request: Json) -> Json:
    """What can follow a Gype die's cell and its landings so far."""
    board, chain = _table(request), _strings(request, "chain")
    hops = board.next_hops(":".join(chain))
    if len(chain) > 1:
        return {
            "hops": hops,
            "destinations": [],
            "routes": {},
            "steps": [],
            "hats": [],
            "crossed": board.parse_move(":".join(chain)).rolled,
        }
    # The way to each further cell, hop by hop.
    routes = {cell: [cell] for cell in hops}
    for cell in (fringe := list(hops)):
        for landing in board.next_hops(":".join([*chain, *routes[cell]])):
            if landing not in routes:
                routes[landing] = [*routes[cell], landing]
                fringe.append(landing)
    return {
        "hops": hops,
        "destinations": board.destinations(chain[0]),
        "routes": routes,
        "steps": [move.target for move in board.steps(chain[0])],
        "hats": [move.path for move in board.hat_paths(chain[0])],
        "crossed": [],
    }


def reorder(request: Json) -> Json:
    """Swap two dice before play, or with no cells, let the engine choose the order."""
    board, seat, cells = _table(request), _field(request, "seat", str), _strings(request, "cells")
    order = list(board.order(seat) if cells else board.best_order(seat))
    home = [cell for cell, die in board.dice().items() if die[0] == seat]
    if cells:
        if len(cells) != 2 or not set(cells) <= set(home):
            raise InputError("choose two of that seat's dice to swap")
        first, second = map(home.index, cells)
        order[first], order[second] = order[second], order[first]
    board.reorder(seat, "".join(order))
    return {"start": board.position()}


def record(request: Json) -> Json:
    game = Game.from_board(wrap(_game(request)))
    game.headers.update(_field(request, "headers", dict, {}))
    for node, comment in zip(game.mainline(), _strings(request, "comments"), strict=False):
        node.comment = comment
    end = game.end()._replayed()
    if (outcome := _outcome(end)) and outcome["rule"] != "unknown":
        game.headers["Result"] = _names.result_text(end.seats(), outcome["winner"])
    return {"text": game.to_pgn()}


def _line(game: _core.Game, line: _core.SearchLine) -> Json:
    first = line.turns[0]
    if isinstance(game, _core.Gype):
        words, paths = [first], [list[Any](game.parse_move(first).path)]
    else:
        words, paths = (
            [*first.split(), "submit"],
            [_spots(game, _core.parse_move(word)) for word in first.split()],
        )
    trial = game.clone()
    text = " / ".join(
        _core.play_and_spell(trial, turn).partition("=" if game.name() == "gype" else "\n")[0]
        for turn in line.turns
    )
    sign = score_sign(game)
    return {
        "words": words,
        "paths": paths,
        "text": text,
        "score": sign * line.score,
        "label": score_text(sign * line.score, sign * line.mate),
    }


@contextmanager
def _engine() -> Iterator[_core.Engine]:
    with _idle_lock:
        engine = _idle_engines.pop() if _idle_engines else _core.Engine(1, 32)
    try:
        yield engine
    finally:
        _idle_engines.append(engine)


def prepare_search(request: Json) -> Callable[[_core.Control, Callable[[Json], object]], None]:
    """Checks the request now. The function that it returns reports each depth, and then the end."""
    game = _game(request)
    seconds = max(0, min(_field(request, "milliseconds", int, 1000), 1000 * MAX_SEARCH_SECONDS)) / 1000
    lines = max(1, min(_field(request, "lines", int, 1), 8))
    seed = _names.as_seed(_field(request, "seed", int, 0))
    options = _core.SearchOptions(
        movetime=seconds, multipv=lines, skill=_field(request, "skill", int, 20), seed=seed
    )

    def search(control: _core.Control, send: Callable[[Json], object]) -> None:
        def tell(report: _core.SearchReport, done: bool = False) -> None:
            send({"depth": report.depth, "done": done, "lines": [_line(game, line) for line in report.lines]})

        # A search goes on past its time until it knows one legal turn, but a server cannot wait for ever.
        limit = threading.Timer(MAX_SEARCH_SECONDS + _VERDICT_SECONDS, control.abort)
        limit.daemon = True
        limit.start()
        try:
            with _engine() as engine:
                report = engine.search(game, options, control, tell)
            tell(report, done=True)
        finally:
            limit.cancel()

    return search


QUESTIONS: dict[str, Callable[[Json], Json]] = {
    function.__name__: function for function in (variants, new, view, turns, choices, reorder, record)
}
