"""Games between people who each have a browser profile of their own."""

from contextlib import ExitStack

import pytest
from browser.tab import Tab
from playwright.sync_api import expect
from support import Server

from pyboard import gype

DEVICE = {"viewport": {"width": 1200, "height": 800}}


class Club:
    def __init__(self, browser, stack, file):
        self._browser, self._stack, self._file, self.tabs = browser, stack, file, []
        self.server = stack.enter_context(Server(0, "--rooms", file))

    def visit(self, link=""):
        context = self._stack.enter_context(self._browser.new_context(**DEVICE))
        self.tabs.append(Tab(context, self.server.address, link.removeprefix(self.server.address)))
        return self.tabs[-1]

    def make_room(self, game, clock="", **choices):
        host = self.visit()
        host.press("New game")
        for label in (game, "Each on their own screen"):
            host["#new-dialog"].get_by_label(label).check()
        host["[name=clock]"].fill(clock)
        for name, label in choices.items():
            host[f"[name={name}]"].select_option(label)
        host.press("Start")
        links = [each.input_value() for each in host["#invitations input"].all()]
        host.keys("Escape")
        return host, links

    def kill(self):
        self.server.process.kill()
        self.server.process.wait()

    def restart(self):
        self.server = self._stack.enter_context(Server(self.server.port, "--rooms", self._file))


@pytest.fixture
def club(browser, tmp_path):
    with ExitStack() as stack:
        running = Club(browser, stack, tmp_path / "rooms.sqlite")
        yield running
        assert [error for tab in running.tabs for error in tab.errors] == []


def take_turn(tab, ply, move):
    expect(tab["#status"]).to_contain_text("that is you")
    tab.settle()
    tab.play(ply, move)


def test_a_5d_game_to_its_end_and_a_rematch(club):
    white, (own, blacks, watchers) = club.make_room("5D chess", "600t3")
    expect(white["#status"]).to_have_text("Waiting for Black.")
    black, watcher = club.visit(blacks), club.visit(watchers)
    white["#name"].fill("<img src=x onerror=alert(1)>")
    white["#name"].blur()
    expect(black["#seats"]).to_contain_text("White: <img src=x")
    assert own not in black.page.content() and not any(
        black[each].is_visible() for each in ("#hint", "#analyse", "#invite", "#edit")
    )

    white.drag("0 2 e2", "0 2 e3")
    watcher.reload()
    assert watcher['[data-board="0 3"]'].count() == 0 and watcher["#resign"].is_hidden()
    white.press("Submit")
    take_turn(black, 3, "f7f6")
    white.reload()
    watcher.drag("0 4 d1", "0 4 e2")
    assert watcher["#submit"].is_disabled()

    white.drag("0 4 d1", "0 4 e2")
    club.kill()
    white["#submit"].click()
    expect(black["#trouble"]).to_be_visible()
    club.restart()
    take_turn(black, 5, "b8c6")
    expect(white["#clocks .running"]).to_contain_text("White")
    second_device = club.visit(own)
    take_turn(second_device, 6, "e2h5")

    for tab in (white, black, watcher):
        expect(tab["#status"]).to_have_text("Checkmate. White wins.")
        game = tab.download()
        assert (game.end().ply(), game.headers["Result"], "[%clk 0:" in game.end().comment) == (
            5,
            "1-0",
            True,
        )
    black.press("Nc6", "Hint")
    expect(black["#lines"]).to_contain_text("Qh5#")
    black.press("Rematch")
    expect(white["#offers"]).to_have_text("Black wants a rematch.")
    white.press("Rematch")
    take_turn(black, 2, "d2d4")
    expect(watcher["#moves button"]).to_have_text(["d4"])
    black.press("Offer draw")
    expect(white["#offers"]).to_have_text("White offers a draw.")
    white.press("Accept draw")
    expect(watcher["#status"]).to_have_text("The game ended here: 1/2-1/2, agreement.")
    assert len([game for game in black.stored() if game["record"]["headers"].get("Result")]) == 2


def test_a_gype_game_of_four_to_its_end(club):
    south, links = club.make_room("Table Gype", players="4")
    seats, watcher = [south, *map(club.visit, links[1:4])], club.visit(links[4])
    for tab in seats:
        expect(tab["#status"]).to_contain_text("orders the dice")
    seats[2].drag("b10", "e10")
    seats[1].drag("a2", "a3")
    seats[1].press("I'm finished")
    seats[1].reload()
    assert seats[1]['[data-die="a2 wT"]'].count() == 1 and watcher['[data-die="a2 wS"]'].count() == 1
    for tab in (seats[3], seats[2], south):
        tab.press("I'm finished")
    expect(watcher['[data-die="b10 nF"]']).to_be_visible()

    def take_turns(count):
        for _ in range(count):
            board = watcher.download().end().board()
            tab, move = seats[board.seats.index(board.turn)], board.search(player="greedy", hash_mb=1).best
            expect(tab["#status"]).to_contain_text("that is you")
            tab.click(move.source)
            if move.source == move.target:
                tab.press("Roll in place")
            else:
                tab.click(move.target)
                if tab["#finish"].is_enabled():
                    tab.press("I'm finished")
            expect(watcher["#moves button"]).not_to_have_count(board.ply())

    take_turns(5)
    club.kill()
    club.restart()
    seats[2].reload()
    take_turns(3)
    seats[1].press("Resign", "Yes, resign")
    expect(watcher["#offers"]).to_contain_text("West has left")
    take_turns(4)
    for tab in (seats[3], south):
        tab.press("Resign", "Yes, resign")
    for tab in (*seats, watcher):
        expect(tab["#status"]).to_have_text("The game ended here: 0-0-1-0, resignation.")
    game = south.download()
    assert (
        game.end().ply() >= 13
        and isinstance(game.board(), gype.Board)
        and game.board().order("w") == "TSBFFBTS"
    )


def test_an_engine_in_a_room(club):
    host, links = club.make_room("5D chess", level1="Engine: beginner")
    take_turn(host, 2, "e2e3")
    expect(host["#moves button"]).to_have_count(2)
    assert len(links) == 2
