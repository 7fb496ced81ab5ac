"""Replays each game's tokens through the core, and builds its tree."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import IO

from pyboard import _core, _names
from pyboard._errors import InputError, RecordError, quoted
from pyboard._records.decoding import text_chunks
from pyboard._records.escapes import unescape_comment, unescape_header
from pyboard._records.starts import guess_game, open_start, place_of_fault
from pyboard._records.tokens import GameText, Splitter
from pyboard._records.tree import Game, GameNode, Headers, undo_turn

MAX_NESTING = 256
NAG_SUFFIXES = {"!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6}
_SUFFIX = re.compile(r"[!?]{1,2}(?=[+*#~]*$)")
_PLAIN_SIGNS = str.maketrans("−–—×\xa0\t\n", "---x   ")


def _joined(first: str, second: str) -> str:
    return f"{first} {second}" if first and second else first or second


class _Replay:
    """Orthodox PGN and Gype put a variation after the turn that it replaces. 5DPGN puts it before."""

    def __init__(self, text: GameText, game: Game) -> None:
        self._text = text
        self._game = game
        self._core = game._start.clone()
        self._node: GameNode = game
        self._last_move_at = 0
        # A 5D turn that has moves and no submit yet.
        self._open_turn = False
        self._before_move = False
        self._waiting_comment = ""
        self._takes_main_line = isinstance(self._core, _core.Chess5d)
        # For each open bracket: the node to return to, the node that it branches from, and where it is.
        self._brackets: list[tuple[GameNode, GameNode, int]] = []

    def run(self) -> None:
        at = 0
        try:
            for index, (kind, word, at) in enumerate(self._text.tokens):
                if kind == "word":
                    self._move(word, at)
                elif kind == "mark":
                    self._submit()
                    self._before_move = True
                elif kind == "comment":
                    self._comment(unescape_comment(word[1:-1]))
                elif kind == "open":
                    self._open_variation(index, at)
                elif kind == "close":
                    self._close_variation()
                else:
                    self._other(kind, word)
            self._end_line()
        except RecordError:
            raise
        except InputError as error:
            raise self._text.error(str(error), at) from None
        if self._brackets:
            raise self._text.error("this variation is never closed: add a ')'", self._brackets[-1][2])

    def end_of_main_line(self) -> _core.Game:
        # In 5DPGN the main line may end within brackets.
        for turn in self._node.mainline_moves():
            self._core.push_turn(turn)
        return self._core

    def _move(self, word: str, at: int) -> None:
        if not word.isascii() or " " in word or "\t" in word or "\n" in word:
            word = word.translate(_PLAIN_SIGNS)
        core = self._core
        if isinstance(core, _core.Chess5d):
            if word == "0000" and self._node is self._game:
                return
            move = core.push_san(word)
        elif isinstance(core, _core.Gype):
            move = self._gype_move(core, word.rstrip("!?"))
        else:
            assert isinstance(core, _core.Chess)
            move = core.parse_san(word)
            core.push(move)
        self._last_move_at = at
        if self._open_turn:
            self._node.move += " " + move
        else:
            self._add_node(move)
        if ("!" in word or "?" in word) and (suffix := _SUFFIX.search(word)):
            self._node.nags.add(NAG_SUFFIXES[suffix[0]])

    @staticmethod
    def _gype_move(core: _core.Gype, word: str) -> str:
        path, equals, faces = word.partition("=")
        rolled = core.parse_move(path.lower()).rolled
        if (rolled and not faces) or "?" in faces:
            raise InputError(
                f"{quoted(word)} does not say what {', '.join(rolled)} rolled: add '=' and a face for each"
            )
        core.push(path.lower() + equals + faces.upper())
        return core.last_word()

    def _add_node(self, move: str) -> None:
        parent = self._node
        node = self._node = GameNode(parent, move)
        node.starting_comment, self._waiting_comment = self._waiting_comment, ""
        siblings = parent.variations
        siblings.append(node)
        if len(siblings) > 1 and self._takes_main_line:
            siblings[0], siblings[-1] = node, siblings[0]
        self._open_turn = self._takes_main_line = isinstance(self._core, _core.Chess5d)
        self._before_move = False

    def _submit(self) -> None:
        if self._open_turn:
            self._open_turn = False
            try:
                self._core.push("submit")
            except InputError:
                assert isinstance(self._core, _core.Chess5d)
                cause = f"the turn that ends here is illegal: {self._core.submit_obstacle()}"
                raise self._text.error(cause, self._last_move_at) from None

    def _comment(self, text: str) -> None:
        if self._before_move:
            self._waiting_comment = _joined(self._waiting_comment, text)
        else:
            self._node.comment = _joined(self._node.comment, text)

    def _other(self, kind: str, word: str) -> None:
        if kind == "nag":
            self._node.nags.add(int(word[1:]))
        elif kind == "result":
            if not self._brackets and word != "*" and self._game.headers.get("Result", "*") == "*":
                self._game.headers["Result"] = (
                    word.translate(_PLAIN_SIGNS).replace("½", "1/2").replace(" ", "")
                )
        elif word == "{":
            raise InputError("this comment is never closed: add a '}'")
        elif word == "[":
            raise InputError('this is neither a header such as [Board "Standard"] nor a whole 5DFEN block')
        else:
            raise InputError(f"{quoted(word)} does not belong here: remove it, or put it in a {{comment}}")

    def _end_line(self) -> None:
        self._submit()
        self._node.comment, self._waiting_comment = _joined(self._node.comment, self._waiting_comment), ""

    def _replaces_last_turn(self, index: int) -> bool:
        """A 5D variation shows by its first turn's colour which convention it follows."""
        if not isinstance(self._core, _core.Chess5d):
            return True
        for kind, word, _ in self._text.tokens[index + 1 : index + 4]:
            if kind == "mark":
                black = word == "/" or "b" in word.lower() or ".." in word or "…" in word
                return black != self._core.seat_to_move()
        return False

    def _open_variation(self, index: int, at: int) -> None:
        if len(self._brackets) == MAX_NESTING:
            raise InputError(f"the variations are past the limit of {MAX_NESTING} levels")
        self._submit()
        origin = self._node
        if origin.parent is not None and self._replaces_last_turn(index):
            undo_turn(self._core)
            self._node = origin.parent
            self._takes_main_line = False
        self._brackets.append((origin, self._node, at))
        self._before_move = True

    def _keep_attempt(self, core: _core.Chess5d) -> None:
        """Analysis may end on a try that fails. That is no turn, so it becomes a comment."""
        attempt, parent = self._node, self._node.parent
        assert parent is not None
        note = f"{attempt.move} cannot be submitted: {core.submit_obstacle()}."
        while core.mid_turn():
            core.pop()
        siblings = parent.variations
        if siblings[0] is attempt:
            siblings[0], siblings[-1] = siblings[-1], attempt
        siblings.pop()
        parent.comment = " ".join(
            filter(None, (parent.comment, attempt.starting_comment, note, attempt.comment))
        )
        self._node, self._open_turn = parent, False

    def _close_variation(self) -> None:
        if not self._brackets:
            raise InputError("this ')' closes no variation: remove it")
        if self._open_turn and isinstance(self._core, _core.Chess5d) and self._core.submit_obstacle():
            self._keep_attempt(self._core)
        self._end_line()
        origin, branch_point, _ = self._brackets.pop()
        while self._node is not branch_point and self._node.parent is not None:
            undo_turn(self._core)
            self._node = self._node.parent
        if origin is not branch_point:
            self._core.push_turn(origin.move)
        self._node = origin
        self._before_move = self._takes_main_line = isinstance(self._core, _core.Chess5d)


