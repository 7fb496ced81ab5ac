"""Plays in Chromium, by mouse. .ci/run runs these; tools/test does not."""

import pytest
from browser.harness import chromium
from playwright.sync_api import expect
from support import SAMPLES, Server, games_folder

from pyboard import read_game

expect.set_options(timeout=30_000)
HAT = "2nF7/10/10/10/10/10/10/10/6sHnT2/10 s sn -"


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="module")
def server():
    with Server() as running:
        yield running


class Tab:
    def __init__(self, context, address):
        self.page = context.new_page()
        self.errors = []
        self.page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on(
            "request", lambda request: address[:-1] in request.url or self.errors.append(request.url)
        )
        self.page.goto(address)
        self.settle()

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def settle(self):
        self.page.wait_for_selector("body[data-ready]:not([aria-busy=true])")
        self.page.evaluate("new Promise(requestAnimationFrame)")

    def press(self, *names):
        for name in names:
            self.page.get_by_role("button", name=name, exact=True).click()
            self.settle()

    def new_game(self, game, players=None):
        self.press("New game")
        self.page.get_by_label(game).check()
        if players:
            self["[name=players]"].select_option(players)
        self["[name=opponent]"].select_option("Person")
        self.press("Start")

    def load(self, text):
        self.press("Open")
        self["#pasted"].fill(text)
        self.press("Load")

    def point(self, place):
        """A Gype cell, or a 5D square as "line ply square"."""
        if " " not in place:
            box = self[f"[data-cell={place}]"].bounding_box()
            return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        board, _, square = place.rpartition(" ")
        box = self[f'[data-board="{board}"]'].bounding_box()
        return box["x"] + (ord(square[0]) - 96.5) * box["width"] / 8, box["y"] + (8.5 - int(square[1])) * box[
            "height"
        ] / 8

    def click(self, *places):
        for place in places:
            self.page.mouse.click(*self.point(place))
            self.settle()

    def drag(self, start, end):
        self.page.mouse.move(*self.point(start))
        self.page.mouse.down()
        self.settle()
        self.page.mouse.move(*self.point(end), steps=4)
        self.page.mouse.up()
        self.settle()

    def moves(self):
        return self["#moves button"].all_text_contents()


@pytest.fixture
def tab(browser, server):
    with browser.new_context(viewport={"width": 1400, "height": 900}) as context:
        opened = Tab(context, server.address)
        yield opened
        assert opened.errors == []


def test_a_5d_game_with_a_branch_an_undo_and_a_mate_through_time(tab):
    tab.new_game("5D chess")
    expect(tab["#submit"]).to_be_disabled()
    expect(tab["#advice"]).to_contain_text("has yet to play (0T1)")
    for ply, (start, end) in enumerate([("e2", "e3"), ("f7", "f6"), ("d1", "e2"), ("b8", "c6")], 2):
        tab.drag(f"0 {ply} {start}", f"0 {ply} {end}")
        tab.press("Submit")
    tab.click("0 6 g1", "0 4 g3")
    expect(tab['[data-board="1 5"]']).to_be_visible()
    expect(tab["#board .arrow-jump"]).to_have_count(1)
    tab.press("Submit", "Take back")
    expect(tab['[data-board="1 5"]']).to_have_count(0)
    tab.press("Present")
    tab.click("0 6 a2", "0 6 a3")
    tab.press("Undo")
    tab.click("0 6 e2", "0 6 h5")
    tab.press("Submit")
    expect(tab["#status"]).to_have_text("Checkmate. White wins.")
    assert tab["#board .arrow-check"].count() > 0
    with tab.page.expect_download() as download:
        tab.press("Download")
    assert read_game(download.value.path()).end().board().is_checkmate()
    tab.page.keyboard.press("ArrowLeft")
    expect(tab["#status"]).to_have_text("White to move.")


