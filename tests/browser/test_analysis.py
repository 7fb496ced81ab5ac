import io
import re

from browser.tab import BEFORE_MATE
from playwright.sync_api import expect

import pyboard

CONTROLS = "#actions button:visible, #camera button, #first, #back, #forward, #last, #take-back, #hint"


def test_lines_are_played_by_a_click_and_the_controls_stay_still(tab):
    tab.new_game()
    before = [each.bounding_box() for each in tab[CONTROLS].all()]
    tab.load(f'[White "{"A long name " * 9}"]\n1. e3 {{{"A long comment. " * 60}}} / e6')
    tab.press("Hint")
    expect(tab["#lines li"]).to_have_count(1)
    tab["#analyse"].check()
    expect(tab["#lines li"]).to_have_count(3)
    expect(tab["#chance-text"]).to_have_text(re.compile(r"White \d+% · Black \d+%"))
    assert tab["#board .arrow-hint"].count() >= 3
    assert [each.bounding_box() for each in tab[CONTROLS].all()] == before
    tab["#lines li"].first.locator("button").nth(2).click()
    expect(tab["#moves button"]).to_have_count(5)


def test_gype_has_a_chance_for_each_seat(tab):
    tab.load("2nF7/10/10/10/wF9/10/10/10/6sH3/10 s swn -")
    tab.press("Hint")
    expect(tab["#chance-text"]).to_have_text(re.compile(r"South \d+% · West \d+% · North \d+%"))


def test_find_mate(tab):
    tab.load("1. e3 / e6")
    tab["#mate-turns"].select_option("1")
    tab.press("Find mate")
    expect(tab["#score-note"]).to_have_text("There is no forced mate within 1 turn.")
    tab.load(BEFORE_MATE)
    tab.press("Find mate")
    expect(tab["#score-note"]).to_have_text("Mate in 1.")
    tab.press("Qh5#")
    expect(tab["#status"]).to_contain_text("Checkmate")


def test_a_review_finds_the_blunders_and_is_kept(tab):
    tab.load(BEFORE_MATE + " 3. a3")
    tab.press("Review")
    expect(tab["#review-note"]).to_contain_text("5 of 5")
    tab.reload()
    assert tab.moves()[-2:] == ["a3??", "Qh5#"] and tab["#graph .blunder"].count() >= 1
    tab["#graph .column"].first.click()
    expect(tab["#moves [aria-current=true]"]).to_contain_text("e3")
    tab["#faults li"].last.get_by_role("button", name="Qh5#").click()
    expect(tab["#status"]).to_contain_text("Checkmate")
    game = pyboard.read_game(io.StringIO(BEFORE_MATE + " 3. a3"))
    pyboard.review(game)
    assert str(tab.download()) == str(game)
    tab.press("a3??")
    assert tab["#comment"].input_value().startswith("Missed mate in 1")
    tab["#comment"].fill("Oops.")
    tab.reload()
    expect(tab["#review-note"]).to_contain_text("5 of 5")
    assert tab.download().end().comment.endswith("] Oops.")
