"""The least that an engine needs for `pyboard perft --against`, with a bug for that command to find.

Put your own rules in `turns` and `after`. These are pyboard's, but they forget that pieces can jump.
"""

import sys

from pyboard import chess5d


def turns(board: chess5d.Board) -> list[chess5d.Turn]:
    return [turn for turn in board.legal_turns if ">" not in board.san(turn)]


def after(board: chess5d.Board, turn: chess5d.Turn) -> chess5d.Board:
    child = board.copy()
    child.push_turn(turn)
    return child


def perft(board: chess5d.Board, depth: int) -> int:
    return sum(perft(after(board, turn), depth - 1) for turn in turns(board)) if depth > 0 else 1


def main() -> None:
    board = chess5d.Board()
    for line in sys.stdin:
        match line.split():
            case ["5duci"]:
                print("5duciok")
            case ["isready"]:
                print("readyok")
            case ["position", *words]:
                board = chess5d.Board.from_position(" ".join(words))
            case ["go", "perft", depth]:
                counts = {turn: perft(after(board, turn), int(depth) - 1) for turn in turns(board)}
                for turn, count in counts.items():
                    print(f"{turn}: {count}")
                print(f"Nodes searched: {sum(counts.values())}")
        sys.stdout.flush()


if __name__ == "__main__":
    main()
