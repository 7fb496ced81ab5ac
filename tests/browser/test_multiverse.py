import pytest
from browser.tab import BEFORE_MATE, PHONE, SIDEWAYS
from playwright.sync_api import expect
from support import games_folder, many_timelines


def test_a_game_with_a_branch_an_undo_and_a_mate_through_time(tab):
    tab.new_game()
    expect(tab["#submit"]).to_be_disabled()
    expect(tab["#advice"]).to_contain_text("has yet to play (0T1)")
    for ply, move in enumerate(["e2e3", "f7f6", "d1e2", "b8c6"], 2):
        tab.play(ply, move)
    tab.click("0 6 g1", "0 4 g3")
    expect(tab['[data-board="1 5"]']).to_be_visible()
    expect(tab["#board .arrow-jump"]).to_have_count(1)
    tab.press("Submit", "Take back")
    expect(tab['[data-board="1 5"]']).to_have_count(0)
    tab.click("0 6 b1", "0 6 b4")
    expect(tab["#advice"]).to_contain_text("Not there: ")
    tab.click("0 6 a2", "0 6 a3")
    tab.press("Undo")
    tab.play(6, "e2h5")
    expect(tab["#status"]).to_have_text("Checkmate. White wins.")
    expect(tab["#checks button"].first).to_contain_text("queen")
    assert tab["#board .arrow-check"].count() > 0
    game = tab.download()
    assert game.end().board().is_checkmate() and game.headers["Result"] == "1-0"
    tab.keys("ArrowLeft")
    expect(tab["#status"]).to_have_text("White to move.")


def test_the_keyboard_plays_and_the_engine_answers(tab):
    for key in ("ArrowRight", "Enter", "ArrowUp", "ArrowUp", "ArrowRight", "Enter", "s"):
        tab["#board"].press(key)
    expect(tab["#moves button"]).to_have_count(2)
    assert tab.moves()[0] == "Nc3"


def test_playing_black_flips_the_board(tab):
    tab.new_game(seat="Black", opponent="Engine: beginner")
    expect(tab["#status"]).to_have_text("Black to move.")
    tab.settle()
    assert tab.point("0 3 e7")[1] > tab.point("0 3 e2")[1] and tab.shows("0 3")
    tab.drag("0 3 e7", "0 3 e6")
    tab.press("Flip")
    assert tab.point("0 4 e7")[1] < tab.point("0 4 e2")[1]
    tab.press("Submit")
    assert tab.moves()[1] == "e6"


@pytest.mark.parametrize("device", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_a_phone_shows_the_pieces_of_a_check_and_of_two_timelines(new_tab, device):
    tab = new_tab(**device)
    tab.load(BEFORE_MATE + " 3. Qh5")
    assert tab.shows("0 7") and tab["#close-up use"].count() == 2 * 32
    tab["#checks button"].last.click()
    tab.settle()
    assert tab.shows("0 8") and tab.shows("0 2") and tab["#board use"].count() >= 7 * 32
    tab.new_game(variant="Standard - Two Timelines")
    assert tab.shows("0 2") and tab.shows("-1 2") and tab["#board use"].count() == 64
    count = tab["#to-play"].bounding_box()
    assert count["x"] + count["width"] <= device["viewport"]["width"]
    stage, height = tab["#stage"].bounding_box(), device["viewport"]["height"]
    for button in tab["#camera button, #actions button:visible"].all():
        box = button.bounding_box()
        assert box["y"] + box["height"] <= height
        assert (
            box["x"] >= stage["x"] + stage["width"]
            or not -box["height"] < box["y"] - stage["y"] < stage["height"]
        )


def test_the_opponents_last_moves_are_framed(tab):
    tab.load("1. Nf3 / e6 2. a3 / a6 3. a4 / a5 4. h3 / h6 5. N>>(0T3)f4")
    assert all(map(tab.shows, ["0 6", "0 11", "1 7"]))


def test_the_view_steps_through_the_boards_to_play_and_keeps_its_zoom(tab):
    tab.load(many_timelines(9, "k7/8/8/8/8/8/8/R3K3"))
    expect(tab["#to-play"]).to_have_text("9 to play")
    tab.press(*["Zoom in"] * 6)
    for line in range(-4, 5):
        tab.press("Next board")
        assert tab.shows(f"{line} 2")
    width = tab['[data-board="4 2"]'].bounding_box()["width"]
    tab.drag("4 2 a1", "4 2 b1")
    tab.press("Next board")
    assert tab['[data-board="-4 2"]'].bounding_box()["width"] == pytest.approx(width, abs=1)
    tab.load(BEFORE_MATE)
    tab.press("Zoom out")
    width = tab['[data-board="0 6"]'].bounding_box()["width"]
    tab.play(6, "e2h5")
    assert tab['[data-board="0 7"]'].bounding_box()["width"] == pytest.approx(width, abs=1)


def test_a_wide_game_has_its_pieces_and_names_at_any_zoom(tab):
    tab.press("Open")
    tab["#file"].set_input_files(games_folder() / "cwmtt" / "100_timelines.5dpgn")
    expect(tab["#status"]).to_contain_text("Checkmate")
    tab.settle()
    assert 0 < tab["[data-board]"].count() < 300
    tab.press(*["Zoom out"] * 14)
    assert tab["#board .white"].count() >= tab["[data-board]"].count() > 300
    assert tab[".board-name"].first.bounding_box()["height"] >= 10


def test_a_right_click_a_pinch_and_a_cancelled_drag_move_nothing(new_tab):
    tab = new_tab(viewport={"width": 1400, "height": 900}, has_touch=True)
    tab.new_game()
    tab.click("0 2 e2")
    tab.page.mouse.click(*tab.point("0 2 e4"), button="right")
    device = tab.page.context.new_cdp_session(tab.page)

    def touch(kind, *places):
        points = [
            dict(zip("xy", tab.point(f"0 2 {place}"), strict=True), id=index)
            for index, place in enumerate(places)
        ]
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        tab.settle()

    for ending in ([("touchCancel",)], [("touchStart", "e4", "b5"), ("touchEnd",)]):
        touch("touchStart", "e2")
        touch("touchMove", "e4")
        expect(tab[".carried"]).to_have_count(1)
        for event in ending:
            touch(*event)
        expect(tab[".carried"]).to_have_count(0)
    tab.page.touchscreen.tap(*tab.point("0 2 d2"))
    tab.settle()
    expect(tab["#undo"]).to_be_disabled()
    expect(tab["#board"]).not_to_be_focused()
