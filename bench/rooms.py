"""Keeps many rooms playing on this machine, and times each turn's way to the other player.

    .venv/bin/python bench/rooms.py [--rooms 200] [--seconds 300] [--think 1]

Half the rooms play 5D and half play Gype, with clocks. A player thinks for up to twice `--think` seconds. A
room whose game is over is replaced by a new one. It needs an idle Linux machine.
"""

from __future__ import annotations

import argparse
import asyncio
import json
import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from pyboard import chess5d

GYPE_TURNS = 60


class Visitor:
    """One connection, which stays open. A library's client would need more time than the server."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self._used = 0.0

    async def post(self, route: str, **fields: object) -> dict[str, Any]:
        # The server closes a connection that has been idle for five seconds.
        if not self._streams or time.monotonic() - self._used > 4:
            self.close()
            self._streams = await asyncio.open_connection("127.0.0.1", self._port)
        (reader, writer), body = self._streams, json.dumps(fields).encode()
        writer.write(
            b"POST /api/%s HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s"
            % (route.encode(), len(body), body)
        )
        head = await reader.readuntil(b"\r\n\r\n")
        answer = json.loads(await reader.readexactly(int(re.findall(rb"content-length: (\d+)", head)[0])))
        self._used = time.monotonic()
        assert head.startswith(b"HTTP/1.1 200"), answer
        return dict(answer)

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()


def scripts() -> list[list[str]]:
    """A roll in place is legal whatever the dice have shown."""
    found = []
    for seed in range(10):
        board, turns = chess5d.Board("turn_zero"), []
        while board.ply() < 60 and (best := board.search(skill=6, seed=seed, nodes=2000).best):
            board.push_turn(best)
            turns.append(str(best))
        found += [turns, ["d1@", "d10@"] * (GYPE_TURNS // 2)]
    return found


class Club:
    def __init__(self, port: int, think: float, end: float) -> None:
        self._port, self._think, self._end = port, think, end
        self.delays: list[float] = []
        # Each room's link for watching, and the turns that were confirmed.
        self.played: dict[str, int] = {}

    async def keep_playing(self, turns: list[str], draw: random.Random) -> None:
        await asyncio.sleep(draw.uniform(0, 2 * self._think))
        while time.monotonic() < self._end:
            await self._play(turns, draw)

    async def _play(self, turns: list[str], draw: random.Random) -> None:
        hand, eyes = Visitor(self._port), Visitor(self._port)
        game = {"game": "gype"} if turns[0].endswith("@") else {"game": "chess5d", "variant": "turn_zero"}
        made = await hand.post("rooms", **game, levels=[None, None], clock="600t3")
        for key in made["seats"]:
            state = await hand.post("room", key=key, action="ready", number=0)
        for ply, turn in enumerate(turns):
            if time.monotonic() > self._end:
                break
            seen = asyncio.create_task(
                eyes.post("room", key=made["seats"][1 - ply % 2], seen=state["revision"])
            )
            await asyncio.sleep(draw.uniform(0.1, 2 * self._think))
            sent = time.perf_counter()
            played = asyncio.create_task(
                hand.post("room", key=made["seats"][ply % 2], action="play", number=0, ply=ply, turn=turn)
            )
            assert (await seen)["standing"]["ply"] == ply + 1
            self.delays.append(time.perf_counter() - sent)
            state, self.played[made["watch"]] = await played, ply + 1
        if not state["standing"]["result"]:
            await hand.post("room", key=made["seats"][0], action="resign", number=0)
        hand.close()
        eyes.close()


def start_server(file: Path) -> tuple[subprocess.Popen[str], int]:
    command = [sys.executable, "-m", "pyboard", "serve", "--port", "0", "--rooms", str(file)]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    assert server.stdout is not None
    return server, int(server.stdout.readline().strip("/\n").rpartition(":")[2])


async def measure(rooms: int, seconds: int, think: float, file: Path) -> None:
    games = scripts()
    server, port = start_server(file)
    try:
        club = Club(port, think, time.monotonic() + seconds)
        playing = asyncio.gather(
            *(club.keep_playing(games[each % len(games)], random.Random(each)) for each in range(rooms))
        )
        memory = []
        for _ in range(6):
            await asyncio.sleep(seconds / 6)
            memory.append(
                int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[0]) // 1024
            )
        await playing
    finally:
        server.kill()
        server.wait()
    server, port = start_server(file)
    try:
        visitor = Visitor(port)
        kept = [(await visitor.post("room", key=key))["standing"]["ply"] for key in club.played]
    finally:
        server.terminate()
        server.wait()
    print(f"{len(club.delays):,} turns in {len(club.played):,} games, {rooms} at a time")
    delays = [1000 * each for each in club.delays]
    print(f"To the other player: median {median(delays):.1f} ms, at most {max(delays):.0f} ms")
    print(f"99% of turns arrive within {quantiles(delays, n=100)[98]:.1f} ms")
    print(f"Lost after kill -9: {sum(club.played.values()) - sum(kept)} turns")
    print(f"The server's memory after each sixth of the time: {', '.join(map(str, memory))} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rooms", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=300)
    parser.add_argument("--think", type=float, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(
            measure(arguments.rooms, arguments.seconds, arguments.think, Path(folder) / "rooms.sqlite")
        )


if __name__ == "__main__":
    main()
