"""Splits a stream of text into games, and each game into tokens. It knows no rules."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from pyboard._errors import RecordError
from pyboard._names import MAX_TEXT

_BLANK = r"\s\ufeff\u200b\x00\x1a"
_BOARD = r"\(\ ?(?:[Ll]?\ ?[-+−–=]?\d*[\s,]?[Tt]\ ?[-+=]?\d*[wb]?|[Ll]\ ?[-+−–=]?\d*|[-+−–]?\d+)\ ?\)"
_SHARE = r"(?:[01]/[2-4]|[01½])"
_TOKEN = re.compile(
    rf"""[{_BLANK}]*+(?:
      (?P<mark>\d++[wbWB]?\ ?(?:\.++|…)(?:\ ?(?:\.\.++|…))?|/|[wb]\.|\.\.++|…)
    | (?P<result>(?!0[-–]0(?:[-–]0)?(?![-–\d/]))  # which would be castling
        {_SHARE}(?:\ ?[-–]\ ?{_SHARE}){{1,3}}(?!\w) | \*(?![^{_BLANK}()\[{{]))
    | (?P<nag>\$\d{{1,3}})
    | (?P<skip>\(\ ?(?:>\ ?L?|~\ ?T?)[-+−–]?\d+\ ?\) | e\.p\.  # hints that the moves already imply
        | (?:;|(?<![^\n\ufeff])[#%]|[#](?=\ ?[A-Za-z]{{2}}))[^\n]*|[-+#!?~]++(?!\S))
    | (?P<fence>`++(?:(?<=```)[A-Za-z5][\w+-]*+(?=\s))?|~~~+\w*)
    | (?P<word>(?:[^{_BLANK}(){{}}\[\]/;`]++|{_BOARD})++)
    | (?P<header>\[\s*(?P<key>[^\s"“”„″'\[\]]+)\s*
        (?:["“”„″](?P<value>(?:(?!\[\S{{1,40}}\s["“])[^\n])*?)["“”„″]|['‘](?P<single>[^\n\[\]]*)['’])\s*\])
    | (?P<block>\[[^\[\]"\n:]*+:[^\[\]"\n]*+\])
    | (?P<comment>\{{(?:[^{{}}]++|\{{(?:[^{{}}]++|\{{[^{{}}]*+\}})*+\}})*+\}}
        | \{{(?:[^}}\n]++|\n(?!\n\[))*+\}})  # unbalanced, so it must end before the next game
    | (?P<open>\() | (?P<close>\))
    | (?P<stray>[^{_BLANK}])
    | (?P<end>\Z)
    )""",
    re.VERBOSE,
)
_MOVE_LIKE = re.compile(r"(\(.*|[A-Z]{0,2}[a-j]?\d{0,2}[-:x>]*[a-j]\d\S*|[A-Z]\S*>\S*|[O0]-[O0]\S*|0000)")
_FIRST_MOVE = re.compile(rf"[{_BLANK}]*+(?:\{{[^}}]*+\}}\s*+|/\s*+)*+{_MOVE_LIKE.pattern}")
_TITLE = re.compile(r"(?:(?!\s*\d+[wb]?\.)[^\n\[{}]*+\n){1,20}?\s*+(?:\[|```)")
_NOT_5DFEN = re.compile(r"\[(?:[^:/]*:[^:]*|[\d\s/.,-]*:\d\d(?::\d\d)?(?:\s*[AP]M)?)\]")
_NEXT_GAME = re.compile(r'\n(?=\[\w+\s["“])|\n[ \t]*\n(?=\[)')

# The kind, the text, and where it starts in the buffer.
Token = tuple[str, str, int]


@dataclass
class GameText:
    """Positions count from the start of *buffer*, which begins at *line* and *column* of the file."""

    file: str
    buffer: str
    line: int
    column: int
    start: int = -1
    headers: list[tuple[str, str, int]] = field(default_factory=list)
    blocks: list[Token] = field(default_factory=list)
    tokens: list[Token] = field(default_factory=list)

    def error(self, cause: str, position: int) -> RecordError:
        line_start = self.buffer.rfind("\n", 0, position) + 1
        shown_from = max(line_start, position - 60)
        shown = self.buffer[shown_from : position + 60].partition("\n")[0]
        shown = "".join(each if each.isprintable() else " " for each in shown)
        return RecordError(
            cause if cause.endswith(".") else cause + ".",
            self.file,
            self.line + self.buffer.count("\n", 0, position),
            position - line_start + (1 if line_start else self.column),
            f"  {shown}\n  {' ' * (position - shown_from)}^",
        )


def _scan(game: GameText, position: int, complete: bool) -> int | None:
    """Fill in *game*. Return where the next one may start, or None if that takes more of the file."""
    buffer, tokens = game.buffer, game.tokens
    keys: set[str] = set()
    has_moves = has_result = False
    depth = 0
    while True:
        for match in _TOKEN.finditer(buffer, position):
            kind = match.lastgroup or ""
            text = match[kind]
            at = match.start(kind)
            if kind == "mark":
                starts_game = text[0] in "01" and not text[1:2].isdigit() and (has_result or game.start < 0)
                if (starts_game or game.start < 0) and _FIRST_MOVE.match(buffer, match.end()):
                    if game.start >= 0:
                        return at
                    game.start = at
                if game.start >= 0 and not starts_game:
                    has_result = False
                has_moves = game.start >= 0
            elif kind == "word":
                if game.start < 0 or (has_result and not _MOVE_LIKE.fullmatch(text)):
                    continue
                if (
                    buffer[at - 1] == "\n"
                    and not _MOVE_LIKE.fullmatch(text)
                    and (title := _TITLE.match(buffer, at))
                ):
                    # Prose between two games, or between a game's headers.
                    position = title.end() - (1 if title[0].endswith("[") else 3)
                    break
                has_moves = True
            elif kind in ("header", "block"):
                # A chat's time stamp looks a little like a 5DFEN block.
                if kind == "block" and (game.start < 0 or has_result) and _NOT_5DFEN.fullmatch(text):
                    continue
                key = match["key"].lower() if kind == "header" else ""
                if has_moves or has_result or (key in keys and "\n\n" in match[0].replace(" ", "")):
                    return at
                if game.start < 0:
                    game.start = at
                    tokens.clear()
                if kind == "block":
                    game.blocks.append((kind, text, at))
                else:
                    keys.add(key)
                    game.headers.append((match["key"], match["value"] or match["single"] or "", at))
                continue
            elif kind == "fence":
                has_result = has_result or has_moves
                continue
            elif kind == "end":
                return at if complete else None
            elif kind == "skip":
                continue
            elif kind == "stray":
                unfinished = len(buffer) - at < 1 << 17 or (text == "{" and not _NEXT_GAME.search(buffer, at))
                if unfinished and not complete:
                    return None
                # A title may hold anything, but what begins like a header or a 5DFEN block is one.
                if game.start < 0 and re.match(r'\[\w+ *["“]|\[[\w*]+/[\w*]+/', buffer[at : at + 80]):
                    game.start = at
                    tokens.clear()
                if has_result and text not in "[{":
                    continue
                if text == "{":
                    # Nothing closes it before the next game, and each later brace would look that far again.
                    tokens.append((kind, text, at))
                    following = _NEXT_GAME.search(buffer, at)
                    position = following.end() if following else len(buffer)
                    break
            elif kind == "result":
                has_result = depth == 0 and game.start >= 0
            elif kind in ("open", "close"):
                if has_result:
                    continue
                depth += 1 if kind == "open" else -1
            if game.start >= 0 or kind in ("comment", "open"):
                tokens.append((kind, text, at))
            elif kind == "close":
                tokens.clear()
                depth = 0


class Splitter:
    """Holds about one chunk of the file at a time, or one game if that is longer."""

    def __init__(self, chunks: Iterator[str], file: str) -> None:
        self._chunks = chunks
        self._file = file
        self._buffer = ""
        self._position = 0
        self._line = self._column = 1
        self._complete = False

    def __iter__(self) -> Iterator[GameText | RecordError]:
        while True:
            game = GameText(self._file, self._buffer, self._line, self._column)
            end = _scan(game, self._position, self._complete)
            start = max(game.start, self._position)
            if (len(self._buffer) if end is None else end) - start > MAX_TEXT:
                yield game.error("the game is past the limit of 16 MiB", start)
                self._skip_game(start, end)
            elif end is None:
                self._read_more()
            elif game.start < 0:
                return
            else:
                yield game
                self._position = end

    def _read_more(self) -> None:
        used, rest = self._buffer[: self._position], self._buffer[self._position :]
        self._column = len(used) - used.rfind("\n") if "\n" in used else self._column + len(used)
        self._line += used.count("\n")
        # Doubling keeps the rescans of a long game within twice its length.
        parts = [rest]
        wanted = min(len(rest), MAX_TEXT + 1 - len(rest))
        while not self._complete and (len(parts) == 1 or wanted > 0):
            chunk = next(self._chunks, None)
            self._complete = chunk is None
            parts.append(chunk or "")
            wanted -= len(parts[-1])
        self._buffer, self._position = "".join(parts), 0

    def _skip_game(self, start: int, end: int | None) -> None:
        self._position = start + MAX_TEXT if end is None else end
        while end is None:
            found = _NEXT_GAME.search(self._buffer, self._position)
            self._position = found.end() if found else max(self._position, len(self._buffer) - 80)
            if found:
                return
            if self._complete:
                self._position = len(self._buffer)
                return
            self._read_more()