def test_gype_reordering_and_a_chain_stopped_early(tab):
    tab.new_game("Table Gype")
    tab.drag("b1", "e1")
    expect(tab['[data-die="b1 sF"]']).to_be_visible()
    tab.press("I'm finished", "I'm finished")
    tab.click("d1", "d2", "c10")
    tab.press("Roll in place")
    expect(tab["#board .tumbling"]).to_have_count(1)
    tab.click("b1", "d1")
    expect(tab["[data-to=d3].target"]).to_be_visible()
    tab.press("I'm finished")
    assert [move.partition("=")[0] for move in tab.moves()] == ["d1-d2", "c10@", "b1:d1"]


@pytest.mark.parametrize(("button", "move"), [("2→1", "g2-i2-i3="), ("1→2", "g2-g3-i3")])
def test_both_hat_paths(tab, button, move):
    tab.load(HAT)
    tab.click("g2", "i3")
    tab.press(button, "I'm finished")
    assert tab.moves()[0].startswith(move)


def test_a_gype_win_by_mouse_and_by_keyboard(tab):
    for by_mouse in (True, False):
        tab.load("10/4sB5/10/10/10/10/10/4nB5/10/10 s sn -")
        if by_mouse:
            tab.drag("e9", "e10")
        for key in [] if by_mouse else [*["ArrowUp"] * 8, "Enter", "ArrowUp", "Enter"]:
            tab["#board"].press(key)
            tab.settle()
        expect(tab["#status"]).to_have_text("South wins.")


def test_the_engine_answers_and_advises(tab):
    for key in ("ArrowRight", "Enter", "ArrowUp", "ArrowUp", "ArrowRight", "Enter", "s"):
        tab["#board"].press(key)
        tab.settle()
    expect(tab["#moves button"]).to_have_count(2)
    assert tab.moves()[0] == "Nc3"
    tab.press("Hint")
    expect(tab["#lines li"]).to_have_count(1)
    tab["#analyse"].check()
    expect(tab["#lines li"]).to_have_count(3)
    assert tab["#board .arrow-hint"].count() >= 3


def test_a_files_text_stays_text_and_its_error_has_its_line(tab):
    tab.load('[White "<img src=x onerror=alert(1)>"]\n1. e3 / e6 {<b>bold</b>}')
    expect(tab["#seats"]).to_contain_text("<img src=x")
    expect(tab["#comment"]).to_have_text("<b>bold</b>")
    tab.load("1. e3 / e6\n2. Nf4")
    expect(tab["#file-error"]).to_contain_text("Line 2, column 4: Nf4 is illegal")
    expect(tab["#file-error"]).to_contain_text("2. Nf4")


def test_tabs_keep_their_own_games_through_a_restart(browser):
    with browser.new_context() as context:
        with Server() as first_run:
            tabs = [Tab(context, first_run.address) for _ in range(2)]
            tabs[0].load("1. e3 / e6")
            tabs[1].load("1. d4 /")
        with Server(first_run.port):
            for tab in tabs:
                tab.page.reload()
                tab.settle()
            assert [tab.moves() for tab in tabs] == [["e3", "e6"], ["d4"]]
            assert [tab.errors for tab in tabs] == [[], []]


def test_a_wide_game_draws_only_what_is_in_view(tab):
    tab.press("Open")
    tab["#file"].set_input_files(games_folder() / "cwmtt" / "100_timelines.5dpgn")
    expect(tab["#status"]).to_contain_text("Checkmate")
    tab.settle()
    before = tab["#board"].get_attribute("viewBox")
    tab.page.mouse.move(500, 500)
    tab.page.mouse.down()
    tab.page.mouse.move(700, 150, steps=10)
    tab.page.mouse.up()
    tab.settle()
    assert tab["#board"].get_attribute("viewBox") != before and 0 < tab["[data-board]"].count() < 80


def test_a_stored_game_opens(tab):
    stored = (SAMPLES / "format-1.browser.json").read_text()
    tab.page.evaluate("stored => sessionStorage.setItem('pyboard', stored)", stored)
    tab.page.reload()
    tab.settle()
    assert tab.moves() == ["d1-d2", "c10@=H"]
