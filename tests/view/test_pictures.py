import re
import struct
import subprocess
from xml.etree import ElementTree

import pytest
from support import PYBOARD, SAMPLES, run

from pyboard import InputError, chess, chess5d, gype, read_game


def long_game():
    board = chess5d.Board()
    for turn in ["g1f3", "g8f6", "f3g1", "f6g8"] * 12:
        board.push_turn(f"(0T{board.ply() // 2 + 1}){turn}")
    return board


def size_of(picture):
    return tuple(int(ElementTree.fromstring(picture).get(name)) for name in ("width", "height"))


def drawn(picture, style):
    return [each for each in ElementTree.fromstring(picture).iter() if each.get("class") == style]


def test_a_crop_keeps_the_last_boards_of_each_timeline():
    board = long_game()
    assert size_of(board.svg())[0] > 10_000 and size_of(board.svg(boards=3))[0] < 800
    board.push_turn("(0T25)b1(0T24)b3")
    assert [board.svg(boards=count).count("url(#squares)") for count in (1, 2, 99)] == [2, 3, 51]
    with pytest.raises(InputError):
        board.svg(boards=0)


def test_a_flip_turns_each_board_and_the_order_of_timelines():
    board = chess5d.Board.from_fen("[k2/3/3:-1:1:w] [3/3/2K:0:1:w]")

    def king(flip):
        picture = board.svg(flip=flip)
        rows = [float(y) for y in re.findall(r'<g transform="translate\(\S+ (\S+)\)"', picture)]
        return re.search(r'#piece-K" class="white" x="(\d+)" y="(\d+)"', picture).groups(), rows[0] < rows[1]

    assert (king(False), king(True)) == ((("200", "200"), True), (("0", "0"), False))


@pytest.mark.parametrize(
    ("board", "move"),
    [(chess5d.Board(), "(0T1)e2e4"), (gype.Board(), "d1-d2"), (chess.Board(), "e2e4")],
    ids=["5d", "gype", "chess"],
)
def test_an_arrow_turns_with_the_board(board, move):
    def rise(flip):
        (arrow,) = drawn(board.svg(flip=flip, boards=1, arrows=[move]), "arrow-hint")
        _, start, _, end = map(float, re.findall(r"-?[\d.]+", arrow.get("d")))
        return start - end

    assert rise(False) == -rise(True) > 0
    with pytest.raises(InputError):
        board.svg(arrows=["<script>"])


def test_a_png(tmp_path):
    pytest.importorskip("resvg_py")
    file = SAMPLES / "branches.5dpgn"
    run("convert", file, "--to", "png", "--boards", 2, "--flip", "--out", tmp_path / "game.png")
    pixels, board = (tmp_path / "game.png").read_bytes(), read_game(file).end().board()
    assert (
        pixels.startswith(b"\x89PNG")
        and struct.unpack(">I", pixels[16:20])[0] == 2 * size_of(board.svg(boards=2))[0]
    )
    assert pixels == board.png(boards=2, flip=True) != board.png(boards=2)
    assert subprocess.check_output([*PYBOARD, "convert", file, "--to", "png"]) == board.png()
    assert struct.unpack(">I", long_game().png()[16:20])[0] <= 10_000
    run("convert", file, "--to", "pgn", "--flip", status=2)
