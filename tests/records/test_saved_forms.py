"""Symbols, tags, bare positions and encodings, as people's files have them."""

import io
import json
from pathlib import Path

import chess.pgn
import pytest
from support import run

import pyboard
from pyboard import chess5d, gype, read_game, read_games

CASES = Path(__file__).parent / "cases"
NAMES = {
    "cp1252": ["Réti", "José", "Böök", "Hämäläinen", "Šamko", "it’s", "Núñez", "Þór"],
    "cp1251": ["Белые", "Иванов, Пётр", "Непомнящий"],
    "gbk": ["白方", "丁立人"],
}


def parse(text, **options):
    return read_game(io.StringIO(text), **options)


@pytest.mark.parametrize(
    ("symbol", "nag"),
    [
        ("=", 10),
        ("∞", 13),
        ("+=", 14),
        ("⩲", 14),
        ("=/+", 15),
        ("±", 16),
        ("+/-", 16),
        ("-/+", 17),
        ("+-", 18),
        ("−+", 19),
    ],
)
@pytest.mark.parametrize("gap", ["", " "])
def test_an_assessment_is_its_moves_nag(symbol, nag, gap):
    for text in ("1. e4 e5{} 2. Nf3", "1. e3 / e6{} 2. Nf3", '[Game "Gype"] 1. d1-d2 b10@=H{} 2. e1-e2'):
        game = parse(text.format(gap + symbol), strict=True)
        assert [node.nags for node in game.mainline()] == [set(), {nag}, set()]


def test_a_symbol_may_speak_of_the_next_move_or_be_prose():
    game = parse("1. e4 N e5 (⌓1... c5 =) 2. Nf3 1-0\nThe score = 1, and N games to go.")
    assert [node.nags for node in game.mainline()] == [{146}, set(), set()]
    assert game.next().variations[1].nags == {10, 142}


def test_figurines_and_forum_tags_in_5d():
    game = parse("[quote=a friend][PGN]1. ♘f3 / ♟\ufe0fe6 2. (0T2)♘f3>>(0T1)f5[/PGN][/quote]")
    assert list(game.mainline_moves()) == ["(0T1)g1f3", "(0T1)e7e6", "(0T2)f3(0T1)f5"]


def test_a_bare_position_is_a_game():
    table = "10/5sF1nF2/10/10/10/10/10/10/10/10 s sn noblock"
    epd = '4k3/8/8/8/8/8/8/4K2R w K - bm O-O; id "castle"; fmvn 9;'
    games = list(read_games(io.StringIO(f"{table}\n{epd}\n4k3/8/8/8/8/8/8/4K3 b - - 5 9 moves e8e7\n")))
    assert [game.end().board().fen() for game in games] == [
        table,
        "4k3/8/8/8/8/8/8/4K2R w K - 0 9",
        "8/4k3/8/8/8/8/8/4K3 w - - 6 10",
    ]
    assert games[1].comment == 'bm O-O; id "castle"'
    assert json.loads(run("perft", 1, "--file", "-", "--json", stdin=table).stdout)["game"] == "gype"
    with pytest.raises(pyboard.RecordError, match=":2:1: "):
        parse("Solve this:\n4k3/8/8/8/8/8/8/4K4 w - -")


@pytest.mark.parametrize(("names", "seats"), [("South West North", "swn"), ("South West North East", "swne")])
def test_a_gype_records_players_give_its_seats(names, seats):
    headers = '[Game "Gype"]' + "".join(f'[{name} "a player"]' for name in names.split())
    assert parse(f"{headers}\n1. d1-d2 a4-b4").end().board().seats == seats
    with pytest.raises(pyboard.RecordError, match="West has none"):
        parse('[Game "Gype"][East "a player"]')


