"""Resigning, draws and clocks on one screen."""

import re

from playwright.sync_api import expect


def test_resigning_asks_first_and_stops_the_engine(tab):
    tab.play(2, "e2e3")
    expect(tab["#moves button"]).to_have_count(2)
    tab.press("Resign", "Keep playing")
    assert "Result" not in tab.download().headers
    tab.press("Resign", "Yes, resign")
    tab.reload()
    expect(tab["#status"]).to_have_text("The game ended here: 0-1, resignation.")
    tab.play(4, "a2a3")
    assert tab.download().end().ply() == 2 and "thinking" not in tab["#status"].text_content()


def test_two_people_agree_a_draw(tab):
    tab.new_game()
    tab.press("Offer draw")
    tab.play(2, "e2e3")
    tab.press("Black: Accept draw")
    assert dict(tab.download().headers).items() >= {"Result": "1/2-1/2", "Termination": "agreement"}.items()


def test_an_engine_takes_a_draw_only_when_it_is_worse(tab):
    tab.press("Offer draw")
    expect(tab["#news"]).to_contain_text("declines")
    tab.load("[4k3/8/8/8/8/8/8/QQQ1K3:0:1:w]")
    tab["#player-1"].select_option("Engine: beginner")
    tab.press("Offer draw")
    expect(tab["#status"]).to_contain_text("1/2-1/2")


def test_a_clock_runs_is_recorded_and_runs_out(tab):
    tab.page.clock.install()
    tab.reload()
    tab.new_game(clock="600+5")
    tab.page.clock.fast_forward(60_000)
    tab.play(2, "e2e3")
    expect(tab["#clocks span"].first).to_have_text(re.compile(r"White (8:\d\d|9:0\d)"))
    tab.press("To the start")
    tab.page.clock.fast_forward(900_000)
    tab.press("To the end")
    tab.reload()
    expect(tab["#clocks .running"]).to_have_text(re.compile(r"Black (10:00|9:\d\d)"))
    tab.page.clock.fast_forward(601_000)
    expect(tab["#status"]).to_have_text("The game ended here: 1-0, time forfeit.")
    game = tab.download()
    assert game.headers["TimeControl"] == "600+5" and game.end().comment.startswith("[%clk 0:0")


def test_an_engine_plays_on_for_a_seat_that_has_left(tab):
    tab.new_game("Table Gype", players="3")
    tab.press(*["I'm finished"] * 3)
    tab.press("Resign", "Yes, resign")
    expect(tab["#status"]).to_have_text("West to move.")
    tab.reload()
    expect(tab["#offers"]).to_contain_text("South has left")
    for cell in ("a2", "b10"):
        tab.click(cell)
        tab.press("Roll in place")
    assert len(tab.moves()) == 4


def test_the_page_and_the_picture_put_each_board_and_piece_in_the_same_place(tab):
    tab.load("1. e3 / Nf6 2. (0T2)Ng1>>(0T1)g3 /")
    board = tab.download().end().board()
    for flip in (False, True):
        tab.press("Present", *["Zoom out"] * 3)
        drawn = [tab["#board"].inner_html(), board.svg(flip=flip).partition("</defs>")[2]]
        boards, pieces = (
            r'<g[^>]* transform="translate\((-?\d+)[ ,](-?\d+)\)">',
            r'#(piece-\w)" class="(\w+)" x="(\d+)" y="(\d+)"',
        )
        for pattern in (boards, pieces, r'class="(frame-\w+|required)" x="(-\d+)"'):
            on_page, in_picture = (sorted(re.findall(pattern, each)) for each in drawn)
            assert on_page == in_picture != []
        tab.press("Flip")
