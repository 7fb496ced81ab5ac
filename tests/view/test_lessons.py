"""Each lesson's model answer meets its goal, and the goal asks for something."""

import json

import pytest
from support import ROOT

import pyboard
from pyboard import _core

STATIC = ROOT / "src" / "pyboard" / "_web" / "static"
LESSONS = [
    (name, lesson)
    for name, file in (("chess5d", "lessons.5dpgn"), ("gype", "lessons.gype"))
    for lesson in pyboard.read_games(STATIC / file, strict=True)
]


def meets(name, board, turn, goal):
    start, _, words = board.position().partition(" moves ")
    request = {"game": name, "start": start, "words": words.split(), "turn": str(turn), "goal": goal}
    return json.loads(_core.answer("goal", json.dumps(request).encode()))["met"]


@pytest.mark.parametrize(("name", "lesson"), LESSONS, ids=[each.headers["Lesson"] for _, each in LESSONS])
def test_a_lesson(name, lesson):
    board, goal = lesson.end().parent.board(), lesson.headers["Goal"]
    assert lesson.comment and lesson.end().comment and meets(name, board, lesson.end().move, goal)
    turns = board.legal_turns if name == "chess5d" else board.legal_moves
    assert goal == "turn" or not all(meets(name, board, turn, goal) for turn in turns)


def test_a_bad_goal_or_turn_is_refused():
    for turn, goal in (("(0T1)e2e3", "reach"), ("(0T1)e2e3", "fly away"), ("(0T1)e2e5", "turn")):
        with pytest.raises(pyboard.InputError):
            meets("chess5d", pyboard.chess5d.Board(), turn, goal)