@pytest.mark.parametrize(("listed", "choices"), [("*", [*"QSRBNCUD"]), ("", [None]), ("N, Q", ["N", "Q"])])
def test_the_promotions_header(listed, choices):
    game = parse(f'[Promotions "{listed}"]\n[2k/P2/3/K2:0:1:w]\n1. a4')
    moves = game.board().moves_from("(0T1)a3")
    assert [move.promotion for move in moves] == choices
    assert game.end().board().piece_at("(0T1)a4") == ("Q" if listed else "P")
    for again in (parse(game.to_pgn()), parse(game.to_pgn(full=True)), parse(json.dumps(game.to_dict()))):
        assert again.to_dict()["start"] == game.to_dict()["start"] and again.headers["Promotions"] == listed
    board = chess5d.Board.from_position(game.board().position())
    assert board.perft(3) == game.board().perft(3) and board.search(depth=4).best in board.legal_turns
    assert parse(str(pyboard.Game.from_board(board))).board().perft(1) == board.perft(1)


@pytest.mark.parametrize("windows", NAMES)
def test_names_are_whole_in_every_encoding(windows):
    for name in NAMES[windows]:
        text = f'[Board "Standard"]\r\n[White "{name}"]\r\n\r\n1. e3 / Nf6\r\n2. Bb5 / e6\r\n'
        for encoding in (windows, "utf-8", "utf-16", "utf-16-le"):
            assert read_game(io.BytesIO(text.encode(encoding))).headers["White"] == name


def test_files_of_a_chinese_and_a_russian_windows():
    games = [read_game(CASES / f"{name}-windows.5dpgn") for name in ("chinese", "russian")]
    assert [game.headers["White"] for game in games] == ["白方", "Белые"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be", "cp1252"])
def test_a_long_file_is_decoded_piece_by_piece(encoding):
    file = io.BytesIO(('[White "Zoë"]\r\n1. e3 / e6\r\n\r\n' * 20_000).encode(encoding))
    games = read_games(file)
    assert next(games) and file.tell() < len(file.getvalue())
    assert [game.headers["White"] for game in games] == ["Zoë"] * 19_999


def test_bytes_that_are_no_text_are_refused_by_the_files_name(tmp_path):
    (tmp_path / "game").write_bytes(b"1. e3 {\x81\x8d}")
    assert "game:1:1: the file is not text" in run("check", tmp_path / "game", status=1).stderr


def test_the_full_form_is_what_shads_parser_reads():
    board = chess5d.Board("Focused - Just Pawns")
    assert board.san(next(iter(board.legal_moves)), full=True).startswith("(0T1)P")
    game = parse('[Board "Mine"]\n[1rk/P2/3/K2:0:1:w]\n1. axb4=Q')
    full = game.to_pgn(full=True)
    assert '[Board "custom"]' in full and "1. (0T1)axb4=Q" in full
    assert parse(full).headers["Board"] == "Mine" and "BoardName" not in parse(full).headers


def test_a_tag_that_starts_a_comments_line_is_written_unchanged():
    written = run("convert", CASES / "wrapped-clock-tag.pgn", "--to", "pgn").stdout
    assert chess.pgn.read_game(io.StringIO(written)).next().clock() == 598
    game = parse("1. e4 e5")
    game.next().comment = comment = 'a\n\n[%clk 0:00:01]\n[see]\n\n[Event "no game"]'
    assert "\n[%clk 0:00:01]\n[see]" in str(game) and parse(str(game)).next().comment == comment


def test_an_eval_of_mate_is_of_the_position_after_the_move():
    text = '[FEN "7k/8/8/8/8/8/R7/1R4K1 w - - 0 1"]\n1. Ra7 Kg8 2. Rb8# 1-0'
    written = run("analyse", "--file", "-", "--annotate", "--depth", 6, stdin=text).stdout
    scores = [node.eval().white() for node in chess.pgn.read_game(io.StringIO(written)).mainline()]
    assert [score.mate() for score in scores] == [1, 1, 0] and scores[-1].score(mate_score=9) > 0


def test_every_gype_board_has_fresh_dice_unless_it_is_given_a_seed():
    game, setup = parse('[Game "Gype"] 1. d1-d2'), gype.Setup(gype.Board().fen())
    for make in (lambda: gype.Board.from_position("startpos"), game.end().board, setup.board):
        assert make().seed != make().seed
    assert len({parse('[Game "Gype"]').add_variation("d1@").move for _ in range(30)}) > 1
    assert gype.Board.from_position("startpos", seed=0).seed == 0
