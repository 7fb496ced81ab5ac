"""Matches inside one process, engines that last for a match, and the pool of openings."""

import json
import re
import shutil
import sys
from collections import Counter

import pytest
from support import PYBOARD, ROOT, command_line, is_alive, run, wait_until

from pyboard import _core, read_games
from pyboard._arena.openings import pool_positions

# It notes its start, and ends without a word at the `newgame` whose number it is given.
COUNTED = """
import os, sys
from pyboard._protocol.session import Session
from pyboard._protocol.loop import serve
print(os.getpid(), file=open(sys.argv[1], "a"), flush=True)
games, begin = iter(range(1, 1000)), Session._new_game
Session._new_game = lambda *given: os._exit(0) if next(games) == int(sys.argv[2]) else begin(*given)
serve()
"""


def report(*arguments):
    return json.loads(run("match", *arguments, "--json").stdout)


def without_times(path):
    return re.sub(r"\[%emt .*?\]|\[Date .*", "", path.read_text())


@pytest.mark.parametrize(("flags", "last_game", "starts"), [((), 0, 2), (("--restart",), 0, 7), ((), 3, 4)])
def test_a_process_lasts_for_the_match_unless_it_ends(tmp_path, flags, last_game, starts):
    (script := tmp_path / "counted.py").write_text(COUNTED)
    counted = command_line(sys.executable, script, tmp_path / "pids", last_game)
    engines = ("--engine", counted, "--engine", "self", "--protocol", "1:ugi", *flags)
    result = report(*engines, "--games", 6, "--nodes", 50, "--max-turns", 8, "--out", tmp_path / "out")
    pids = (tmp_path / "pids").read_text().split()
    assert len(pids) == starts  # with that of its trial
    assert result["games"] == 6 and not [ending for ending in result["endings"] if "forfeit" in ending]
    wait_until(lambda: not any(map(is_alive, pids)))


def test_a_kept_process_plays_as_a_new_one(tmp_path):
    arguments = (*("--engine", command_line(*PYBOARD)) * 2, "--games", 4, "--nodes", 300, "--max-turns", 20)
    run("match", *arguments, "--out", tmp_path / "kept")
    run("match", *arguments, "--restart", "--out", tmp_path / "new")
    assert without_times(tmp_path / "kept") == without_times(tmp_path / "new")


@pytest.mark.parametrize("game", ["chess5d", "gype", "chess"])
def test_inner_games_do_not_depend_on_their_worker_or_on_a_resume(tmp_path, game):
    arguments = ("--game", game, "--nodes", "1:200", "--nodes", "2:100", "--max-turns", 20)
    run("match", *arguments, "--games", 20, "--concurrency", 2, "--out", tmp_path / "whole")
    for games in (3, 20):
        run("match", *arguments, "--games", games, "--concurrency", 1, "--out", tmp_path / "parts")
    assert without_times(tmp_path / "whole") == without_times(tmp_path / "parts")
    run("check", tmp_path / "whole")


def test_equal_settings_split_every_pair_unless_their_seeds_differ(tmp_path):
    arguments = ("--openings", "pool", "--timelines", 3, 4, "--nodes", 300, "--games", 40)
    assert report(*arguments, "--out", tmp_path / "same")["pentanomial"] == [0, 0, 20, 0, 0]
    seeds = ("--option", "1:Seed=1", "--option", "2:Seed=2")
    assert report(*arguments, *seeds, "--out", tmp_path / "seeded")["pentanomial"][2] < 20


def test_the_report_gives_the_elo_by_timelines(tmp_path):
    arguments = ("--openings", "pool", "--nodes", 200, "--option", "2:Player=random", "--games", 60)
    result = report(*arguments, "--out", tmp_path / "out")
    assert result["wins"] > 45
    openings = pool_positions(0)[:30]
    widths = Counter(len(_core.open_game("chess5d", each).timelines()) for each in openings)
    rows = {row["timelines"]: row["games"] for row in result["by_timelines"]}
    assert (
        rows["1"] == 2 * widths[1] and rows["3-4"] == 2 * (widths[3] + widths[4]) and sum(rows.values()) == 60
    )
    assert "from 3-4 timelines: " in run("match", *arguments, "--out", tmp_path / "out").stdout


def test_the_inner_engine_keeps_a_clock_and_gives_its_scores(tmp_path):
    result = report("--tc", "5+0.01", "--games", 2, "--max-turns", 6, "--out", tmp_path / "out")
    assert result["endings"] == {"turn limit": 2}
    assert all("[%eval" in game.end().comment for game in read_games(tmp_path / "out"))


def test_the_inner_engine_plays_with_its_network_and_notices_a_new_one(tmp_path):
    game, tensors = _core.read_network((ROOT / "networks" / "chess5d.net").read_bytes())
    blind = _core.write_network(game.decode(), [0 * each for each in tensors])
    (file := tmp_path / "my net").write_bytes(blind)
    arguments = ("--option", f"2:EvalFile={file}", "--nodes", 300, "--games", 20, "--out", tmp_path / "out")
    assert report(*arguments)["wins"] >= 16
    shutil.copy(ROOT / "networks" / "chess5d.net", file)
    assert "has changed" in run("match", *arguments, status=1).stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--option", "Ponder=true"), "no effect"),
        (("--option", "2:Depth=3"), "no option"),
        (("--option", "Hash=0"), "past the limit"),
        (("--option", "1:EvalFile=missing"), "cannot read the network"),
        (("--option", "1:BookFile=missing"), "'BookFile=missing': cannot read the book"),
        (("--protocol", "ugi"), "no effect"),
        (("--restart",), "no effect"),
        (("--timelines", 1, 1), "no effect"),
        (("--openings", "pool", "--timelines", 90, 99), "no opening has"),
        (("--openings", "pool", "--game", "gype"), "for chess5d"),
    ],
)
def test_what_would_not_count_is_refused(tmp_path, arguments, cause):
    status = 2 if cause == "for chess5d" or arguments[0] in ("--protocol", "--restart", "--timelines") else 1
    assert cause in run("match", *arguments, "--out", tmp_path / "out", status=status).stderr
    assert not list(tmp_path.iterdir())


def test_the_pool_has_every_width_and_nothing_of_the_test_books():
    games = [_core.open_game("chess5d", each) for each in pool_positions(0)]
    lines = (line for book in (ROOT / "tests" / "books").iterdir() for line in book.read_text().splitlines())
    keys, widths = {game.key() for game in games}, Counter(len(game.timelines()) for game in games)
    assert len(keys) == len(games) >= 4000 and all(widths[each] >= 90 for each in range(1, 10))
    assert not keys & {_core.open_game("chess5d", line).key() for line in lines}
    assert not any(game.mid_turn() or game.verdict()[2] for game in games[:500])
