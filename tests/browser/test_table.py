import pytest
from browser.tab import PHONE
from playwright.sync_api import expect

HAT = "2nF7/10/10/10/10/10/10/10/6sHnT2/10 s sn -"
CHAIN = "2nF7/10/10/10/10/3nB6/10/3nB6/3sB1sE4/1sS8 s sn chaos"


def test_ordering(tab):
    tab.new_game("Table Gype")
    tab.click("c1")
    tab.drag("b1", "e1")
    assert all(tab[f'[data-die="{die}"]'].count() == 1 for die in ("b1 sF", "c1 sT", "e1 sS"))
    tab.button("I'm finished").dblclick()
    tab.settle()
    expect(tab["#status"]).to_have_text("North orders the dice before play.")


def test_a_chain_shows_its_die_and_takes_back_a_hop(tab):
    tab.load(CHAIN.replace("chaos", "-"))
    tab.click("d2", "d6")
    assert tab["[data-landed=d6]"].count() == 1 and tab[".crossed"].count() == 2
    tab.press("Undo hop")
    assert tab["[data-landed=d4]"].count() == 1 == tab[".crossed"].count()
    expect(tab["[data-to=d6].target"]).to_be_visible()
    tab.press("I'm finished")
    assert tab.moves()[0].startswith("d2:d4=")


def test_each_refusal_has_its_reason(tab):
    tab.load(CHAIN)
    reasons = set()
    for clicks in (
        ["c10"],
        ["g5"],
        ["d2", "e3"],
        ["d2", "d3"],
        ["d2", "d1"],
        ["d2", "b2"],
        ["d2", "d4", "d6"],
        ["f2", "f3"],
        ["b1", "a2"],
    ):
        tab.click(*clicks)
        expect(tab["#advice"]).to_contain_text("Not allowed: ")
        reasons.add(tab["#advice"].text_content().partition("Not allowed: ")[2])
        assert tab[".chosen"].count() == len(clicks) - 1
        tab.keys("u", "u")
    assert len(reasons) >= 8 and tab.moves() == []


def test_the_rules_are_on_the_table(new_tab):
    tab = new_tab(**PHONE)
    tab.load(CHAIN)
    assert [
        tab[each].count() for each in (".goal.seat-s", ".goal.seat-n", ".chaos-line", "[data-barred=a5]")
    ] == [1] * 4
    assert tab[".goal.seat-s"].bounding_box()["y"] < tab[".goal.seat-n"].bounding_box()["y"]
    expect(tab["#rules"]).to_contain_text("far half")
    tab.page.touchscreen.tap(*tab.point("b1"))
    expect(tab["#advice"]).to_contain_text("Swords: diagonally")
    expect(tab["#advice"]).to_be_in_viewport(ratio=1)


def test_rolled_dice_stay_marked_until_the_person_moves(tab):
    tab.load("2nF7/10/10/10/wF9/10/10/10/6sHsB2/10 s swn -")
    tab["#player-1"].select_option("Engine: beginner")
    tab["#player-2"].select_option("Engine: beginner")
    tab.settle()
    tab.click("g2")
    tab.press("Roll in place")
    expect(tab["#moves button"]).to_have_count(3)
    tab.settle()
    assert tab[".rolled"].count() == 1 + sum("=" in move for move in tab.moves()[1:])


@pytest.mark.parametrize(("button", "move", "rings"), [("2→1", "g2-i2-i3=", 1), ("1→2", "g2-g3-i3", 0)])
def test_a_hats_path_rings_its_dice(tab, button, move, rings):
    tab.load(HAT)
    tab.click("g2", "i3")
    tab.press(button)
    assert tab[".crossed"].count() == rings
    tab.press("I'm finished")
    assert tab.moves()[0].startswith(move)


def test_a_win_by_mouse_and_by_keyboard_and_its_reason(tab):
    for by_mouse in (True, False):
        tab.load("1nFnFnF1nFnFnFnF1/4sB5/10/10/10/10/10/4sB5/10/10 s sn noblock")
        if by_mouse:
            tab.drag("e9", "e10")
        for key in [] if by_mouse else [*["ArrowUp"] * 8, "Enter", "ArrowUp", "Enter"]:
            tab["#board"].press(key)
        expect(tab["#status"]).to_have_text("South wins.")
        expect(tab["#advice"]).to_contain_text("under noblock")
