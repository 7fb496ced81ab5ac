"""The two commands that wait for a client."""

from __future__ import annotations

from typing import Annotated

import typer

from pyboard._errors import missing_extra


def engine() -> None:
    """Speak 5DUCI, UGI or UCI on stdin and stdout."""
    from pyboard._protocol import loop

    loop.serve()


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8555,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Another name that browsers reach it by.")
    ] = None,
) -> None:
    """Play and analyse both games in a browser."""
    try:
        from pyboard._web import server
    except ImportError:
        raise missing_extra("web") from None
    server.serve(host, port, allow_host or [])
