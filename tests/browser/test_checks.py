"""Checks that can be seen and understood, and refusals with their reasons."""

import pytest
from browser.tab import BEFORE_MATE, PHONE, SIDEWAYS, SMALL_PHONE
from playwright.sync_api import expect

FROM_THE_PAST = "1. d4 / Nh6 2. Bxh6 / c6 3. Bxg7 / Na6 4. Bxf8 / Rxf8 5. e4 / Qa5"
THREE_CHECKS = "[k7/8/8/8/4r3/3n1n2/P7/4K3:0:1:w]"


def test_a_mate_in_the_past_is_explained_and_the_loser_may_try(tab):
    tab.load(FROM_THE_PAST)
    expect(tab["#checks"]).to_contain_text("the king on Black's (0T2)e1, going 4 turns back")
    expect(tab["#close-up figcaption"]).to_have_text(["From (0T6), after a pass", "To (0T2), in the past"])
    assert tab[".on-the-way"].count() >= 3 and tab[".phantom"].count() == 1
    expect(tab["#advice"]).to_contain_text("Try a move")
    before = tab.stored()
    tab.click("0 12 c2", "0 12 c3")
    expect(tab["#advice"]).to_contain_text("could capture the king on Black's (0T2)e1")
    expect(tab["#submit"]).to_be_disabled()
    tab.keys("s", "u")
    expect(tab["#advice"]).to_contain_text("Try a move")
    assert tab.stored() == before


@pytest.mark.parametrize(
    "device", [{}, PHONE, SMALL_PHONE, SIDEWAYS], ids=["desktop", "phone", "small", "sideways"]
)
def test_both_boards_of_a_long_check_can_be_read_at_any_zoom(new_tab, device):
    tab = new_tab(**device)
    tab.load(FROM_THE_PAST)
    for zoom in ([], ["Zoom out"] * 5, ["Zoom in"] * 9):
        tab.press(*zoom)
        for mark in (marks := tab["#close-up .in-check"].all()):
            expect(mark).to_be_in_viewport(ratio=1)
            assert mark.bounding_box()["width"] >= 13
        assert len(marks) == 2


def test_a_move_that_answers_no_check_keeps_the_view(tab):
    tab.load(f"{THREE_CHECKS} [k7/8/8/8/8/8/8/4K3:1:9:w]")
    tab.click("0 2 a2", "0 2 a3")
    assert tab.shows("0 3")


@pytest.mark.parametrize("device", [{}, SMALL_PHONE], ids=["desktop", "phone"])
def test_three_checks_do_not_hide_why_submit_is_off(new_tab, device):
    tab = new_tab(**device)
    tab.load(THREE_CHECKS)
    tab.click("0 2 a2", "0 2 a3")
    expect(tab["#checks button"]).to_have_count(3)
    expect(tab["#advice"]).to_contain_text("could capture")
    expect(tab["#advice"]).to_be_in_viewport(ratio=1)


def test_a_5d_refusal_has_its_reason(tab):
    tab.load(BEFORE_MATE)
    for start, end, reason in (
        ("0 6 g1", "0 5 g3", "White moves only between White's boards, and that one is Black's (0T2)"),
        ("0 6 g1", "0 6 e2", "White's own queen stands there"),
        ("0 4 g1", "0 4 f3", "White's (0T2) is in the past"),
    ):
        tab.drag(start, end)
        expect(tab["#advice"]).to_contain_text(reason)
    tab.press("Present")
    for place, reason in (
        ("0 5 a7", "in the past"),
        ("0 6 a7", "that piece is Black's"),
        ("0 6 a1", "no move"),
    ):
        tab.click(place)
        expect(tab["#advice"]).to_contain_text(reason)


def test_a_gype_refusal_has_its_reason(tab):
    tab.new_game("Table Gype", rules=["chaos"])
    tab.drag("d1", "d4")
    expect(tab["#advice"]).to_contain_text("d4 is not on South's home row")
    tab.press("I'm finished", "I'm finished")
    for cell in ("d4", "d7"):
        tab.drag("d1", cell)
        expect(tab["#advice"]).to_contain_text(
            f"{cell} is {int(cell[1]) - 1} cells from d1, and a step is one cell"
        )
    tab.load("2nF7/10/10/10/10/10/10/3nB6/3sB6/10 s sn -")
    tab.click("d2", "d4", "d5")
    expect(tab["#advice"]).to_contain_text("after a hop a die can only hop again")


@pytest.mark.parametrize("width", [320, 360])
def test_a_narrow_phone_has_room_for_everything(new_tab, width):
    tab = new_tab(**{**PHONE, "viewport": {"width": width, "height": 640}})
    overflowing = """(width) => [...document.querySelectorAll("body *:not(svg *, #artwork *, option)")]
        .filter((each) => each.getBoundingClientRect().right > width + 0.5)
        .map((each) => each.id || each.tagName)"""
    tab.load("2nF7/10/10/10/10/3nB6/10/3nB6/3sB1sE4/1sS8 s sn chaos")
    tab.click("d2", "d4", "d6")
    expect(tab["#advice"]).to_contain_text("Rule of Chaos")
    assert tab["#notes"].evaluate("(notes) => notes.scrollHeight <= notes.clientHeight")
    assert tab.page.evaluate(overflowing, width) == []
    tab.new_game(variant="Standard - Two Timelines", clock="300")
    for name in ("New game", "How to play", "Library", "Open", "Editor", "Share"):
        tab.press(name)
        assert tab.page.evaluate(overflowing, width) == [], name
        tab.keys("Escape")
