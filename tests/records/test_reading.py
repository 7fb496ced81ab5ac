import csv
import io
import json
import re

import pytest
from support import SAMPLES, games_folder, run

import pyboard
from pyboard import chess5d, read_game, read_games

SAMPLE_NAMES = ["branches.5dpgn", "format-1.gype", "orthodox.pgn"]
FORMS = {
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 big-endian with no mark": lambda text: text.encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "one line": lambda text: text.replace("\n", " ").encode(),
    "tabs": lambda text: re.sub(r'("[^"\n]*"|\{.*?\})| ', lambda match: match[1] or "\t", text).encode(),
    "no-break spaces": lambda text: re.sub(
        r'("[^"\n]*"|\{.*?\})| ', lambda match: match[1] or "\xa0", text
    ).encode(),
    "curly quotes": lambda text: re.sub(r'"(.*)"', r"“\1”", text).encode(),
    "capital keys": lambda text: re.sub(r"\[\w+", lambda match: match[0].upper(), text).encode(),
    "a fence on one line": lambda text: f"```{text.strip()}```".encode(),
}
# Each with the words that become the first game's comment.
WITH_PROSE = {
    "a title": ("Game 1. My best (so far) [rated] - 12/25\n\n{}", "Game 1. My best (so far) [rated] - 12/25"),
    "a chat's time stamps": ("[12:30 PM] [Note: mine]\n{}", "[12:30 PM] [Note: mine]"),
    "a code fence": ("Look:\n```pgn\n{}```\n", "Look:"),
    "comment lines": ("# saved 1. by hand\n% 2. moves\n{}", "saved 1. by hand\n2. moves"),
}


def parse(text, **options):
    return read_game(io.StringIO(text), **options)


@pytest.mark.parametrize("name", SAMPLE_NAMES)
@pytest.mark.parametrize("form", FORMS)
def test_a_saved_file_reads_like_a_clean_one(name, form):
    text = (SAMPLES / name).read_text("utf-8")
    games = [game.to_dict() for game in read_games(io.BytesIO(FORMS[form](f"{text}\n{text}")))]
    assert games == [read_game(SAMPLES / name).to_dict()] * 2


@pytest.mark.parametrize("name", SAMPLE_NAMES)
@pytest.mark.parametrize("form", WITH_PROSE)
def test_words_around_a_game_become_its_comment_and_change_nothing_else(name, form):
    text, (pattern, words) = (SAMPLES / name).read_text("utf-8"), WITH_PROSE[form]
    clean = read_game(SAMPLES / name).to_dict()
    first, second = (game.to_dict() for game in read_games(io.StringIO(pattern.format(f"{text}\n{text}"))))
    assert first["comment"].split() == f"{words} {clean['comment']}".split()
    assert [first | {"comment": clean["comment"]}, second] == [clean, clean]


def test_the_samples_have_their_trees():
    branches, table, orthodox = (read_game(SAMPLES / name) for name in SAMPLE_NAMES)
    assert [game.kind for game in (branches, table, orthodox)] == ["chess5d", "gype", "chess"]
    assert [(node.move, node.comment, node.nags) for node in branches.next().next().variations] == [
        ("(0T2)f3(0T1)f5", "", {5}),
        ("(0T2)e2e4", "Solid.", set()),
    ]
    assert [node.move for node in table.next().next().variations] == ["c1:e3=H", "e1@=E"]
    assert orthodox.end().board().status() == "checkmate" and orthodox.headers["result"] == "0-1"


