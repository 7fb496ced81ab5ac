"""Play 5D chess against the engine in a terminal: python terminal.py [VARIANT]"""

import sys

import pyboard
from pyboard import chess5d


def take_turn(board: chess5d.Board) -> None:
    """Read moves such as Nf3 or (0T2)Nf3>>(0T1)f5 until the turn is submitted."""
    turns = board.ply()
    while board.ply() == turns:
        print(board)
        text = input("A move, undo, or an empty line to submit: ").strip()
        try:
            if text == "undo":
                board.pop()
            elif text:
                board.push_san(text)
            else:
                board.submit()
        except pyboard.Error as error:
            print(error)


def main() -> None:
    board = chess5d.Board(*sys.argv[1:2])
    while (outcome := board.outcome()) is None:
        if board.turn == chess5d.Color.WHITE:
            take_turn(board)
        else:
            turn = board.search(movetime=0.2).best
            print(f"The engine plays {turn}")
            board.push_turn(turn)
    print(f"{outcome.termination}: {outcome.result()}")


if __name__ == "__main__":
    try:
        main()
    except EOFError:
        print("\nGoodbye.")
