"""The flags of `pyboard match` that may differ from engine to engine."""

from __future__ import annotations

import re
from collections.abc import Mapping

import typer

from pyboard import _core
from pyboard._arena.inner_player import option_values
from pyboard._arena.limits import DEFAULT_MOVETIME, Contestant, Limits
from pyboard._clients.client import INNER, PROTOCOLS, EngineSpec
from pyboard._errors import InputError
from pyboard._networks import read_network
from pyboard._workers.processes import split_command

Flags = Mapping[str, list[str] | None]

_LIMITS = ("nodes", "movetime", "tc")


def _parted(values: list[str] | None) -> list[tuple[int | None, str]]:
    """A value that starts with "N:" is for engine N alone."""
    matches = (re.fullmatch(r"(?:([0-9]{1,4}):)?(.*)", value, re.DOTALL) for value in values or ())
    return [(int(each[1]) if each[1] else None, each[2]) for each in matches if each]


def _for(values: list[str] | None, *owners: int | None) -> list[str]:
    """Those of a later owner come later, and so override."""
    return [value for wanted in owners for owner, value in _parted(values) if owner == wanted]


def _engine(number: int, command: str, game: str, flags: Flags) -> EngineSpec:
    words = split_command(command)
    protocol = (_for(flags["protocol"], None, number) or PROTOCOLS[game][:1])[-1]
    pairs = [option.partition("=") for option in _for(flags["option"], None, number)]
    if not words or protocol not in PROTOCOLS[game]:
        raise typer.BadParameter(
            f"engine {number} needs a command, and {' or '.join(PROTOCOLS[game])} as its protocol"
        )
    if not all(name and equals and (name + value).isprintable() for name, equals, value in pairs):
        raise typer.BadParameter(
            "an --option is NAME=VALUE on one line, or 1:NAME=VALUE for the first engine alone"
        )
    if words == (INNER,) and _for(flags["protocol"], None, number):
        raise typer.BadParameter(f"--protocol has no effect on engine {number}, which is {INNER}")
    settings = [("Game", game)] if protocol == "ugi" and game != "gype" else []
    settings += [(name, value) for name, _, value in pairs]
    names = flags["name"] or []
    return EngineSpec(
        names[number - 1] if number <= len(names) else f"{number}: {command}",
        words,
        protocol,
        tuple(settings),
    )


def _count(flag: str, texts: list[str], most: int) -> int | None:
    if not texts:
        return None
    try:
        if 1 <= int(texts[-1]) <= most:
            return int(texts[-1])
    except ValueError:
        pass
    raise typer.BadParameter(f"--{flag} is a whole number from 1 to {most:,}, after N: for engine N alone")


def _clock(texts: list[str]) -> tuple[float, ...] | None:
    if not texts:
        return None
    try:
        clock = _core.time_control(texts[-1])
    except InputError as error:
        raise typer.BadParameter(str(error), param_hint="--tc") from None
    return clock if any(clock[2:]) else clock[:2]


def _has_own_limit(number: int, flags: Flags) -> bool:
    return any(_for(flags[name], number) for name in _LIMITS)


def _limits(number: int, flags: Flags) -> Limits:
    """An engine with a limit of its own has none of the common ones."""
    owner = number if _has_own_limit(number, flags) else None
    nodes, movetime, clock = (_for(flags[name], owner) for name in _LIMITS)
    default = None if nodes or clock else DEFAULT_MOVETIME
    return Limits(
        _count("nodes", nodes, 10**12), _count("movetime", movetime, 10**9) or default, _clock(clock)
    )


def _check_values(flag: str, flags: Flags, engines: int) -> None:
    """Refuse a value that no engine would get."""
    numbers = range(1, engines + 1)
    # An engine takes many options, but one value for each.
    given = [
        (owner, value.partition("=")[0].replace(" ", "").lower() if flag == "option" else "")
        for owner, value in _parted(flags[flag])
    ]
    for owner, key in given:
        if owner is not None and owner not in numbers:
            raise typer.BadParameter(
                f"--{flag} names engine {owner}, but they are numbered from 1 to {engines}"
            )
        if given.count((owner, key)) > 1:
            raise typer.BadParameter(f"--{flag} is given twice for the same engine")
        overridden = (
            _has_own_limit(each, flags) if flag in _LIMITS else (each, key) in given for each in numbers
        )
        if owner is None and all(overridden):
            raise typer.BadParameter(f"--{flag} for all engines has no effect, since each has its own")


def _contestant(engine: EngineSpec, limits: Limits) -> Contestant:
    if not engine.is_inner:
        return Contestant(engine, limits)
    values = option_values(engine)
    return Contestant(engine, limits, network=read_network(file) if (file := values["EvalFile"]) else None)


def contestants(commands: list[str], game: str, **flags: list[str] | None) -> list[Contestant]:
    for flag in (*_LIMITS, "option", "protocol"):
        _check_values(flag, flags, len(commands))
    if len(flags["name"] or ()) > len(commands):
        raise typer.BadParameter("--name is given more often than --engine")
    return [
        _contestant(_engine(number, command, game, flags), _limits(number, flags))
        for number, command in enumerate(commands, 1)
    ]
