"""Handles on the core's tree of a game."""

from __future__ import annotations

import io
import json
from collections.abc import Iterable, Iterator, Mapping, MutableSet, Sequence
from functools import reduce
from typing import Any, NamedTuple, Self

from pyboard import _core
from pyboard._board_types import AnyBoard, wrap
from pyboard._errors import InputError, RecordError, quoted
from pyboard._names import turn_text
from pyboard._records.reader import each_game
from pyboard._records.views import Headers, Nags, Variations

_PICKLE_VERSION = 1


class MoveNotes(NamedTuple):
    """What stands after one move of a 5D turn."""

    comment: str = ""
    nags: frozenset[int] = frozenset()


class GameNode:
    """The position after one turn. Its comment and marks are those of the turn's last move."""

    __slots__ = ("_number", "_root")

    def __init__(self, root: Game, number: int) -> None:
        self._root, self._number = root, number

    def _field(self, name: str) -> Any:
        return self._root._record.node(self._number)[name]

    def _annotate(self, **notes: object) -> None:
        self._root._record.edit({"edit": "annotate", "node": self._number, **notes})

    def _position(self) -> _core.Game:
        return self._root._record.position_at(self._number)

    @property
    def move(self) -> str:
        """The turn in the protocol's spelling, with Gype's rolls."""
        return str(self._field("move"))

    @property
    def parent(self) -> GameNode | None:
        return self._root._node(self._field("parent")) if self._number else None

    @property
    def variations(self) -> Sequence[GameNode]:
        """The first goes on with the line, unless the game ended here. Then all are analysis."""
        return Variations(map(self._root._node, self._field("variations")))

    @property
    def comment(self) -> str:
        return str(self._field("comment"))

    @comment.setter
    def comment(self, text: str) -> None:
        self._annotate(comment=text)

    @property
    def starting_comment(self) -> str:
        return str(self._field("starting_comment"))

    @starting_comment.setter
    def starting_comment(self, text: str) -> None:
        self._annotate(starting_comment=text)

    @property
    def nags(self) -> MutableSet[int]:
        return Nags(lambda: self._field("nags"), lambda nags: self._annotate(nags=nags))

    @nags.setter
    def nags(self, nags: Iterable[int]) -> None:
        self._annotate(nags=nags)

    @property
    def move_notes(self) -> tuple[MoveNotes, ...]:
        """One for each of the turn's moves but the last, or none if none of those has a note."""
        return tuple(
            MoveNotes(each["comment"], frozenset(each["nags"])) for each in self._field("move_notes")
        )

    @move_notes.setter
    def move_notes(self, notes: Iterable[tuple[str, Iterable[int]]]) -> None:
        self._annotate(move_notes=[{"comment": comment, "nags": nags} for comment, nags in notes])

    @property
    def result(self) -> str | None:
        """The result, such as "1-0", if the game ended with this turn."""
        return self._field("result") or None

    @property
    def termination(self) -> str | None:
        """Why the game ended with this turn, if the record says."""
        return self._field("termination") or None

    def game(self) -> Game:
        return self._root

    def board(self) -> AnyBoard:
        """A new board at this node."""
        return wrap(self._position())

    def ply(self) -> int:
        return int(self._field("ply"))

    def next(self) -> GameNode | None:
        """The turn with which the line goes on. There is none after the game has ended."""
        number = self._root._record.next(self._number)
        return self._root._node(number) if number > 0 else None

    def mainline(self) -> Iterator[GameNode]:
        node = self.next()
        while node:
            yield node
            node = node.next()

    def mainline_moves(self) -> Iterator[str]:
        return (node.move for node in self.mainline())

    def end(self) -> GameNode:
        return self._root._node(self._root._record.end_of(self._number))

    def san(self) -> str:
        """This node's turn as a record has it. The root has none."""
        return self._root._record.san(self._number)

    def add_variation(self, turn: object, *, comment: str = "") -> GameNode:
        """Add a legal turn after this node, in either spelling. The first one added is the main line.

        A turn that is there already, in any order of its moves, gives its node, which gains the comment.
        """
        node = self._root._node(self._root._record.add_variation(self._number, turn_text(turn)))
        if comment and comment not in node.comment:
            node.comment += f" {comment}" if node.comment else comment
        return node

    def remove_variation(self, variation: object) -> None:
        """*variation* is a node, its index or its turn. What follows it goes with it."""
        self._root._record.remove(self._variation(variation)._number)

    def promote_to_main(self, variation: object) -> None:
        """*variation* is a node, its index or its turn. The others keep their order."""
        self._root._record.promote(self._variation(variation)._number)

    def _variation(self, variation: object) -> GameNode:
        nodes = list(self.variations)
        if isinstance(variation, GameNode):
            name, found = variation.move, [node for node in nodes if node is variation]
        elif isinstance(variation, int):
            name, found = str(variation), nodes[variation:][:1] if variation >= -len(nodes) else []
        else:
            name = turn_text(variation)
            number = self._root._record.find_variation(self._number, name)
            found = [node for node in nodes if node._number == number]
        if not found:
            raise InputError(f"{quoted(name)} is not among this node's variations")
        return found[0]

    def __reduce__(self) -> tuple[Any, ...]:
        path, node = [], self
        while parent := node.parent:
            path.append(parent.variations.index(node))
            node = parent
        return _node_along, (self._root, path[::-1])


