"""Reads an opening book's file. The core looks positions up in it."""

from __future__ import annotations

from pyboard import _core
from pyboard._errors import InputError, RecordError
from pyboard._networks import open_plain_file
from pyboard._records.reader import each_game


def read_book(name: str) -> _core.Book:
    book = _core.Book()
    try:
        with open_plain_file(name) as file:
            for each in each_game(file, name, None):
                if isinstance(each, RecordError):
                    raise each
                book.add(each.core.take_record())
        if book.empty():
            raise InputError("it has no turn to play")
    except RecordError:
        raise
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read the book {name}: {getattr(error, 'strerror', error)}") from None
    return book
