"""`analyse --suite`, and the suites that the package carries."""

import json
import sys

import pytest
from support import PYBOARD, ROOT, SUITES, command_line, run, suite

MATE = "position variant Standard moves (0T1)e2e3 submit (0T1)f7f6 submit (0T2)d1e2 submit (0T2)b8c6 submit"
PROBLEMS = f"""
id unlisted\n{MATE}\nmate 1

id san\n{MATE}\nbest Qh5#

id wrong-turn\n{MATE}\nbest (0T3)a2a3

id wrong-length\n{MATE}\nmate 2

id no-mate\nposition variant Standard\nmate 1

id counted\nposition variant Standard\nperft 1 20

id orthodox\ngame chess\nposition startpos moves f2f3 e7e5 g2g4\nmate 1\nbest d8h4
"""


@pytest.mark.parametrize("engine", [[], ["--engine", command_line(*PYBOARD)]], ids=["ours", "other"])
def test_it_reports_what_was_solved_and_how_soon(engine):
    result = run("analyse", "--suite", "-", "--nodes", 3000, *engine, "--json", stdin=PROBLEMS, status=1)
    report = json.loads(result.stdout)
    assert [each["id"] for each in report["results"] if each["solved"]] == ["unlisted", "san", "orthodox"]
    assert (report["passed"], report["failed"]) == (3, 3)
    assert all(each["nodes"] < 3000 and each["seconds"] >= 0 for each in report["results"] if each["solved"])
    lines = run("analyse", "--suite", "chess5d-mates", "--nodes", 10**6, *engine).stdout.splitlines()
    assert lines[-1] == f"{len(suite('chess5d-mates.perft'))} passed, 0 failed" and "solved in" in lines[0]


def test_an_engine_that_says_nothing_but_its_turn_is_judged_by_that():
    engine = command_line(sys.executable, ROOT / "tests" / "arena" / "other_engine.py", "sound")
    problems = f"{MATE}\nmate 1\n\nposition fen [k3/4/1K2/3R:0:1:w] moves (0T1)d1d2 submit\nbest (0T1)a4b4"
    text = run(
        "analyse", "--suite", "-", "--engine", engine, "--movetime", 1, stdin=problems, status=1
    ).stdout
    assert "does not mate in 1" in text and text.endswith("1 passed, 1 failed\n")


def test_the_built_in_suites_have_names(tmp_path):
    error = run("perft", "--suite", "nothing", cwd=tmp_path, status=1).stderr
    assert all(file.stem in error for file in SUITES.glob("*.perft"))
    assert run(
        "perft", "--suite", "chess", "chess5d-rules.perft", "--max-nodes", 999, cwd=tmp_path
    ).stdout.endswith(" 0 failed\n")
    (tmp_path / "chess").write_text("position variant Standard\nperft 1 21")
    assert "expected 21" in run("perft", "--suite", "chess", cwd=tmp_path, status=1).stdout


def test_a_suite_with_nothing_to_run_does_not_pass():
    assert "no best or mate line" in run("analyse", "--suite", "chess5d-starts", status=1).stderr
    assert "only best lines" in run("perft", "--suite", "-", stdin=f"{MATE}\nbest Qh5", status=1).stderr
