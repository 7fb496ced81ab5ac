"""The sound inputs from which each target of fuzz.py starts."""

from __future__ import annotations

import io
import json
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent / "tests"


def _samples(*patterns: str) -> list[str]:
    return [path.read_text("utf-8") for pattern in patterns for path in (TESTS / "samples").glob(pattern)]


def _games() -> list[str]:
    return _samples("*.5dpgn", "*.gype", "*.pgn")


def _positions() -> Iterator[tuple[str, str]]:
    """Each with the name of its game."""
    from pyboard._suites import read_suite

    for path in (TESTS / "suites").glob("*.perft"):
        for record in read_suite(io.BytesIO(path.read_bytes()), "")[:40]:
            yield record.game, record.position


def _as_json(game: str) -> dict[str, object]:
    from pyboard import read_game

    return read_game(io.StringIO(game)).to_dict()


def _records() -> Iterator[str]:
    yield from _games()
    yield from (json.dumps(_as_json(game)) for game in _games())
    for path in (TESTS / "records" / "cases").rglob("*.*"):
        yield path.read_text("utf-8", "replace")


def _questions() -> Iterator[str]:
    for line in map(json.loads, (TESTS / "view" / "routes.jsonl").read_text("utf-8").splitlines()):
        request = line["request"]
        yield f"{line['route']}\n{request if isinstance(request, str) else json.dumps(request)}"
    yield 'setup\n{"game": "chess5d", "set": {"size": "3x3"}, "add": ["1:1:w"], "put": {"a1": "K*"}}'
    yield 'setup\n{"game": "gype", "fen": "", "set": {"seats": "swn"}, "put": {"e5": "sF"}}'
    yield 'turn\n{"game": "gype", "start": "startpos", "move": "d1@", "known": ["d1@=E"]}'
    yield 'why_not\n{"game": "gype", "start": "startpos", "chain": ["d1"], "cell": "d3"}'
    yield 'goal\n{"game": "gype", "start": "startpos", "turn": "d1-d2", "goal": "reach d2"}'
    record = _as_json("1. e3 {[%clk 0:01:00]} (1. d4) / e6")
    for edit in ("play", "remove", "restore", "promote", "annotate", "review"):
        more = {"turns": ["Nf6"], "earlier": record, "earlier_path": [1], "comment": "c", "nags": [1]}
        yield "edit\n" + json.dumps({"record": record, "path": [0], "edit": edit, **more})
    for action in ("play", "resign", "offer_draw"):
        more = {"seat": 0, "turn": "Nf3", "clock": "60+1", "spent": 2, "offers": [1], "engines": []}
        yield "referee\n" + json.dumps({"record": record, "path": [0, 0], "action": action, **more})
    yield from ("view\n" + json.dumps({"game": game, "start": start}) for game, start in _positions())


def _referee() -> Iterator[str]:
    actions = "a0\nw9\nd1\na0\np0e3\np1d1-d2\nh0White=A\nr2\nwz\na0\nd0\nd1\nr0"
    yield from (f"{game}\n{start}\n9+1d1t1\n{actions}" for game, start in _positions())
    yield from (f"{json.dumps(json.loads(each))}\n\n\n{actions}" for each in _samples("*.referee.json"))


def _rooms() -> Iterator[str]:
    """The length of `by` is the player."""
    for opening, order, turn in (
        ({"game": "chess5d", "variant": "Standard", "levels": [None, None], "clock": "60t3"}, {}, "e3"),
        ({"game": "gype", "rules": ["noblock"], "levels": [None, None, 3]}, {"order": "STBFFBTS"}, "d1@"),
    ):
        requests = [
            {"by": by, "action": action, "number": 0, "ply": 0, "turn": turn, "name": "A", **order}
            for action in ("name", "ready", "play", "offer_draw", "resign", "rematch")
            for by in ("", "x")
        ]
        yield "\n".join(map(json.dumps, [opening, *requests]))


def _conversations() -> Iterator[str]:
    questions = "query status\ngo wtime 9 nodes 50\ngo perft 1\nd\n"
    options = "setoption name Seats value 3\nsetoption name OwnBook value true"
    for game, start in _positions():
        handshake = {"chess5d": "5duci", "gype": "ugi", "chess": "uci"}[game]
        yield f"{handshake}\n{options}\nposition {start}\n{questions}"


_SEEDS: dict[str, Callable[[], Iterable[str]]] = {
    "5dfen": lambda: [start for game, start in _positions() if game == "chess5d"],
    "gype": lambda: [start for game, start in _positions() if game == "gype"],
    "moves": lambda: ["(0T1)a1a2 !(1T1)Wb2>(0T1)b2 (-1T1)a1a2 (1T1)c2c4 submit !(L-1)O-O !K>>$(L+T-1)c4=N"],
    "c": lambda: [f"{game}\n{start}\ns2\nu\ne\nv\np2\nb9\nf" for game, start in _positions()],
    "network": lambda: [
        "pyboard network\n\1\0\7\0chess5d\1\0\1\0\1\0\0\0",
        "\1\0\0\x7f\1\0",
        "\1\0\0\x7f\1\0!",
        "\1\0\0\x7f\1\0" * 2,
        "\1\0\0\x7f\1\0" * 2 + "!",
    ],
    "games": lambda: _samples("*games.txt"),
    "records": _records,
    "trees": _games,
    "questions": _questions,
    "referee": _referee,
    "protocol": _conversations,
    "pickles": lambda: [*_games(), *(start for _, start in _positions())],
    "rooms": _rooms,
}


def seeds_for(target: str) -> list[str]:
    return list(_SEEDS[target]())
