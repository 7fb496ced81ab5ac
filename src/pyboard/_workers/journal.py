"""What a long run has finished, one line of JSON at a time, so that it can resume after a kill."""

from __future__ import annotations

import io
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from pyboard._errors import InputError
from pyboard._files import append, write_whole

VERSION = 1


class Journal:
    def __init__(self, file: BinaryIO, results: dict[str, Any]) -> None:
        self._file = file
        self.results = results

    def add(self, task: str, result: object) -> None:
        append(self._file, json.dumps({"task": task, "result": result}).encode() + b"\n")
        self.results[task] = result


def _check_header(path: Path, line: bytes, expected: dict[str, Any]) -> None:
    try:
        found = json.loads(line)
        kind, version, settings = found["pyboard"], found["version"], dict(found["settings"])
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{path}:1: this is not a journal of pyboard's: choose another name") from None
    if version != VERSION:
        raise InputError(f"{path}: the journal's version {version} is unknown to this one: upgrade pyboard")
    if kind != expected["pyboard"]:
        raise InputError(f"{path} belongs to a run of {kind}: choose another name")
    for name, value in expected["settings"].items():
        if settings.get(name) != value:
            before, now = (json.dumps(each)[:200] for each in (settings.get(name), value))
            raise InputError(
                f"{path} was made with other settings: {name} was {before} and is now {now}. "
                "Resume with the same settings, or choose another name"
            )


def _lock(file: BinaryIO, path: Path) -> None:
    # Wine's refusal has no error number.
    refusal = OSError if sys.platform == "win32" else (BlockingIOError, PermissionError)
    try:
        if sys.platform == "win32":
            import msvcrt

            # A locked byte cannot be read, so it is one far past the end.
            file.seek(2**31 - 2)
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
            file.seek(0)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except refusal:
        raise InputError(f"{path} is in use by another run") from None


def first_settings(path: Path) -> dict[str, Any]:
    """Empty where there is no sound journal: `open_journal` says what is wrong."""
    try:
        with open(path, "rb") as file:
            return dict(json.loads(file.readline())["settings"])
    except (OSError, ValueError, KeyError, TypeError):
        return {}


def _header(kind: str, settings: dict[str, Any]) -> str:
    return json.dumps({"pyboard": kind, "version": VERSION, "settings": settings})


def check_settings(path: Path, kind: str, settings: dict[str, Any]) -> None:
    """Raise what `open_journal` would for a journal with other settings."""
    if path.exists() and path.stat().st_size > 0:
        with open(path, "rb") as file:
            _check_header(path, file.readline(), json.loads(_header(kind, settings)))


@contextmanager
def open_journal(path: Path, kind: str, settings: dict[str, Any]) -> Iterator[Journal]:
    header = _header(kind, settings)
    if not path.exists() or path.stat().st_size == 0:
        write_whole(path, header + "\n")
    with open(path, "r+b", buffering=0) as file:
        _lock(file, path)
        lines = io.BytesIO(file.read())
        _check_header(path, lines.readline(), json.loads(header))
        results = {}
        end = lines.tell()
        for number, line in enumerate(lines, 2):
            # A kill can leave the last line unfinished. Its task simply runs again.
            if not line.endswith(b"\n"):
                break
            try:
                entry = json.loads(line)
                results[entry["task"]] = entry["result"]
            except (ValueError, KeyError, TypeError):
                raise InputError(
                    f"{path}:{number}: the line is damaged. Delete it to run its task again"
                ) from None
            end += len(line)
        file.seek(end)
        file.truncate()
        yield Journal(file, results)
