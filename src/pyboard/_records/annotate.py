"""Reviews a game: a score for every turn, a mark and a better turn for bad ones, and each player's sums."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pyboard import _core
from pyboard._board import Line, SearchResult
from pyboard._errors import InputError
from pyboard._games import AnyBoard
from pyboard._names import NULL_MOVE, turn_text
from pyboard._records.tree import Game, GameNode

# A plot's scores are capped here, where a game is as good as decided.
_DECIDED = 1500

Search = Callable[[AnyBoard, list[str]], SearchResult[Any]]


class _Grade(NamedTuple):
    name: str
    plural: str
    nag: int


_BLUNDER = _Grade("blunder", "blunders", 4)
_GRADES = (_Grade("inaccuracy", "inaccuracies", 6), _Grade("mistake", "mistakes", 2), _BLUNDER)

# What a review writes, so that the next one can take it out and leave people's own notes.
_SCORE = re.compile(r"\[%eval [^\]]*\] ?")
_VERDICT = re.compile(r"(?:(Inaccuracy|Mistake|Blunder)|Missed mate in \d+)(, as marked)?(?:\. Better)?: ")
_SUM = re.compile(r" ?(White|Black|South|West|North|East): \d+ inaccurac\w+, [^%]*% lost a turn\.")
_SUGGESTION = "The engine's choice."


@dataclass
class Player:
    name: str
    losses: list[float] = field(default_factory=list)
    grades: list[_Grade] = field(default_factory=list)

    def to_dict(self) -> dict[str, float]:
        counts = {grade.plural: self.grades.count(grade) for grade in _GRADES}
        return {
            "turns": len(self.losses),
            **counts,
            "mean_loss": round(sum(self.losses) / max(1, len(self.losses)), 4),
        }

    def __str__(self) -> str:
        sums = self.to_dict()
        counts = (
            f"{sums[each.plural]} {each.name if sums[each.plural] == 1 else each.plural}" for each in _GRADES
        )
        return f"{self.name}: {', '.join(counts)}, {sums['mean_loss']:.1%} lost a turn."


class Review(NamedTuple):
    """With two seats, *scores* are the first seat's. With more, they are the mover's."""

    scores: list[int]
    players: list[Player]


def _leading_turn(game: _core.Game, text: str) -> tuple[str, str]:
    """The longest turn with which *text* begins, in the protocol's spelling, and what follows it."""
    words = text.split(" ")
    most = len(game.timelines()) if isinstance(game, _core.Chess5d) else 1
    for count in range(min(most, len(words)), 0, -1):
        try:
            return _core.play_written_turn(game.clone(), " ".join(words[:count])), " ".join(words[count:])
        except InputError:
            continue
    return "", text


def _alternatives(parent: GameNode, game: _core.Game, turn: str) -> list[GameNode]:
    return [each for each in parent.variations if _core.is_same_choice(game, each.move, turn)]


def _forget_review(parent: GameNode, game: _core.Game) -> None:
    """Of the main line's turn after *parent*, whose position *game* is."""
    node = parent.variations[0]
    was_reviewed = _SCORE.match(node.comment)
    node.comment = _SCORE.sub("", node.comment).rstrip()
    if not (was_reviewed and (verdict := _VERDICT.match(node.comment))):
        return
    better, rest = _leading_turn(game, node.comment[verdict.end() :])
    if not better:
        return
    node.comment = rest
    if not verdict[2]:
        node.nags -= {each.nag for each in _GRADES if each.name == (verdict[1] or _BLUNDER.name).lower()}
    for other in _alternatives(parent, game, better):
        if other.comment == _SUGGESTION and other is not node and not (other.variations or other.nags):
            parent.remove_variation(other)


def _chance(line: Line[Any], seats: int) -> float:
    """A draw counts as a share of a win."""
    return line.wdl.win + line.wdl.draw / seats if line.wdl else 0.0


def _judge(parent: GameNode, game: _core.Game, best: Line[Any], played: Line[Any], player: Player) -> str:
    loss = max(0.0, _chance(best, game.seats()) - _chance(played, game.seats()))
    player.losses.append(loss)
    missed_mate = (played.mate or 0) <= 0 < (best.mate or 0)
    earned = [each for each in _GRADES if each.nag == _core.nag_for(loss, missed_mate)]
    if not earned:
        return ""
    grade, node, better = earned[0], parent.variations[0], turn_text(best.pv[0])
    player.grades.append(grade)
    marked = ", as marked" if grade.nag in node.nags else ""
    node.nags.add(grade.nag)
    if not _alternatives(parent, game, better):
        parent.add_variation(_core.play_written_turn(game.clone(), better), comment=_SUGGESTION)
    verdict = (
        f"Missed mate in {best.mate}{marked}" if missed_mate else f"{grade.name.title()}{marked}. Better"
    )
    return f"{verdict}: {_core.play_and_spell(game.clone(), better)}"


def _review_turn(parent: GameNode, board: AnyBoard, search: Search, player: Player) -> int:
    node, game = parent.variations[0], board._game
    _forget_review(parent, game)
    lines = search(board, []).lines
    if not lines:
        return 0
    best = played = lines[0]
    sign = _core.score_sign(game)
    if node.move != NULL_MOVE:
        if not _core.is_same_choice(game, turn_text(best.pv[0]), node.move):
            # The choice is judged before its dice are rolled.
            played = search(board, [node.move.partition("=")[0]]).lines[0]
        score = f"[%eval {_core.eval_text(game, played.score, played.mate or 0)}]"
        node.comment = " ".join(
            filter(None, [score, _judge(parent, game, best, played, player), node.comment])
        )
    return sign * max(-_DECIDED, min(played.score, _DECIDED))


def annotate(game: Game, search: Search, on_turn: Callable[[], object]) -> Review:
    """Comment the main line. *search* takes a board and the turns to choose from."""
    board = game.board()
    # The dice of a suggested move are only an example, and a review must repeat.
    board._game.set_seed(0)
    review = Review([], [Player(name) for name in board._game.seat_names()])
    for parent in [game, *game.mainline()][:-1]:
        review.scores.append(_review_turn(parent, board, search, review.players[board._game.seat_to_move()]))
        board.push_turn(parent.variations[0].move)
        on_turn()
    sums = [str(player) for player in review.players if player.losses]
    game.comment = " ".join([_SUM.sub("", game.comment), *sums]).lstrip()
    return review
