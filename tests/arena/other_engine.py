"""An engine of someone else's, made of pyboard's rules and the habit that its argument names."""

import sys

from pyboard import chess5d, gype

habit = sys.argv[1]
kind, board, thinking = chess5d.Board, None, False


def turns(board):
    every = list(board.legal_turns)
    if kind is gype.Board:
        return [move for move in every if habit == "sound" or len(move.path) < 3]
    if habit.startswith("no-jumps"):
        return [turn for turn in every if str(turn).count("(") == len(turn)]
    return every + every[:1] * (habit == "twice" and board.ply() == 2)


def after(board, turn):
    child = board.copy()
    child.push(
        turn, "".join(board.dice()[cell][1] for cell in turn.rolled) or None
    ) if kind is gype.Board else child.push_turn(turn)
    return child


def perft(board, depth):
    return (
        len(turns(board))
        if depth == 1
        else sum(perft(after(board, turn), depth - 1) for turn in turns(board))
    )


for line in sys.stdin:
    word, _, rest = line.strip().partition(" ")
    if word in ("5duci", "ugi"):
        kind = gype.Board if word == "ugi" else chess5d.Board
        print("option name Depth type spin default 1 min 1 max 9\n" * (word == "ugi") + f"{word}ok")
    elif word == "isready":
        print("readyok")
    elif word == "position":
        board = kind.from_position(rest)
    elif rest.startswith("perft"):
        depth = int(rest.split()[1])
        rows = [(turn, perft(after(board, turn), depth - 1) if depth > 1 else 1) for turn in turns(board)]
        for turn, count in rows if habit != "no-jumps-totals" else ():
            # The moves of a turn may come in any order that can be played.
            turned = habit == "sound" and kind is not gype.Board and ">" not in board.san(turn)
            print(f"{' '.join(map(str, turn[::-1])) if turned else turn}: {count}")
        print(f"\nNodes searched: {sum(count for _, count in rows)}")
    elif word == "go":
        thinking = habit != "bare" or not rest
    elif word == "stop" and thinking:
        thinking = False
        print("bestmove", next(iter(board.legal_turns)))
    sys.stdout.flush()
