"""The routes, which hand each question to the core. No game is remembered between requests."""

from __future__ import annotations

import asyncio
import json
import mimetypes
import socket
import threading
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import suppress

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
from pyboard._text import text_of
from pyboard._web.guard import SameSiteOnly

MAX_SEARCHES = 4

# Windows takes types from its registry, where a script is often plain text.
mimetypes.add_type("text/javascript", ".js")


async def _body(request: Request, mebibytes: int = 2) -> bytes:
    content = bytearray()
    async for chunk in request.stream():
        content += chunk
        if len(content) > mebibytes << 20:
            raise HTTPException(413, f"the request is past the limit of {mebibytes} MiB")
    return bytes(content)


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
    content = await _body(request, 16 if name == "edit" else 2)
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
        search = await run_in_threadpool(_core.SearchQuestion, await _body(request))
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


def _application(hosts: Iterable[str], searches: _Searches, origins: Sequence[str] = ()) -> Starlette:
    return Starlette(
        routes=[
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


def serve(host: str, port: int, other_names: list[str], origins: list[str]) -> None:
    searches = _Searches()

    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            searches.abort_all()
            await super().shutdown(sockets)

    application = _application(["localhost", "127.0.0.1", "::1", host, *other_names], searches, origins)
    config = uvicorn.Config(
        application, log_level="warning", lifespan="off", ws="none", timeout_graceful_shutdown=2
    )
    with socket.create_server(
        (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
    ) as listener:
        print(
            f"pyboard is at http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/",
            flush=True,
        )
        Server(config).run([listener])
