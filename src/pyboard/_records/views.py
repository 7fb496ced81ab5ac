"""A record's headers, and a node's marks and variations, as collections."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, MutableMapping, MutableSet
from typing import Any, NoReturn, TypeVar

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


class Variations(list[ItemT]):
    """A change to this copy would be lost in silence, so each is refused."""

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("change variations with add_variation, remove_variation and promote_to_main")

    append = extend = insert = remove = pop = clear = sort = reverse = _refuse
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
