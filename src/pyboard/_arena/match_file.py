"""The file of a match's games. People add notes to it, so it is written again only while it has none."""

from __future__ import annotations

import re
from collections import Counter
from pathlib import Path

from pyboard._arena.games import GameResult
from pyboard._files import append, write_whole
from pyboard._text import text_of

_ROUND = re.compile(r'\[\s*Round\s+["“]([^"”]*)', re.IGNORECASE)


def game_number(task: str) -> int:
    return int(task.rpartition(":")[2])


def _text(result: GameResult) -> str:
    return result["record"] + "\n"


def add_game(path: Path, result: GameResult) -> None:
    # An editor may have put another file in its place since the last game.
    with open(path, "ab", buffering=0) as file:
        append(file, _text(result).encode())


def _is_as_we_left_it(content: bytes, results: dict[str, GameResult]) -> bool:
    """Whether it holds only whole records, in any order, and perhaps one that a kill cut short."""
    records = [_text(result).encode() for result in results.values()]
    # A record has one blank line after its headers, and one at its end.
    parts = content.split(b"\n\n")
    games = [b"\n\n".join([*parts[index : index + 2], b""]) for index in range(0, len(parts) - 2, 2)]
    rest = content[sum(map(len, games)) :]
    return set(games) <= set(records) and (not rest or any(record.startswith(rest) for record in records))


def bring_up_to_date(path: Path, results: dict[str, GameResult]) -> None:
    """Make the file hold every game of *results*, which are in the order in which they ended."""
    content = path.read_bytes() if path.is_file() else b""
    if _is_as_we_left_it(content, results):
        order = sorted(results, key=lambda task: (game_number(task), task))
        write_whole(path, "".join(_text(results[task]) for task in order))
        return
    text = text_of(content, str(path))
    present, missing = Counter(_ROUND.findall(text)), []
    for result in results.values():
        (name,) = _ROUND.findall(result["record"])[:1]
        present[name] -= 1
        if present[name] < 0:
            missing.append(_text(result))
    # The games that are still to come will follow in UTF-8, after a blank line.
    gap = "" if re.search(r"\n\r?\n\Z", text) else "\n" if text.endswith("\n") else "\n\n"
    if (wanted := (text + gap + "".join(missing)).encode()) != content:
        write_whole(path, wanted)
