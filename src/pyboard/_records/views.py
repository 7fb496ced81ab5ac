"""A record's headers, and a node's marks and variations, as collections that write through to the core."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, MutableMapping, MutableSequence, MutableSet
from typing import Any, TypeVar

from pyboard import _core

ItemT = TypeVar("ItemT")


class Headers(MutableMapping[str, str]):
    """Keys match in any letter case."""

    def __init__(self, items: Mapping[str, str] | None = None, record: _core.Record | None = None) -> None:
        self._record = record or _core.Record(_core.open_chess5d())
        self.update(items or {})

    def __getitem__(self, key: str) -> str:
        if (value := self._record.header(key)) is None:
            raise KeyError(key)
        return value

    def __setitem__(self, key: str, value: str) -> None:
        self._record.set_header(key, str(value))

    def __delitem__(self, key: str) -> None:
        if key not in self:
            raise KeyError(key)
        self._record.set_header(key, None)

    def __iter__(self) -> Iterator[str]:
        return iter(self._record.headers())

    def __len__(self) -> int:
        return len(self._record.headers())

    def __reduce__(self) -> tuple[Any, ...]:
        return Headers, (dict(self),)

    def __repr__(self) -> str:
        return f"Headers({dict(self)!r})"


class Nags(MutableSet[int]):
    _from_iterable = set

    def __init__(self, read: Callable[[], list[int]], write: Callable[[Iterable[int]], None]) -> None:
        self._read, self._write = read, write

    def __contains__(self, nag: object) -> bool:
        return nag in self._read()

    def __iter__(self) -> Iterator[int]:
        return iter(self._read())

    def __len__(self) -> int:
        return len(self._read())

    def add(self, value: int) -> None:
        self.update([value])

    def update(self, nags: Iterable[int]) -> None:
        self._write({*self, *nags})

    def discard(self, value: int) -> None:
        self._write(set(self) - {value})

    def __getattr__(self, name: str) -> Any:
        if name not in ("copy", "union", "intersection", "difference", "issubset", "issuperset"):
            raise AttributeError(name)
        return getattr(set(self), name)

    def __repr__(self) -> str:
        return repr(set(self))


class Variations(MutableSequence[ItemT]):
    def __init__(self, read: Callable[[], list[ItemT]], write: Callable[[list[ItemT]], None]) -> None:
        self._read, self._write = read, write

    def _edit(self, change: Callable[[list[ItemT]], object]) -> None:
        change(items := self._read())
        self._write(items)

    def __getitem__(self, index: Any) -> Any:
        return self._read()[index]

    def __setitem__(self, index: Any, value: Any) -> None:
        items = self._read()
        # Half of an exchange would hold one node twice, so it does the whole.
        if isinstance(index, int) and value in items:
            items[items.index(value)] = items[index]
        items[index] = value
        self._write(items)

    def __delitem__(self, index: Any) -> None:
        self._edit(lambda items: items.__delitem__(index))

    def insert(self, index: int, value: ItemT) -> None:
        self._edit(lambda items: items.insert(index, value))

    def sort(self, **options: Any) -> None:
        self._edit(lambda items: items.sort(**options))

    def __iter__(self) -> Iterator[ItemT]:
        return iter(self._read())

    def __len__(self) -> int:
        return len(self._read())

    def __eq__(self, other: object) -> bool:
        return self._read() == other

    def __add__(self, other: Iterable[ItemT]) -> list[ItemT]:
        return [*self, *other]

    def __radd__(self, other: Iterable[ItemT]) -> list[ItemT]:
        return [*other, *self]

    def __repr__(self) -> str:
        return repr(self._read())