def _build(text: GameText, kind: str | None) -> tuple[Game, _core.Game]:
    game = Game.__new__(Game)
    GameNode.__init__(game, None, "")
    game.headers = Headers()
    first_word = next((word for each, word, _ in text.tokens if each == "word"), "")
    try:
        for key, value, _ in text.headers:
            game.headers[key] = unescape_header(value)
        blocks = " ".join("".join(block.translate(_PLAIN_SIGNS).split()) for _, block, _ in text.blocks)
        game._start = open_start(
            kind or guess_game(text, game.headers), game.headers, blocks, first_word == "0000"
        )
    except InputError as error:
        raise text.error(str(error), place_of_fault(text, error)) from None
    replay = _Replay(text, game)
    replay.run()
    return game, replay.end_of_main_line()


def each_game(
    file: IO[bytes] | IO[str], name: str, kind: str | None
) -> Iterator[tuple[Game, _core.Game] | RecordError]:
    """Each game with the end of its main line, or its error. A file with no game gives an error."""
    if kind not in (None, *_names.GAMES):
        raise InputError(f"{quoted(str(kind))} is not a game: choose {', '.join(_names.GAMES)}")
    found = False
    for text in Splitter(text_chunks(file), name):
        found = True
        try:
            yield text if isinstance(text, RecordError) else _build(text, kind)
        except RecordError as error:
            yield error
    if not found:
        yield RecordError(
            'the file holds no game: one starts with a header such as [Board "Standard"], or with "1."', name
        )
