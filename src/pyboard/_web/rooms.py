"""The routes of rooms. A link's key travels only in a request's body, so no log of addresses can hold it."""

from __future__ import annotations

import json
import sys
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from pyboard._errors import InputError
from pyboard._rooms.house import BusyError, House, UnknownLinkError
from pyboard._rooms.room import StaleError, required
from pyboard._rooms.store import StorageError
from pyboard._web.requests import body_of

_MOST_BYTES = 16 << 10
_STATUSES = {PermissionError: 403, UnknownLinkError: 404, StaleError: 409, BusyError: 429, StorageError: 503}


def room_routes(house: House, public_address: str | None) -> list[Route]:
    """*public_address* is where other machines reach this server, if they can."""

    async def answer(request: Request) -> Response:
        try:
            fields = json.loads(await body_of(request, _MOST_BYTES))
        except (ValueError, RecursionError):
            fields = None
        if not isinstance(fields, dict):
            raise InputError("the request must be a JSON object")
        try:
            return await (create if request.url.path.endswith("rooms") else visit)(request, fields)
        except tuple(_STATUSES) as error:
            if isinstance(error, StorageError):
                print(f"pyboard: {error}", file=sys.stderr)
                raise HTTPException(
                    503, "the server cannot keep the room just now, so nothing was changed"
                ) from None
            raise HTTPException(_STATUSES[type(error)], str(error)) from None

    async def create(request: Request, fields: dict[str, Any]) -> Response:
        return JSONResponse({**await house.create(fields), "address": public_address})

    async def visit(request: Request, fields: dict[str, Any]) -> Response:
        key = required(fields, "key", str)
        # Once the body is read, all that can come is the end of the connection.
        text = await (
            house.act(key, fields)
            if "action" in fields
            else house.look(key, fields.get("seen"), request.receive)
        )
        return Response(text, media_type="application/json")

    return [Route(path, answer, methods=["POST"]) for path in ("/api/rooms", "/api/room")]
