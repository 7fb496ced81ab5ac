"""5D chess by brute force. A board is a dict from (x, y) to a 5DFEN token such as "P*"."""

import re
from dataclasses import dataclass, replace
from itertools import permutations, product

DIRECTIONS = [step for step in product((-1, 0, 1), repeat=4) if any(step)]
SLIDES = {"R": {1}, "B": {2}, "U": {3}, "D": {4}, "S": {1, 2}, "Q": {1, 2, 3, 4}, "Y": {1, 2, 3, 4}}
LEAPS = {step for long in (2, -2) for short in (1, -1) for step in permutations((long, short, 0, 0))}


def owner(token):
    return int(token[0].islower())


def kind(token):
    return token[0].upper()


@dataclass(frozen=True)
class State:
    """`lines` maps a timeline to its first ply and its boards. A square is (x, y, ply, line)."""

    lines: dict
    width: int
    height: int
    even: bool
    promotions: str
    mover: int = 0

    @classmethod
    def parse(cls, start):
        width, height = map(int, re.search(r"size (\d)x(\d)", start).groups())
        lines = {}
        for ranks, line, turn, colour in re.findall(r"\[(.*?):(.*?):(.*?):(.)\]", start):
            board = {}
            for y, rank in enumerate(reversed(ranks.split("/"))):
                tokens = re.findall(r".\*?", re.sub(r"\d", lambda gap: "." * int(gap[0]), rank))
                board |= {(x, y): token for x, token in enumerate(tokens) if token != "."}
            first, boards = lines.get(int(line), (2 * int(turn) + (colour == "b"), ()))
            lines[int(line)] = (first, (*boards, board))
        promotions = start.partition(" promotions ")[2] or "Q"
        state = cls(lines, width, height, " even " in start, promotions)
        return replace(state, mover=state.present() % 2)

    def last(self, line):
        first, boards = self.lines[line]
        return first + len(boards) - 1

    def board(self, line, ply):
        first, boards = self.lines.get(line, (0, ()))
        return boards[ply - first] if 0 <= ply - first < len(boards) else None

    def at(self, square):
        """A token, "" for an empty square, or None where there is no square."""
        x, y, ply, line = square
        board = self.board(line, ply)
        return (
            board.get((x, y), "")
            if board is not None and 0 <= x < self.width and 0 <= y < self.height
            else None
        )

    def is_active(self, line):
        white, black = max(self.lines), -min(self.lines) - self.even
        return line <= black + 1 if line >= 0 else -line - self.even <= white + 1

    def present(self):
        return min(self.last(line) for line in self.lines if self.is_active(line))

    def pieces(self, colour):
        for line in self.lines:
            if self.last(line) % 2 == colour:
                for (x, y), token in self.board(line, self.last(line)).items():
                    if owner(token) == colour:
                        yield x, y, self.last(line), line

    def reach(self, square, capturing):
        """Where a piece could capture, or where it could go without capturing."""
        token = self.at(square)

        def moved(start, step):
            return start[0] + step[0], start[1] + step[1], start[2] + 2 * step[2], start[3] + step[3]

        up = -1 if owner(token) else 1
        if kind(token) in "PW" and not capturing:
            for step in ((0, up, 0, 0), (0, 0, 0, -up)):
                if self.at(once := moved(square, step)) == "":
                    yield once
                    if "*" in token:
                        yield moved(once, step)
        elif kind(token) in "PW":
            steps = [(1, up, 0, 0), (-1, up, 0, 0), (0, 0, 1, -up), (0, 0, -1, -up)]
            if kind(token) == "W":
                steps += [(1, 0, 0, -up), (-1, 0, 0, -up), (0, up, 0, -up), (0, up, -1, 0)]
            yield from (moved(square, step) for step in steps)
        elif kind(token) in "NKC":
            yield from (moved(square, step) for step in (LEAPS if kind(token) == "N" else DIRECTIONS))
        else:
            for step in DIRECTIONS:
                if sum(map(abs, step)) in SLIDES[kind(token)]:
                    target = moved(square, step)
                    while self.at(target) == "":
                        yield target
                        target = moved(target, step)
                    yield target

    def special_targets(self, square):
        x, y, ply, line = square
        token, board = self.at(square), self.board(line, ply)
        up = -1 if owner(token) else 1

        def is_enemy_pawn(other):
            return bool(other) and kind(other) in "PW" and owner(other) != owner(token)

        for side in (-1, 1):
            if kind(token) in "PW" and is_enemy_pawn(self.at((x + side, y, ply, line))):
                passed, origin = (x + side, y + up), (x + side, y + 2 * up)
                before = self.at((*origin, ply - 2, line))
                came_from_there = (
                    is_enemy_pawn(before) and "*" in before and self.at((x + side, y, ply - 2, line)) == ""
                )
                if came_from_there and passed not in board and origin not in board:
                    yield *passed, ply, line
            if token.upper() == "K*":
                far = x + side
                while self.at((far, y, ply, line)) == "":
                    far += side
                alone = replace(self, lines={line: (ply, (board,))})
                enemies = [
                    (*spot, ply, line) for spot, other in board.items() if owner(other) != owner(token)
                ]
                walk = {(x + side * step, y, ply, line) for step in range(3)}
                rook = self.at((far, y, ply, line)) == ("r*" if owner(token) else "R*") and abs(far - x) >= 2
                if rook and not any(walk & set(alone.reach(enemy, True)) for enemy in enemies):
                    yield x + 2 * side, y, ply, line

    def moves(self):
        for source in self.pieces(self.mover):
            targets = {each for each in self.reach(source, False) if self.at(each) == ""}
            targets |= {
                each
                for each in self.reach(source, True)
                if self.at(each) and owner(self.at(each)) != self.mover
            }
            for target in targets | set(self.special_targets(source)):
                last_rank = 0 if self.mover else self.height - 1
                promotes = kind(self.at(source)) in "PW" and target[1] == last_rank != source[1]
                yield from ((source, target, letter) for letter in (self.promotions if promotes else [""]))

    def with_board(self, line, ply, board):
        first, boards = self.lines.get(line, (ply, ()))
        return replace(self, lines=self.lines | {line: (first, (*boards, board))})

    def play(self, move):
        """The new state, and the timeline on which the move landed."""
        (x, y, ply, line), (to_x, to_y, to_ply, to_line), letter = move
        board = dict(self.board(line, ply))
        token = board.pop((x, y))
        piece = (letter.lower() if self.mover else letter) or token[0]
        if (ply, line) == (to_ply, to_line):
            if kind(token) in "PW" and x != to_x and (to_x, to_y) not in board:
                del board[to_x, y]
            if kind(token) == "K" and abs(to_x - x) == 2:
                beyond = [spot for spot in board if spot[1] == y and (spot[0] > x) == (to_x > x)]
                board[(x + to_x) // 2, y] = board.pop(min(beyond, key=lambda spot: abs(spot[0] - x)))[0]
            return self.with_board(line, ply + 1, board | {(to_x, to_y): piece}), line
        arrival = self.board(to_line, to_ply) | {(to_x, to_y): piece}
        if to_ply != self.last(to_line):
            to_line = min(self.lines) - 1 if self.mover else max(self.lines) + 1
        return self.with_board(line, ply + 1, board).with_board(to_line, to_ply + 1, arrival), to_line

    def is_threatened(self):
        prey = (
            self.at(target) for source in self.pieces(1 - self.mover) for target in self.reach(source, True)
        )
        return any(token and kind(token) in "KY" and owner(token) == self.mover for token in prey)

    def is_check(self):
        state = self
        for line in self.lines:
            if self.is_active(line) and self.last(line) == self.present():
                state = state.with_board(line, self.last(line) + 1, self.board(line, self.last(line)))
        return state.is_threatened()

    def submit(self):
        return replace(self, mover=1 - self.mover)

    def turns(self):
        """Each legal turn's final state, by its set of (move, landing timeline)."""
        return dict(self.each_turn())

    def each_turn(self):
        seen = set()

        def extend(state, played):
            # More boards never end a threat.
            if state.is_threatened():
                return
            if state.present() % 2 != self.mover:
                yield played, state
            for move in state.moves():
                after, landing = state.play(move)
                if (longer := played | {(move_text(move), landing)}) not in seen:
                    seen.add(longer)
                    yield from extend(after, longer)

        return extend(self, frozenset())

    def play_text(self, text):
        """The new state, and the set of (move, landing timeline) that names the turn."""
        state, played = self, set()
        for word in text.split():
            line, turn, source, to_line, to_turn, target, letter = WIRE_MOVE.fullmatch(word).groups()
            spots = ((source, turn, line), (target, to_turn or turn, to_line or line))
            move = [
                (ord(name[0]) - 97, int(name[1]) - 1, 2 * int(t) + self.mover, int(n)) for name, t, n in spots
            ]
            state, landing = state.play((*move, letter))
            played.add((word, landing))
        return state, frozenset(played)


WIRE_MOVE = re.compile(r"\((-?\d+)T(\d+)\)(..)(?:\((-?\d+)T(\d+)\))?(..)(.?)")


def move_text(move):
    source, target, letter = move
    boards = [f"({line}T{ply // 2})" for _, _, ply, line in (source, target)]
    squares = [f"{chr(97 + x)}{y + 1}" for x, y, _, _ in (source, target)]
    return boards[0] + squares[0] + (boards[1] if boards[0] != boards[1] else "") + squares[1] + letter
