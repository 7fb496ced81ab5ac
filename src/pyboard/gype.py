"""Uncle Chestnut's Table Gype. Cells are text such as "d1", and seats are the letters s, w, n and e."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Self

from pyboard import _core, _names
from pyboard._board import BaseBoard, LegalTurns, Line, Outcome, SearchResult, Solution
from pyboard._errors import InputError, quoted
from pyboard._seeds import fresh_seed
from pyboard._setup import BaseSetup

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

__all__ = ["Board", "Line", "Move", "Outcome", "SearchResult", "Setup", "Solution"]

_PLANES = "swneFBSTEH?"


@dataclass(frozen=True)
class Move:
    """Moves are equal when they have the same first cell, last cell and rolled dice, whatever their paths."""

    source: str
    target: str
    rolled: tuple[str, ...]
    path: tuple[str, ...] = field(compare=False)
    text: str = field(compare=False)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Move {self.text}>"


def _move(parsed: _core.GypeMove) -> Move:
    path = tuple(parsed.path)
    return Move(path[0], path[-1], tuple(parsed.rolled), path, parsed.text)


def _seed(seed: int | None) -> int:
    return fresh_seed() if seed is None else _names.as_seed(seed)


class Board(BaseBoard[_core.Gype, Move]):
    """A table and the moves that led to it. The same *seed* gives the same dice on every platform.

    Without a seed, every board gets a fresh one.
    """

    _NAME = "gype"
    _last_pushed: Move | None = None

    def __init__(
        self,
        players: int = 2,
        *,
        chaos: bool = False,
        noblock: bool = False,
        random_start: bool = False,
        seed: int | None = None,
    ) -> None:
        self._game = _core.open_gype(
            players, _names.gype_rules(chaos=chaos, noblock=noblock, random=random_start), _seed(seed)
        )

    @classmethod
    def from_position(cls, args: str, *, seed: int | None = None) -> Self:
        """From what follows the word `position` in the protocol. A *seed* is like the option DiceSeed."""
        return cls._wrap(_core.open_game(cls._NAME, args, _seed(seed)))

    @classmethod
    def from_fen(cls, text: str, *, seed: int | None = None) -> Self:
        return cls.from_position(f"fen {text}", seed=seed)

    @property
    def seed(self) -> int:
        return self._game.seed()

    @property
    def seats(self) -> str:
        """In order of play."""
        return _names.SEATINGS[self._game.seats()]

    @property
    def turn(self) -> str:
        return self._seat(self._game.seat_to_move())

    @property
    def legal_moves(self) -> LegalTurns[Move]:
        """Every distinct move, lazily. There can be millions."""
        return self.legal_turns

    def parse_move(self, text: str) -> Move:
        """Check a move in any legal spelling, without playing it."""
        return _move(self._game.parse_move(self._game.without_rolls(text)))

    def push(self, move: Move | str, rolls: str | None = None) -> None:
        """Play a move. Its dice get the faces in *rolls* or after its "=", or else are rolled from the seed.

        A face "?" leaves that die for `roll`.
        """
        text = move.text if isinstance(move, Move) else move
        self._game.push(text if rolls is None else f"{text}={rolls}")
        self._last_pushed = move if isinstance(move, Move) else None

    def push_turn(self, turn: object) -> None:
        """The same as `push`, for code that serves every game."""
        self.push(turn if isinstance(turn, Move) else str(turn))

    def push_san(self, text: str) -> Move:
        """Play a move as `san` writes it, for code that serves every game."""
        move = self.parse_move(text)
        self.push(text)
        return move

    def san(self, move: Move | str) -> str:
        """The move as a record writes it, without its rolls, for code that serves every game."""
        return self._game.san(str(move), False)

    def roll(self, faces: str | None = None) -> None:
        """Give *faces* to the first dice that show "?", or roll them all from the seed."""
        self._game.roll(faces or "")

    def pop(self) -> Move | None:
        """Take back the last move and return it. Taking back the roll of a start's "?" returns None."""
        move, self._last_pushed = self._last_pushed, None
        word = "" if move else self._game.last_turn()
        self._game.pop()
        return move or (None if word.startswith("=") else self.parse_move(word))

    @property
    def move_stack(self) -> list[str]:
        """Each move with its rolls, as in "d1:d3=E"."""
        return self._game.history()

    def destinations(self, cell: str) -> list[str]:
        """Where the mover's die on *cell* can end a step, a chain or a Hat's move."""
        return self._game.destinations(cell)

    def next_hops(self, chain: str) -> list[str]:
        """Where a chain can land next. *chain* is the die's cell and its landings so far: "d1" or "d1:d3"."""
        return self._game.next_hops(chain)

    def choices(self, chain: str) -> dict[str, Any]:
        """All that can follow *chain*, with the dice that each way would roll, as plain values."""
        found: dict[str, Any] = json.loads(self._game.choices(chain))
        return found

    def steps(self, cell: str) -> list[Move]:
        return [move for move in map(_move, self._game.short_moves(cell)) if len(move.path) == 2]

    def hat_paths(self, cell: str, target: str | None = None) -> list[Move]:
        """For each cell that a Hat reaches, or just for *target*: its 2→1 path, then its 1→2 path."""
        moves = map(_move, self._game.short_moves(cell))
        return [move for move in moves if len(move.path) == 3 and target in (None, move.target)]

    def order(self, seat: str) -> str:
        """Before play: a seat's faces, by rising file or rank."""
        return self._game.order(self._index(seat))

    def reorder(self, seat: str, order: str) -> None:
        """Before play: put a seat's dice in this order."""
        self._game.arrange(self._index(seat), order)

    def best_order(self, seat: str) -> str:
        """Before play: the order that the engine would choose."""
        return self._game.best_order(self._index(seat))

    def dice(self) -> dict[str, str]:
        """Each taken cell's seat and face, as in {"d1": "sB"}."""
        return dict(self._game.dice())

    def bitboards(self) -> NDArray[np.uint64]:
        """Read-only, with a row for each of s w n e F B S T E H ?, low word first. Bit 12 * rank + file."""
        import numpy as np

        words = np.array(self._game.bitboards(), np.uint64).reshape(len(_PLANES), 2)
        words.flags.writeable = False
        return words

    def svg(
        self,
        move: Move | str | None = None,
        *,
        flip: bool = False,
        boards: int | None = None,
        arrows: Iterable[object] = (),
    ) -> str:
        """A picture with the path of *move*, or else of the last move. A table is one board."""
        from pyboard._svg.table import draw

        view = self.to_dict()
        if move is not None:
            view["last_move"] = vars(self.parse_move(str(move)))
        return draw(view, flip, self._paths(arrows))

    def _index(self, seat: str) -> int:
        if seat not in tuple(self.seats):
            raise InputError(f"{quoted(str(seat))} is not in play: the seats are {self.seats}")
        return self.seats.index(seat)

    def _turn_from_text(self, text: str) -> Move:
        return self.parse_move(text)

    def _line_from_texts(self, texts: list[str]) -> tuple[Move, ...]:
        game, moves = self._game.clone(), []
        for text in texts:
            moves.append(_move(game.parse_move(text)))
            game.push(text)
        return tuple(moves)

    def _seat(self, index: int) -> str:
        return self.seats[index]

    def __getstate__(self) -> dict[str, Any]:
        return {**super().__getstate__(), "seed": self.seed}


class Setup(BaseSetup[Board]):
    """A position that is being set up, from an empty table or from *fen*.

    `set` takes *turn*, *seats* and *rules*, each as a position's text has it.
    """

    _BOARD = Board

    def put(self, cell: str, die: str | None) -> None:
        """*die* is a seat and a face, such as "sF", or None."""
        self._setup.put(cell, die or "", "")
