"""Writing files so that a failure leaves no part of one."""

from __future__ import annotations

import errno
import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


def append(file: BinaryIO, content: bytes) -> None:
    """To a file without a buffer, and on to the disk."""
    try:
        while content:
            content = content[file.write(content) :]
        if stat.S_ISREG(os.fstat(file.fileno()).st_mode):
            os.fsync(file.fileno())
    except OSError as error:
        error.filename = file.name
        raise


def _is_device(path: Path) -> bool:
    return path.exists() and not (path.is_file() or path.is_dir())


@contextmanager
def _draft_of(path: Path) -> Iterator[Path]:
    """Gives a name beside the file, and removes whatever is left under it."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name[:100]}.{os.getpid()}.tmp") if target.name else target
    if target.is_dir():
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), str(path))
    # Renaming would ignore the file's own mode, and root may write to any file.
    if target.exists() and not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
        raise PermissionError(errno.EACCES, "the file is read-only", str(path))
    try:
        yield draft
    except OSError as error:
        if error.filename in (None, str(draft)):
            error.filename = str(path)
        raise
    finally:
        with suppress(OSError):
            draft.unlink()


def check_writable(path: Path) -> None:
    """Raise now what `replacing` would raise after the work is done."""
    if not _is_device(path):
        with _draft_of(path) as draft:
            draft.touch()


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """The file appears, or changes, only when the block ends without an error."""
    if _is_device(path):
        # A device or a pipe cannot be replaced, only written to.
        with open(path, "wb") as device:
            yield device
        return
    with _draft_of(path) as draft:
        with open(draft, "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        os.replace(draft, os.path.realpath(path))


def write_whole(path: Path, content: str | bytes) -> None:
    with replacing(path) as file:
        file.write(content.encode(errors="backslashreplace") if isinstance(content, str) else content)
