"""Reads a network's file."""

from __future__ import annotations

import os
from typing import BinaryIO

from pyboard import _core
from pyboard._errors import InputError


def open_plain_file(path: str | os.PathLike[str]) -> BinaryIO:
    """An option may name any path, and a pipe or a device would keep the engine waiting."""
    if os.path.exists(path) and not os.path.isfile(path):
        raise InputError("it is not a plain file")
    return open(path, "rb")


def read_network(path: str | os.PathLike[str]) -> bytes:
    """The bytes of a file that the core accepts."""
    name = os.fspath(path)
    try:
        with open_plain_file(path) as file:
            content = file.read(_core.most_network_bytes + 1)
        _core.Network(content)
    except InputError as error:
        raise type(error)(f"{name}: {error}") from None
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read the network {name}: {getattr(error, 'strerror', error)}") from None
    return content


def open_network(path: str | os.PathLike[str] | None) -> _core.Network | None:
    return None if path is None else _core.Network(read_network(path))
