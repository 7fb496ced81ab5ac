"""Every error that pyboard raises."""

import re

# These could steer a terminal, break a line or reorder the text around them.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


class Error(Exception):
    """The base of all of pyboard's errors."""


class InputError(Error, ValueError):
    """Bad input. Nothing was changed."""


class InvalidPositionError(InputError):
    """A malformed position, or an unknown variant."""


class InvalidMoveError(InputError):
    """Text that is no move at all."""


class IllegalMoveError(InputError):
    """A move, submit or undo that the rules forbid here."""


class AmbiguousMoveError(InputError):
    """Text that fits more than one move."""


class LimitError(InputError):
    """Past one of the documented limits."""


class RecordError(InputError):
    """A fault in a game file or, among a game's `warnings`, a repair. Lines and columns count from 1."""

    def __init__(self, cause: str, file: str, line: int = 1, column: int = 1, excerpt: str = "") -> None:
        super().__init__(cause, file, line, column, excerpt)
        self.cause = cause
        self.file = file
        self.line = line
        self.column = column
        self.excerpt = excerpt

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.cause}"

    def _with_excerpt(self) -> str:
        return f"{printable(str(self))}\n{self.excerpt}".rstrip()


class StoppedError(Error, TimeoutError):
    """Stopped or out of time before the answer was known."""


class StaleViewError(Error, RuntimeError):
    """A lazy view was used after its board had changed."""


# Tracebacks and pickles name them as users import them.
for _class in (Error, *Error.__subclasses__(), *InputError.__subclasses__()):
    _class.__module__ = "pyboard"


def quoted(text: str) -> str:
    """Users' text as an error shows it: short, and on one line."""
    return repr(text if len(text) <= 120 else text[:120] + "...")


def printable(text: str) -> str:
    """Users' text for a terminal, with its control characters spelled out."""
    return _CONTROLS.sub(lambda found: repr(found[0])[1:-1], text)


def missing_extra(extra: str) -> Error:
    return Error(
        f"this needs the '{extra}' extra. In pyboard's source folder, run: pip install \".[{extra}]\""
    )
