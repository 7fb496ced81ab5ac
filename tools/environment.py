"""Keeps .venv in step with the checkout, using only the standard library. All output goes to stderr."""

from __future__ import annotations

import fcntl
import hashlib
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import IO

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / "bin" / "python"
# The tuning build is installed here, and hides the other where it is on the path.
TUNING = ROOT / "build" / "tuning" / "installed"


_BUILT_FROM = ("pyproject.toml", "CMakeLists.txt", "cmake", "books", "networks", "src", "tests/suites")
_FAILED = "pyboard: set-up failed. It needs Python 3.11 or later with venv, and a C++20 compiler."
_PIP_INSTALL = (PYTHON, "-m", "pip", "install", "--disable-pip-version-check")


def _start(command: Iterable[str | Path], output: IO[str] | int) -> subprocess.Popen[str]:
    # stdin and stdout belong to whatever started pyboard.
    path = f"{PYTHON.parent}{os.pathsep}{os.environ.get('PATH', '')}"
    return subprocess.Popen(
        list(command),
        stdin=subprocess.DEVNULL,
        stdout=output,
        stderr=subprocess.STDOUT,
        env={**os.environ, "PATH": path},
        errors="replace",
    )


def _call(*command: str | Path) -> None:
    if _start(command, sys.stderr).wait() != 0:
        sys.exit(_FAILED)


def _is_tuning() -> bool:
    return bool(os.environ.get("PYBOARD_TUNING"))


def _build(every_path: bool) -> None:
    """Show each step as it ends, and all that was printed only if the build fails."""
    options = ["--verbose", "--no-build-isolation", "--no-deps", "--force-reinstall"]
    settings = [
        f"build-dir={ROOT}/build/{'tuning/objects' if _is_tuning() else 'wheel'}",
        f"cmake.define.PYBOARD_NATIVE={'OFF' if every_path else 'ON'}",
    ]
    if _is_tuning():
        options += ["--upgrade", f"--target={TUNING}"]
        settings.append("cmake.define.PYBOARD_TUNING=ON")
    command = (*_PIP_INSTALL, *options, *(f"--config-settings={each}" for each in settings), ROOT)
    started, log = time.monotonic(), []
    with _start(command, subprocess.PIPE) as pip:
        for line in pip.stdout or ():
            log.append(line)
            if step := re.match(r"\s*\[(\d+)/(\d+)] (Building|Linking)", line):
                print(
                    f"pyboard: step {step[1]} of {step[2]}, {time.monotonic() - started:.0f} s",
                    file=sys.stderr,
                )
    if pip.returncode != 0:
        sys.exit("".join(log) + _FAILED)


def requirements(part: str) -> list[str]:
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    if part == "base":
        return [*project["build-system"]["requires"], "cmake", "ninja", *project["project"]["dependencies"]]
    wanted = {**project["project"]["optional-dependencies"], **project["dependency-groups"]}[part]
    # OpenSpiel has no wheel for these, and compiling it takes longer than all the tests.
    return [each for each in wanted if sys.version_info < (3, 15) or not each.startswith("open-spiel")]


def _fingerprint(*names: str) -> str:
    digest = hashlib.sha256(str(ROOT).encode())
    for name in names:
        for path in [ROOT / name, *sorted((ROOT / name).rglob("*"))]:
            if path.is_file() and "__pycache__" not in path.parts:
                digest.update(f"{path} {path.stat().st_size} {path.stat().st_mtime_ns}".encode())
    return digest.hexdigest()


def _once(name: str, fingerprint: str, message: str, step: Callable[[], None]) -> None:
    stamp = VENV / f"{name}.stamp"
    if not (stamp.exists() and stamp.read_text() == fingerprint):
        print(f"pyboard: {message}", file=sys.stderr)
        step()
        stamp.write_text(fingerprint)


def prepare(parts: Iterable[str] = (), every_path: bool = False) -> None:
    """Install the named extras and dependency groups, and build pyboard if anything has changed.

    Only the CPU path that this machine uses is built, until something has asked for every path.
    With PYBOARD_TUNING set, it is the tuning build.
    """
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs before pip can say so
        sys.exit("pyboard needs Python 3.11 or later")
    VENV.mkdir(exist_ok=True)
    with open(VENV / "lock", "w") as lock:
        # A match starts two engines at once.
        fcntl.flock(lock, fcntl.LOCK_EX)
        _once("venv", str(ROOT), "creating .venv", lambda: _call(sys.executable, "-m", "venv", VENV))
        settings = _fingerprint("pyproject.toml")
        for part in ("base", *parts):
            _once(
                part,
                settings,
                f"installing packages ({part})",
                lambda part=part: _call(*_PIP_INSTALL, "--quiet", *requirements(part)),
            )
        # It stays so, or a run after each test would build again.
        if every_path or "PYBOARD_CPU" in os.environ:
            (VENV / "every-path").touch()
        every_path = (VENV / "every-path").exists() and not _is_tuning()
        if not TUNING.exists():
            (VENV / "tuning.stamp").unlink(missing_ok=True)
        _once(
            "tuning" if _is_tuning() else "build",
            _fingerprint(*_BUILT_FROM) + str(every_path),
            f"building (the first time takes about {'three' if every_path else 'two'} minutes on two cores)",
            lambda: _build(every_path),
        )


def cluster_parts(arguments: list[str]) -> list[str]:
    return ["cluster"] if any(argument.startswith("--scheduler") for argument in arguments) else []


def _put_on_path(folder: Path) -> None:
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))


def become_python(*arguments: str) -> None:
    os.environ["PATH"] = f"{PYTHON.parent}{os.pathsep}{os.environ.get('PATH', '')}"
    if _is_tuning():
        _put_on_path(TUNING)
    os.execv(PYTHON, [str(PYTHON), "-P", *arguments])


def become_lab(module: str, parts: list[str]) -> None:
    """Run a module of tools/lab with this program's arguments."""
    prepare(parts + cluster_parts(sys.argv[1:]))
    _put_on_path(ROOT / "tools")
    become_python("-m", f"lab.{module}", *sys.argv[1:])


if __name__ == "__main__":
    prepare(sys.argv[1:])
