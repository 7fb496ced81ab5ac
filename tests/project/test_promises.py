"""The public surface changes only on purpose, and what a release stored still opens.

After changing the surface, run: cd tests && ../.venv/bin/python -m project.test_promises
What a release's manual shows must stay.
"""

import ctypes
import importlib
import inspect
import json
import pickle
import re
import shutil
from pathlib import Path

import typer
from support import ROOT, SAMPLES, run

import pyboard
from pyboard import _core, selfplay
from pyboard._cli.app import app
from pyboard._episode_settings import DEFAULTS
from pyboard._limits import SearchLimits
from pyboard._protocol.options import OPTIONS

SURFACE = Path(__file__).with_name("surface.txt")
MODULES = [
    "",
    ".chess5d",
    ".gype",
    ".chess",
    ".records",
    ".batch",
    ".actions",
    ".selfplay",
    ".envs.gymnasium",
    ".envs.pettingzoo",
]


def arguments_of(function):
    try:
        parameters = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    except (TypeError, ValueError):
        return []
    return [
        each.name + ("" if each.kind in (each.KEYWORD_ONLY, each.VAR_KEYWORD) else f"@{place}")
        for place, each in enumerate(parameters)
    ]


def is_ours(cls, name):
    return not name.startswith("_") and any(
        name in vars(base) and base.__module__.startswith("pyboard") for base in cls.__mro__
    )


def python_surface():
    for module in (importlib.import_module(f"pyboard{name}") for name in MODULES):
        for name in module.__all__:
            item = getattr(module, name)
            members = (
                {f".{each}": getattr(item, each) for each in dir(item) if is_ours(item, each)}
                if inspect.isclass(item)
                else {}
            )
            for suffix, member in {"": item, **members}.items():
                arguments = (
                    arguments_of(member)
                    if callable(member) and not isinstance(member, type(pyboard.chess5d.Color))
                    else []
                )
                yield from (f"{module.__name__}.{name}{suffix} {each}".strip() for each in ["", *arguments])


def surface():
    yield from python_surface()
    yield from (f"rule {game} {rule}" for game, rules in DEFAULTS.items() for rule in rules)
    for name, command in typer.main.get_command(app).commands.items():
        yield from (
            f"command {name} {flag}".strip()
            for flag in ["", *(flag for each in command.params for flag in each.opts if flag[0] == "-")]
        )
    yield from (f"option {option.name}" for option in OPTIONS)
    yield from (f"limit {name}" for name in SearchLimits.__annotations__)
    yield from (f"route /api/{name}" for name in [*_core.question_names(), "search"])
    library = ctypes.CDLL(str(next(Path(pyboard.get_library_dir()).glob("libpyboard.*"))))
    header = (ROOT / "src" / "core" / "capi" / "pyboard.h").read_text()
    yield from (
        f"c {name}"
        for name in re.findall(r"PYBOARD_API [^(#]*?(pyboard_\w+)\(", header)
        if hasattr(library, name)
    )
    yield from (f"c {name}" for name in re.findall(r"PYBOARD_\w+ = \d+", header))


def test_nothing_public_has_gone_or_come_unnoticed():
    promised, present = set(SURFACE.read_text().splitlines()), set(surface())
    assert promised - present == set()
    assert present - promised == set()


def test_stored_pickles_open():
    multiverse, table, orthodox, move, turn, gype_move, game = pickle.loads(
        (SAMPLES / "format-1.pickle").read_bytes()
    )
    assert (
        multiverse.position().endswith("promotions QN moves (0T1)e2e3 submit (0T1)g8f6")
        and multiverse.can_submit()
    )
    assert (table.move_stack, table.seed, table.seats) == (["d1@=H"], 7, "swn")
    assert orthodox.move_stack == ["e2e4"] and (move,) == turn and str(move) == "(0T1)e2e3"
    assert (
        gype_move.rolled == ("d1",)
        and game.to_dict() == pyboard.read_game(SAMPLES / "branches.5dpgn").to_dict()
    )


def test_the_keys_that_users_stored_with_release_1_1_are_the_same():
    branched = pyboard.chess5d.Board()
    for turn in ("(0T1)g1f3", "(0T1)e7e6", "(0T2)f3(0T1)f5"):
        branched.push_turn(turn)
    boards = (branched, pyboard.chess5d.Board("two_timelines"), pyboard.gype.Board(3), pyboard.chess.Board())
    assert [board.key() for board in boards] == [
        10884818907909982275,
        4881256174200573630,
        10052489934063011037,
        585111759419908535,
    ]


def test_a_stored_shard_opens():
    (shard,) = selfplay.load(SAMPLES / "format-1.npz")
    assert (
        shard.game == "gype" and shard.observations.shape == (3, 21, 10, 10) and len(shard.actions_of(2)) >= 2
    )


def test_stored_journals_resume(tmp_path):
    checkpoint = shutil.copy(SAMPLES / "format-1.checkpoint", tmp_path)
    assert run("perft", 3, "--split", 1, "--checkpoint", checkpoint).stdout.endswith("Nodes searched: 9822\n")
    assert Path(checkpoint).read_text().startswith((SAMPLES / "format-1.checkpoint").read_text())
    shutil.copy(SAMPLES / "format-1.journal", tmp_path / "out.journal")
    engines = ("--engine", "pyboard") * 2
    report = run(
        "match",
        "--game",
        "gype",
        *engines,
        "--games",
        2,
        "--nodes",
        10,
        "--max-turns",
        6,
        "--out",
        tmp_path / "out",
        "--json",
    )
    assert json.loads(report.stdout)["draws"] == 2 == len(list(pyboard.read_games(tmp_path / "out")))


def test_stored_json_keeps_its_fields():
    game = pyboard.read_game(SAMPLES / "branches.5dpgn")
    record, board = json.loads((SAMPLES / "format-1.json").read_text())
    assert record.items() <= game.to_dict().items() and board.items() <= game.end().board().to_dict().items()


if __name__ == "__main__":
    SURFACE.write_text("".join(f"{line}\n" for line in sorted(set(surface()))))
