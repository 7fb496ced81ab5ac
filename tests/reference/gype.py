"""Table Gype by brute force. A cell is (file, rank) from 0, and a move is (first, last, rolled cells)."""

import re
from dataclasses import dataclass, replace

FORWARD = {"s": (0, 1), "w": (1, 0), "n": (0, -1), "e": (-1, 0)}
STRAIGHT = [(0, 1), (0, -1), (1, 0), (-1, 0)]
DIAGONAL = [(1, 1), (1, -1), (-1, 1), (-1, -1)]


def name(cell):
    return f"{'abcdefghij'[cell[0]]}{cell[1] + 1}"


def row(seat, cell):
    return {"s": cell[1], "w": cell[0], "n": 9 - cell[1], "e": 9 - cell[0]}[seat]


def plus(cell, step, times=1):
    return cell[0] + times * step[0], cell[1] + times * step[1]


def directions(seat, face):
    x, y = FORWARD[seat]
    tree = [(x, y), (-x, -y), (x + y, y + x), (x - y, y - x)]
    return {"F": STRAIGHT + DIAGONAL, "B": STRAIGHT, "S": DIAGONAL, "T": tree}.get(face, [])


@dataclass(frozen=True)
class State:
    dice: dict
    mover: str
    seats: str
    rules: str

    @classmethod
    def parse(cls, fen):
        ranks, mover, seats, rules = fen.split()
        dice = {}
        for y, rank in enumerate(reversed(ranks.split("/"))):
            cells = re.findall("..", re.sub(r"\d+", lambda gap: ".." * int(gap[0]), rank))
            dice |= {(x, y): die for x, die in enumerate(cells) if die != ".."}
        return cls(dice, mover, seats, rules)

    def winner(self):
        last = self.seats.index(self.mover) - 1
        for seat in self.seats[last:] + self.seats[:last]:
            arrived = [row(seat, cell) == 9 for cell, die in self.dice.items() if die[0] == seat]
            full = sum(row(seat, cell) == 9 for cell in self.dice) == 8
            if all(arrived) or ("noblock" in self.rules and full and any(arrived)):
                return seat
        return None

    def moves_of(self, first):
        seat, face = self.dice[first]
        others = set(self.dice) - {first}
        held = "chaos" in self.rules and any(
            self.dice[cell][0] == seat and row(seat, cell) == 0 for cell in others
        )

        def may_land(start, end):
            inside = 0 <= row(seat, end) <= 9 and 1 <= end[0 if seat in "sn" else 1] <= 8
            returns = row(seat, end) == 0 != row(seat, start)
            return inside and end not in others and not returns and not (held and row(seat, end) >= 5)

        moves = {(first, first, frozenset([first]))}
        if row(seat, first) == 9:
            return moves
        for step in directions(seat, face):
            if may_land(first, plus(first, step)):
                moves.add((first, plus(first, step), frozenset()))
        for long in STRAIGHT if face == "H" else []:
            for short in (long[::-1], (-long[1], -long[0])):
                if may_land(first, end := plus(plus(first, long, 2), short)):
                    for path in (
                        {plus(first, long), plus(first, long, 2)},
                        {plus(first, short), plus(end, long, -1)},
                    ):
                        moves.add((first, end, frozenset(path & others)))
        chains = [(first, frozenset())]
        for cell, crossed in chains:
            for step in directions(seat, face):
                longer = (plus(cell, step, 2), crossed | {plus(cell, step)})
                if plus(cell, step) in others and may_land(cell, longer[0]) and (first, *longer) not in moves:
                    moves.add((first, *longer))
                    chains.append(longer)
        return moves

    def moves(self):
        own = [cell for cell, die in self.dice.items() if die[0] == self.mover]
        return set() if self.winner() else {move for cell in own for move in self.moves_of(cell)}

    def play(self, move, faces):
        first, last, rolled = move
        dice = dict(self.dice)
        dice[last] = dice.pop(first)
        for cell, face in zip(sorted(rolled, key=lambda cell: cell[::-1]), faces, strict=True):
            dice[cell] = dice[cell][0] + face
        return replace(self, dice=dice, mover=(self.seats * 2)[self.seats.index(self.mover) + 1])
