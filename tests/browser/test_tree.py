"""No turn is ever lost."""

import json

from browser.tab import BEFORE_MATE, MAY_FILL
from playwright.sync_api import expect
from support import SAMPLES, games_folder

import pyboard


def test_an_earlier_move_makes_a_variation_that_can_be_edited(tab):
    tab.load('[Result "0-1"]\n1. e3 / e6 2. a3 / a6')
    expect(tab["#status"]).to_have_text("The game ended here: 0-1.")
    tab.press("e3")
    tab.play(3, "e7e6")
    assert tab.moves() == ["e3", "e6", "a3", "a6"]
    tab.play(4, "d2d4")
    tab["#comment"].fill("<b>bold</b> {}")
    tab["#mark"].select_option("!?")
    tab.press("Make main line")
    assert tab.moves() == ["e3", "e6", "d4!?", "a3", "a6"] and tab[".comment"].all_text_contents() == [
        "<b>bold</b> {}"
    ]
    game = tab.download()
    assert "Result" not in game.headers and (game.end().comment, set(game.end().nags)) == (
        "<b>bold</b> {}",
        {5},
    )
    tab.press("e6", "Delete")
    assert tab.moves() == ["e3"]
    tab.press("Undo delete")
    tab.reload()
    tab.press("a6", "Make main line")
    assert tab.moves() == ["e3", "e6", "a3", "d4!?", "a6"] and tab.download().headers["Result"] == "0-1"


def test_taking_back_keeps_the_line_and_stops_the_engines(tab):
    tab.load(BEFORE_MATE + " 3. Qh5")
    for seat in (0, 1):
        tab[f"#player-{seat}"].select_option("Engine: beginner")
    tab.press("Take back")
    expect(tab["#moves [aria-current=true]"]).to_have_text("Nc6")
    expect(tab["#play-on"]).to_be_visible()
    tab.drag("0 6 a2", "0 6 a3")
    tab.press("Submit")
    assert tab.moves()[4:6] == ["a3", "Qh5#"]


def test_each_game_has_its_address_and_its_place_in_the_library(new_tab):
    first, second = new_tab(), new_tab()
    first.load('[White "<img src=x onerror=alert(1)>"]\n1. e3 / e6')
    expect(first["#seats"]).to_contain_text("<img src=x")
    second.load("1. d4 /")
    second.new_game("Table Gype")
    second.page.go_back()
    expect(second["#moves button"]).to_have_text(["d4"])
    kept = first.page.url
    first.page.close()
    second.play(3, "d7d5")
    second.press("Library", "Delete <img src=x onerror=alert(1)>")
    expect(second["#games li"]).to_have_count(3)
    second.press("Undo delete")
    second.page.get_by_role("link", name="<img src=x").click()
    expect(second["#moves button"]).to_have_text(["e3", "e6"])
    assert second.page.url == kept
    expect(new_tab("#game=nothing")["#news"]).to_contain_text("no such game")


def test_two_tabs_on_one_game_keep_each_others_turns(new_tab):
    first = new_tab()
    first.load("1. e3 / e6")
    second = new_tab()
    first.play(4, "a2a3")
    expect(second["#moves button"]).to_have_count(3)
    second.settle()
    second.play(4, "h2h3")
    expect(first["#moves button"]).to_have_count(4)
    first.settle()
    first.play(5, "a7a6")
    second.reload()
    assert first.moves() == second.moves() == ["e3", "e6", "a3", "h3", "a6"]


def test_a_file_of_several_games_offers_each(tab):
    tab.load('[White "one"]\n1. e3 / e6\n\n[White "two"]\n1. e3 / e6\n2. Nf4\n\n[White "three"]\n1. d4 /')
    expect(tab["#file-games li"]).to_contain_text(["one", "Line 6, column 4: Nf4 is illegal", "three"])
    tab.press("add 2 games to the library")
    expect(tab["#games li"]).to_have_count(3)
    tab.keys("Escape")
    tab.load("1. e3 / e6\n2. Nf4")
    expect(tab["#file-error"]).to_contain_text("Line 2, column 4: Nf4 is illegal")
    tab.keys("Escape")
    tab.load("1. e3 .. f6")
    expect(tab["#news"]).to_contain_text("needed repair")


def test_a_paste_and_a_drop_leave_a_way_back(tab):
    tab.load("1. e3 / e6")
    for event, key, text in (("paste", "clipboardData", "1. a3 /"), ("drop", "dataTransfer", "1. b3 /")):
        tab.page.evaluate(
            """([name, key, text]) => {
                const data = new DataTransfer();
                data.setData("text", text);
                const event = new Event(name, { bubbles: true });
                document.body.dispatchEvent(Object.assign(event, { [key]: data }));
            }""",
            [event, key, text],
        )
        expect(tab["#moves button"]).to_have_text([text[3:5]])
        tab.page.go_back()
        expect(tab["#moves button"]).to_have_text(["e3", "e6"])


