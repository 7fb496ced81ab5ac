"""The rooms that are open, and who is waiting in them. Each room's slow work runs on a thread of its own."""

from __future__ import annotations

import asyncio
import json
import secrets
import sys
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from typing import Any, NamedTuple, TypeVar

from pyboard import _core
from pyboard._errors import Error, InputError, StoppedError
from pyboard._rooms.room import Room
from pyboard._rooms.store import Links, StorageError, Store, StoredRoom, digest_of
from pyboard._seeds import fresh_seed

MOST_OPEN_ROOMS = 1000
MOST_ROOMS_A_DAY = 5000
# These count the requests that are under way at once.
MOST_WATCHERS = 100
MOST_FOR_A_SEAT = 10
MOST_WATCHERS_IN_ALL = 2000

_POLL_SECONDS = 15
_IDLE_SECONDS = 60
_ENGINE_THREADS = 8
_ENGINE_SECONDS = 1.0
# Long enough to see one turn before the next.
_ENGINE_PAUSE_SECONDS = 0.3
_ENGINE_PATIENCE_SECONDS = 30

ResultT = TypeVar("ResultT")


class BusyError(Error):
    """Past a limit that will clear."""


class UnknownLinkError(Error):
    pass


class _Snapshot(NamedTuple):
    """What was last stored. No one is shown anything newer."""

    revision: int
    state: str
    standing: _core.Standing | None
    public: str
    private: list[dict[str, Any]]
    taken: float


def _snapshot(room: Room, revision: int, standing: _core.Standing | None) -> _Snapshot:
    taken = time.monotonic()
    return _Snapshot(
        revision, room.state_text(), standing, room.public_text(standing), room.private_values(), taken
    )


def _standing(room: Room) -> _core.Standing | None:
    return room.referee.standing() if room.referee else None


def _without_times(standing: _core.Standing | None) -> object:
    return standing and {**standing, "clocks": None, "delay": None}


class _OpenRoom:
    def __init__(self, stored: StoredRoom) -> None:
        self.id, self.links, self.room = stored.id, stored.links, Room.restored(stored.state, stored.referee)
        self.shown = _snapshot(self.room, stored.revision, _standing(self.room))
        self.lock = asyncio.Lock()
        self.waiting: set[asyncio.Future[None]] = set()
        self.visitors: Counter[int | None] = Counter()
        self.last_visit = time.monotonic()
        # It waits for the mover's clock to run out, or plays for an engine.
        self.chore: asyncio.Task[None] | None = None
        self.is_closed = False

    def wake(self) -> None:
        for each in self.waiting:
            if not each.done():
                each.set_result(None)

    def text_for(self, player: int | None) -> str:
        shown = self.shown
        own = {"seat": None, "start": None} if player is None else shown.private[player]
        mine = {**own, "revision": shown.revision, "age": round(time.monotonic() - shown.taken, 3)}
        return f"{json.dumps(mine)[:-1]}, {shown.public}}}"


