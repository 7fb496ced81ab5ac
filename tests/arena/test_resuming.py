"""What a match keeps, checks and tells when it is run again, and when an engine fails before a game."""

import io
import json
import re
import sys

import chess.pgn
import pytest
from support import PYBOARD, ROOT, command_line, run, talk

from pyboard import _core, read_games

ENGINE = ("--engine", command_line(*PYBOARD))
SHORT = ("--variant", "Very Small - Open", "--movetime", 5, "--max-turns", 6)
BOT = "import pyboard\npyboard.run_engine(lambda board: next(iter(board.legal_turns)))\n"
# It reads 5DFEN as other programs do, and then hands on to a bot.
PICKY = """import sys
from pyboard import chess5d
for line in sys.stdin:
    word, _, rest = line.strip().partition(" ")
    if word == "position":
        if "promotions" in rest or ("even" in rest and ":-0:" not in rest):
            sys.exit("first words\\nno such board")
        board = chess5d.Board.from_position(rest)
    answers = {"5duci": "5duciok", "isready": "readyok"}
    print(f"bestmove {next(iter(board.legal_turns))}" if word == "go" else answers.get(word, ""), flush=True)
"""


def script(path, text):
    path.write_text(text)
    return "--engine", command_line(sys.executable, path)


def test_a_resume_tries_each_engine_and_refuses_one_that_has_changed(tmp_path):
    match = (
        "match",
        *ENGINE,
        *script(tmp_path / "bot.py", BOT),
        *SHORT,
        "--games",
        2,
        "--out",
        tmp_path / "games",
    )
    first = run(*match)
    (tmp_path / "games").unlink()
    again = run(*match)
    assert "taking over 2 finished games" in again.stderr and again.stdout == first.stdout
    assert len(list(read_games(tmp_path / "games"))) == 2
    for text, cause in (
        (BOT + "# stronger\n", "has changed"),
        ("raise SystemExit('no weights')", "no weights"),
    ):
        script(tmp_path / "bot.py", text)
        refused = run(*match, status=1)
        assert cause in refused.stderr and refused.stdout == ""


def test_our_name_tells_the_build_in_every_dialect(tmp_path):
    name = talk("uci")[0].removeprefix("id name ")
    assert re.fullmatch(rf"pyboard {_core.version} [0-9a-f]{{10}}", name)
    match = ("match", *ENGINE * 2, *SHORT, "--games", 1, "--out", tmp_path / "games")
    run(*match)
    journal = tmp_path / "games.journal"
    assert json.loads(journal.read_text().splitlines()[0])["settings"]["builds"] == [name, name]
    journal.write_text(journal.read_text().replace(name, "pyboard 1.0.0 0123456789", 1))
    assert "has changed" in run(*match, status=1).stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_notes_in_the_records_outlast_a_repeat_and_an_extension(tmp_path, encoding):
    match = ("match", *ENGINE * 2, *SHORT, "--out", out := tmp_path / "games")
    run(*match, "--games", 2)
    noted = "My match\n" + out.read_text().replace("\n2. ", " {Réti would laugh}\n2. ", 1).rstrip()
    out.write_text(noted, encoding)
    for games in (2, 4, 4):
        run(*match, "--games", games)
        assert out.read_text("utf-8").startswith(noted)
        assert (
            sorted(game.headers["Round"] for game in read_games(out)) == ["1.1", "1.2", "2.1", "2.2"][:games]
        )


def test_a_record_that_a_kill_cut_short_is_mended(tmp_path):
    match = ("match", *ENGINE * 2, *SHORT, "--games", 2, "--out", out := tmp_path / "games")
    run(*match)
    whole = out.read_bytes()
    out.write_bytes(whole[:-20])
    run(*match)
    assert out.read_bytes() == whole


def test_an_even_game_is_sent_as_other_engines_read_it(tmp_path):
    engines = (*ENGINE, *script(tmp_path / "picky.py", PICKY))
    options = ("--variant", "Standard - Two Timelines", "--movetime", 5, "--max-turns", 8, "--games", 2)
    assert "forfeits" not in run("match", *engines, *options, "--out", tmp_path / "games").stdout


def test_an_engine_that_cannot_take_an_opening_stops_the_match(tmp_path):
    (tmp_path / "book").write_text("variant Small\nvariant Small promotions QN\n")
    engines = (*ENGINE, *script(tmp_path / "picky.py", PICKY))
    options = ("--openings", "book", "--movetime", 5, "--max-turns", 4, "--games", 4, "--log", "log")
    result = run("match", *engines, *options, "--out", "games", cwd=tmp_path, status=1)
    assert "cannot take the opening" in result.stderr and result.stderr.endswith(
        "first words | no such board\n"
    )
    assert result.stdout == "" and "forfeits" not in (tmp_path / "games").read_text()
    log = (tmp_path / "log").read_text()
    assert all(
        each in log for each in ("# Game 2", " < go movetime 5\n", " > bestmove (", " ! no such board\n")
    )


@pytest.mark.parametrize("book", ["fen-book.epd", "epd-opcodes.epd"])
def test_a_book_of_fens_gives_records_with_the_roster_first(tmp_path, book):
    path = ROOT / "tests" / "records" / "cases" / book
    limits = ("--tc", "1:60+0.5", "--movetime", "2:20", "--max-turns", 1, "--games", 4)
    run("match", *ENGINE * 2, "--openings", path, *limits, "--out", tmp_path / "games")
    games = list(read_games(tmp_path / "games"))
    starts = [line.split()[0] for line in path.read_text().splitlines()]
    assert [game.headers["FEN"].split()[0] for game in games[::2]] == starts
    assert list(games[0].headers)[:7] == ["Event", "Site", "Date", "Round", "White", "Black", "Result"]
    headers = chess.pgn.read_headers(io.StringIO(str(games[0])))
    assert re.fullmatch(r"\d{4}\.\d\d\.\d\d", headers["Date"])
    assert [headers[f"{seat}TimeControl"] for seat in ("", "White", "Black")] == ["?", "60+0.5", "0.02/move"]
