"""The engine's options."""

from __future__ import annotations

from typing import NamedTuple

from pyboard import _core, _names
from pyboard._errors import InputError, quoted

# How UCI spells an empty string.
_EMPTY = "<empty>"


def parse_integer(name: str, text: str) -> int:
    digits = text.removeprefix("-") if text.startswith("-") else text.removeprefix("+")
    if not (digits.isascii() and digits.isdigit() and len(digits) <= 20):
        raise InputError(f"{name} needs a whole number of at most 20 digits, not {quoted(text)}")
    return int(text)


class Option(NamedTuple):
    name: str
    kind: str
    default: str
    bounds: tuple[int, int] = (0, 0)
    choices: tuple[str, ...] = ()
    ugi_only: bool = False

    def declaration(self) -> str:
        bounds = f" min {self.bounds[0]} max {self.bounds[1]}" if self.kind == "spin" else ""
        choices = "".join(f" var {choice}" for choice in self.choices if self.kind == "combo")
        return f"option name {self.name} type {self.kind} default {self.default or _EMPTY}{bounds}{choices}"

    def checked(self, value: str) -> str:
        if self.name in ("EvalFile", "BookFile"):
            return "" if value == _EMPTY else value
        if self.name == "Seats":
            return str(_names.parse_seats(value))
        if self.name == "Rules":
            _names.gype_start(2, value)
        elif self.kind == "spin":
            number = parse_integer(self.name, value)
            low, high = self.bounds
            # GUIs hold a spin in 32 bits, but a seed may have 64.
            if not (low <= number <= high or self.name.endswith("Seed")):
                raise InputError(f"{self.name} {value} is past the limit: it runs from {low} to {high}")
        elif value.lower() not in self.choices:
            raise InputError(f"{self.name} cannot be {quoted(value)}: choose {', '.join(self.choices)}")
        return value.lower()


# A release has none.
TUNABLES = {each.name: each for each in _core.tunables}

OPTIONS = (
    Option("Threads", "spin", "1", (1, 1024)),
    Option("Hash", "spin", "16", (1, 1 << 20)),
    Option("MultiPV", "spin", "1", (1, 256)),
    Option("Ponder", "check", "false", choices=("true", "false")),
    Option("Skill Level", "spin", "20", (0, 20)),
    Option("Move Overhead", "spin", "10", (0, 10_000)),
    Option("Seed", "spin", "0", (0, 2**31 - 1)),
    Option("PerftHash", "spin", "0", (0, 1 << 20)),
    Option("Player", "combo", "search", choices=("search", "greedy", "random")),
    Option("UCI_ShowWDL", "check", "false", choices=("true", "false")),
    Option("EvalFile", "string", ""),
    Option("OwnBook", "check", "false", choices=("true", "false")),
    Option("BookFile", "string", ""),
    Option("Game", "combo", "gype", choices=_names.GAMES, ugi_only=True),
    Option("Seats", "spin", "2", (2, 4), ugi_only=True),
    Option("Rules", "string", "-", ugi_only=True),
    Option("MaxTurns", "spin", "0", (0, 1_000_000), ugi_only=True),
    Option("DiceSeed", "spin", "0", (0, 2**31 - 1), ugi_only=True),
    *(Option(name, "spin", str(each.usual), (each.least, each.most)) for name, each in TUNABLES.items()),
)

_BY_KEY = {option.name.replace(" ", "").lower(): option for option in OPTIONS}


def chosen_book(values: dict[str, str]) -> _core.Book | None:
    """The book that these options ask for. Its file is checked even while it is not used."""
    # The reader of games would slow the engine's start.
    from pyboard._books import read_book

    own = read_book(values["BookFile"]) if values["BookFile"] else None
    return (own or _core.Book.built_in()) if values["OwnBook"] == "true" else None


def parse_setoption(words: list[str]) -> tuple[str, str]:
    """The option's own name and its checked value, from the words after `setoption`."""
    lowered = [word.lower() for word in words]
    if lowered[:1] != ["name"]:
        raise InputError(f"{quoted(' '.join(words))} is not 'name OPTION value VALUE'")
    split = lowered.index("value") if "value" in lowered else len(words)
    option = _BY_KEY.get("".join(lowered[1:split]))
    if option is None:
        raise InputError(f"there is no option {quoted(' '.join(words[1:split]))}")
    return option.name, option.checked(" ".join(words[split + 1 :]))
