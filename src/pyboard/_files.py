"""Writing files so that a failure leaves no part of one."""

from __future__ import annotations

import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager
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


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """The file appears, or changes, only when the block ends without an error."""
    if path.exists() and not path.is_file():
        # A device or a pipe cannot be replaced, only written to.
        with open(path, "wb") as device:
            yield device
        return
    target = path.resolve()
    draft = target.with_name(f".{target.name[:100]}.{os.getpid()}.tmp")
    try:
        with open(draft, "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        os.replace(draft, target)
    except OSError as error:
        if error.filename in (None, str(draft)):
            error.filename = str(path)
        raise
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: Path, content: str | bytes) -> None:
    with replacing(path) as file:
        file.write(content.encode(errors="backslashreplace") if isinstance(content, str) else content)
