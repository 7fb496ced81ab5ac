import io
import json
from xml.etree import ElementTree

import pytest
from support import ROOT, SAMPLES, cases, compiled, games_folder, output_of, run, unix_only

import pyboard
from pyboard import InputError, _core, chess5d, read_game

FOOLS_MATE = "1. e3 / f6 2. Qe2 {mine} / Nc6 3. a3"
NODES = 5000


def parse(text):
    return read_game(io.StringIO(text))


def reviewed(game, nodes=NODES):
    pyboard.review(game, nodes=nodes)
    return game


def annotated(text, *options):
    return run("analyse", "--file", "-", "--annotate", "--nodes", NODES, *options, stdin=text).stdout


def test_each_mark_follows_from_its_figures():
    game = parse("1. e3 / f6 2. Qe2 / Nc6 3. a3 / g6 4. Nf3 / e6 5. Nd4 / a6 6. Nb5 / h6")
    review = pyboard.review(game, nodes=NODES)
    assert [turn.node for turn in review.turns] == list(game.mainline())
    assert {turn.grade for turn in review.turns} >= {None, "blunder"}
    for turn in review.turns:
        loss = round(turn.before - turn.after, 3)
        steps = 3 if turn.missed_mate else sum(loss >= least for least in (0.05, 0.1, 0.15))
        assert 0 <= turn.after <= turn.before <= 1 and turn.seat == (turn.node.ply() - 1) % 2
        assert turn.grade == (None, "inaccuracy", "mistake", "blunder")[steps]
        assert turn.node.nags == (set(), {6}, {2}, {4})[steps]
        assert turn.best.pv[0] in turn.node.parent.board().legal_turns
        assert turn.refutation.pv[0] in turn.node.board().legal_turns
        if turn.grade:
            assert turn.best.score > turn.played.score and f"{turn.after + 1e-9:.0%}" in turn.node.comment
            assert turn.node.parent.variations[1].move == str(turn.best.pv[0])
    assert review.players["White"]["blunders"] == sum(t.grade == "blunder" for t in review.turns[::2])


def test_a_missed_mate():
    last = pyboard.review(parse(FOOLS_MATE), nodes=NODES).turns[-1]
    assert (last.missed_mate, last.grade, last.before) == (1, "blunder", 1)
    assert "Missed mate in 1: Qh5#" in last.node.comment


def test_a_slower_mate_is_not_missed():
    game = parse('[FEN "7k/8/6K1/8/8/8/8/R7 w - - 0 1"]\n\n1. Rb1 Kg8 2. Rb8#')
    assert [turn.grade for turn in pyboard.review(game, nodes=NODES).turns] == [None] * 3


def test_a_mate_that_is_only_unproved_is_not_missed():
    game = read_game(games_folder() / "5dChessGUI" / "AquaBabyVsSamet 6-12-2021.txt")
    (node,) = (each for each in game.mainline() if each.san().startswith("(1T8)g6"))
    short = pyboard.Game(node.parent.board())
    short.add_variation(node.move)
    assert pyboard.review(short, nodes=200_000).turns[0].missed_mate is None


def test_a_second_review_replaces_the_first_and_keeps_what_people_wrote():
    text = "{Ours.} 1. e3 {e4 is bolder} / f6?? (2. a3 {Mine.}) 2. Qe2! / Nc6 {Blunder. Better: g6} 3. a3"
    twice = reviewed(parse(str(reviewed(parse(text), 500))))
    assert str(twice) == str(reviewed(parse(text)))
    assert all(part in str(twice) for part in ("Ours.", "e4 is bolder", "a3 {Mine.}", "Blunder. Better: g6}"))
    assert 1 in list(twice.mainline())[2].nags


def test_a_review_leaves_the_scores_of_matches_and_people():
    game = reviewed(reviewed(read_game(ROOT / "tests" / "records" / "cases" / "evals.5dpgn")))
    comments = [node.comment for node in game.mainline()]
    assert comments[0].endswith(" [%eval 0.31,22] from the match")
    assert comments[2].endswith(" coach's engine said [%eval +3.0] here")


@pytest.mark.parametrize("name", ["reviewed-by-1.1.5dpgn", "format-1.review.5dpgn"])
def test_a_stored_review_is_replaced_whole(name):
    plain = parse("{Mine.} 1. e3 {[%emt 0:00:01.000]} / f6 2. Qe2 {mine} / Nc6 3. a3 / g5 4. d3")
    assert str(reviewed(read_game(SAMPLES / name))) == str(reviewed(plain))


def test_an_interrupted_review_marks_nothing():
    def interrupt():
        raise KeyboardInterrupt

    game = parse(FOOLS_MATE)
    with pytest.raises(KeyboardInterrupt):
        pyboard.review(game, nodes=NODES, on_turn=interrupt)
    with pytest.raises(InputError, match="multipv"):
        pyboard.review(game, multipv=2)
    assert str(game) == str(parse(FOOLS_MATE))


@unix_only
def test_c_and_a_pages_questions_give_the_same_review(tmp_path):
    game = parse(FOOLS_MATE)
    record = game.to_dict()
    for node in game.mainline():
        start, _, words = node.parent.board().position().partition(" moves ")
        request = {"game": "chess5d", "start": start, "words": words.split(), "judge": node.move}
        reports = []
        question = _core.SearchQuestion(json.dumps({**request, "limits": {"nodes": NODES}}).encode())
        question.run(_core.Engine(), _core.Control(), reports.append)
        edit = {"edit": "review", "first": node.ply() - 1, "turns": [json.loads(reports[-1])["judged"]]}
        record = json.loads(_core.answer("edit", json.dumps({**edit, "record": record}).encode()))["record"]
    in_c = output_of(compiled(ROOT / "tests" / "records" / "review.c", tmp_path), FOOLS_MATE)
    assert record == reviewed(game).to_dict() and in_c == str(game)


def test_the_command(tmp_path):
    text = annotated(FOOLS_MATE, "--plot", tmp_path / "score.svg")
    assert text == str(reviewed(parse(FOOLS_MATE))) == annotated(text)
    assert all(node.comment.startswith("[%eval ") for node in parse(text).mainline())
    assert ElementTree.parse(tmp_path / "score.svg").getroot().tag.endswith("svg")
    report = json.loads(annotated(text, "--json"))
    assert report["review"]["White"]["blunders"] >= 1 and report["reviewed_turns"][4]["missed_mate"] == 1


@pytest.mark.parametrize(
    ("text", "scores"),
    [((SAMPLES / "format-1.gype").read_text("utf-8"), 6), ("1. f3 e5 2. g4 -- 3. a3 a6", 5)],
)
def test_the_other_games(text, scores):
    once = annotated(text)
    assert once.count("%eval") == scores and annotated(once) == once


def test_a_likely_mate_is_never_shown_in_pawns():
    # A mate is likely only until the solver has proved it.
    position, nodes, line = next(
        (row["position"], nodes, line)
        for row in cases("chess5d-missed-mates.tsv").values()
        for nodes in (2000, 4000)
        if (line := chess5d.Board.from_position(row["position"]).search(nodes=nodes).lines[0]).likely_mate
    )
    text = run("analyse", "--position", position, "--nodes", nodes, "--hash", 16).stdout
    assert text.startswith(f"likely #{line.likely_mate} ")
