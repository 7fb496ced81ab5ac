"""The keyword settings of batches and learning environments."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Self

from pyboard import _core, _names
from pyboard._errors import InputError, quoted

DEFAULTS: dict[str, dict[str, Any]] = {
    "chess5d": {
        "variant": "Standard",
        "position": "",
        "max_turns": 400,
        "window_timelines": 9,
        "window_turns": 32,
        "follow_present": False,
    },
    "gype": {
        "players": 2,
        "chaos": False,
        "noblock": True,
        "random_start": False,
        "position": "",
        "max_turns": 400,
    },
}
_WITH_THE_PRESENT = {"window_turns": 8}
_PICKLE_VERSION = 1


@dataclass(frozen=True)
class EpisodeSettings:
    game: str
    start: str
    max_turns: int
    window_timelines: int
    window_turns: int
    random_start: bool
    follow_present: bool = False

    @classmethod
    def parse(cls, game: str, given: Mapping[str, Any]) -> Self:
        if game not in DEFAULTS:
            raise InputError(f"{quoted(game)} has no action space: choose chess5d or gype")
        # NumPy's scalars become Python's own.
        given = {
            name: value.item() if getattr(value, "ndim", None) == 0 else value
            for name, value in given.items()
        }
        for name, value in given.items():
            if name not in DEFAULTS[game]:
                raise InputError(
                    f"{quoted(name)} is not a rule of {game}: it has {', '.join(DEFAULTS[game])}"
                )
            if not isinstance(value, str) and not hasattr(value, "__index__"):
                raise InputError(f"the rule {name} cannot be {value!r}")
            if isinstance(value, str) != isinstance(DEFAULTS[game][name], str):
                raise InputError(f"the rule {name} cannot be {quoted(str(value))}")
        rules: dict[str, Any] = (
            DEFAULTS["chess5d"]
            | DEFAULTS["gype"]
            | (_WITH_THE_PRESENT if given.get("follow_present") else {})
            | given
        )
        if rules["position"]:
            start = _core.open_game(game, rules["position"])
        elif game == "gype":
            start = _names.gype_start(
                rules["players"], _names.gype_rules(chaos=rules["chaos"], noblock=rules["noblock"])
            )
        else:
            start = _core.open_chess5d(variant=rules["variant"])
        return cls(
            game,
            start.position(),
            rules["max_turns"],
            rules["window_timelines"],
            rules["window_turns"],
            bool(rules["random_start"]),
            bool(rules["follow_present"]),
        )

    def pickled(self, state: str, **others: object) -> dict[str, Any]:
        return {"version": _PICKLE_VERSION, "settings": asdict(self), "state": state, **others}

    @classmethod
    def of_pickled(cls, stored: Mapping[str, Any]) -> Self:
        if stored.get("version") != _PICKLE_VERSION:
            raise InputError("the pickle's format is unknown to this version: upgrade pyboard")
        return cls(**stored["settings"])

    def open(self, *, chance_nodes: bool = False) -> _core.Episode:
        game = _core.open_game(self.game, self.start)
        return _core.Episode(
            game,
            self.max_turns,
            self.window_timelines,
            self.window_turns,
            chance_nodes,
            self.random_start,
            self.follow_present,
        )
