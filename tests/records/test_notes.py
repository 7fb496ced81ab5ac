"""Each note stays with its own game and move, and a result with the turn where the game ended."""

import copy
import io
import pickle
import zlib
from base64 import urlsafe_b64encode

import pytest
from support import ROOT, SAMPLES, run

from pyboard import Game, InputError, RecordError, read_game, read_games

CASES = ROOT / "tests" / "records" / "cases"
RESIGNED = '[Result "0-1"]\n[Termination "resignation"]\n\n1. e3 / e6 0-1'


def parse(text):
    return read_game(io.StringIO(text), strict=True)


def test_every_kind_of_note_is_written_back():
    text = run("convert", CASES / "every-kind.5dpgn", "--to", "pgn", "--strict").stdout
    first, second = read_games(io.StringIO(text), strict=True)
    assert (first.comment, second.comment) == ("Intro to game one", "Intro to game two")
    assert [node.comment for node in first.mainline()] == ["", "weakens the king\nan old idea", "", "", ""]
    assert "(-0T1)e3! {good} (+0T1)f3?? {awful}" in text
    turn = second.next()
    assert (turn.move_notes, turn.comment, turn.nags) == ((("good", {1}),), "awful", {4})


def test_a_turn_after_the_result_is_analysis():
    game = parse(RESIGNED)
    end = game.end()
    tried = end.add_variation("d3")
    end.promote_to_main(tried)
    for each in (game, parse(str(game)), pickle.loads(pickle.dumps(game))):
        end = each.end()
        assert (end.ply(), end.result, end.termination, end.next()) == (2, "0-1", "resignation", None)
        assert [node.san() for node in end.variations] == ["d3"] and each.headers["Result"] == "0-1"


def test_a_result_goes_and_comes_back_with_its_line():
    game = parse(RESIGNED)
    game.promote_to_main(game.add_variation("d3"))
    assert "Result" not in game.headers and "Termination" not in game.headers
    game = parse(str(game))
    game.promote_to_main("e3")
    assert (game.headers["Result"], game.headers["Termination"]) == ("0-1", "resignation")


def test_taking_the_result_away_lets_the_game_go_on():
    game = parse(RESIGNED)
    game.end().add_variation("d3")
    game.headers["Result"] = "*"
    assert game.end().san() == "d3"


def test_a_result_that_is_set_before_the_turns_waits_for_them():
    game = Game(headers={"Result": "1-0"})
    game.add_variation("e3").add_variation("e6")
    assert (game.end().ply(), parse(str(game)).end().result) == (2, "1-0")


def test_no_change_to_marks_or_variations_is_lost():
    game = Game()
    first, second = game.add_variation("e3"), game.add_variation("d3")
    first.nags.add(1)
    first.nags |= {14}
    first.nags.discard(1)
    game.promote_to_main(second)
    assert parse(str(game)).variations[1].nags == {14} and game.variations == [second, first]
    game.remove_variation(0)
    assert game.next() is first and copy.deepcopy(first).san() == "e3"
    with pytest.raises(InputError):
        first.nags.add(1000)
    with pytest.raises(TypeError, match="remove_variation"):
        game.variations.clear()
    assert game.variations == [first] and first.nags == {14}


def test_a_share_link_opens_as_a_name_and_in_a_file():
    file = SAMPLES / "branches.5dpgn"
    link = run("convert", file, "--to", "link").stdout.strip()
    assert read_game(link).to_dict() == parse(link + "\n").to_dict() == read_game(file).to_dict()
    assert run("check", link).stdout.endswith("game 1: 5 turns, none\n")
    assert read_game(SAMPLES / "format-1.link").end().ply() == 2


@pytest.mark.parametrize(
    ("packed", "cause"),
    [
        (zlib.compress(b"1. e3 / e6 2. d3 / d6")[:-6], "damaged or cut short"),
        (zlib.compress(b" " * (17 << 20)), "past the limit of 16 MiB"),
    ],
    ids=["cut", "huge"],
)
def test_a_bad_link_is_refused(packed, cause):
    with pytest.raises(RecordError, match=cause):
        read_game("http://127.0.0.1:8555/#pgn1=" + urlsafe_b64encode(packed).decode())