@pytest.mark.parametrize(
    "text",
    [
        "1. e3 / e6 2. d4",
        "1w. e3 1b. e6 2w. d4",
        "1.(0T1)e3/(0T1)e6 1.(0T2)d4 1-0",
        "w. (0T1)e2(0T1)e3 b. (0T1)e7(0T1)e6 w. (0T2)d2(0T2)d4",
        "1. e3 (/ e6 (2. d4))",
        "1. e3 (1. e4 / e5) / e6 (1b. e5) 2. d4",
        '[board "STANDARD"][Mode "5D"] 1. (L0 T1)e3+ (~T1) / e6! $14 2. d4 {a {nested} note} / 1/2-1/2',
        "1. e3 / e6 (2. Bb5 / d5 {fails}) 2. d4",
    ],
)
def test_forms_of_5dpgn(text):
    assert list(parse(text).mainline_moves()) == ["(0T1)e2e3", "(0T1)e7e6", "(0T2)d2d4"]


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ('[Board "Standard"]\n\n1. e3 / e6\n2. Nf4', (4, 4), "Nf4 is illegal"),
        ('[Mode "5D"]\n[Board "Nonesuch"]', (2, 1), "unknown variant"),
        ('[Board "two_timelines"]\n1. Nf3', (2, 4), "ambiguous"),
        ('[Board "two_timelines"]\n1. (+0T1)Nf3 /', (2, 4), r"has yet to play \(-0T1\)"),
        ('[Mode "5D"]\n[Timeline "even"]\n[k/1/K:0:1:w]', (2, 1), "Timeline header says even"),
        ('[InitialMultiverses "-0 +0"]\n[k/1/K:0:1:w]', (1, 1), "InitialMultiverses"),
        ("[k/1/K:0:1:w]\n[k/1/X:0:1:b]", (2, 1), "'X' is not a piece"),
        ("[k/1/K:0:1:w]\n[k/1/K:0:1:b]\n[k/1/K:0:2:b]", (3, 1), "leaves a gap"),
        ('[Board "custom"]', (1, 1), "needs 5DFEN"),
        # The words of one header, quoted in a message, must not point to another.
        ('[Size "8x8"]\n[Board "Size Promotions"]', (2, 1), "unknown variant"),
        ('[Board "Standard"]\n[Variant "Nonesuch"]', (2, 1), "unknown variant"),
        ('[Board "Standard"]\n[Promotions "Q,Z"]', (2, 1), "Z"),
        ('[Board "Standard]\n1. e3', (1, 1), "neither a header"),
        ("1. e3 {open\n/ e6", (1, 7), "never closed"),
        ("1. e3 (/ e6", (1, 7), "never closed"),
        ("1. e3 / e6)", (1, 11), "closes no variation"),
        ("1. e3 (/ e4) / e6", (1, 10), "illegal"),
        ('[Game "Gype"]\n1. d1@', (2, 4), "does not say what d1 rolled"),
        ('[Game "Gype"]\n[GypeFormat "2"]', (2, 1), "upgrade"),
        ("Dear diary", (1, 1), "no game"),
        ("", (1, 1), "no game"),
    ],
)
def test_errors_give_the_place_and_the_cause(text, place, cause):
    with pytest.raises(pyboard.RecordError, match=cause) as caught:
        parse(text)
    assert (caught.value.line, caught.value.column) == place


@pytest.mark.parametrize("noise", ["{", '[a "', "(", "["])
def test_a_flood_of_openers_is_one_error(noise):
    # Each once sent the scanner to the end of the text, which took hours at this size.
    errors = []
    games = list(
        read_games(io.StringIO(f'1. e3 {noise * 100_000}\n\n[Board "Small"]'), on_error=errors.append)
    )
    assert len(errors) == len(games) == 1


def test_a_bad_game_does_not_stop_the_rest(tmp_path):
    good = '[Board "Standard"]\n\n1. e3 / e6\n\n'
    # Enough games to cross several of the reader's chunks.
    path = tmp_path / "many games (1).txt"
    path.write_text(
        good * 12_000
        + good.replace("e6", "e4")
        + good.replace("e6", "{open")
        + "Another game\n"
        + good
        + '[Board "Small"]\n\n' * 2
    )
    rows = [json.loads(line) for line in run("check", "--json", path, status=1).stdout.splitlines()]
    assert [row["turns"] for row in rows] == [2] * 12_000 + [None, None, 2, 0, 0]
    assert rows[12_000]["error"].startswith(f"{path}:48003:9: ")
    assert rows[0] == {
        "file": str(path),
        "game": 1,
        "turns": 2,
        "status": "none",
        "error": None,
        "warnings": [],
    }


def test_public_files():
    folder = games_folder()
    with open(folder / "expected.tsv", encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert len(rows) > 50
    for row in rows:
        if reason := row["refused because"]:
            with pytest.raises(pyboard.RecordError, match=re.escape(reason.split()[1].rstrip(":"))):
                read_game(folder / row["file"])
            continue
        (game,) = read_games(folder / row["file"])
        board = game.end().board()
        assert (board.ply(), board.status()) == (int(row["turns"]), row["status"]), row["file"]
        assert board.fen() == chess5d.Board.from_position(row["position"]).fen(), row["file"]
        for full in (False, True):
            again = parse(game.to_pgn(full=full))
            assert again.to_dict() | {"headers": {}} == game.to_dict() | {"headers": {}}, row["file"]
            assert game.headers.items() <= again.headers.items(), row["file"]
