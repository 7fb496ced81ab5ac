import json
import os
import re
import signal
import subprocess

import pytest
from support import PYBOARD, command_line, is_alive, run, scripted, unix_only, wait_until

from pyboard import read_games
from pyboard._arena.statistics import WIDEST_BOUND, Sprt, elo_with_error

ENGINE = command_line(*PYBOARD)
BOTH = ("--engine", ENGINE, "--engine", ENGINE)


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("crash", "crash"),
        ("hang", "hang"),
        ("flood", "flood"),
        ("one-long-line", "flood"),
        ("illegal", "illegal move"),
        ("none", "illegal move"),
        ("dice", "illegal move"),
        ("null", "illegal move"),
    ],
)
def test_an_engine_that_misbehaves_loses(tmp_path, fault, reason):
    pids, out = tmp_path / "pids", tmp_path / "games"
    options = (
        "--game",
        {"dice": "gype", "null": "chess"}.get(fault, "chess5d"),
        "--timeout",
        1 if fault == "hang" else 60,
    )
    result = run(
        "match",
        "--engine",
        ENGINE,
        "--engine",
        scripted(fault, pids),
        "--games",
        2,
        "--nodes",
        100,
        "--out",
        out,
        "--json",
        *options,
    )
    assert json.loads(result.stdout)["wins"] == 2
    assert [f"forfeits by {reason}" in game.headers["Termination"] for game in read_games(out)] == [
        True,
        True,
    ]
    assert len(pids.read_text().splitlines()) == 3  # its trial, and two games
    wait_until(lambda: not any(map(is_alive, pids.read_text().split())))


@unix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_no_engine_outlives_the_coordinator(tmp_path, name):
    pids = tmp_path / "pids"
    command = [
        *PYBOARD,
        "match",
        *("--engine", scripted("hang", pids)) * 2,
        "--timeout",
        "300",
        "--out",
        str(tmp_path / "games"),
    ]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as coordinator:
        wait_until(lambda: pids.exists() and len(pids.read_text().split()) == 4)
        coordinator.send_signal(signal.Signals[name])
        assert "Traceback" not in coordinator.stderr.read()
    wait_until(lambda: not any(map(is_alive, pids.read_text().split())))


def test_a_killed_match_resumes_to_the_same_games(tmp_path):
    arguments = [
        "match",
        "--game",
        "gype",
        *BOTH,
        "--games",
        "10",
        "--nodes",
        "200",
        "--max-turns",
        "30",
        "--out",
    ]
    run(*arguments, tmp_path / "whole", "--concurrency", 2)
    journal = tmp_path / "broken.journal"
    with subprocess.Popen(
        [*PYBOARD, *arguments, tmp_path / "broken"], stderr=subprocess.DEVNULL
    ) as coordinator:
        wait_until(lambda: journal.exists() and journal.read_text().count("\n") > 2)
        coordinator.kill()
    saved = journal.read_text()
    journal.write_text(saved + '{"task": "9", "res')
    assert (
        "nodes was 200 and is now 300"
        in run(
            *("300" if each == "200" else each for each in arguments), tmp_path / "broken", status=1
        ).stderr
    )
    run(*arguments, tmp_path / "broken")
    resumed, whole = (
        re.sub(r"\[%emt .*?\]", "", (tmp_path / name).read_text()) for name in ("broken", "whole")
    )
    assert resumed == whole
    assert journal.read_text().startswith(saved) and journal.read_text().count("\n") == 11
    openings = [tuple(game.mainline_moves())[:4] for game in read_games(tmp_path / "whole")]
    assert openings[::2] == openings[1::2] and len(set(openings)) == 5


