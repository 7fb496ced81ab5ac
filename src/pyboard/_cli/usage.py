"""Refuses a command line that would do less than it says, or destroy a file, before any work is done."""

from __future__ import annotations

import os
import sys
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import typer
from typer.core import TyperCommand

from pyboard._errors import InputError
from pyboard._files import check_writable


class StrictCommand(TyperCommand):
    """Refuses a second value for an option that takes one, where the parser would keep the last."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        for option, count in Counter(given).items():
            if count > 1 and not (option.multiple or getattr(option, "is_flag", False)):
                raise typer.BadParameter(f"{option.opts[0]} is given {count} times, but takes one value", ctx)
        return super().parse_args(ctx, args)


def is_given(context: typer.Context, flag: str) -> bool:
    (name,) = (each.name for each in context.command.params if flag in each.opts)
    source = context.get_parameter_source(str(name))
    return source is not None and source.name == "COMMANDLINE"


def refuse_unused(context: typer.Context, applies: object, flags: str, when: str) -> None:
    """If *applies* is true, refuse each of the *flags* that was given, since it has no effect *when*."""
    for flag in flags.split() if applies else ():
        if is_given(context, flag):
            raise typer.BadParameter(f"{flag} has no effect {when}")


def _identity(file: str | Path) -> object:
    """Equal for all the names of one plain file, whether or not it exists yet."""
    try:
        status = os.fstat(sys.stdin.fileno()) if file == "-" else os.stat(file)
    except OSError:
        return os.path.normcase(os.path.realpath(file))
    return (status.st_dev, status.st_ino) if file == "-" or Path(file).is_file() else object()


def check_outputs(
    outputs: Mapping[str, Path | None], inputs: Mapping[str, list[str] | str | Path | None]
) -> None:
    """Each output must be writable, and be no other file of the command. The keys say what each file is."""
    taken = {
        _identity(file): what
        for what, files in inputs.items()
        for file in (files if isinstance(files, list) else [files])
        if file is not None
    }
    for what, path in outputs.items():
        if path is None:
            continue
        if (other := taken.setdefault(_identity(path), what)) != what:
            raise InputError(f"{what} would overwrite {other}, {path}: choose another name")
        check_writable(path)