class House:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._rooms: dict[int, _OpenRoom] = {}
        self._by_link: dict[bytes, _OpenRoom] = {}
        self._watchers = 0
        # A room has one job at a time, so slow rooms can never take every thread.
        self._threads = ThreadPoolExecutor(MOST_OPEN_ROOMS)
        self._engines = ThreadPoolExecutor(_ENGINE_THREADS)
        self._is_closing = False

    async def _on_thread(self, work: Callable[..., ResultT], *arguments: Any) -> ResultT:
        return await asyncio.get_running_loop().run_in_executor(self._threads, work, *arguments)

    def _make_space(self) -> None:
        is_full = len(self._rooms) >= MOST_OPEN_ROOMS
        since = time.monotonic() - (0 if is_full else _IDLE_SECONDS)
        for each in list(self._rooms.values()):
            if each.last_visit <= since and not each.visitors.total() and not each.chore:
                self._close(each)
        if len(self._rooms) >= MOST_OPEN_ROOMS:
            raise BusyError(f"this server is at its limit of {MOST_OPEN_ROOMS:,} rooms in play")

    def _admit(self, new: _OpenRoom) -> _OpenRoom:
        # Two players may have come at once.
        if (held := self._rooms.setdefault(new.id, new)) is new:
            self._by_link.update(dict.fromkeys(new.links, new))
            self._plan(new)
        return held

    def _close(self, open_room: _OpenRoom) -> None:
        """It stays in the file, and opens again at the next visit."""
        if not open_room.is_closed:
            open_room.is_closed = True
            del self._rooms[open_room.id]
            for digest in open_room.links:
                del self._by_link[digest]
            self._plan(open_room)
            open_room.wake()

    async def create(self, request: dict[str, Any]) -> dict[str, Any]:
        """The keys of the links, which are never known again."""

        def work() -> tuple[_OpenRoom, dict[int | None, str]]:
            if self._store.made_in_the_last_day() >= MOST_ROOMS_A_DAY:
                raise BusyError(f"this server is at its limit of {MOST_ROOMS_A_DAY:,} new rooms a day")
            room = Room.opened(request)
            keys = {player: secrets.token_urlsafe(18) for player in (*room.people, None)}
            links: Links = {digest_of(key): player for player, key in keys.items()}
            referee = room.referee.stored() if room.referee else None
            return _OpenRoom(self._store.add(room.state_text(), referee, links)), keys

        self._make_space()
        new, keys = await self._on_thread(work)
        self._admit(new)
        return {"seats": [keys.get(player) for player in range(new.room.size)], "watch": keys[None]}

    def _load(self, digest: bytes) -> _OpenRoom:
        if stored := self._store.find(digest):
            return _OpenRoom(stored)
        raise UnknownLinkError("this server has no room with that link")

    @asynccontextmanager
    async def _visit(self, key: str) -> AsyncIterator[tuple[_OpenRoom, int | None]]:
        digest = digest_of(key)
        if not (open_room := self._by_link.get(digest)):
            self._make_space()
            open_room = self._admit(await self._on_thread(self._load, digest))
        player = open_room.links[digest]
        if player is not None and open_room.visitors[player] >= MOST_FOR_A_SEAT:
            raise BusyError(f"this seat is at its limit of {MOST_FOR_A_SEAT} requests at once")
        if player is None and (
            open_room.visitors[None] >= MOST_WATCHERS or self._watchers >= MOST_WATCHERS_IN_ALL
        ):
            raise BusyError(
                f"the limit is {MOST_WATCHERS} watchers in a room, and {MOST_WATCHERS_IN_ALL:,} in all"
            )
        open_room.visitors[player] += 1
        self._watchers += player is None
        try:
            yield open_room, player
        finally:
            open_room.visitors[player] -= 1
            self._watchers -= player is None
            open_room.last_visit = time.monotonic()

    async def look(self, key: str, seen: object, gone: Callable[[], Awaitable[object]]) -> str:
        """Waits a while for a revision other than the one that was *seen*, or until the visitor is *gone*."""
        async with self._visit(key) as (open_room, player):
            if seen == open_room.shown.revision and not self._is_closing:
                news, left = asyncio.get_running_loop().create_future(), asyncio.ensure_future(gone())
                open_room.waiting.add(news)
                try:
                    await asyncio.wait(
                        [news, left], timeout=_POLL_SECONDS, return_when=asyncio.FIRST_COMPLETED
                    )
                finally:
                    open_room.waiting.discard(news)
                    left.cancel()
            return open_room.text_for(player)

    async def act(self, key: str, request: dict[str, Any]) -> str:
        async with self._visit(key) as (open_room, player):
            if player is None:
                raise PermissionError("this link only watches")
            await self._change(open_room, lambda room: room.act(player, request))
            return open_room.text_for(player)

    def _apply(
        self, open_room: _OpenRoom, change: Callable[[Room], object], always: bool
    ) -> tuple[_Snapshot, InputError | None]:
        room, shown, refusal = open_room.room, open_room.shown, None
        try:
            change(room)
        except InputError as error:
            # It may still have noticed a clock that has run out.
            refusal = error
        standing = _standing(room)
        if always or (room.state_text(), _without_times(standing)) != (
            shown.state,
            _without_times(shown.standing),
        ):
            shown = _snapshot(room, shown.revision + 1, standing)
            self._store.save(
                open_room.id,
                shown.revision,
                shown.state,
                room.number,
                room.referee.stored() if room.referee else None,
            )
        return shown, refusal

    async def _change(
        self, open_room: _OpenRoom, change: Callable[[Room], object], always: bool = False
    ) -> None:
        async with open_room.lock:
            if open_room.is_closed:
                raise StorageError("the room is being read again from its file")
            try:
                shown, refusal = await self._on_thread(self._apply, open_room, change, always)
            except BaseException:
                # What it holds may not be in the file, so the file is the truth.
                self._close(open_room)
                raise
            if shown is not open_room.shown:
                open_room.shown = shown
                open_room.wake()
                self._plan(open_room)
        if refusal:
            raise refusal

    def _plan(self, open_room: _OpenRoom) -> None:
        if open_room.chore:
            open_room.chore.cancel()
        open_room.chore, standing = None, open_room.shown.standing
        if open_room.is_closed or self._is_closing or not standing or standing["seat"] is None:
            return
        if (level := open_room.room.level_at(standing["seat"])) is not None:
            open_room.chore = asyncio.create_task(self._play_for_engine(open_room, standing, level))
        elif (clock := standing["clocks"][standing["seat"]]) is not None:
            open_room.chore = asyncio.create_task(self._watch_clock(open_room, clock + standing["delay"]))

    async def _as_chore(self, open_room: _OpenRoom, change: Callable[[Room], object]) -> None:
        """A change cancels the chore that asks for it, and must outlive that."""

        async def run() -> None:
            try:
                await self._change(open_room, change, always=True)
            except InputError:
                pass
            except StorageError as error:
                print(f"pyboard: {error}", file=sys.stderr)

        await asyncio.shield(run())

    async def _watch_clock(self, open_room: _OpenRoom, seconds: float) -> None:
        await asyncio.sleep(open_room.shown.taken + seconds + 0.01 - time.monotonic())
        await self._as_chore(open_room, lambda _: None)

    async def _play_for_engine(self, open_room: _OpenRoom, standing: _core.Standing, level: int) -> None:
        async with open_room.lock:
            assert open_room.room.referee is not None
            game, number = open_room.room.referee.board(), open_room.room.number
        seat, control, asked = game.seat_to_move(), _core.Control(), time.monotonic()
        clock = standing["clocks"][seat]
        limits = {
            "skill": level,
            "seed": fresh_seed(),
            "movetime": _ENGINE_SECONDS,
            "clock": clock,
            "delay": standing["delay"],
            "overhead": 0.05,
        }

        def think() -> list[str]:
            control.start_clock()
            control.set_timeout(time.monotonic() - asked + _ENGINE_PATIENCE_SECONDS)
            with suppress(StoppedError):
                known = _core.Book.built_in().answer(game, limits)
                return [
                    line["pv"][0] for line in (known or _core.Engine().search(game, limits, control))["lines"]
                ]
            return []

        def play(room: Room) -> None:
            if room.referee and room.number == number:
                room.play(seat, standing["ply"], turns[0]) if turns else room.referee.resign(seat)

        try:
            thinking = asyncio.get_running_loop().run_in_executor(self._engines, think)
            turns, _ = await asyncio.gather(
                thinking, asyncio.sleep(min(_ENGINE_PAUSE_SECONDS, (clock or 1e9) / 100))
            )
        finally:
            control.abort()
        await self._as_chore(open_room, play)

    async def close(self) -> None:
        """Keeps the time that each mover has spent, and lets every visitor go."""
        self._is_closing = True
        for each in list(self._rooms.values()):
            if each.chore:
                await self._as_chore(each, lambda _: None)
            each.wake()
        self._store.close()
