"""Random games in which the core must agree with the references. The tests and tools/soak.py share them."""

from itertools import islice

from pyboard import chess5d, gype
from reference import chess5d as plain5d
from reference import gype as plain_gype


def random_multiverse(rng):
    """Small, crowded boards with every piece, on timelines that start and end at odd times."""
    width, height = rng.randint(1, 5), rng.randint(1, 5)
    even = rng.random() < 0.4
    tokens = ["K*", *rng.sample(["P*", "W*", "P", "N", "B", "R*", "U", "D", "S", "Q", "Y", "C"], 3)]
    density = rng.uniform(1, 4) / (width * height + 2)
    blocks = []
    for line in range(-even - rng.choice((0, 0, 1, 3)), 1 + rng.choice((0, 0, 1, 3))):
        first = rng.randint(2, 5)
        for ply in range(first, first + rng.randint(1, 4)):
            ranks = [""] * height
            for index in range(width * height):
                token = (
                    rng.choice((str.upper, str.lower))(rng.choice(tokens)) if rng.random() < density else "."
                )
                ranks[index // width] += token
            text = "/".join(ranks)
            for gap in range(width, 0, -1):
                text = text.replace("." * gap, str(gap))
            blocks.append(f"[{text}:{line}:{ply // 2}:{'wb'[ply % 2]}]")
    promotions = rng.choice(("Q", "NQ", "KC", "Y"))
    return chess5d.Board.from_position(
        f"{'even' if even else 'odd'} fen {' '.join(blocks)} promotions {promotions}"
    )


def compare_5d_position(board, state):
    expected = state.turns()
    listed = [state.play_text(str(turn))[1] for turn in board.legal_turns]
    assert len(listed) == len(expected) == board.perft(1), board.position()
    assert set(listed) == set(expected), board.position()
    assert set(map(str, board.legal_moves)) == set(map(plain5d.move_text, state.moves())), board.position()
    return expected


def compare_5d_game(board, rng, turns, most_turns=150):
    """Returns how many positions were compared. Those with more than *most_turns* are only played through."""
    state = plain5d.State.parse(board.position())
    trail, compared = [], 0
    for _ in range(turns):
        turn = board.search(player="random", seed=rng.getrandbits(32), hash_mb=1).best
        playable = sum(timeline.playable for timeline in board.timelines)
        if board.legal_turns.count(most_turns) < most_turns and (
            playable <= 2 or len(board.legal_moves) < 25
        ):
            expected = compare_5d_position(board, state)
            check = state.is_check()
            assert board.status() == [["stalemate", "checkmate"], ["none", "check"]][bool(expected)][check]
            rewinds = [after.present() < state.present() for after in expected.values()]
            assert board.is_softmate() == (check and bool(rewinds) and all(rewinds)), board.position()
            compared += 1
            if moves := list(board.legal_moves):
                board.push(move := rng.choice(moves))
                compare_5d_position(board, state.play_text(str(move))[0])
                board.pop()
                assert board.parse_san(board.san(move)) == board.parse_san(board.san(move, full=True)) == move
                compared += 1
        if turn is None:
            break
        trail.append((board.fen(), board.key(), len(turn)))
        board.push_turn(turn)
        state = state.play_text(str(turn))[0].submit()
        assert plain5d.State.parse(chess5d.Board.from_fen(board.fen()).position()).lines == state.lines
    for fen, key, moves in reversed(trail):
        for _ in range(moves + 1):
            board.pop()
        assert (board.fen(), board.key()) == (fen, key)
    return compared


def compare_gype_position(board, state):
    expected = {
        (plain_gype.name(first), plain_gype.name(last), frozenset(map(plain_gype.name, rolled))): (
            first,
            last,
            rolled,
        )
        for first, last, rolled in state.moves()
    }
    moves = list(board.legal_moves)
    assert len(moves) == len(expected) == board.perft(1), board.fen()
    assert {(move.source, move.target, frozenset(move.rolled)) for move in moves} == set(expected), (
        board.fen()
    )
    assert board.perft(1, rolls=True) == sum(6 ** len(move.rolled) for move in moves), board.fen()
    assert all(board.parse_move(str(move)) == move for move in islice(moves, 100))
    assert board.status() == (state.winner() or "none")
    for cell in {move.source for move in moves}:
        ends = {move.target for move in moves if move.source == cell and move.rolled != (cell,)}
        assert set(board.destinations(cell)) == ends
    return expected


def compare_gype_game(board, rng, turns, most_moves=1500):
    state = plain_gype.State.parse(board.fen())
    trail, compared = [], 0
    for _ in range(turns):
        if board.perft(1) < most_moves:
            compare_gype_position(board, state)
            compared += 1
        # Random play alone never reaches the far side.
        move = board.search(
            player=rng.choice(("greedy", "greedy", "random")), seed=rng.getrandbits(32), hash_mb=1
        ).best
        if move is None:
            break
        trail.append((board.fen(), board.key()))
        board.push(move)
        cells = [(ord(cell[0]) - 97, int(cell[1:]) - 1) for cell in (move.source, move.target, *move.rolled)]
        state = state.play((cells[0], cells[1], cells[2:]), board.move_stack[-1].partition("=")[2])
        assert plain_gype.State.parse(board.fen()) == state
    for fen, key in reversed(trail):
        board.pop()
        assert (board.fen(), board.key()) == (fen, key)
    return compared


def random_table(rng):
    return gype.Board(
        rng.randint(2, 4),
        chaos=rng.random() < 0.5,
        noblock=rng.random() < 0.5,
        random_start=rng.random() < 0.5,
        seed=rng.getrandbits(32),
    )
