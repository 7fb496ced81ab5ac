"""What the boards of all games share."""

from __future__ import annotations

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar, Unpack, cast

from pyboard import _core, _names
from pyboard._board_types import BOARD_TYPES
from pyboard._errors import InputError, LimitError, StaleViewError, StoppedError
from pyboard._limits import SearchLimits, for_core
from pyboard._names import turn_text
from pyboard._records.game import Game

CoreT = TypeVar("CoreT", bound=_core.Game)
TurnT = TypeVar("TurnT")

PICKLE_VERSION = 1


class Color(StrEnum):
    WHITE = "white"
    BLACK = "black"


COLORS = tuple(Color)


@dataclass(frozen=True)
class Outcome:
    """How a game ended. *winner* is a `Color`, a Gype seat's letter, or None for a draw."""

    termination: str
    winner: str | None
    _result: str = field(repr=False)

    def result(self) -> str:
        """A point for each seat in order of play, such as "1-0", or "1/2-1/2"."""
        return self._result


class Wdl(NamedTuple):
    """The mover's chances, which add up to 1."""

    win: float
    draw: float
    loss: float


@dataclass(frozen=True)
class Line(Generic[TurnT]):
    """*score* is the mover's. *mate* counts the mover's turns, and is negative when the mover is mated.

    In Gype, *chances* has each seat's chance of winning. What they leave is the chance that no one wins. The
    baseline players give neither that nor *wdl*. *likely_mate* counts a mate that the search expects but has
    not proved.
    """

    pv: tuple[TurnT, ...]
    score: int
    mate: int | None
    wdl: Wdl | None = None
    chances: dict[str, float] | None = field(default=None, hash=False)
    likely_mate: int | None = None


@dataclass(frozen=True)
class SearchResult(Generic[TurnT]):
    """The best lines, best first. There is none when there is no legal turn."""

    lines: tuple[Line[TurnT], ...]
    depth: int
    nodes: int
    seconds: float

    @property
    def best(self) -> TurnT | None:
        return self.lines[0].pv[0] if self.lines else None

    @property
    def pv(self) -> tuple[TurnT, ...]:
        return self.lines[0].pv if self.lines else ()

    @property
    def score(self) -> int | None:
        return self.lines[0].score if self.lines else None

    @property
    def mate(self) -> int | None:
        return self.lines[0].mate if self.lines else None


@dataclass(frozen=True)
class Solution(Generic[TurnT]):
    """The answer of `solve`. *verdict* is "proved", "refuted" or "unknown".

    *lines* end in mate, and the shortest is first. *complete* says that no other first turn mates within the
    limit, and *shortest* that every mate shorter than the first line has been refuted.
    """

    verdict: str
    lines: tuple[Line[TurnT], ...]
    complete: bool
    shortest: bool
    _board: BaseBoard[Any, TurnT] = field(repr=False, compare=False)
    _steps: list[_core.ProofStep] = field(repr=False, compare=False)

    @property
    def mate(self) -> int | None:
        """The turns of the shortest mate that was proved."""
        return self.lines[0].mate if self.lines else None

    @cached_property
    def proof(self) -> Game | None:
        """The game so far, then each line with every defence. None with no mate, or if too large."""
        return Game._of(_core.proof_record(self._board._game, self._steps)) if self._steps else None


class View:
    """Belongs to one position. The board may leave it, if it is back before the view is used again."""

    def __init__(self, game: _core.Game) -> None:
        self._game = game
        self._key = game.key()

    def _current(self) -> _core.Game:
        if self._game.key() != self._key:
            raise StaleViewError("the board has changed since this view was made: ask the board again")
        return self._game


class LegalTurns(View, Generic[TurnT]):
    """The distinct legal turns, made only as they are asked for."""

    # Up to here, listing is sure to be quick; a full count might not be.
    _LISTING_LIMIT = 100_000

    def __init__(self, game: _core.Game, from_text: Callable[[str], TurnT]) -> None:
        super().__init__(game)
        self._from_text = from_text

    def __iter__(self) -> Iterator[TurnT]:
        stream = self._current().turns()
        wanted = 1
        while texts := stream.take(wanted):
            for text in texts:
                self._current()
                yield self._from_text(text)
            wanted = min(2 * wanted, 1024)
        self._current()

    def __bool__(self) -> bool:
        return bool(self._current().turns().take(1))

    def __contains__(self, turn: object) -> bool:
        text = turn_text(turn)
        try:
            self._current().clone().push_turn(text)
        except InputError:
            return False
        return text != _names.NULL_MOVE

    def count(self, limit: int | None = None) -> int:
        """How many there are, or *limit* if there are more."""
        game = self._current()
        if limit is not None and limit < 2**64 and isinstance(game, _core.Chess5d):
            return game.count_turns(max(limit, 0))
        stream = game.turns()
        if limit is None:
            return game.perft(1)[0]
        if limit <= self._LISTING_LIMIT:
            return len(stream.take(max(limit, 0)))
        try:
            return min(game.perft(1)[0], limit)
        except LimitError:
            if limit >= 2**64:
                raise
            return limit


