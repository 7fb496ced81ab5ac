"""The file of rooms. A call returns only once its change is on the disk."""

from __future__ import annotations

import hashlib
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from pyboard._errors import Error, InputError

_APPLICATION = int.from_bytes(b"pybd")
_VERSION = 1
_SCHEMA = f"""
BEGIN;
CREATE TABLE rooms (
    id INTEGER PRIMARY KEY, created REAL NOT NULL, revision INTEGER NOT NULL, state TEXT NOT NULL
);
CREATE INDEX rooms_by_age ON rooms (created);
CREATE TABLE links (digest BLOB PRIMARY KEY, room INTEGER NOT NULL REFERENCES rooms, player INTEGER);
CREATE INDEX links_by_room ON links (room);
CREATE TABLE games (
    room INTEGER NOT NULL REFERENCES rooms, number INTEGER NOT NULL, referee TEXT NOT NULL,
    PRIMARY KEY (room, number)
);
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {_VERSION};
COMMIT;
"""

# From the digest of a link's key to its player, or to None for the link that watches.
Links = dict[bytes, int | None]


class StorageError(Error):
    """The file could not be read or written. Nothing was changed."""


class StoredRoom(NamedTuple):
    id: int
    revision: int
    state: str
    referee: str | None
    links: Links


def digest_of(key: str) -> bytes:
    """A key is long and random, so a fast hash hides it."""
    return hashlib.sha256(key.encode(errors="replace")).digest()


def _connect(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        # It holds the keys of the dice.
        path.touch(0o600)
    connection = sqlite3.connect(path, check_same_thread=False)
    try:
        application, version, tables = (
            connection.execute(query).fetchone()[0]
            for query in (
                "PRAGMA application_id",
                "PRAGMA user_version",
                "SELECT count(*) FROM sqlite_master",
            )
        )
        if tables and application != _APPLICATION:
            raise InputError(f"{path} is another program's database, and is left as it is")
        if tables and version != _VERSION:
            raise InputError(f"{path} has version {version}, which is unknown to this one: upgrade pyboard")
        connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;")
        if not tables:
            connection.executescript(_SCHEMA)
    except BaseException:
        connection.close()
        raise
    return connection


class Store:
    """It makes its file when it is first needed. Threads may share it."""

    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, threading.Lock()
        self._connection: sqlite3.Connection | None = None

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock:
                self._connection = self._connection or _connect(self._path)
                with self._connection as connection:
                    yield connection
        except (sqlite3.Error, OSError) as error:
            raise StorageError(f"the rooms in {self._path} cannot be read or written: {error}") from None

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    def made_in_the_last_day(self) -> int:
        with self._transaction() as file:
            query = "SELECT count(*) FROM rooms WHERE created > ?"
            return int(file.execute(query, (time.time() - 86_400,)).fetchone()[0])

    def add(self, state: str, referee: str | None, links: Links) -> StoredRoom:
        with self._transaction() as file:
            room = file.execute("INSERT INTO rooms VALUES (NULL, ?, 0, ?)", (time.time(), state)).lastrowid
            file.executemany(
                "INSERT INTO links VALUES (?, ?, ?)", [(key, room, each) for key, each in links.items()]
            )
            if referee:
                file.execute("INSERT INTO games VALUES (?, 0, ?)", (room, referee))
        return StoredRoom(room or 0, 0, state, referee, links)

    def find(self, digest: bytes) -> StoredRoom | None:
        """With its latest game."""
        if not self._path.exists():
            return None
        with self._transaction() as file:
            query = "SELECT id, revision, state FROM rooms JOIN links ON room = id WHERE digest = ?"
            if not (row := file.execute(query, (digest,)).fetchone()):
                return None
            query = "SELECT referee FROM games WHERE room = ? AND number = json_extract(?, '$.number')"
            (referee,) = file.execute(query, (row[0], row[2])).fetchone() or (None,)
            links = dict(file.execute("SELECT digest, player FROM links WHERE room = ?", row[:1]))
        return StoredRoom(row[0], row[1], row[2], referee, links)

    def save(self, room: int, revision: int, state: str, number: int, referee: str | None) -> None:
        """It replaces the revision before it, and no other."""
        with self._transaction() as file:
            query = "UPDATE rooms SET revision = ?, state = ? WHERE id = ? AND revision = ?"
            if file.execute(query, (revision, state, room, revision - 1)).rowcount != 1:
                raise StorageError(f"another server has changed this room in {self._path}")
            if referee:
                file.execute("INSERT OR REPLACE INTO games VALUES (?, ?, ?)", (room, number, referee))
