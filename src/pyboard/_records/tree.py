"""A game as a tree of turns."""

from __future__ import annotations

import io
from collections.abc import Iterator, Mapping, MutableMapping
from typing import Any, Self

from pyboard import _core, _names
from pyboard._errors import InputError, quoted
from pyboard._games import AnyBoard, wrap
from pyboard._names import turn_text

_KNOWN_KEYS = {
    key.lower(): key
    for key in (
        *("Event", "Site", "Date", "Round", "White", "Black", "South", "West", "North", "East", "Result"),
        *("Termination", "Game", "Position", "Board", "Variant", "Mode", "Size", "Timeline", "Promotions"),
        *("InitialMultiverses", "FEN", "SetUp"),
    )
}
_PICKLE_VERSION = 1


class Headers(MutableMapping[str, str]):
    """Keys match in any letter case."""

    def __init__(self, items: Mapping[str, str] | None = None) -> None:
        self._items: dict[str, tuple[str, str]] = {}
        self.update(items or {})

    def __getitem__(self, key: str) -> str:
        return self._items[key.lower()][1]

    def __setitem__(self, key: str, value: str) -> None:
        if key.split() != [key] or not key.isprintable() or not set(key).isdisjoint("\"“”„″'[]"):
            raise InputError(f"{quoted(key)} cannot be a header's name: use letters and digits")
        self._items[key.lower()] = (_KNOWN_KEYS.get(key.lower(), key), str(value))

    def __delitem__(self, key: str) -> None:
        del self._items[key.lower()]

    def __iter__(self) -> Iterator[str]:
        return (key for key, _ in self._items.values())

    def __len__(self) -> int:
        return len(self._items)

    def __repr__(self) -> str:
        return f"Headers({dict(self)!r})"


def play_turn(game: _core.Game, turn: str) -> str:
    """Play a turn, and return it in the core's own spelling."""
    before = len(game.history())
    game.push_turn(turn)
    return " ".join(word for word in game.history()[before:] if word != "submit")


def undo_turn(game: _core.Game) -> None:
    game.pop()
    while isinstance(game, _core.Chess5d) and game.mid_turn():
        game.pop()


class GameNode:
    """The position after one turn. `move` is that turn in the protocol's spelling, with Gype's rolls."""

    __slots__ = ("comment", "move", "nags", "parent", "starting_comment", "variations")

    def __init__(self, parent: GameNode | None, move: str) -> None:
        self.parent = parent
        self.move = move
        self.variations: list[GameNode] = []
        self.comment = self.starting_comment = ""
        self.nags: set[int] = set()

    def _path(self) -> list[GameNode]:
        nodes = [self]
        while nodes[-1].parent is not None:
            nodes.append(nodes[-1].parent)
        return nodes[::-1]

    def _replayed(self) -> _core.Game:
        game = self.game()._start.clone()
        for node in self._path()[1:]:
            game.push_turn(node.move)
        return game

    def game(self) -> Game:
        root = self._path()[0]
        assert isinstance(root, Game)
        return root

    def board(self) -> AnyBoard:
        """A new board at this node."""
        return wrap(self._replayed())

    def ply(self) -> int:
        return len(self._path()) - 1

    def next(self) -> GameNode | None:
        return self.variations[0] if self.variations else None

    def mainline(self) -> Iterator[GameNode]:
        node = self
        while node.variations:
            node = node.variations[0]
            yield node

    def mainline_moves(self) -> Iterator[str]:
        return (node.move for node in self.mainline())

    def end(self) -> GameNode:
        return [self, *self.mainline()][-1]

    def add_variation(self, turn: object, *, comment: str = "") -> GameNode:
        """Add a legal turn after this node. The first one added is the main line."""
        game = self._replayed()
        node = GameNode(self, play_turn(game, turn_text(turn)))
        if game.mid_turn():
            raise InputError(f"{quoted(node.move)} leaves dice unrolled, and a record holds whole turns")
        node.comment = comment
        self.variations.append(node)
        return node


class Game(GameNode):
    """The root of a tree: headers, a start and its turns. `str` gives the record."""

    __slots__ = ("_start", "headers")

    def __init__(self, start: AnyBoard | None = None, headers: Mapping[str, str] | None = None) -> None:
        """A game that starts from *start*'s position, or from Standard."""
        super().__init__(None, "")
        self.headers = Headers(headers)
        self._start: _core.Game = _core.open_chess5d() if start is None else _as_start(start._game)

    @classmethod
    def from_board(cls, board: AnyBoard) -> Self:
        """The board's start and its finished turns."""
        core = board._game
        game = cls(wrap(_core.open_game(core.name(), core.start())))
        turns = core.history()
        if core.name() == "chess5d":
            turns = " ".join(turns).split("submit")[:-1]
        elif core.mid_turn():
            turns.pop()
        node: GameNode = game
        for turn in turns:
            node.variations.append(GameNode(node, turn.strip()))
            node = node.variations[0]
        for name in _names.seat_names(core):
            game.headers[name] = "?"
        return game

    @property
    def kind(self) -> str:
        """Which game this is: "chess5d", "gype" or "chess"."""
        return self._start.name()

    def to_pgn(self, *, full: bool = False) -> str:
        """The short form is for people. The *full* one spells out every 5D move, for other programs."""
        from pyboard._records.writer import write_pgn

        return write_pgn(self, full)

    def to_dict(self) -> dict[str, Any]:
        """The whole tree as plain values for `json.dumps`."""
        from pyboard._records.writer import write_dict

        return write_dict(self)

    def __str__(self) -> str:
        return self.to_pgn()

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (), {"version": _PICKLE_VERSION, "game": self.kind, "record": self.to_pgn(full=True)}

    def __setstate__(self, state: object) -> None:
        from pyboard.records import read_game

        if not isinstance(state, dict) or state.get("version") != _PICKLE_VERSION:
            raise InputError("the pickle's format is unknown to this version: upgrade pyboard")
        other = read_game(io.StringIO(str(state.get("record"))), game=str(state.get("game")))
        self._start, self.headers, self.comment, self.variations = (
            other._start,
            other.headers,
            other.comment,
            other.variations,
        )
        for node in self.variations:
            node.parent = self

    def _repr_svg_(self) -> str:
        return self.end().board().svg()


def _as_start(game: _core.Game) -> _core.Game:
    if game.mid_turn():
        raise InputError("a game cannot start in the middle of a turn")
    if isinstance(game, _core.Chess5d):
        return _core.open_chess5d(blocks=game.file_fen(), promotions=game.promotions())
    return _core.open_game(game.name(), f"fen {game.fen()}")