def _node_along(game: GameNode, path: list[int]) -> GameNode:
    return reduce(lambda node, index: node.variations[index], path, game)


class Game(GameNode):
    """The root of a tree: headers, a start and its turns. `str` gives the record.

    `warnings` has one entry for each repair that its file needed.
    """

    __slots__ = ("_nodes", "_record", "warnings")

    def __init__(self, start: AnyBoard | None = None, headers: Mapping[str, str] | None = None) -> None:
        """A game that starts from *start*'s position, or from Standard."""
        self._hold(_core.Record(_core.open_chess5d() if start is None else start._game), [])
        self.headers.update(headers or {})

    def _hold(self, record: _core.Record, warnings: list[RecordError]) -> Self:
        GameNode.__init__(self, self, 0)
        self._record, self.warnings = record, warnings
        # Each node has one handle, so that `is` compares nodes.
        self._nodes: dict[int, GameNode] = {0: self}
        return self

    @classmethod
    def _of(cls, record: _core.Record, warnings: Iterable[RecordError] = ()) -> Self:
        return cls.__new__(cls)._hold(record, list(warnings))

    def _node(self, number: int) -> GameNode:
        return self._nodes.get(number) or self._nodes.setdefault(number, GameNode(self, number))

    @classmethod
    def from_board(cls, board: AnyBoard) -> Self:
        """The board's start and its finished turns."""
        return cls._of(_core.record_from(board._game))

    @property
    def headers(self) -> Headers:
        return Headers(record=self._record)

    @headers.setter
    def headers(self, items: Mapping[str, str]) -> None:
        wanted = Headers(items)
        for key in [key for key in self.headers if key not in wanted]:
            del self.headers[key]
        self.headers.update(wanted)

    @property
    def kind(self) -> str:
        """Which game this is: "chess5d", "gype" or "chess"."""
        return self._record.kind()

    def to_pgn(self, *, full: bool = False) -> str:
        """The short form is for people. The *full* one spells out every 5D move, for other programs."""
        return self._record.pgn(full)

    def to_dict(self) -> dict[str, Any]:
        """The whole tree as plain values for `json.dumps`."""
        tree: dict[str, Any] = json.loads(self._record.json())
        return tree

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
        self._hold(reading.core.take_record(), reading.warnings)

    def _repr_svg_(self) -> str:
        return self.end().board().svg()


# A pickle names this module, whose import defines every game's board.
Game.__module__ = "pyboard.records"
