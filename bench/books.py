"""What the book is worth: the engine with it against the engine without, always from the very start.

    .venv/bin/python bench/books.py [--games 400] [--nodes 20000] [--book FILE]

A search at fixed nodes repeats, and so would the games. So, as in a match with a Seed, each side keeps its
table and each turn gets up to a tenth more or fewer nodes. The machine need not be idle.
"""

from __future__ import annotations

import argparse
import random
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import mean
from typing import NamedTuple

from pyboard import _core
from pyboard._arena.statistics import elo_with_error
from pyboard._books import read_book
from pyboard._workers.workers import default_concurrency

MOST_TURNS = 200


class Played(NamedTuple):
    points: float  # of the side with the book
    book_turns: int
    moves: str


def play(arguments: argparse.Namespace, book: _core.Book, number: int) -> Played:
    game, book_turns = _core.open_chess5d(variant=arguments.variant), 0
    engines, draw = (_core.Engine(), _core.Engine()), random.Random(number)
    while not (verdict := game.verdict())[2] and game.turns_played() < MOST_TURNS:
        seat, limits = (
            game.seat_to_move(),
            {"nodes": round(arguments.nodes * draw.uniform(0.9, 1.1)), "seed": number},
        )
        known = book.answer(game, limits) if seat == number % 2 else None
        book_turns += known is not None
        game.push_turn((known or engines[seat].search(game, limits))["lines"][0]["pv"][0])
    return Played(0.5 if verdict[1] < 0 else float(verdict[1] == number % 2), book_turns, game.position())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--nodes", type=int, default=20_000)
    parser.add_argument("--variant", default="Standard - Turn Zero")
    parser.add_argument("--book", help="in place of the built-in ones")
    arguments = parser.parse_args()
    book = read_book(arguments.book) if arguments.book else _core.Book.built_in()
    with ThreadPoolExecutor(default_concurrency()) as pool:
        games = list(pool.map(partial(play, arguments, book), range(arguments.games)))
    white, black = ([game.points for game in games[seat::2]] for seat in range(2))
    elo, error = elo_with_error([(first + second) / 2 for first, second in zip(white, black, strict=False)])
    print(f"The book scores {mean(white + black):.1%}, which is {elo:+.0f} +/- {error:.0f} Elo.")
    print(f"That is {mean(white):.1%} as White and {mean(black):.1%} as Black.")
    print(f"It gives {mean(game.book_turns for game in games):.1f} turns a game.")
    print(f"{len({game.moves for game in games})} of the {len(games)} games are different.")


if __name__ == "__main__":
    main()