class BaseBoard(ABC, Generic[CoreT, TurnT]):
    _NAME: ClassVar[str]
    _game: CoreT

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        BOARD_TYPES.setdefault(cls._NAME, cls)

    @classmethod
    def _wrap(cls, game: _core.Game) -> Self:
        board = cls.__new__(cls)
        board._game = cast("CoreT", game)
        return board

    @classmethod
    def from_position(cls, args: str) -> Self:
        """From what follows the word `position` in the protocol."""
        return cls._wrap(_core.open_game(cls._NAME, args))

    @classmethod
    def from_fen(cls, text: str) -> Self:
        return cls.from_position(f"fen {text}")

    @abstractmethod
    def _turn_from_text(self, text: str) -> TurnT: ...

    @abstractmethod
    def _seat(self, index: int) -> str: ...

    @abstractmethod
    def svg(self, *, flip: bool = False, boards: int | None = None, arrows: Iterable[object] = ()) -> str:
        """A picture that needs no font. With *flip*, it is seen from the other side.

        In 5D it has only so many *boards* back from each timeline's end. *arrows* are moves or turns.
        """

    def png(self, *, flip: bool = False, boards: int | None = None, arrows: Iterable[object] = ()) -> bytes:
        """The same picture as pixels. It needs the `png` extra."""
        from pyboard._svg.png import png_of

        return png_of(self.svg(flip=flip, boards=boards, arrows=arrows))

    def _paths(self, arrows: Iterable[object]) -> list[Any]:
        turns = [arrows] if isinstance(arrows, str) else map(turn_text, arrows)
        return [self._game.path_of(move) for turn in turns for move in turn.split()]

    def position(self) -> str:
        """The start and every move since, as `from_position` takes them."""
        return self._game.position()

    def fen(self) -> str:
        return self._game.fen()

    def key(self) -> int:
        """A 64-bit hash of the position. It may differ between versions, so do not store it."""
        return self._game.key()

    def ply(self) -> int:
        """How many turns have been played, counting each player's."""
        return self._game.turns_played()

    @property
    def legal_turns(self) -> LegalTurns[TurnT]:
        return LegalTurns(self._game, self._turn_from_text)

    def push_turn(self, turn: TurnT | Iterable[object] | str) -> None:
        """Play a whole turn, or the rest of one, or raise and leave the board as it was."""
        self._game.push_turn(turn_text(turn))

    def why_not(self, move: object) -> str | None:
        """Why `push` would refuse *move*, or None if it would not."""
        return self._game.why_not(str(move)) or None

    def status(self, *, timeout: float | None = None) -> str:
        """As the protocol's `query status`. Raises StoppedError after *timeout* seconds."""
        return self._game.verdict(_names.control_with(timeout))[0]

    def outcome(self, *, timeout: float | None = None) -> Outcome | None:
        """None while the game goes on. Raises StoppedError after *timeout* seconds."""
        _, winner, rule = self._game.verdict(_names.control_with(timeout))
        if not rule:
            return None
        result = _core.result_text(self._game.seats(), winner)
        return Outcome(rule, self._seat(winner) if winner >= 0 else None, result)

    def is_game_over(self) -> bool:
        return self.outcome() is not None

    def perft(self, depth: int, *, threads: int = 1, hash_mb: int = 0, rolls: bool = False) -> int:
        """The number of ways to play *depth* turns. *rolls* also counts each outcome of Gype's dice."""
        return self._game.perft(depth, threads, hash_mb, rolls)[0]

    def divide(
        self, depth: int, *, threads: int = 1, hash_mb: int = 0, rolls: bool = False
    ) -> dict[TurnT, int]:
        """Each first turn, and its share of `perft`."""
        return {
            self._turn_from_text(turn): count
            for turn, count in _names.divided(self._game, depth, threads, hash_mb, rolls)[1]
        }

    def search(
        self,
        *,
        threads: int = 1,
        hash_mb: int = 16,
        on_depth: Callable[[SearchResult[TurnT]], object] | None = None,
        **limits: Unpack[SearchLimits],
    ) -> SearchResult[TurnT]:
        """Search until the first limit is reached, or for one second with none.

        The limits are *movetime* in seconds, *depth*, *nodes*, *mate*, and the mover's *clock* with its
        *increment*, *delay*, *overhead* and *turns_to_go*. It also takes *multipv*, *skill*, *seed*, *player*
        and *root_moves*.

        *on_depth* gets the result of each depth, and stops the search by returning True. Each call starts
        cold, so on one thread and with no time limit it is repeatable. A `pyboard.Engine` stays warm.
        """
        return self._search(_core.Engine(threads, hash_mb), limits, on_depth)

    def threat(
        self,
        *,
        threads: int = 1,
        hash_mb: int = 16,
        on_depth: Callable[[SearchResult[TurnT]], object] | None = None,
        **limits: Unpack[SearchLimits],
    ) -> SearchResult[TurnT]:
        """What the opponent would play if the mover passed. It is a `search`, with the opponent's scores.

        Raises IllegalMoveError in check, where the threat is to take a royal piece.
        """
        return self._wrap(self._game.after_pass())._search(_core.Engine(threads, hash_mb), limits, on_depth)

    def solve(
        self, mate: int, *, all: bool = False, timeout: float | None = None, nodes: int | None = None
    ) -> Solution[TurnT]:
        """Prove or refute that the mover mates within *mate* turns, and shorten the mate while time remains.

        With *all*, the lines have every first turn that mates within *mate*. After *timeout* seconds, or
        *nodes*, it answers with what it has. In Gype, only a win at once can be proved.
        """
        limits = {"mate": mate, "nodes": nodes, "all": all, "proof": True}
        root = self.copy()
        try:
            report = _core.Engine(1, 1).search(root._game, limits, _names.control_with(timeout))
        except StoppedError:
            return Solution("unknown", (), False, False, root, [])
        lines = tuple(line for line in root._result(report).lines if 0 < (line.mate or 0) <= mate)
        return Solution(
            report["verdict"], lines, report["complete"], report["shortest"], root, report["proof"]
        )

    def _search(
        self,
        engine: _core.Engine,
        limits: SearchLimits,
        on_depth: Callable[[SearchResult[TurnT]], object] | None,
    ) -> SearchResult[TurnT]:
        root = self.copy()
        control = _core.Control()

        def listener(report: _core.Report) -> None:
            if on_depth is not None and on_depth(root._result(report)) is True:
                control.stop()

        report = engine.search(root._game, for_core(limits), control, listener if on_depth else None)
        return root._result(report)

    def _line_from_texts(self, texts: list[str]) -> tuple[TurnT, ...]:
        return tuple(map(self._turn_from_text, texts))

    def _line(self, line: _core.ReportLine) -> Line[TurnT]:
        turns, wdl = self._line_from_texts(line["pv"]), Wdl(**line["wdl"]) if line["wdl"] else None
        return Line(turns, line["score"], line["mate"], wdl, line["chances"], line["likely_mate"])

    def _result(self, report: _core.Report) -> SearchResult[TurnT]:
        lines = tuple(map(self._line, report["lines"]))
        return SearchResult(lines, report["depth"], report["nodes"], report["seconds"])

    def to_dict(self) -> dict[str, Any]:
        """Everything that a frontend draws, as plain values for `json.dumps`."""
        view: dict[str, Any] = json.loads(_core.view(self._game))
        return view

    def copy(self) -> Self:
        return self._wrap(self._game.clone())

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __eq__(self, other: object) -> bool:
        """Boards are equal when their positions are, however they got there."""
        if not isinstance(other, BaseBoard):
            return NotImplemented
        return self.key() == other.key() and self.fen() == other.fen()

    __hash__ = None  # type: ignore[assignment]

    def __getstate__(self) -> dict[str, Any]:
        return {"version": PICKLE_VERSION, "position": self.position()}

    def __setstate__(self, state: object) -> None:
        if not isinstance(state, dict) or not isinstance(state.get("position"), str):
            raise InputError("the pickle does not hold a board")
        if state.get("version") != PICKLE_VERSION:
            raise InputError("the pickle's format is unknown to this version: upgrade pyboard")
        seed = state.get("seed", 0)
        if not isinstance(seed, int):
            raise InputError("the pickle's seed is not a number")
        self._game = cast("CoreT", _core.open_game(self._NAME, state["position"], _names.as_seed(seed)))

    def __str__(self) -> str:
        return self._game.diagram()

    def __repr__(self) -> str:
        return f"{self._NAME}.Board.from_position({self.position()!r})"

    def _repr_svg_(self) -> str:
        return self.svg()
