"""Starts of every kind, so that one network learns them all."""

from __future__ import annotations

import random
import re
from collections.abc import Iterator

from pyboard import _core, _names, chess5d

# In these, the network's chances are two to five times as far from the search's as they are in Standard.
_MISJUDGED = re.compile(
    "Small|Misc - (Timeline|Excessive|Royal)|No (Rooks|Knights)|Just (Unicorns|Knights|Bishops)"
)


def chess5d_starts(seed: int) -> Iterator[str]:
    """Every built-in variant. Small ones have short games, so half the positions are Standard ones."""
    names = [variant.name for variant in chess5d.variants()]
    standard = [name for name in names if name.startswith("Standard")]
    pools = [["Standard - Turn Zero"], standard, list(filter(_MISJUDGED.search, names)), names]
    draw = random.Random(seed)
    while True:
        yield "variant " + draw.choice(draw.choices(pools, (25, 5, 55, 15))[0])


def _scattered(draw: random.Random, seats: str) -> str:
    """The ranks of a position that someone might set up: a few dice or all, anywhere from some row on."""
    dice: dict[tuple[int, int], str] = {}
    usual_count, usual_row = draw.randint(1, 8), draw.randint(0, 8)
    for seat in seats:
        rearmost = min(8, max(0, usual_row + draw.choice((-3, -1, 0, 0, 0, 1, 3))))
        cells = [
            {"s": (lane, row), "w": (row, lane), "n": (lane, 9 - row), "e": (9 - row, lane)}[seat]
            for lane in range(1, 9)
            for row in range(rearmost, 10)
        ]
        free = [cell for cell in cells if cell not in dice]
        count = min(len(free), usual_count if draw.random() < 0.8 else draw.randint(1, 8))
        dice |= {cell: seat + draw.choice("FBSTEH") for cell in draw.sample(free, count)}
    ranks = ("".join(dice.get((file, rank), ".") for file in range(10)) for rank in reversed(range(10)))
    return re.sub(r"\.+", lambda gap: str(len(gap[0])), "/".join(ranks))


def _gype_start(draw: random.Random) -> _core.Game:
    seats = draw.choices((2, 3, 4), (45, 25, 30))[0]
    rules = draw.choices(("-", "chaos", "noblock", "chaos,noblock"), (25, 10, 40, 25))[0]
    if draw.random() < 0.3:
        letters = _names.SEATINGS[seats]
        return _core.open_game(
            "gype", f"fen {_scattered(draw, letters)} {draw.choice(letters)} {letters} {rules}"
        )
    game = _names.gype_start(seats, rules + draw.choice(("", ",random")), draw.getrandbits(64))
    for seat in range(seats):
        if draw.random() < 0.6:
            game.arrange(seat, "".join(draw.sample(game.order(seat), 8)))
    return game


def gype_starts(seed: int) -> Iterator[str]:
    """Every seating and set of rules, with the dice in any order or scattered over the table."""
    draw = random.Random(seed)
    while True:
        if (game := _gype_start(draw)).verdict()[1] < 0:
            yield game.position()
