"""The questions that a page asks, without a server."""

import io
import json

import pytest
from support import ROOT, SAMPLES

from pyboard import InputError, _core, read_game

START = {"game": "chess5d", "start": "variant Standard"}
BEFORE_MATE = {
    **START,
    "words": ["(0T1)e2e3", "submit", "(0T1)f7f6", "submit", "(0T2)d1e2", "submit", "(0T2)b8c6", "submit"],
}
TABLE = {"game": "gype", "start": "startpos", "seed": 7}


def ask(name, request):
    return json.loads(
        _core.answer(name, request if isinstance(request, bytes) else json.dumps(request).encode())
    )


def search(request):
    reports = []
    _core.SearchQuestion(json.dumps(request).encode()).run(_core.Engine(), _core.Control(), reports.append)
    return json.loads(reports[-1])


def holds(answer, promised):
    """An answer may have gained fields, at any depth."""
    if isinstance(promised, dict):
        return isinstance(answer, dict) and all(
            key in answer and holds(answer[key], value) for key, value in promised.items()
        )
    if isinstance(promised, list):
        return isinstance(answer, list) and len(answer) == len(promised) and all(map(holds, answer, promised))
    return answer == promised and type(answer) is type(promised)


@pytest.mark.parametrize(
    "exchange",
    list(map(json.loads, (ROOT / "tests" / "view" / "routes.jsonl").read_text().splitlines())),
    ids=lambda each: each["route"],
)
def test_each_answer_has_its_fields(exchange):
    request = exchange["request"]
    assert holds(
        ask(exchange["route"], request.encode() if isinstance(request, str) else request), exchange["answer"]
    )


def test_a_search_gives_what_a_page_draws():
    report = search({**BEFORE_MATE, "milliseconds": 2000, "mate": 1})
    line = {"pv": ["(0T3)e2h5"], "paths": [[[0, 6, 12], [0, 6, 39]]], "san": ["Qh5#"], "label": "#1"}
    assert holds(report, {"done": True, "lines": [line], "verdict": "proved"})
    assert report["lines"][0]["shares"] == [1, 0] and report["lines"][0]["score"] > 0 < report["depth"]


def test_a_missed_mate_is_judged_a_blunder():
    assert search({**BEFORE_MATE, "milliseconds": 300, "judge": "(0T3)a2a3"})["judged"]["nag"] == 4
    assert search({**BEFORE_MATE, "milliseconds": 300, "judge": "(0T3)e2h5"})["judged"]["nag"] == 0


def test_a_turn_finds_its_twin_and_keeps_its_roll():
    assert ask("turn", {**BEFORE_MATE, "move": "(0T3)e2h5"}) == {
        "move": "(0T3)e2h5",
        "san": "Qh5#",
        "known": -1,
        "result": "1-0",
    }
    assert holds(
        ask("turn", {**TABLE, "move": "d1@", "known": ["d1-d2", "d1@=E"]}), {"move": "d1@=E", "known": 1}
    )


def test_reading_and_writing_keep_the_tree():
    file = (SAMPLES / "branches.5dpgn").read_bytes()
    good, bad, table = ask(
        "read", file + b'\n\n[Board "Standard"]\n1. e5\n\n' + (SAMPLES / "format-1.gype").read_bytes()
    )["games"]
    game = read_game(SAMPLES / "branches.5dpgn")
    assert good["record"] == game.to_dict() and table["record"]["game"] == "gype"
    assert "1. e5" in bad["excerpt"] and bad["column"] == 4
    assert ask("write", json.dumps(good["record"]).encode())["text"] == game.to_pgn()


def test_a_setup_answers_bad_text_with_its_cause():
    assert "5DFEN" in ask("setup", {"game": "chess5d", "fen": "[8/8]"})["error"]
    assert ask("setup", {"game": "gype", "put": {"e5": "sF"}})["dice"] == {"e5": "sF"}


def test_each_refused_gype_move_has_a_reason():
    reasons = [
        ask("why_not", {**TABLE, "chain": chain, "cell": cell})["reason"]
        for chain, cell in [
            ([], "d10"),
            ([], "e5"),
            (["d1"], "e2"),
            (["d1"], "d3"),
            (["d1"], "e1"),
            (["b1"], "a2"),
            (["d1"], "h8"),
        ]
    ]
    assert all(reasons) and len(set(reasons)) >= 6
    assert ask("why_not", {**TABLE, "chain": ["d1"], "cell": "d2"}) == {"reason": None}


def edited(record, edit, **fields):
    return ask("edit", {"record": record, "edit": edit, **fields})


def main_line(record):
    return [turn["san"] for turn in record["turns"]]


def test_a_result_follows_its_line_through_edits():
    record = read_game(io.StringIO("1. e3 / f6 2. Qe2 / Nc6")).to_dict()
    mated = edited(record, "play", path=[0] * 4, turns=["Qh5"])
    assert (mated["path"], mated["record"]["headers"]["Result"]) == ([0] * 5, "1-0")
    other = edited(mated["record"], "play", path=[0] * 4, turns=["a3", "a6"], replaces=True)["record"]
    assert main_line(other)[4:] == ["a3", "a6"] and "Result" not in other["headers"]
    again = edited(other, "promote", path=[0, 0, 0, 0, 1])["record"]
    assert main_line(again)[4:] == ["Qh5#"] and again["headers"]["Result"] == "1-0"


def test_a_removed_line_comes_back_in_its_place_with_its_notes():
    record = read_game(SAMPLES / "branches.5dpgn").to_dict()
    cut = edited(record, "remove", path=[0, 0, 0])["record"]
    assert main_line(cut) != main_line(record)
    assert edited(cut, "restore", earlier=record, earlier_path=[0, 0, 0])["record"] == record


@pytest.mark.parametrize(
    "request_",
    [
        {"edit": "play", "turns": ["e3", "e3"]},
        {"edit": "remove"},
        {"edit": "promote", "path": [7]},
        {"edit": "annotate", "nags": [1000]},
        {"edit": "review", "turns": [{}]},
        {"edit": "burn"},
    ],
)
def test_a_bad_edit_is_refused(request_):
    with pytest.raises(InputError):
        ask("edit", {"record": read_game(SAMPLES / "branches.5dpgn").to_dict(), **request_})
