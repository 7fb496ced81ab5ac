"""Tiny generations of tools/learn, which needs PyTorch."""

import json
import os
import signal
import subprocess
import sys

import pytest
from support import PATIENCE, ROOT, SAMPLES, wait_until

from pyboard import _core

TINY = [
    "--games",
    "1200",
    "--nodes",
    "100",
    "--test-nodes",
    "100",
    "--rating-games",
    "400",
    "--sprt",
    "0",
    "20",
]
TINY += ["--batch", "128", "--rate", "0.01", "--concurrency", "2"]


def start(*arguments):
    command = [sys.executable, ROOT / "tools" / "learn", *map(str, arguments)]
    return subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, start_new_session=True
    )


def finish(*arguments, status=0):
    with start(*arguments) as loop:
        output = loop.communicate(timeout=5 * PATIENCE)[0]
    assert loop.returncode == status and "Traceback" not in output, output
    return output


def outcomes(folder):
    entries = map(json.loads, (folder / "journal").read_text().splitlines()[1:])
    return [entry["result"] for entry in entries if entry["task"].startswith("outcome")]


@pytest.fixture
def blind(tmp_path):
    """A network that knows nothing, so that any candidate beats it."""
    tensors = _core.read_network((ROOT / "networks" / "chess5d.net").read_bytes())[1]
    (file := tmp_path / "blind.net").write_bytes(
        _core.write_network("chess5d", [*tensors[:3], *(0 * each for each in tensors[3:])])
    )
    return file


def test_a_loop_that_is_killed_at_each_stage_ends_with_the_same_network(tmp_path, blind):
    arguments, broken = (*TINY, "--start-from", blind, "--generations", 1), tmp_path / "broken"

    def has_lines(pattern):
        return any(path.read_text().count("\n") > 1 for path in broken.glob(pattern))

    for stage, is_under_way in (
        ("playing", lambda: any(broken.glob("games/0001/games-*"))),
        ("training", lambda: True),
        ("testing", lambda: has_lines("work/0001/test-*")),
        ("rating", lambda: has_lines("work/0001/rating-*")),
    ):
        with start(broken, *arguments) as loop:
            assert any(f": {stage}" in line for line in loop.stdout)
            wait_until(is_under_way)
            os.killpg(loop.pid, signal.SIGKILL)
        assert outcomes(broken) == [] and (broken / "best.net").read_bytes() == blind.read_bytes()
    assert "kept" in finish(broken, *arguments)
    finish(tmp_path / "whole", *arguments)
    assert (
        (broken / "best.net").read_bytes()
        == (tmp_path / "whole" / "best.net").read_bytes()
        != blind.read_bytes()
    )
    assert outcomes(broken)[0]["rating"] == outcomes(tmp_path / "whole")[0]["rating"]
    assert outcomes(broken)[0]["rating"]["elo"] > 50 and "generation" in (broken / "elo.svg").read_text()


def test_a_worse_candidate_is_dropped_and_old_games_make_room(tmp_path):
    finish(tmp_path, *TINY, "--games", 400, "--rate", 0.1, "--generations", 2, "--disk", 0.1)
    assert [each["rating"] for each in outcomes(tmp_path)] == [None, None]
    assert (tmp_path / "best.net").read_bytes() == (ROOT / "networks" / "chess5d.net").read_bytes()
    assert not [*tmp_path.glob("games/*"), *tmp_path.glob("work/*")]


def test_a_loop_of_gype_pauses_and_goes_on_in_a_cluster(tmp_path):
    from distributed import LocalCluster

    local = {"protocol": "tcp", "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    arguments = (tmp_path, "--game", "gype", "--games", 600, "--most-test-games", 40, "--generations", 1)
    with (
        LocalCluster(n_workers=1, threads_per_worker=1, processes=False, **local) as cluster,
        start(*arguments, "--scheduler", cluster.scheduler_address) as loop,
    ):
        assert any("playing" in line for line in loop.stdout)
        (tmp_path / "paused").touch()
        assert "Paused" in loop.stdout.readline()
        (worker,) = cluster.workers.values()
        wait_until(lambda: not worker.active_keys)
        assert len(list(tmp_path.glob("games/0001/games-*"))) < 3
        assert "in use by another run" in finish(*arguments, status=1)
        (tmp_path / "paused").unlink()
        assert "dropped" in loop.stdout.read() and loop.wait() == 0
    assert outcomes(tmp_path)[0]["test"]["games"] == 40


def test_it_takes_no_folder_of_other_files(tmp_path):
    (tmp_path / "best.net").write_text("mine")
    assert "is not empty" in finish(tmp_path, status=1)
    assert [path.name for path in tmp_path.iterdir()] == ["best.net"]


def test_a_stored_loop_resumes_with_the_plan_that_it_had(tmp_path):
    (tmp_path / "journal").write_bytes((SAMPLES / "format-1.learn-journal").read_bytes())
    output = finish(tmp_path, "--generations", 2)
    assert "Generation 2: playing 400 games" in output and len(outcomes(tmp_path)) == 2
