"""Reads a network's file."""

from __future__ import annotations

import os
from pathlib import Path

from pyboard import _core
from pyboard._errors import InputError


def read_network(path: str | os.PathLike[str]) -> bytes:
    """The bytes of a file that the core accepts."""
    name = os.fspath(path)
    try:
        if Path(path).exists() and not Path(path).is_file():
            raise InputError("it is not a plain file")
        with open(path, "rb") as file:
            content = file.read(_core.most_network_bytes + 1)
        _core.Network(content)
    except InputError as error:
        raise type(error)(f"{name}: {error}") from None
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read the network {name}: {getattr(error, 'strerror', error)}") from None
    return content


def open_network(path: str | os.PathLike[str] | None) -> _core.Network | None:
    return None if path is None else _core.Network(read_network(path))
