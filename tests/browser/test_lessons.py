"""Learning by playing."""

import re

import pytest
from browser.tab import SMALL_PHONE
from playwright.sync_api import expect
from view.test_lessons import LESSONS

MOVE = re.compile(r"\((-?\d+)T(\d+)\)(..)(?:\((-?\d+)T(\d+)\))?(..)")


def play_5d(tab, turn):
    for line, turn_number, source, to_line, to_turn, target in MOVE.findall(turn):
        board = f"{to_line or line} {2 * int(to_turn or turn_number)}"
        tab.click(f"{line} {2 * int(turn_number)} {source}")
        if not tab.shows(board):
            tab.press(f"({to_line}T{to_turn})")
        tab.click(f"{board} {target}")
    tab.press("Submit")


def play_gype(tab, move):
    cells = re.findall(r"[a-j]\d+", move)
    tab.click(cells[0], cells[-1])
    if tab["#finish"].is_enabled():
        tab.press("I'm finished")


@pytest.mark.parametrize("device", [{}, SMALL_PHONE], ids=["desktop", "phone"])
def test_every_lesson_is_played(new_tab, device):
    tab = new_tab(**device)
    tab.press("How to play")
    tab.page.get_by_role("link", name="A board's name").click()
    for name, lesson in LESSONS:
        expect(tab["#lesson-text"]).to_have_text(" ".join(lesson.comment.split()))
        tab.settle()
        (play_5d if name == "chess5d" else play_gype)(tab, lesson.end().move)
        expect(tab["#lesson-verdict"]).to_contain_text("Well done.")
        tab["#next-lesson"].click()
    expect(tab["#new-dialog"]).to_be_visible()
    assert len(tab.stored()) == 1


def test_a_wrong_answer_a_reload_and_the_model_answer(new_tab):
    tab = new_tab("#lesson=2")
    play_5d(tab, "(0T3)c3c4")
    expect(tab["#lesson-verdict"]).to_contain_text("not the one")
    tab.reload()
    assert len(tab.moves()) == 4
    tab.press("Show me")
    expect(tab["#lesson-verdict"]).to_contain_text("branching")
    tab.press("Try again")
    expect(tab["#lesson-text"]).to_be_visible()
    tab.new_game()
    expect(tab["#lesson"]).to_be_hidden()


def test_each_variant_is_described(tab):
    tab.press("New game")
    texts = set()
    for index in range(count := tab["[name=variant] option"].count()):
        tab["[name=variant]"].select_option(index=index)
        texts.add(tab["#variant-text"].text_content())
    assert len(texts) == count == 45 and all(texts)


def test_a_chosen_piece_says_how_it_moves_and_shows_its_targets(new_tab):
    game = "1. Nf3 / a6 2. a3 / a5 3. h3 / h6"
    tab = new_tab()
    tab.load(game)
    assert not tab.shows("0 4")
    tab.click("0 8 f3")
    expect(tab["#advice"]).to_contain_text("A knight leaps")
    assert all(map(tab.shows, ("0 4", "0 6", "0 8")))
    phone = new_tab(**SMALL_PHONE)
    phone.load(game)
    phone.click("0 8 f3")
    phone.press("(0T2)")
    phone.click("0 4 f4")
    expect(phone["#submit"]).to_be_enabled()
