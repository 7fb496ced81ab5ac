"""A game tree as a record, or as plain values."""

from __future__ import annotations

import re
from typing import Any

from pyboard import _core, _names
from pyboard._board import JSON_VERSION
from pyboard._errors import LimitError, StoppedError
from pyboard._records.escapes import escape_comment, escape_header
from pyboard._records.reader import MAX_NESTING, NAG_SUFFIXES
from pyboard._records.starts import spelled_start
from pyboard._records.tree import Game, GameNode, undo_turn

_SUFFIXES = {nag: suffix for suffix, nag in NAG_SUFFIXES.items()}
# Deciding mate can take for ever, and a mark is only a courtesy.
_MARK_SECONDS = 1.0


def _check_mark(game: _core.Game) -> str:
    if isinstance(game, _core.Gype) or (isinstance(game, _core.Chess5d) and not game.is_check()):
        return ""
    control = _names.control_with(_MARK_SECONDS)
    try:
        if isinstance(game, _core.Chess5d) and game.is_softmate(control):
            return "*"
        return {"check": "+", "checkmate": "#"}.get(game.verdict(control)[0], "")
    except StoppedError:
        return "+"


def play_and_spell(game: _core.Game, turn: str, full: bool = False) -> str:
    """Play a turn, and return it as a record has it."""
    if isinstance(game, _core.Chess5d):
        moves = []
        for code in map(_core.parse_move, turn.split()):
            moves.append(game.san(code, full))
            game.push_move(code)
        game.submit()
        return " ".join(moves) + ("" if full else _check_mark(game))
    text = game.san(turn) if isinstance(game, _core.Chess) else turn
    game.push(turn)
    return text + _check_mark(game)


def _braced(comment: str) -> list[str]:
    return [f"{{{escape_comment(comment)}}}"] if comment else []


def _check_nesting(nesting: int) -> None:
    if nesting > MAX_NESTING:
        raise LimitError(f"the variations are past the limit of {MAX_NESTING} levels")


class _Movetext:
    def __init__(self, game: Game, full: bool) -> None:
        self._core = game._start.clone()
        self._full = full
        self._is_5d = game.kind == "chess5d"
        first_number = int(self._core.fen().split()[-1]) if game.kind == "chess" else 1
        self._first_ply = (first_number - 1) * self._core.seats() + self._core.seat_to_move()
        self.words: list[str] = []

    def line(self, node: GameNode, nesting: int = 0) -> None:
        """*node* and what follows it. At the top level, that includes the alternatives to *node*."""
        _check_nesting(nesting)
        played = 0
        current: GameNode | None = node
        interrupted = True
        while current is not None and current.parent is not None:
            others = current.parent.variations[1:] if played or nesting == 0 else []
            if self._is_5d:
                self._variations(others, nesting)
            self._turn(current, interrupted or (self._is_5d and bool(others)))
            if others and not self._is_5d:
                undo_turn(self._core)
                self._variations(others, nesting)
                self._core.push(current.move)
            played += 1
            interrupted = not self._is_5d and bool(others or current.comment)
            current = current.next()
        for _ in range(played):
            undo_turn(self._core)

    def _variations(self, nodes: list[GameNode], nesting: int) -> None:
        for node in nodes:
            first = len(self.words)
            self.line(node, nesting + 1)
            self.words[first] = "\n(" + self.words[first].lstrip()
            self.words[-1] += ")"

    def _turn(self, node: GameNode, numbered: bool) -> None:
        number, seat = divmod(self._first_ply + self._core.turns_played(), self._core.seats())
        if seat == 0:
            self.words.append(f"\n{number + 1}.")
        elif numbered or (node.starting_comment and not self._is_5d):
            self.words.append(f"\n{number + 1}{'b.' if self._is_5d else '...'}")
        elif self._is_5d:
            self.words.append("/")
        nags = sorted(node.nags)
        suffix = _SUFFIXES[nags.pop(0)] if nags and nags[0] in _SUFFIXES else ""
        self.words += _braced(node.starting_comment)
        self.words.append(play_and_spell(self._core, node.move, self._full) + suffix)
        self.words += [*(f"${nag}" for nag in nags), *_braced(node.comment)]


def write_pgn(game: Game, full: bool) -> str:
    headers, blocks = spelled_start(game, full)
    head = [f'[{key} "{escape_header(value)}"]' for key, value in headers.items()]
    movetext = _Movetext(game, full)
    movetext.words += _braced(game.comment)
    if game.variations:
        movetext.line(game.variations[0])
    result = headers.get("Result", "*")
    # 5DPGN has no word for a game that is still open, but a game with no moves needs an end.
    if re.fullmatch(r"(?!0-0(-0)?$)([01](/[2-4])?-){1,3}[01](/[2-4])?", result):
        movetext.words.append(result)
    elif game.kind != "chess5d" or not game.variations:
        movetext.words.append("*")
    body = "".join(word if word.startswith("\n") else " " + word for word in movetext.words)
    return "\n".join([*head, *blocks, "", body[1:], ""]).lstrip("\n")


def _line_dicts(core: _core.Game, node: GameNode, nesting: int) -> list[dict[str, Any]]:
    _check_nesting(nesting)
    turns: list[dict[str, Any]] = []
    for current in (node, *node.mainline()):
        others = current.parent.variations[1:] if current.parent and (turns or nesting == 0) else []
        variations = []
        for other in others:
            variations.append(_line_dicts(core, other, nesting + 1))
        turns.append(
            {
                "move": current.move,
                "san": play_and_spell(core, current.move),
                "starting_comment": current.starting_comment,
                "comment": current.comment,
                "nags": sorted(current.nags),
                "variations": variations,
            }
        )
    for _ in turns:
        undo_turn(core)
    return turns


def write_dict(game: Game) -> dict[str, Any]:
    return {
        "version": JSON_VERSION,
        "game": game.kind,
        "headers": dict(game.headers),
        "start": game._start.start(),
        "comment": game.comment,
        "turns": _line_dicts(game._start.clone(), game.variations[0], 0) if game.variations else [],
    }
