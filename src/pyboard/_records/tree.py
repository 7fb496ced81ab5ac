"""A game as a tree of turns."""

from __future__ import annotations

import io
import json
from collections.abc import Iterator, Mapping, MutableMapping
from typing import Any, Self

from pyboard import _core
from pyboard._errors import InputError, RecordError, quoted
from pyboard._games import AnyBoard, wrap
from pyboard._names import turn_text
from pyboard._records.reader import Reading, each_game
from pyboard._seeds import with_fresh_dice

_PICKLE_VERSION = 1


class Headers(MutableMapping[str, str]):
    """Keys match in any letter case."""

    def __init__(self, items: Mapping[str, str] | None = None) -> None:
        self._items: dict[str, tuple[str, str]] = {}
        self.update(items or {})

    def __getitem__(self, key: str) -> str:
        return self._items[key.lower()][1]

    def __setitem__(self, key: str, value: str) -> None:
        self._items[key.lower()] = (_core.header_name(key), str(value))

    def __delitem__(self, key: str) -> None:
        del self._items[key.lower()]

    def __iter__(self) -> Iterator[str]:
        return (key for key, _ in self._items.values())

    def __len__(self) -> int:
        return len(self._items)

    def __repr__(self) -> str:
        return f"Headers({dict(self)!r})"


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
        game = with_fresh_dice(self.game()._start.clone())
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

    def san(self) -> str:
        """This node's turn as a record has it. The root has none."""
        return _core.play_and_spell(self.parent._replayed(), self.move) if self.parent else ""

    def add_variation(self, turn: object, *, comment: str = "") -> GameNode:
        """Add a legal turn after this node, in either spelling. The first one added is the main line.

        A turn that is there already, in any order of its moves, gives its node, which gains the comment.
        """
        move, node = self._look_up(turn)
        if node is None:
            node = GameNode(self, move)
            self.variations.append(node)
        if comment not in node.comment:
            node.comment += f" {comment}" if node.comment else comment
        return node

    def remove_variation(self, variation: object) -> None:
        """*variation* is a node, its index or its turn. What follows it goes with it."""
        self.variations.remove(self._variation(variation))

    def promote_to_main(self, variation: object) -> None:
        """*variation* is a node, its index or its turn. The others keep their order."""
        node = self._variation(variation)
        self.variations.remove(node)
        self.variations.insert(0, node)

    def _look_up(self, turn: object) -> tuple[str, GameNode | None]:
        """The turn in the protocol's spelling, and its node if it has one."""
        move, index = _core.find_turn(
            self._replayed(), turn_text(turn), [each.move for each in self.variations]
        )
        return move, self.variations[index] if index >= 0 else None

    def _variation(self, variation: object) -> GameNode:
        if isinstance(variation, int):
            found = (
                self.variations[variation]
                if -len(self.variations) <= variation < len(self.variations)
                else None
            )
        elif isinstance(variation, GameNode):
            found = variation if variation in self.variations else None
        else:
            found = self._look_up(variation)[1]
        if found is None:
            name = variation.move if isinstance(variation, GameNode) else turn_text(variation)
            raise InputError(f"{quoted(name)} is not among this node's variations")
        return found


class Game(GameNode):
    """The root of a tree: headers, a start and its turns. `str` gives the record.

    `warnings` has one entry for each repair that its file needed.
    """

    __slots__ = ("_start", "headers", "warnings")

    def __init__(self, start: AnyBoard | None = None, headers: Mapping[str, str] | None = None) -> None:
        """A game that starts from *start*'s position, or from Standard."""
        super().__init__(None, "")
        self.headers = Headers(headers)
        self.warnings: list[RecordError] = []
        self._start: _core.Game = _core.open_chess5d() if start is None else _as_start(start._game)

    @classmethod
    def from_board(cls, board: AnyBoard) -> Self:
        """The board's start and its finished turns."""
        core = board._game
        game = cls(wrap(_core.open_game(core.name(), core.start())))
        node: GameNode = game
        for turn in _core.finished_turns(core):
            node.variations.append(GameNode(node, turn))
            node = node.variations[0]
        for name in core.seat_names():
            game.headers[name] = "?"
        return game

    @property
    def kind(self) -> str:
        """Which game this is: "chess5d", "gype" or "chess"."""
        return self._start.name()

    def to_pgn(self, *, full: bool = False) -> str:
        """The short form is for people. The *full* one spells out every 5D move, for other programs."""
        return _core.write_pgn(self._start, self.headers.items(), self._rows(), full)

    def to_dict(self) -> dict[str, Any]:
        """The whole tree as plain values for `json.dumps`."""
        tree: dict[str, Any] = json.loads(_core.write_json(self._start, self.headers.items(), self._rows()))
        return tree

    def _rows(self) -> Iterator[tuple[int, str, str, str, list[int]]]:
        """The tree as the core takes it."""
        queue: list[tuple[int, GameNode]] = [(-1, self)]
        for row, (parent, node) in enumerate(queue):
            yield parent, node.move, node.starting_comment, node.comment, sorted(node.nags)
            queue.extend((row, child) for child in node.variations)

    @classmethod
    def _of(cls, reading: Reading) -> Self:
        game = cls.__new__(cls)
        game._become(reading)
        return game

    def _become(self, reading: Reading) -> None:
        GameNode.__init__(self, None, "")
        self._start = reading.core.start().clone()
        self.headers = Headers(dict(reading.core.headers()))
        self.warnings = reading.warnings
        nodes: list[GameNode] = []
        for parent, move, starting_comment, comment, nags in reading.core.rows():
            node = GameNode(nodes[parent], move) if nodes else self
            node.starting_comment, node.comment = starting_comment, comment
            node.nags.update(nags)
            if node.parent:
                node.parent.variations.append(node)
            nodes.append(node)

    def __str__(self) -> str:
        return self.to_pgn()

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (), {"version": _PICKLE_VERSION, "game": self.kind, "record": self.to_pgn(full=True)}

    def __setstate__(self, state: object) -> None:
        if not isinstance(state, dict) or state.get("version") != _PICKLE_VERSION:
            raise InputError("the pickle's format is unknown to this version: upgrade pyboard")
        reading = next(each_game(io.StringIO(str(state.get("record"))), "<pickle>", str(state.get("game"))))
        if isinstance(reading, RecordError):
            raise reading
        self._become(reading)

    def _repr_svg_(self) -> str:
        return self.end().board().svg()


def _as_start(game: _core.Game) -> _core.Game:
    if game.mid_turn():
        raise InputError("a game cannot start in the middle of a turn")
    if isinstance(game, _core.Chess5d):
        return _core.open_chess5d(blocks=game.file_fen(), promotions=game.promotions())
    return _core.open_game(game.name(), f"fen {game.fen()}")
