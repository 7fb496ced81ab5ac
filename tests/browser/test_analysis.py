import io
import re

import pytest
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
    expect(tab["#score-note"]).to_have_text("Mate in 1: 1 solution.")
    tab.press("Qh5#")
    expect(tab["#status"]).to_contain_text("Checkmate")
    tab.load("[6k1/5ppp/8/8/8/8/8/RRRR2K1:0:1:w]")
    tab["#mate-turns"].select_option("3")
    tab.press("Find mate")
    expect(tab["#score-note"]).to_have_text("Mate in 1: 4 solutions.")
    assert sorted(tab["#lines button"].all_text_contents()) == ["Ra8#", "Rb8#", "Rc8#", "Rd8#"]


def test_a_blocked_finish_has_half_at_most_and_chances_add_up(tab):
    tab.load("1sFsFsFnFsFsFsFsF1/4sF5/10/10/10/10/10/10/10/10 s sn -")
    tab.press("Hint")
    expect(tab["#chance-text"]).to_have_text(re.compile(r"South 50% · North \d+% · nobody \d+%"))
    rounded = "async (shares) => (await import('./elements.js')).percents(shares).map(parseFloat)"
    for shares in ([0.505, 0.495], [0.335, 0.335, 0.33], [0.334, 0.333, 0.333], [0.255, 0.255, 0.245, 0.245]):
        percents = tab.page.evaluate(rounded, shares)
        assert sum(percents) == 100 and percents == pytest.approx([100 * each for each in shares], abs=0.9)


def test_a_review_ranks_each_players_turns_and_looks_deeper(tab):
    tab.load(BEFORE_MATE + " 3. a3 / a6 4. Qxa6 / bxa6")
    tab.press("Review")
    expect(tab["#review"]).to_have_text("Review deeper")
    rows = tab["#faults li"].all_text_contents()
    assert rows[0] == "White's worst turns" and "Black's worst turns" in rows
    own = rows[1 : rows.index("Black's worst turns")]
    losses = [int(a) - int(b) for row in own for a, b in re.findall(r"(\d+)% to (\d+)%", row)]
    assert len(losses) >= 2 and losses == sorted(losses, reverse=True)
    tab.load("1. e3 / e6")
    reviews = []
    for _ in range(2):
        tab["#review"].click()
        expect(tab["#review"]).to_have_attribute("aria-pressed", "false")
        tab.settle()
        reviews.append([node.comment for node in tab.download().mainline()])
    assert reviews[0] != reviews[1] and [each.count("[%review") for each in reviews[1]] == [1, 1]


def test_a_review_finds_the_blunders_and_is_kept(tab):
    tab.load(BEFORE_MATE + " 3. a3")
    tab.press("Review")
    expect(tab["#review-note"]).to_contain_text("5 of 5")
    tab.reload()
    last = tab.moves().index("a3??")
    assert tab.moves()[last + 1] == "Qh5#" and tab["#graph .blunder"].count() >= 1
    tab["#graph .column"].first.click()
    expect(tab["#moves [aria-current=true]"]).to_contain_text("e3")
    tab["#faults li"].filter(has_text="a3??").get_by_role("button", name="Qh5#").click()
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