@unix_only
def test_an_engines_name_reaches_no_terminal_or_file_raw(tmp_path):
    other, out = scripted("none", tmp_path / 'bot [v2] \x1b[2J"\u202e'), tmp_path / "games"
    result = run("match", "--engine", ENGINE, "--engine", other, "--games", 2, "--nodes", 10, "--out", out)
    assert not {"\x1b", "\u202e"} & set(result.stdout + result.stderr + out.read_text())
    assert any('bot [v2] \x1b[2J"' in game.headers["White"] for game in read_games(out))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_openings_are_read_as_people_save_them(tmp_path, encoding):
    book, out = tmp_path / "book.txt", tmp_path / "games"
    book.write_bytes("# café\r\n> variant\xa0Small moves\xa0(0T1)a2a3\tsubmit \r\n".encode(encoding))
    run("match", *BOTH, "--openings", book, "--games", 2, "--nodes", 10, "--max-turns", 3, "--out", out)
    assert [game.next().move for game in read_games(out)] == ["(0T1)a2a3"] * 2


def test_seats_rotate(tmp_path):
    run(
        "match",
        "--game",
        "gype",
        "--seats",
        3,
        *BOTH,
        "--name",
        "A",
        "--name",
        "B",
        "--games",
        3,
        "--nodes",
        50,
        "--max-turns",
        9,
        "--out",
        tmp_path / "out",
    )
    games = list(read_games(tmp_path / "out"))
    assert ["".join(game.headers[seat] for seat in ("South", "West", "North")) for game in games] == [
        "ABB",
        "BAB",
        "BBA",
    ]
    assert {game.headers["Result"] for game in games} == {"1/3-1/3-1/3"}


def test_clocks_protocols_openings_and_the_sprt(tmp_path):
    (tmp_path / "book").write_text("variant Small\nposition variant Very Small - Open\n")
    options = (
        "--tc",
        "1+0.5",
        "--protocol",
        "2:ugi",
        "--option",
        "1:Skill Level=8",
        "--option",
        "2:Player=random",
        "--sprt",
        0,
        300,
        "--sprt-model",
        "logistic",
    )
    result = run(
        "match",
        *BOTH,
        *options,
        "--openings",
        tmp_path / "book",
        "--out",
        tmp_path / "out",
        "--plot",
        tmp_path / "elo.svg",
        "--json",
    )
    report = json.loads(result.stdout)
    assert report["sprt"]["accepted"] == "H1" and report["games"] < 100 and (tmp_path / "elo.svg").exists()
    assert not [ending for ending in report["endings"] if "illegal" in ending]
    run("check", tmp_path / "out")


def test_a_match_destroys_nothing_and_uses_no_shell(tmp_path):
    (tmp_path / "mine").write_text("precious")
    run("match", *BOTH, "--out", tmp_path / "mine", status=1)
    result = run(
        "match", *("--engine", f"nonesuch; touch {tmp_path / 'ran'}") * 2, "--out", tmp_path / "out", status=1
    )
    assert "cannot start the engine" in result.stderr
    assert os.listdir(tmp_path) == ["mine"] and (tmp_path / "mine").read_text() == "precious"


# What fastchess computes from the same pairs: Elo, its error, and the two LLRs for bounds of 0 and 5.
@pytest.mark.parametrize(
    ("pairs", "expected"),
    [
        ([10, 120, 300, 150, 20], [14.485, 11.170, 1.142, 1.845]),
        ([3, 0, 9, 1, 14], [158.052, 114.406, 0.286, 0.253]),
        ([400, 2100, 4000, 2050, 380], [-1.751, 3.251, -3.879, -7.719]),
        ([0, 12, 40, 30, 0], [38.287, 25.975, 0.495, 0.950]),
    ],
)
def test_the_figures_agree_with_fastchess(pairs, expected):
    scores = [points / 4 for points, count in enumerate(pairs) for _ in range(count)]
    figures = [*elo_with_error(scores), Sprt(0, 5).llr(pairs), Sprt(0, 5, model="logistic").llr(pairs)]
    assert figures == pytest.approx(expected, abs=0.011)


@pytest.mark.parametrize("model", WIDEST_BOUND)
def test_the_sprt_points_the_right_way_at_its_widest_bounds(model, tmp_path):
    widest = WIDEST_BOUND[model]
    for test in (Sprt(0, widest, model=model), Sprt(-widest, 0, model=model)):
        assert (test.decision([0, 0, 0, 0, 30]), test.decision([30, 0, 0, 0, 0])) == ("H1", "H0")
    run("match", *BOTH, "--sprt", 0, widest + 1, "--sprt-model", model, "--out", tmp_path / "out", status=2)
