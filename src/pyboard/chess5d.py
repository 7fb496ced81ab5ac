"""5D Chess With Multiverse Time Travel. Timelines have 5DUCI's numbers: an even game's centre is -1 and 0."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, Self

from pyboard import _core, _names
from pyboard._board import COLORS, BaseBoard, Color, Line, Outcome, SearchResult, Solution, View
from pyboard._errors import InputError
from pyboard._setup import BaseSetup

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

__all__ = [
    "Board",
    "Check",
    "Color",
    "Line",
    "Moment",
    "Move",
    "Outcome",
    "Place",
    "SearchResult",
    "Setup",
    "Solution",
    "Timeline",
    "Turn",
    "Variant",
    "variants",
]

_SQUARES = tuple(file + rank for rank in "12345678" for file in "abcdefgh")


class Place(NamedTuple):
    """A square of the multiverse, on the board of whichever colour is in question."""

    line: int
    turn: int
    square: str

    def __str__(self) -> str:
        return f"({self.line}T{self.turn}){self.square}"


class Moment(NamedTuple):
    """Where a board stands along its timeline."""

    turn: int
    color: Color


@dataclass(frozen=True)
class Timeline:
    """*playable* boards may be played by the mover, and *required* ones hold the present."""

    line: int
    first: Moment
    last: Moment
    active: bool
    playable: bool
    required: bool
    parent: tuple[int, Moment] | None


@dataclass(frozen=True)
class Check:
    """Every square from the attacker to the royal, on boards of the attacker's *color*."""

    color: Color
    path: tuple[Place, ...]


@dataclass(frozen=True)
class Variant:
    """A built-in start. *confirmed* means that two independent sources agree on it."""

    name: str
    other_names: tuple[str, ...]
    fen: str
    confirmed: bool


def variants() -> list[Variant]:
    return [
        Variant(name, tuple(others.split("; ")) if others else (), fen.replace("][", "] ["), confirmed)
        for name, others, fen, confirmed in _core.variants()
    ]


def _place(parts: tuple[int, int, int]) -> Place:
    return Place(parts[0], parts[1], _SQUARES[parts[2]])


def _parse_place(place: Place | str, is_even: bool) -> Place:
    try:
        return _place(_core.move_parts(_core.parse_move(f"{place}a1", is_even))[0])
    except InputError:
        raise InputError(f"{str(place)!r} is not a square: write (0T1)e2") from None


def _moment(ply: int) -> Moment:
    return Moment(ply // 2, COLORS[ply % 2])


class Move:
    """One piece's move, from its spelling in the protocol: `Move("(0T1)e2e4")`."""

    __slots__ = ("_code",)

    def __init__(self, text: str) -> None:
        # Only an even game has a timeline -0.
        self._code = _core.parse_move(text, True)

    def uci(self) -> str:
        return _core.move_text(self._code)

    @property
    def source(self) -> Place:
        return _place(_core.move_parts(self._code)[0])

    @property
    def target(self) -> Place:
        return _place(_core.move_parts(self._code)[1])

    @property
    def promotion(self) -> str | None:
        letter = _core.move_parts(self._code)[2]
        return None if letter == "." else letter

    @property
    def is_jump(self) -> bool:
        return self.source[:2] != self.target[:2]

    def __eq__(self, other: object) -> bool:
        return self._code == other._code if isinstance(other, Move) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._code)

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (self.uci(),)

    def __str__(self) -> str:
        return self.uci()

    def __repr__(self) -> str:
        return f"Move({self.uci()!r})"


def _move(code: int) -> Move:
    move = Move.__new__(Move)
    move._code = code
    return move


class Turn(tuple[Move, ...]):
    """The moves of a turn, in an order in which they can be played."""

    __slots__ = ()

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def __repr__(self) -> str:
        return f"<Turn {self}>"


class _LegalMoves(View):
    _game: _core.Chess5d

    def _codes(self) -> list[int]:
        self._current()
        return self._game.moves()

    def __iter__(self) -> Iterator[Move]:
        for code in self._codes():
            yield _move(code)
            self._current()

    def __len__(self) -> int:
        return len(self._codes())

    def __contains__(self, move: object) -> bool:
        self._current()
        return str(move) != "submit" and not self._game.why_not(str(move))

    def count(self) -> int:
        return len(self)


