"""Threats, books, merged trees and puzzles in the page."""

from browser.tab import BEFORE_MATE
from playwright.sync_api import expect
from review.test_openings import GAMES
from support import PUZZLES, run

from pyboard import read_games


def test_the_threat_is_drawn(tab):
    tab.load(BEFORE_MATE + " 3. a3")
    tab.press("Threat")
    expect(tab["#lines"]).to_contain_text("Qh5#")
    assert tab[".shows-threat .arrow-hint"].count() == 1 and tab["#lines button"].count() == 0
    tab.play(7, "h7h6")
    assert tab[".shows-threat"].count() == 0
    tab.load("1. Nc3 / a6 2. Nd5 / a5 3. Nxc7")
    tab.press("Threat")
    expect(tab["#score-note"]).to_contain_text("Black is in check")
    # The browser itself reports the server's refusal.
    tab.errors[:] = [error for error in tab.errors if "status of 400" not in error]


def test_the_books_turns_are_shown_and_played(tab):
    tab.new_game()
    first = tab["#book button"].first
    san = first.text_content().split()[0]
    first.click()
    tab.settle()
    assert tab.moves() == [san] and tab["#book button"].count() > 0
    tab.load("1. a4 / h5 2. Ra3 / Rh6")
    assert tab["#book button"].count() == 0


def test_a_merged_tree_opens_as_a_study(tab):
    tab.load(run("convert", "-", "--merge", stdin=GAMES).stdout)
    expect(tab["#moves"]).to_contain_text("3 games, 75% for White.")
    assert "[%" not in tab["#moves"].text_content() and tab["#moves .variation"].count() == 2


def test_a_review_says_why(tab):
    tab.load(BEFORE_MATE)
    tab.press("Review")
    expect(tab["#faults"]).to_contain_text("It allows mate in 1: Qh5#.")
    tab.reload()
    assert "Qh5#" in tab.moves() and len(list(tab.download().mainline())) == 4


def test_a_puzzle_refuses_a_wrong_turn_and_defends_against_a_right_one(tab, tmp_path):
    game = '[Board "Focused - Just Brawns"]\n1. d1d2 / a5a4 2. b1b2 / Kd4'
    run("puzzles", "-", "--out", tmp_path / "puzzles", stdin=game)
    tab.load((tmp_path / "puzzles").read_text())
    tab.press("Solve 1 puzzle")
    expect(tab["#puzzle-text"]).to_contain_text("White to move and mate in 2.")
    assert tab.moves() == []
    tab.play(6, "e1e2")
    expect(tab["#puzzle-verdict"]).to_contain_text("Try again.")
    assert tab.moves() == []
    tab.play(6, "d2d3")
    expect(tab["#puzzle-verdict"]).to_have_text("Right. Now mate in 1.")
    tab.press("Hint")
    tab["#lines button"].first.click()
    expect(tab["#puzzle-verdict"]).to_have_text("Solved.")
    assert len(tab.moves()) == 3 and len(tab.stored()) == 1


def test_the_shipped_puzzles(tab):
    solution = [node.san() for node in list(read_games(PUZZLES))[199].mainline()]
    tab.press("Puzzles")
    assert tab["#puzzle-list a"].count() == 200
    tab.page.get_by_role("link", name="199", exact=True).click()
    expect(tab["#puzzle-title"]).to_have_text("Puzzle 199 of 200.")
    tab.press("Next puzzle")
    expect(tab["#puzzle-title"]).to_have_text("Puzzle 200 of 200.")
    tab.reload()
    tab.press("Show the solution")
    assert tab.moves() == solution
    tab.new_game()
    expect(tab["#puzzle"]).to_be_hidden()
