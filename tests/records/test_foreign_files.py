"""What other programs and people write, and the repairs that some of it needs."""

import base64
import csv
import io
import json
from pathlib import Path

import pytest
from support import run

import pyboard
from pyboard import chess5d, read_game, read_games

CASES = Path(__file__).parent / "cases"
ROWS = {
    row["file"]: row
    for row in csv.DictReader((CASES / "expected.tsv").read_text("utf-8").splitlines(), delimiter="\t")
}
REPAIRS = {
    "underpromotion.5dpgn": "Promotions",
    "missing-slash.5dpgn": "'/' is taken to be missing",
    "unfinished-last-turn.txt": "kept as a comment",
    "linux-recorder.txt": "swapped",
    "negative-turns.5dpgn": "every T is raised by 1",
    "turns-from-zero.txt": "every T is raised by 1",
    "dotted-notation.txt": r"'\.\.' is read as",
}


def parse(text, **options):
    return read_game(io.StringIO(text), **options)


def moves(text):
    return list(parse(text).mainline_moves())


@pytest.mark.parametrize("name", ROWS)
def test_each_kind_of_file(name):
    row = ROWS[name]
    game, *others = read_games(CASES / name)
    assert len(others) == name.endswith(".epd")
    board = game.end().board()
    assert (game.kind, board.ply(), board.status()) == (row["game"], int(row["turns"]), row["status"])
    assert board.fen() == type(board).from_position(row["position"]).fen()
    for written in (game.to_pgn(), game.to_pgn(full=True), json.dumps(game.to_dict())):
        again = parse(written, strict=True)
        assert again.to_dict() | {"headers": {}} == game.to_dict() | {"headers": {}}


@pytest.mark.parametrize("name", ROWS)
def test_a_repair_is_a_warning_and_strictly_an_error(name):
    warnings = read_game(CASES / name).warnings
    if name not in REPAIRS:
        assert warnings == read_game(CASES / name, strict=True).warnings == []
        return
    with pytest.raises(pyboard.RecordError, match=REPAIRS[name]) as caught:
        read_game(CASES / name, strict=True)
    assert [(each.line, each.column) for each in warnings] == [(caught.value.line, caught.value.column)]


def test_commands_tell_of_repairs():
    text, place = "1. e3 e6 2. Nf3 / Nf6", "-:1:7: "
    checked = run("check", "--json", "-", stdin=text)
    (warning,) = json.loads(checked.stdout)["warnings"]
    assert warning.startswith(place) and checked.stderr.startswith(f"{place}warning: ")
    for command in (["convert", "-", "--to", "pgn"], ["perft", 1, "--file", "-"]):
        assert ":1:7: warning: " in run(*command, stdin=text).stderr
    for command in (["check", "-"], ["convert", "-", "--to", "pgn"]):
        assert run(*command, "--strict", stdin=text, status=1).stderr.startswith(place)


@pytest.mark.parametrize("header", ['[ECO "A00"]', '[WhiteElo "1500"]'])
@pytest.mark.parametrize("movetext", ["*", "1. e4 1-0"])
def test_headers_give_a_short_orthodox_game_away(header, movetext):
    assert parse(f"{header}\n\n{movetext}").kind == "chess"


def test_a_slash_that_opens_a_variation_marks_the_next_turn():
    last = list(parse("1. Nf3 / Nf6 2. Nc3 / Nc6 (/ Ne4) / a3").mainline())[3]
    assert [node.move for node in last.variations] == ["(0T3)a2a3", "(0T3)c3e4"]


@pytest.mark.parametrize("null", ["--", "Z0"])
def test_a_null_move_passes_but_is_never_legal(null):
    game = parse(f"1. e4 {null} 2. d4 e5")
    assert list(game.mainline_moves()) == ["e2e4", "0000", "d2d4", "e7e5"] and "1. e4 --" in str(game)
    assert "0000" not in game.board().legal_moves
    with pytest.raises(pyboard.RecordError, match="illegal in check"):
        parse(f"1. e4 f6 2. Qh5+ {null}")


@pytest.mark.parametrize("capture", ["ddxe4", "5dxe4", "d5dxe4"])
def test_a_pawn_whose_file_is_said_twice(capture):
    assert moves(f"1. e4 / d5 2. a3 / f5 3. a4 / {capture}")[-1] == "(0T3)d5e4"


@pytest.mark.parametrize("letter", "NRBS")
def test_any_promotion_that_the_site_offers(letter):
    game = parse(f"1. h4 / g5 2. hxg5 / a6 3. g6 / a5 4. gxh7 / a4 5. hxg8={letter}")
    assert game.end().board().piece_at("(0T5)g8") == letter and len(game.warnings) == 1


def test_a_promotions_header_is_taken_at_its_word():
    with pytest.raises(pyboard.RecordError):
        parse('[Promotions "Q"] 1. h4 / g5 2. hxg5 / a6 3. g6 / a5 4. gxh7 / a4 5. hxg8=N')


def test_variants_of_the_steam_mod():
    ranks = "k2/3/R1K"
    variants = [
        {"Name": "Even", "Timelines": {"-0L": [ranks], "+0L": [ranks]}},
        {
            "Name": "Odd",
            "Timelines": {"0L": [ranks], "1L": [None, ranks]},
            "GameBuilderOverride": "GameBuilderOdd",
        },
    ]
    text = "\ufeff" + json.dumps(variants, indent=1).replace("\n]", ",\n]")
    even, odd = (game.board() for game in read_games(io.BytesIO(text.encode())))
    assert even == chess5d.Board.from_fen("[k*2/3/R*1K*:-0:1:w] [k*2/3/R*1K*:+0:1:w]")
    assert odd == chess5d.Board.from_fen("[k*2/3/R*1K*:0:1:w] [k*2/3/R*1K*:1:1:b]")


def link(packed):
    return "https://example.org/#/analyze?import=" + base64.b64encode(packed, b"-_").decode().replace(
        "=", "."
    )


def test_a_share_link_is_decoded():
    # The two bytes repeat four letters from nine before.
    packed = b"1. Nf3 / Nf6 {na\xc3\xafve} 2. e3 {abcdefghi\xc4\x09}"
    comments = [node.comment for node in parse(f"Look: {link(packed)}").mainline()]
    assert comments == ["", "naïve", "abcdefghiabcd"]
    with pytest.raises(pyboard.RecordError, match="damaged"):
        parse(link(b"1. e3 \xc4\x70"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"version": 2, "game": "chess5d"}', "upgrade"),
        ('{"version": 1, "game": "chess5d", "start": "startpos", "turns": [{"move": ', "cut short"),
        ('[{"Timelines": {"0L": [7]}}]', "should be a string"),
        ('[{"moves": [{"start": {}}]}]', "has no"),
        ("position startpos moves (0T1)e2e5 submit", "illegal"),
        ("1. e3 .. f6 2. Nf3; L1T2 e4", "Hexicube"),
    ],
)
def test_a_foreign_form_that_cannot_be_read_says_why(text, cause):
    with pytest.raises(pyboard.RecordError, match=cause):
        parse(text)
