"""The routes, and the guards around them."""

from __future__ import annotations

import asyncio
import json
import socket
import threading
from collections.abc import AsyncIterator, Iterable
from contextlib import suppress
from importlib.resources import files

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pyboard import _core
from pyboard._errors import Error, InputError, RecordError
from pyboard._web import api

MAX_REQUEST_BYTES = 2 << 20
MAX_SEARCHES = 4

_TYPES = {"html": "text/html", "js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class _SameSiteOnly:
    """Another site could reach this server through a visitor's browser, by its own name or by ours."""

    def __init__(self, app: ASGIApp, hosts: frozenset[str]) -> None:
        self._app = app
        self._hosts = hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        name = host.rpartition(":")[0] if host.rpartition(":")[2].isdecimal() else host
        origins = (f"http://{host}", f"https://{host}")
        allowed = name.strip("[]") in self._hosts and headers.get("origin", origins[0]).lower() in origins
        refusal = JSONResponse({"error": "this server answers only its own page. See --allow-host"}, 403)
        await (self._app if allowed else refusal)(scope, receive, send_with_headers)


async def _body(request: Request) -> bytes:
    content = bytearray()
    async for chunk in request.stream():
        content += chunk
        if len(content) > MAX_REQUEST_BYTES:
            raise HTTPException(413, "the request is past the limit of 2 MiB")
    return bytes(content)


async def _json(request: Request) -> api.Json:
    try:
        value = json.loads(await _body(request))
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict):
        raise InputError("the request must be a JSON object")
    return value


def _answer(value: api.Json, status: int = 200) -> Response:
    return Response(json.dumps(value), status, media_type="application/json")


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return _answer({"error": error.detail}, error.status_code)
    if isinstance(error, RecordError):
        # A bad file is an ordinary answer, which the page shows beside its line.
        return _answer(
            {"error": error.cause, "line": error.line, "column": error.column, "excerpt": error.excerpt}
        )
    return _answer({"error": str(error)}, 400)


async def _file(request: Request) -> Response:
    name = request.path_params.get("name", "index.html")
    for folder in (files("pyboard._web") / "static", files("pyboard._svg")):
        for file in folder.iterdir():
            if file.name == name and (media_type := _TYPES.get(name.rpartition(".")[2])):
                return Response(file.read_bytes(), media_type=media_type)
    raise HTTPException(404)


async def _question(request: Request) -> Response:
    function = api.QUESTIONS.get(request.path_params["name"])
    if function is None:
        raise HTTPException(404)
    return _answer(await run_in_threadpool(function, await _json(request)))


async def _load(request: Request) -> Response:
    content = await _body(request)
    try:
        return _answer(await run_in_threadpool(api.load, content))
    except RecordError:
        raise
    except InputError as error:
        raise RecordError(str(error), "") from None


class _Searches:
    def __init__(self) -> None:
        self._running: set[_core.Control] = set()

    def abort_all(self) -> None:
        for control in list(self._running):
            control.abort()

    async def start(self, request: Request) -> Response:
        """One line of JSON for each depth. The search ends when the page stops listening."""
        search = await run_in_threadpool(api.prepare_search, await _json(request))
        if len(self._running) >= MAX_SEARCHES:
            raise HTTPException(429, f"the engine is busy with its limit of {MAX_SEARCHES} searches")
        control = _core.Control()
        self._running.add(control)
        loop = asyncio.get_running_loop()
        reports: asyncio.Queue[api.Json | None] = asyncio.Queue()

        def send(report: api.Json | None) -> None:
            with suppress(RuntimeError):  # the server has shut down
                loop.call_soon_threadsafe(reports.put_nowait, report)

        def work() -> None:
            try:
                search(control, send)
            except Error as error:
                send({"error": str(error)})
            finally:
                self._running.discard(control)
                send(None)

        async def lines() -> AsyncIterator[str]:
            try:
                while (report := await reports.get()) is not None:
                    yield json.dumps(report) + "\n"
            finally:
                control.abort()

        threading.Thread(target=work).start()
        return StreamingResponse(lines(), media_type="application/x-ndjson")


def _application(hosts: Iterable[str], searches: _Searches) -> Starlette:
    return Starlette(
        routes=[
            Route("/", _file),
            Route("/{name}", _file),
            Route("/api/load", _load, methods=["POST"]),
            Route("/api/search", searches.start, methods=["POST"]),
            Route("/api/{name}", _question, methods=["POST"]),
        ],
        middleware=[Middleware(_SameSiteOnly, hosts=frozenset(name.lower() for name in hosts))],
        exception_handlers=dict.fromkeys((Error, HTTPException, ClientDisconnect), _refuse),
    )


def serve(host: str, port: int, other_names: list[str]) -> None:
    searches = _Searches()

    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            searches.abort_all()
            await super().shutdown(sockets)

    application = _application(["localhost", "127.0.0.1", "::1", host, *other_names], searches)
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
