"""The `pyboard` command: starts the engine or a command, and turns each expected failure into a line."""

from __future__ import annotations

import io
import os
import signal
import sys

from pyboard._errors import Error, RecordError, printable


def _terminate(number: int, frame: object) -> None:
    raise SystemExit(128 + number)


def _run() -> None:
    if sys.argv[1:] in ([], ["engine"]):
        # A GUI is waiting, so the command-line libraries stay unloaded.
        from pyboard._protocol.loop import serve

        serve()
    else:
        from pyboard._cli.app import app

        app(prog_name="pyboard")


def _discard_output() -> None:
    """Python flushes stdout once more as it exits, and that must not fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _open_closed_streams() -> None:
    """In order, so that each gets its own number, which a file that we write would otherwise take."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115 - it lasts as long as the process
            os.set_inheritable(getattr(sys, name).fileno(), True)


def _buffer_output() -> None:
    """Under PYTHONUNBUFFERED, Python drops in silence what a full disk has not taken of a write."""
    if isinstance(getattr(sys.stdout, "buffer", None), io.RawIOBase):
        sys.stdout = open(sys.stdout.fileno(), "w", buffering=1, closefd=False)  # noqa: SIM115


def main() -> int:
    _open_closed_streams()
    _buffer_output()
    signal.signal(signal.SIGTERM, _terminate)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        try:
            _run()
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        _discard_output()
        return 141
    except RecordError as error:
        print(error._with_excerpt(), file=sys.stderr)
    except Error as error:
        print(printable(f"pyboard: {error}"), file=sys.stderr)
    except MemoryError:
        print("pyboard: out of memory", file=sys.stderr)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        print(printable(f"pyboard: {place}{error.strerror or error}"), file=sys.stderr)
        _discard_output()
    else:
        return 0
    return 1


if __name__ == "__main__":
    sys.exit(main())
