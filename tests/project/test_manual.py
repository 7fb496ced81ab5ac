"""The manual's examples, its commands and the example programs all run."""

import doctest
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import nullcontext

import pytest
from support import PATIENCE, PYBOARD, ROOT, SAMPLES, Server, compiled, need_openspiel, output_of, run

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
EXAMPLES = ROOT / "examples"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def python(*arguments, **options):
    return subprocess.run(
        [sys.executable, *arguments], capture_output=True, text=True, check=True, timeout=PATIENCE, **options
    ).stdout


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copy(SAMPLES / "branches.5dpgn", tmp_path / "game.5dpgn")
    shutil.copy(EXAMPLES / "move_generator.py", tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable), os.pathsep)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "pycon")], ids=lambda page: page.name
)
@pytest.mark.usefixtures("folder")
def test_python_sessions(page):
    if "pyspiel" in page.read_text("utf-8"):
        need_openspiel()
    text = "\n".join(blocks(page, "pycon"))
    with Server() if "address" in text else nullcontext() as server:
        test = doctest.DocTestParser().get_doctest(
            text, {"address": server and server.address}, page.name, str(page), 0
        )
        result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert result.attempted > 0 and result.failed == 0


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "console")], ids=lambda page: page.name
)
@pytest.mark.usefixtures("folder")
def test_commands(page):
    for session in "".join(blocks(page, "console")).split("$ pyboard ")[1:]:
        command, _, expected = session.partition("\n")
        output = run(
            *shlex.split(command, comments=True), status=int(command.endswith("# This fails."))
        ).stdout
        assert doctest.OutputChecker().check_output(expected or "...", output, doctest.ELLIPSIS), output


def test_links():
    targets = [
        page.parent / link
        for page in PAGES
        for link in re.findall(r"\]\(([^):#]+)[#)]", page.read_text("utf-8"))
    ]
    assert targets and [target for target in targets if not target.exists()] == []


def test_the_terminal_frontend():
    output = python(EXAMPLES / "terminal.py", input="Nf4\ne4\nundo\ne3\n\n")
    assert "Nf4 is illegal" in output and "The engine plays (0T1)" in output


def test_the_c_search(tmp_path):
    assert "perft 3: 9822\n" in output_of(compiled(EXAMPLES / "c" / "best_turn.c", tmp_path))


def test_the_c_frontend(tmp_path):
    (game := tmp_path / "game.5dpgn").write_text("1. Nf3 / e6 2. N>>(0T1)f5 / (1T1)e6")
    output = output_of(
        compiled(EXAMPLES / "c" / "play_on.c", tmp_path), game, input="Nf4\n(1T2)a3\nundo\n(1T2)e3\n\n"
    )
    assert "(1T2)w must" in output and "Nf4 is illegal" in output and "The engine plays" in output


def test_the_trained_agent_beats_random(tmp_path):
    agent = [EXAMPLES / "learn_gype.py", "train", tmp_path / "agent.npy"]
    python(*agent)
    engines = [
        "--engine",
        shlex.join([sys.executable, str(agent[0]), "play", str(agent[2])]),
        "--engine",
        shlex.join(PYBOARD),
    ]
    match = ["--game", "gype", "--option", "2:Player=random", "--games", 10, "--concurrency", 2, "--json"]
    # It is slow to bring its last dice in, and the usual limit would call half of its games drawn.
    report = run("match", *engines, *match, "--max-turns", 1200, "--out", tmp_path / "race").stdout
    assert json.loads(report)["score"] >= 0.8


def test_the_openspiel_bot():
    need_openspiel()
    assert "Returns: [" in python(EXAMPLES / "openspiel_mcts.py")


def test_the_cython_module(tmp_path):
    folder = shutil.copytree(EXAMPLES / "cython", tmp_path / "module")
    python("setup.py", "build_ext", "--inplace", cwd=folder)
    assert (
        python(
            "-c", "from count_moves import count_moves; print(count_moves(b'gype', b'startpos'))", cwd=folder
        )
        == "24\n"
    )


def test_the_chat_bot_outlasts_a_restart(tmp_path):
    def say(*lines):
        return python(EXAMPLES / "chat_bot.py", tmp_path, input="".join(f"{line}\n" for line in lines))

    assert len((EXAMPLES / "chat_bot.py").read_text().splitlines()) < 60
    assert say(
        "ann: !new gype bob", "bob: !play c10@", "ann: !play c1@=H", "ann: !play d1-d2"
    ).splitlines() == [
        "A new game. ann is to move.",
        "bob: it is South's turn, and not North's",
        "ann: only the referee rolls dice",
        "d1-d2. bob is to move.",
    ]
    record = say("bob: !resign")
    assert (
        record.startswith("1-0 by resignation")
        and '[North "bob"]' in record
        and "d1-d2 {[%clk 0:05:00]}" in record
    )
