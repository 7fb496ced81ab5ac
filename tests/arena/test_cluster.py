"""A Dask cluster whose workers are missing, or whose client goes away."""

import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest
from support import PATIENCE, PYBOARD, ROOT, command_line, run, wait_until

from pyboard._workers import processes


@contextmanager
def cluster(workers):
    from distributed import LocalCluster

    local = {"protocol": "tcp", "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=workers, threads_per_worker=1, processes=False, **local) as running:
        yield running


def test_a_run_with_no_worker_says_that_it_waits():
    with cluster(0) as empty:
        command = [*PYBOARD, "perft", "2", "--scheduler", empty.scheduler_address]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as counter:
            assert "has no worker" in counter.stderr.readline()
            empty.scale(1)
            assert counter.communicate(timeout=PATIENCE)[0].endswith("Nodes searched: 400\n")


@pytest.mark.parametrize(
    "job",
    [
        ("perft", "12", "--game", "chess", "--split", "1"),
        ("selfplay", "--compact", "--nodes", "1000000000", "--out", "data"),
        ("selfplay", "--game", "gype", "--nodes", "1000000000", "--out", "data"),
        ("match", "--movetime", "900000", "--out", "games"),
        (
            "match",
            *("--engine", command_line(sys.executable, "-m", "pyboard")) * 2,
            "--movetime",
            "900000",
            "--out",
            "games",
        ),
    ],
)
def test_an_interrupt_ends_the_task_on_its_worker(tmp_path, job):
    with cluster(1) as running:
        (worker,) = running.workers.values()
        trials = 2 * (job[0] == "match")
        with subprocess.Popen(
            [*PYBOARD, *job, "--scheduler", running.scheduler_address], cwd=tmp_path
        ) as client:
            wait_until(lambda: worker.active_keys and worker.state.executed_count >= trials)
            client.send_signal(signal.SIGINT)
        wait_until(lambda: not worker.active_keys)


def test_a_match_on_a_cluster_plays_the_same_games_and_leaves_no_engine(tmp_path):
    match = (
        "match",
        "--engine",
        "self",
        "--engine",
        command_line(*PYBOARD),
        "--nodes",
        200,
        "--games",
        6,
        "--json",
    )
    match += ("--option", f"1:EvalFile={ROOT / 'networks' / 'chess5d.net'}", "--max-turns", 20)
    with cluster(1) as running:
        remote = run(*match, "--out", tmp_path / "remote", "--scheduler", running.scheduler_address)
        assert processes._running
        wait_until(lambda: not processes._running)
    assert remote.stdout == run(*match, "--out", tmp_path / "local").stdout
