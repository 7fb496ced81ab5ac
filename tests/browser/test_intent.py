"""A game changes only when its owner means it, and one against the engine keeps going."""

import pytest
from browser.tab import BEFORE_MATE, MAY_FILL, SLOW_STORAGE
from playwright.sync_api import expect

import pyboard


def test_a_mate_that_is_found_after_the_result_is_analysis(tab):
    tab.load(f'[Result "0-1"] [Termination "time forfeit"] {BEFORE_MATE} 0-1')
    tab.press("Find mate", "Qh5#")
    game = tab.download()
    assert (game.headers["Result"], game.end().termination) == ("0-1", "time forfeit")
    assert (game.end().san(), game.end().variations[0].san()) == ("Nc6", "Qh5#")


def test_taking_back_is_forgotten_once_the_person_looks_elsewhere(tab):
    tab.load("1. e3 / e6 2. a3 / a6")
    tab.press("Take back", "e3", "a3")
    tab.play(5, "h7h6")
    assert tab.download().end().san() == "a6"


def test_playing_the_same_move_again_keeps_the_rest_and_the_result(tab):
    tab.load("1. e3 / e6 2. a3 / a6 0-1")
    tab.press("e6", "Take back")
    tab.play(3, "e7e6")
    game = tab.download()
    assert (game.end().san(), game.headers["Result"]) == ("a6", "0-1")


def test_stepping_in_a_second_tab_changes_nothing(new_tab):
    first = new_tab()
    first.load("1. e3 / e6 2. a3 / a6")
    second = new_tab()
    first.press("Delete")
    first["#player-0"].select_option("Engine: beginner")
    first.settle()
    first.drag("0 5 h7", "0 5 h6")
    before = first.stored()
    second.keys("Home", "ArrowRight", "End")
    first.reload()
    assert first.stored() == before and first.moves() == ["e3", "e6", "a3"]
    expect(first["#submit"]).to_be_enabled()
    expect(first["#player-0"]).to_have_value("0")
    first.press("Library")
    first["#choose-all"].check()
    first["#delete-chosen"].click()
    first.settle()
    second.keys("Home", "End")
    assert [game for game in second.stored() if game["record"]["turns"]] == []


def test_making_room_saves_the_open_game(new_tab):
    tab = new_tab(before=MAY_FILL)
    tab.load('[White "old"] 1. a3 /')
    tab.page.evaluate("isFull = true")
    tab.load("1. e3 / e6")
    tab.page.evaluate("isFull = false")
    tab.press("Library", "Delete old")
    tab.reload()
    assert tab.moves() == ["e3", "e6"]


def test_a_set_up_position_that_is_not_saved_is_not_left_in_silence(new_tab):
    tab = new_tab(before=MAY_FILL)
    leaves = "dispatchEvent(new Event('beforeunload', { cancelable: true }))"
    assert tab.page.evaluate(leaves)
    tab.page.evaluate("isFull = true")
    tab.press("Editor", "Play from here")
    assert not tab.page.evaluate(leaves)


def test_the_page_asks_for_lasting_storage(new_tab):
    tab = new_tab(before="navigator.storage.persist = async () => (window.hasAsked = true)")
    tab.load("1. e3 / e6")
    assert tab.page.evaluate("window.hasAsked")


def test_many_games_are_added_found_downloaded_and_deleted(tab):
    tab.load(
        "\n\n".join(
            f'[White "{name}"]\n1. e3 {gap} e6' for name, gap in (("ann", "/"), ("anna", ".."), ("bo", "/"))
        )
    )
    expect(tab["#file-games li"].nth(1)).to_contain_text("Repaired")
    tab.press("add 3 games to the library")
    expect(tab["#library-repairs"]).to_contain_text("Game 2")
    with tab.page.expect_download() as download:
        tab.press("Download all")
    assert len(list(pyboard.read_games(download.value.path()))) == 4
    tab["#library-search"].fill("ANN")
    expect(tab["#games li"]).to_have_count(2)
    tab["#choose-all"].check()
    tab["#delete-chosen"].click()
    tab.settle()
    assert {game["record"]["headers"].get("White") for game in tab.stored()} == {None, "bo"}


def test_the_engine_answers_a_hint_that_is_played(tab):
    tab.press("Hint")
    tab["#lines li button"].first.click()
    expect(tab["#moves button"]).to_have_count(2)


@pytest.mark.parametrize("wait", [0, 480, 540])
def test_a_reload_as_the_engine_moves(tab, wait):
    tab.play(2, "e2e3")
    tab.page.wait_for_timeout(wait)
    tab.reload()
    expect(tab["#moves button"]).to_have_count(2)
    expect(tab["#status"]).to_contain_text("White to move")
    expect(tab["#play-on"]).to_be_hidden()


def test_a_comment_and_a_seats_list_outlast_the_engines_move(tab):
    seat = tab["#player-1"].element_handle()
    tab.play(2, "e2e3")
    tab["#comment"].press_sequentially("My ")
    expect(tab["#moves button"]).to_have_count(2)
    tab["#comment"].press_sequentially("move.")
    game = tab.download()
    assert (game.next().comment, game.end().comment) == ("My move.", "")
    assert seat.evaluate("(list) => list.isConnected")


def test_a_download_and_a_link_have_the_notes_that_are_still_being_saved(new_tab):
    tab = new_tab(before=SLOW_STORAGE)
    tab.load("1. e3")
    tab["#comment"].press_sequentially("Solid.")
    assert tab.download().end().comment == "Solid."
    tab["#comment"].press_sequentially(" Dull.")
    tab["#mark"].select_option("?!")
    tab.press("Share")
    shared = new_tab("#" + tab["#link"].input_value().partition("#")[2]).download().end()
    assert (shared.comment, set(shared.nags)) == ("Solid. Dull.", {6})
