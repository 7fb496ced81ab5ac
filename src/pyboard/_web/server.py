"""The routes, which hand each question to the core. Only rooms remember a game between requests."""

from __future__ import annotations

import asyncio
import json
import mimetypes
import socket
import sys
import threading
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import platformdirs
import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from pyboard import _core
from pyboard._errors import Error
from pyboard._rooms.house import House
from pyboard._rooms.store import Store
from pyboard._text import text_of
from pyboard._web.addresses import address_of, names_for_others
from pyboard._web.guard import SameSiteOnly
from pyboard._web.requests import body_of
from pyboard._web.rooms import room_routes

MAX_SEARCHES = 4
_MOST_BYTES = 2 << 20

# Windows takes types from its registry, where a script is often plain text.
mimetypes.add_type("text/javascript", ".js")


async def _refuse(request: Request, error: Exception) -> Response:
    cause, status = (
        (error.detail, error.status_code) if isinstance(error, HTTPException) else (str(error), 400)
    )
    return Response(json.dumps({"error": cause}), status, media_type="application/json")


async def _question(request: Request) -> Response:
    name = request.url.path.rpartition("/")[2]
    if name not in _core.question_names():
        raise HTTPException(404)
    # A game's tree is much larger than its file.
    content = await body_of(request, 16 << 20 if name in ("edit", "referee", "write") else _MOST_BYTES)
    if _core.takes_a_file(name):
        content = (await run_in_threadpool(text_of, content, "the file")).encode()
    return Response(await run_in_threadpool(_core.answer, name, content), media_type="application/json")


class _Searches:
    def __init__(self) -> None:
        self._running: set[_core.Control] = set()
        # The engine that searched last is the warmest, and it is the next to be taken.
        self._idle: list[_core.Engine] = []

    def abort_all(self) -> None:
        for control in list(self._running):
            control.abort()

    async def start(self, request: Request) -> Response:
        """One line of JSON for each depth. The search ends when the page stops listening."""
        search = await run_in_threadpool(_core.SearchQuestion, await body_of(request, _MOST_BYTES))
        if len(self._running) >= MAX_SEARCHES:
            raise HTTPException(429, f"the engine is busy with its limit of {MAX_SEARCHES} searches")
        control, engine = _core.Control(), self._idle.pop() if self._idle else _core.Engine()
        self._running.add(control)
        loop = asyncio.get_running_loop()
        reports: asyncio.Queue[str | None] = asyncio.Queue()

        def send(report: str | None) -> None:
            with suppress(RuntimeError):  # the server has shut down
                loop.call_soon_threadsafe(reports.put_nowait, report)

        def work() -> None:
            try:
                search.run(engine, control, send)
            except Error as error:
                send(json.dumps({"error": str(error)}))
            finally:
                self._idle.append(engine)
                self._running.discard(control)
                send(None)

        async def lines() -> AsyncIterator[str]:
            try:
                while (report := await reports.get()) is not None:
                    yield report + "\n"
            finally:
                control.abort()

        threading.Thread(target=work).start()
        return StreamingResponse(lines(), media_type="application/x-ndjson")


def _application(
    hosts: Iterable[str], searches: _Searches, origins: Sequence[str], rooms: list[Route]
) -> Starlette:
    return Starlette(
        routes=[
            *rooms,
            Route("/api/search", searches.start, methods=["POST"]),
            Route("/api/{name}", _question, methods=["POST"]),
            Mount("/", StaticFiles(packages=[("pyboard._web", "static")], html=True)),
        ],
        middleware=[
            Middleware(SameSiteOnly, hosts=frozenset(name.lower() for name in hosts), origins=origins),
            Middleware(CORSMiddleware, allow_origins=origins, allow_methods=["GET", "POST"]),
        ],
        exception_handlers=dict.fromkeys((Error, HTTPException, ClientDisconnect), _refuse),
    )


def _allow_many_connections() -> None:
    """Each visitor of a room holds one, and a shell often allows only 1,024 open files."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (max(allowed, 10_000 if most < 0 else min(most, 65_536)), most)
            )


def serve(host: str, port: int, other_names: list[str], origins: list[str], rooms: Path | None) -> None:
    store = Store(rooms or platformdirs.user_data_path("pyboard", appauthor=False) / "rooms.sqlite")
    if rooms:
        # A file that cannot be used is named now, and not in the middle of a game.
        store.made_in_the_last_day()
    searches, house = _Searches(), House(store)

    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            searches.abort_all()
            await house.close()
            await super().shutdown(sockets)

    _allow_many_connections()
    with socket.create_server(
        (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
    ) as listener:
        # Otherwise an answer's body waits 40 ms behind its headers.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        names, port = names_for_others(host), listener.getsockname()[1]
        public = [address_of(name, port) for name in names]
        own = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        hosts = ["localhost", "127.0.0.1", "::1", host, *names, *other_names]
        application = _application(hosts, searches, origins, room_routes(house, next(iter(public), None)))
        print(f"pyboard is at {next(iter(public), address_of(own, port))}", flush=True)
        for address in public[1:]:
            print(f"It is also at {address}", flush=True)
        config = uvicorn.Config(
            application, log_level="warning", lifespan="off", ws="none", timeout_graceful_shutdown=2
        )
        Server(config).run([listener])
