"""No command ignores an option, destroys a file, or finds a bad name only after its work."""

import os
import shutil
import subprocess

import pytest
from support import PATIENCE, PYBOARD, SAMPLES, SUITES, command_line, run, unix_only

MATCH = "match --engine a --engine b --out out"
GAME = SAMPLES / "branches.5dpgn"


@pytest.mark.parametrize(
    ("line", "flag"),
    [
        ("perft --suite s --variant Small", "--variant"),
        ("perft --suite s --divide", "--divide"),
        ("perft --suite s --checkpoint saved", "--checkpoint"),
        ("perft --suite s --against a --threads 2", "--threads"),
        ("perft 1 --max-nodes 5", "--max-nodes"),
        ("perft 1 --against a --split 1", "--split"),
        ("perft 1 --scheduler tcp://127.0.0.1:1 --concurrency 2", "--concurrency"),
        ("perft 1 --file a --file b", "--file"),
        ("perft 1 --file a --file=b", "--file"),
        ("analyse --file a --annotate --multipv 2", "--multipv"),
        ("analyse --mate 1 --depth 3", "--depth"),
        ("convert a --to fen --full", "--full"),
        ("convert a --to fen --to pgn", "--to"),
        (f"{MATCH} --seats 3", "--seats"),
        (f"{MATCH} --openings book --variant Small", "--variant"),
        (f"{MATCH} --sprt-model logistic", "--sprt-model"),
        (f"{MATCH} --name x --name y --name z", "--name"),
        (f"{MATCH} --nodes 5 --nodes 6", "--nodes"),
        (f"{MATCH} --nodes 5 --movetime 1:5 --tc 2:5", "--nodes"),
        (f"{MATCH} --option Hash=1 --option hash=2", "--option"),
        ("selfplay --out out --rules chaos", "--rules"),
        ("selfplay --out out --game gype --window 3 3", "--window"),
    ],
)
def test_an_option_that_would_have_no_effect_is_refused(tmp_path, line, flag):
    assert flag in run(*line.split(), cwd=tmp_path, status=2).stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "line",
    [
        "analyse --nodes 1 --file game --out game",
        "analyse --nodes 1 --file game --out ./link",
        "analyse --nodes 1 --file - --out game",
        "analyse --nodes 1 --file game --annotate --json --out game",
        "analyse --nodes 1 --file game --annotate --plot game",
        "analyse --nodes 1 --file game --annotate --plot new --out new",
        "analyse --file game --mate 1 --proof game",
        "convert game --to svg --out game",
        "convert game --to pgn --number 1 --out game",
        f"{MATCH} --openings game --plot game",
        f"{MATCH} --openings game --log game",
        f"{MATCH} --plot out.journal",
    ],
)
def test_no_output_takes_the_place_of_another_file_of_the_command(tmp_path, line):
    shutil.copy(GAME, tmp_path / "game")
    os.link(tmp_path / "game", tmp_path / "link")
    with open(tmp_path / "game") as stdin:
        result = subprocess.run(
            [*PYBOARD, *line.split()],
            stdin=stdin,
            cwd=tmp_path,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )
    assert result.returncode == 1 and "would overwrite" in result.stderr
    assert (
        sorted(os.listdir(tmp_path)) == ["game", "link"]
        and (tmp_path / "game").read_bytes() == GAME.read_bytes()
    )


def test_a_game_may_be_annotated_or_written_again_in_place(tmp_path):
    shutil.copy(GAME, game := tmp_path / "game")
    run("analyse", "--nodes", 100, "--file", game, "--annotate", "--out", game)
    run("convert", game, "--to", "pgn", "--full", "--out", game)
    assert "[%eval" in game.read_text("utf-8") and "Solid." in game.read_text("utf-8")


@pytest.mark.parametrize("flag", ["--out", "--plot"])
@pytest.mark.parametrize("name", ["missing/file", ".", "read-only"])
def test_a_bad_output_is_found_before_the_work(tmp_path, flag, name):
    (kept := tmp_path / "read-only").write_text("kept")
    kept.chmod(0o444)
    # Either command would take hours.
    for command in (
        ("analyse", "--file", GAME, "--annotate"),
        (
            "match",
            *("--engine", command_line(*PYBOARD)) * 2,
            *(("--out", "games") if flag == "--plot" else ()),
        ),
    ):
        result = run(*command, "--movetime", 10**7, flag, name, cwd=tmp_path, status=1)
        assert result.stderr.startswith(f"pyboard: {name.replace('/', os.sep)}: ")
    assert os.listdir(tmp_path) == ["read-only"] and kept.read_text() == "kept"


@unix_only
@pytest.mark.parametrize(
    "command", [("convert", GAME, "--to", "json"), ("analyse", "--file", GAME, "--annotate", "--nodes", "1")]
)
def test_unbuffered_output_that_is_cut_short_is_an_error(tmp_path, command):
    import resource

    with open(tmp_path / "out", "w") as file:
        result = subprocess.run(
            [*PYBOARD, *command],
            stdout=file,
            stderr=subprocess.PIPE,
            env={**os.environ, "PYTHONUNBUFFERED": "1"},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
            timeout=PATIENCE,
        )
    assert result.returncode == 1 and b"File too large" in result.stderr


def test_a_suite_needs_the_engine_that_it_is_given():
    result = run("perft", "--suite", SUITES / "chess.perft", "--against", "./missing", status=1)
    assert "cannot start the engine" in result.stderr and result.stdout == ""
