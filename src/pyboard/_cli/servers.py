"""The two commands that wait for a client."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import typer

from pyboard._errors import missing_extra, quoted


def engine() -> None:
    """Speak 5DUCI, UGI or UCI on stdin and stdout."""
    from pyboard._protocol import loop

    loop.serve()


def _origin(address: str) -> str:
    """As a browser sends it."""
    try:
        parts = urlsplit(address.strip().lower())
        usual_port = {"http": 80, "https": 443}[parts.scheme]
        if not parts.hostname or set(parts.netloc) & set("*@, "):
            raise ValueError
        host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname.encode("idna").decode()
        return f"{parts.scheme}://{host}" + ("" if parts.port in (None, usual_port) else f":{parts.port}")
    except (KeyError, ValueError):
        hint = "write one site's address, such as http://localhost:5173"
        raise typer.BadParameter(
            f"{quoted(address)} is not an origin: {hint}", param_hint="--allow-origin"
        ) from None


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8555,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Another name that browsers reach it by.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None, typer.Option(metavar="URL", help="Another site whose pages may use the routes.")
    ] = None,
    rooms: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Where rooms are kept. Default: your data folder.")
    ] = None,
) -> None:
    """Play and analyse both games in a browser."""
    try:
        from pyboard._web import server
    except ImportError:
        raise missing_extra("web") from None
    server.serve(host, port, allow_host or [], list(map(_origin, allow_origin or [])), rooms)