class Board(BaseBoard[_core.Chess5d, Turn]):
    """A multiverse and the moves that led to it. Bad input raises and leaves it as it was."""

    _NAME = "chess5d"
    _last_pushed = _move(0)

    def __init__(self, variant: str = "Standard", *, promotions: str = "Q") -> None:
        self._game = _core.open_chess5d(variant=_core.variant_name(variant), promotions=promotions)

    @classmethod
    def from_fen(cls, text: str, *, promotions: str = "Q") -> Self:
        """From 5DFEN as files have it, where the timelines -0 and +0 make a game even."""
        return cls._wrap(_core.open_chess5d(variant="custom", blocks=text, promotions=promotions))

    def fen(self) -> str:
        """Every board at the start of this turn, as `from_fen` takes them."""
        return self._game.file_fen()

    def push(self, move: Move | str) -> None:
        """Play one move of a turn."""
        if isinstance(move, Move):
            self._game.push_move(move._code)
            self._last_pushed = move
        else:
            self._game.push(move)

    def submit(self) -> None:
        self._game.submit()

    def pop(self) -> Move | None:
        """Take back the last move and return it, or take back a submit and return None."""
        code = self._game.pop_move()
        if code is None:
            return None
        # Making a Move costs as much as the rest of this call.
        return self._last_pushed if code == self._last_pushed._code else _move(code)

    def can_submit(self) -> bool:
        return not self._game.submit_obstacle()

    def why_not_submit(self) -> str | None:
        return self._game.submit_obstacle() or None

    @property
    def legal_moves(self) -> _LegalMoves:
        """Every move that `push` accepts. As in the game itself, one may leave a turn that cannot end."""
        return _LegalMoves(self._game)

    def viable_moves(self, *, timeout: float | None = None) -> list[Move]:
        """The moves after which the turn can still be finished. Raises StoppedError after *timeout*."""
        return list(map(_move, self._game.viable_moves(_names.control_with(timeout))))

    def moves_from(self, place: Place | str) -> list[Move]:
        source = _parse_place(place, self._game.is_even())
        return [move for move in self.legal_moves if move.source == source]

    def parse_san(self, text: str) -> Move:
        return _move(self._game.parse_san(text))

    def push_san(self, text: str) -> Move:
        """Play a move or a turn's moves as `san` writes them, and return the last. It does not submit."""
        return _move(self._game.push_san(text))

    def san(self, move: Move | Iterable[Move | str] | str, *, full: bool = False) -> str:
        """A move, or the moves of a turn, as 5DPGN writes them, without a mark for check."""
        return self._game.san(_names.turn_text(move), full)

    @property
    def move_stack(self) -> list[Move]:
        return [_move(code) for code, _ in self._game.moves_played()]

    @property
    def turn(self) -> Color:
        return COLORS[self._game.seat_to_move()]

    @property
    def size(self) -> tuple[int, int]:
        """Files and ranks."""
        return self._game.size()

    @property
    def present(self) -> Moment:
        return _moment(self._game.present_ply())

    @property
    def timelines(self) -> list[Timeline]:
        """By rising number."""
        return [
            Timeline(
                line,
                _moment(first),
                _moment(last),
                active,
                playable,
                required,
                parent and (parent[0], _moment(parent[1])),
            )
            for line, first, last, active, playable, required, parent in self._game.timelines()
        ]

    def piece_at(self, place: Place | str, color: Color | None = None) -> str | None:
        """A 5DFEN letter, on the board of *color* or else of the mover."""
        line, turn, square = _parse_place(place, self._game.is_even())
        letter = self._game.squares(line, self._ply(turn, color))[_SQUARES.index(square)]
        return None if letter == "." else letter

    def bitboards(self, line: int, turn: int, color: Color | None = None) -> NDArray[np.uint64]:
        """One board, read-only: White, Black, unmoved, then P W N B R U D S Q Y K C. Bit 8 * rank + file."""
        import numpy as np

        words = np.array(self._game.bitboards(line, self._ply(turn, color)), np.uint64)
        words.flags.writeable = False
        return words

    def checks(self) -> list[Check]:
        """What could take a royal of the mover after a pass on the boards that are still in the present."""
        return [Check(COLORS[color], tuple(map(_place, path))) for color, path in self._game.checks()]

    def is_check(self) -> bool:
        """At the start of this turn, like `status` and the three below."""
        return self._game.is_check()

    def is_checkmate(self) -> bool:
        return self.status() == "checkmate"

    def is_stalemate(self) -> bool:
        return self.status() == "stalemate"

    def is_softmate(self, *, timeout: float | None = None) -> bool:
        """In check, with legal turns that all move the present back in time."""
        return self._game.is_softmate(_names.control_with(timeout))

    def svg(self, *, flip: bool = False, boards: int | None = None, arrows: Iterable[object] = ()) -> str:
        from pyboard._svg.multiverse import draw

        if boards is not None and boards < 1:
            raise InputError("a picture has at least one board of each timeline")
        return draw(self.to_dict(), flip, boards, self._paths(arrows))

    def _ply(self, turn: int, color: Color | None) -> int:
        return 2 * turn + (self._game.seat_to_move() if color is None else COLORS.index(color))

    def _turn_from_text(self, text: str) -> Turn:
        return Turn(map(Move, text.split()))

    def _seat(self, index: int) -> str:
        return COLORS[index]


class Setup(BaseSetup[Board]):
    """A position that is being set up, from an empty board or from *fen*.

    Boards are named as in 5DFEN, such as "0:1:w". `set` takes *size*, such as "5x5", and *promotions*.
    """

    _BOARD = Board

    def put(self, square: str, piece: str | None, board: str | None = None) -> None:
        """*piece* is a 5DFEN letter, with * if it is unmoved, or None. With no *board*, it is the last."""
        self._setup.put(square, piece or "", board or "")

    def add_board(self, board: str) -> None:
        """It starts as a copy of the nearest."""
        self._setup.add_board(board)

    def remove_board(self, board: str) -> None:
        self._setup.remove_board(board)