def test_every_public_file_comes_back_as_the_same_tree(tab):
    paths = [path for path in games_folder().glob("*/*") if path.suffix in (".5dpgn", ".txt")]
    same = 0
    for path in [*paths, SAMPLES / "branches.5dpgn", SAMPLES / "format-1.gype"]:
        tab["#file"].set_input_files(path)
        expect(tab["#file"]).to_have_value("")
        try:
            expected = pyboard.read_game(path)
        except pyboard.RecordError as error:
            expect(tab["#file-error"]).to_contain_text(error.cause)
            tab.keys("Escape")
            continue
        assert tab.download().to_pgn() == expected.to_pgn(), path
        same += 1
    assert same > 50


def test_a_link_holds_the_whole_game(tab, new_tab):
    tab.load("1. e3 {Zoë's} (1. d4?!) / e6")
    tab.press("Share")
    link = "#" + tab["#link"].input_value().partition("#")[2]
    assert new_tab(link, viewport=None).download().to_pgn() == (tab.keys("Escape") or tab.download().to_pgn())
    expect(new_tab(link[:-9])["#news"]).to_contain_text("cut short")
    tab.load((SAMPLES / "format-1.link").read_text())
    assert tab.moves() == ["e3", "d4?!", "e6"]


def test_what_releases_stored_opens(tab):
    old = (SAMPLES / "format-1.browser.json").read_text()
    midway = {
        **json.loads(old),
        "game": "chess5d",
        "start": "variant Standard",
        "players": [],
        "cursor": 2,
        "comments": ["first"],
        "headers": {"White": "me"},
    }
    midway["words"] = ["(0T1)e2e3", "submit", "(0T1)e7e6", "submit", "(0T2)a2a3"]
    tab.page.evaluate(
        "([own, last]) => { sessionStorage.pyboard = own; localStorage.pyboard = last }",
        [old, json.dumps(midway)],
    )
    tab.page.evaluate("history.replaceState(null, '', location.pathname)")
    tab.reload()
    assert tab.moves() == ["d1-d2", "c10@=H"] and tab["#player-1"].input_value() == "6"
    tab.press("Library")
    tab.page.get_by_role("link", name="me", exact=True).click()
    expect(tab["#comment"]).to_have_value("first")
    tab.press("To the end", "Submit")
    assert tab.moves() == ["e3", "e6", "a3"]

    stored = (SAMPLES / "format-2.browser.json").read_text()
    tab.page.evaluate("(text) => { localStorage['pyboard.game.sample'] = text }", stored)
    tab.reload()
    tab.page.evaluate("location.hash = '#game=sample'")
    expect(tab["#moves button"]).to_have_text(["e3", "d4?!", "e6"])
    expect(tab["#submit"]).to_be_enabled()
    assert len(tab.stored()) == 4 and tab.page.evaluate("localStorage.length") == 0
    expect(tab["#review-note"]).to_contain_text("1 of 2")
    assert tab.download().next().comment == "[%review 1,before=550/450,after=540/460] first"


def test_a_game_of_version_3_opens(tab):
    tab.store(json.loads((SAMPLES / "format-3.browser.json").read_text()))
    tab.reload()
    tab.page.evaluate("location.hash = '#game=sample'")
    expect(tab["#moves button"]).to_have_text(["(-0T1)e3! (+0T1)f3??", "(-0T1)e6 (+0T1)e6"])
    assert tab["#moves .comment"].all_text_contents() == ["good", "awful"]
    assert tab["#moves .variation"].count() == 1 and tab.download().end().termination == "resignation"


def test_a_move_after_the_result_is_analysis(tab):
    tab.load("1. e3 / e6 0-1")
    tab.play(4, "d2d4")
    game = tab.download()
    assert (game.headers["Result"], game.end().san(), game.end().variations[0].san()) == ("0-1", "e6", "d4")
    assert tab["#moves .variation button"].all_text_contents() == ["d4"]


def test_a_later_versions_game_is_left_alone(tab):
    tab.store({"id": "later", "version": 4})
    tab.page.evaluate("localStorage['pyboard.game.damaged'] = '{'")
    tab.reload()
    tab.press("Library")
    expect(tab["#library-note"]).to_contain_text("2 games")


def test_storage_that_is_full_or_blocked_is_named(new_tab):
    tab = new_tab(before=MAY_FILL)
    tab.page.evaluate("isFull = true")
    tab.load("1. e3 / e6")
    expect(tab["#storage"]).to_contain_text("is full")
    tab.page.evaluate("isFull = false")
    tab.play(4, "a2a3")
    expect(tab["#storage"]).to_be_hidden()
    refuse = "{ get() { throw new DOMException('denied', 'SecurityError') } }"
    tab = new_tab(
        before=";".join(
            f"Object.defineProperty(window, '{name}', {refuse})"
            for name in ("localStorage", "sessionStorage", "indexedDB")
        )
    )
    tab.new_game()
    tab.play(2, "e2e3")
    expect(tab["#storage"]).to_contain_text("is blocked")
    assert tab.download().end().san() == "e3"
