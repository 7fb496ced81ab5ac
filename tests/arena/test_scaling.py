import json
import socket
import subprocess
import sys
import time
from contextlib import ExitStack

import numpy as np
import pytest
from support import PATIENCE, PYBOARD, run

import pyboard
from pyboard import selfplay
from pyboard._selfplay.game_logs import read_samples
from pyboard.actions import Episode


def count(*arguments):
    return json.loads(run("perft", *arguments, "--json", "--divide").stdout)


@pytest.mark.parametrize(
    "position",
    [("--variant", "Very Small"), ("--game", "chess"), ("--game", "gype"), ("--game", "gype", "--rolls")],
)
def test_a_split_count_is_the_plain_count(position):
    plain, split = count(3, *position), count(3, *position, "--split", 1 if "--rolls" in position else 2)
    assert (split["nodes"], split["divide"]) == (plain["nodes"], plain["divide"])


def test_a_count_resumes_and_refuses_other_settings(tmp_path):
    checkpoint = tmp_path / "checkpoint"
    assert count(4, "--checkpoint", checkpoint)["nodes"] == 753223
    checkpoint.write_text(checkpoint.read_text()[:9000])
    assert count(4, "--checkpoint", checkpoint)["nodes"] == 753223
    assert checkpoint.read_text().count("\n") == 401
    assert "depth was 4 and is now 3" in run("perft", 3, "--checkpoint", checkpoint, status=1).stderr


def test_a_cluster_survives_the_loss_of_a_worker(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    address, checkpoint = f"tcp://127.0.0.1:{port}", tmp_path / "checkpoint"
    with ExitStack() as stack:

        def start(*command, **options):
            process = stack.enter_context(
                subprocess.Popen(command, cwd=tmp_path, **{"stderr": subprocess.DEVNULL, **options})
            )
            stack.callback(process.kill)
            return process

        dask = (sys.executable, "-m", "dask")
        local = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
        scheduler = start(*dask, "scheduler", "--port", str(port), *local)
        workers = [
            start(*dask, "worker", address, "--nthreads", "1", "--no-nanny", "--name", name, *local)
            for name in "ab"
        ]
        from distributed import Client

        with Client(address, timeout=PATIENCE) as client:
            client.wait_for_workers(2, timeout=PATIENCE)
        counter = start(
            *PYBOARD,
            "perft",
            "6",
            "--game",
            "chess",
            "--scheduler",
            address,
            "--checkpoint",
            checkpoint,
            stdout=subprocess.PIPE,
        )
        while not checkpoint.exists() or checkpoint.read_text().count("\n") < 20:
            assert counter.poll() is None
            time.sleep(0.005)
        workers[0].kill()
        assert checkpoint.read_text().count("\n") < 401
        assert counter.communicate(timeout=PATIENCE)[0].endswith(b"Nodes searched: 119060324\n")
        two_games = ("selfplay", "--games", 2, "--nodes", 50, "--scheduler", address)
        run(*two_games, "--game", "gype", "--out", tmp_path / "data")
        assert len(next(selfplay.load(tmp_path / "data")).starts) == 2
        run(*two_games, "--compact", "--out", tmp_path / "games")
        assert len(read_samples(tmp_path / "games" / "games-000000.txt.gz")["scores"]) > 0
        orphan = start(
            *PYBOARD,
            "perft",
            "8",
            "--game",
            "chess",
            "--scheduler",
            address,
            "--checkpoint",
            "late",
            stderr=subprocess.PIPE,
        )
        while not (tmp_path / "late").exists():
            time.sleep(0.1)
        time.sleep(1)
        scheduler.kill()
        (line,) = orphan.communicate(timeout=PATIENCE)[1].splitlines()
        assert orphan.returncode == 1 and address.encode() in line


def test_a_cluster_without_pyboard_gets_one_line(tmp_path):
    (tmp_path / "pyboard.py").write_text("raise ModuleNotFoundError(\"No module named 'pyboard'\")")
    script = (
        "from distributed import LocalCluster;"
        "local = {'protocol': 'tcp', 'host': '127.0.0.1', 'dashboard_address': '127.0.0.1:0'};"
        "cluster = LocalCluster(n_workers=1, processes=False, **local);"
        "print(cluster.scheduler_address, flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path, text=True, **pipes) as cluster:
        (line,) = run(
            "perft", 3, "--scheduler", cluster.stdout.readline().strip(), status=1
        ).stderr.splitlines()
        cluster.kill()
    assert "need this version of pyboard" in line


@pytest.mark.parametrize("game", ["chess5d", "gype"])
def test_selfplay_resumes_and_replays(tmp_path, game):
    arguments = (
        "selfplay",
        "--game",
        game,
        "--games",
        5,
        "--games-per-shard",
        2,
        "--nodes",
        200,
        "--max-turns",
        30,
        "--out",
        tmp_path,
    )
    run(*arguments)
    shards = list(selfplay.load(tmp_path))
    (tmp_path / "shard-000001.npz").unlink()
    run(*arguments, "--seed", 1, status=1)
    run(*arguments)
    assert [shard.moves.tolist() for shard in selfplay.load(tmp_path)] == [
        shard.moves.tolist() for shard in shards
    ]
    assert len({start for shard in shards for start in shard.starts}) == 5
    shard = shards[0]
    episode = Episode(game, position=str(shard.starts[0]))
    assert np.array_equal(episode.observe(), shard.observations[0])
    assert episode.actions_of(str(shard.moves[0])) == shard.actions_of(0).tolist()
    assert len(shard.scores) == len(shard.results) == len(shard.observations)


def test_a_damaged_shard_is_an_error(tmp_path):
    (tmp_path / "shard-0.npz").write_bytes(b"PK\x03\x04 cut short")
    with pytest.raises(pyboard.InputError, match="not a whole shard"):
        list(selfplay.load(tmp_path))
