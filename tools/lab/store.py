"""The folder of a learning loop: where each file lies, and how it is kept within its room."""

from __future__ import annotations

import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from pyboard._selfplay.game_logs import PATTERN, logs_in

GAMES_A_FILE = 200


@dataclass(frozen=True)
class Store:
    folder: Path

    @property
    def journal(self) -> Path:
        return self.folder / "journal"

    @property
    def pause_file(self) -> Path:
        return self.folder / "paused"

    @property
    def best(self) -> Path:
        return self.folder / "best.net"

    @property
    def chart(self) -> Path:
        return self.folder / "elo.svg"

    def network(self, generation: int) -> Path:
        """Of a generation that won. The first network is generation 0."""
        return self.folder / "networks" / f"{generation:04}.net"

    def games(self, generation: int) -> Path:
        return self.folder / "games" / f"{generation:04}"

    def work(self, generation: int) -> Path:
        """What is needed only until the generation is over."""
        return self.folder / "work" / f"{generation:04}"

    def window(self, generation: int, games: int, older: Iterable[Path]) -> list[list[Path]]:
        """The files of about so many of the latest games, folder by folder."""
        room, window = -(-games // GAMES_A_FILE), []
        own = (sorted(self.games(each).glob(PATTERN)) for each in range(generation, 0, -1))
        for files in (*own, *map(logs_in, older)):
            if room > 0 and files:
                window.append(files[-room:])
                room -= len(window[-1])
        return window

    def tidy(self, generation: int, most_bytes: float) -> None:
        """Before *generation* begins. The oldest games make room, and the networks that won all stay."""
        for earlier in range(1, generation):
            shutil.rmtree(self.work(earlier), ignore_errors=True)
        # A kill leaves these behind.
        for draft in list(self.folder.rglob(".*.tmp")):
            draft.unlink()
        excess = sum(file.stat().st_size for file in self.folder.rglob("*") if file.is_file()) - most_bytes
        for earlier in range(1, generation):
            for file in sorted(self.games(earlier).glob(PATTERN)):
                if excess <= 0:
                    return
                excess -= file.stat().st_size
                file.unlink()
            shutil.rmtree(self.games(earlier), ignore_errors=True)
