from playwright.sync_api import expect


def test_a_multiverse_is_set_up_by_clicks_and_by_text(tab):
    tab.press("Editor", "Clear")
    tab["#edit-size"].fill("4x4")
    tab.keys("Tab")
    tab.press("white king", "a1, empty", "black king", "d4, empty")
    expect(tab["#edit-text"]).to_have_value("[3k/4/4/K3:0:1:w]")
    tab["#new-turn"].fill("2")
    tab.press("Add board")
    expect(tab["#edit-problem"]).to_contain_text("gap")
    expect(tab["#edit-start"]).to_be_disabled()
    tab.keys("Escape")
    tab.press("Editor", "Remove board")
    tab["#edit-text"].fill("[3k/4/4/K2")
    expect(tab["#edit-problem"]).to_contain_text("5DFEN")
    tab["#edit-text"].fill("[3k/4/1R2/K3:0:1:w]")
    expect(tab.button("b2, white rook")).to_be_visible()
    tab.press("Play from here")
    assert tab.download().board().fen() == "[3k/4/1R2/K3:0:1:w]"


def test_a_table_is_set_up(tab):
    tab.press("Editor")
    tab["#edit-game"].select_option("Table Gype")
    tab.press("Clear", "South's Hat", "a5, empty", "North's Book", "e8, empty")
    expect(tab["#edit-problem"]).to_contain_text("a5")
    tab.press("Remove", "a5, South's Hat", "South's Hat", "c3, empty")
    tab["#edit-turn"].select_option("North")
    tab.press("Play from here")
    expect(tab["#status"]).to_have_text("North to move.")
    assert tab.download().board().fen() == "10/10/4nB5/10/10/10/10/2sH7/10/10 n sn noblock"


def test_the_usual_start_keeps_the_seats_and_the_rules(tab):
    tab.new_game("Table Gype", players="4", rules=["chaos"])
    tab.press("Editor", "Clear", "Usual start")
    assert tab["#edit-text"].input_value().endswith(" s swne chaos,noblock")
    assert "".join(tab["#edit-board span"].all_text_contents()) == "10987654321 abcdefghij"


def test_the_side_to_move(tab):
    tab.press("Editor")
    tab["#edit-colour"].select_option("Black")
    tab.press("Play from here")
    expect(tab["#status"]).to_have_text("Black to move.")
    tab.press("Editor")
    expect(tab["#edit-colour"]).to_have_value("b")
