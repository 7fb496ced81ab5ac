"""The routes, which hand each question to the core. No game is remembered between requests."""

from __future__ import annotations

import asyncio
import json
import socket
import threading
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import suppress
from importlib.resources import files

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from pyboard import _core
from pyboard._errors import Error, InputError
from pyboard._text import text_of
from pyboard._web.guard import SameSiteOnly

MAX_REQUEST_BYTES = 2 << 20
MAX_SEARCHES = 4

_TYPES = {"html": "text/html", "js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}


async def _body(request: Request) -> bytes:
    content = bytearray()
    async for chunk in request.stream():
        content += chunk
        if len(content) > MAX_REQUEST_BYTES:
            raise HTTPException(413, "the request is past the limit of 2 MiB")
    return bytes(content)


async def _game_file(request: Request) -> bytes:
    """In UTF-8, whatever it came in."""
    return (await run_in_threadpool(text_of, await _body(request), "the file")).encode()


async def _json(request: Request) -> bytes:
    """In UTF-8, whatever it came in."""
    try:
        return json.dumps(json.loads(await _body(request))).encode()
    except (ValueError, RecursionError):
        raise InputError("the request must be a JSON object") from None


async def _refuse(request: Request, error: Exception) -> Response:
    cause, status = (
        (error.detail, error.status_code) if isinstance(error, HTTPException) else (str(error), 400)
    )
    return Response(json.dumps({"error": cause}), status, media_type="application/json")


async def _file(request: Request) -> Response:
    name = request.path_params.get("name", "index.html")
    for folder in (files("pyboard._web") / "static", files("pyboard._svg")):
        for file in folder.iterdir():
            if file.name == name and (media_type := _TYPES.get(name.rpartition(".")[2])):
                return Response(file.read_bytes(), media_type=media_type)
    raise HTTPException(404)


async def _question(request: Request) -> Response:
    name = request.url.path.rpartition("/")[2]
    if name not in _core.question_names():
        raise HTTPException(404)
    content = await (_game_file if _core.takes_a_file(name) else _json)(request)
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
        search = await run_in_threadpool(_core.SearchQuestion, await _json(request))
        if len(self._running) >= MAX_SEARCHES:
            raise HTTPException(429, f"the engine is busy with its limit of {MAX_SEARCHES} searches")
        control, engine = _core.Control(), self._idle.pop() if self._idle else _core.Engine(1, 32)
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
            Route("/", _file),
            Route("/{name}", _file),
            Route("/api/load", _question, methods=["POST"]),
            Route("/api/search", searches.start, methods=["POST"]),
            Route("/api/{name}", _question, methods=["POST"]),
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
