"""Keeps other sites out, which could reach the server through a visitor's browser."""

from __future__ import annotations

from collections.abc import Sequence

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class SameSiteOnly:
    def __init__(self, app: ASGIApp, hosts: frozenset[str], origins: Sequence[str]) -> None:
        self._app = app
        self._hosts = hosts
        self._origins = origins

    def _refusal(self, headers: Headers) -> str | None:
        host = headers.get("host", "").lower()
        name = host.rpartition(":")[0] if host.rpartition(":")[2].isdecimal() else host
        if name.strip("[]") not in self._hosts:
            return "this server does not answer to that name. See --allow-host"
        origins = (f"http://{host}", f"https://{host}", *self._origins)
        if headers.get("origin", origins[0]).lower() not in origins:
            return "this server answers only its own page. See --allow-origin"
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = self._refusal(Headers(scope=scope))
        await (JSONResponse({"error": refusal}, 403) if refusal else self._app)(
            scope, receive, send_with_headers
        )
