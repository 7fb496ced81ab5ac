"""Keeps .venv in step with the checkout, using only the standard library. All output goes to stderr."""

from __future__ import annotations

import fcntl
import hashlib
import os
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / "bin" / "python"


def _call(*command: str | Path) -> None:
    # stdin and stdout belong to whatever started pyboard.
    path = f"{PYTHON.parent}{os.pathsep}{os.environ.get('PATH', '')}"
    result = subprocess.run(
        command, stdin=subprocess.DEVNULL, stdout=sys.stderr, env={**os.environ, "PATH": path}
    )
    if result.returncode != 0:
        sys.exit("pyboard: set-up failed. It needs Python 3.11 or later with venv, and a C++20 compiler.")


def _pip_install(*arguments: str | Path) -> None:
    _call(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *arguments)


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


def prepare(parts: Iterable[str] = ()) -> None:
    """Install the named extras and dependency groups, and build pyboard if anything has changed."""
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
                lambda part=part: _pip_install(*requirements(part)),
            )
        _once(
            "build",
            _fingerprint("pyproject.toml", "CMakeLists.txt", "cmake", "networks", "src"),
            "building (the first time takes a minute or two)",
            lambda: _pip_install(
                "--no-build-isolation",
                "--no-deps",
                "--force-reinstall",
                f"--config-settings=build-dir={ROOT}/build/wheel",
                ROOT,
            ),
        )


def become_python(*arguments: str) -> None:
    os.environ["PATH"] = f"{PYTHON.parent}{os.pathsep}{os.environ.get('PATH', '')}"
    os.execv(PYTHON, [str(PYTHON), "-P", *arguments])


if __name__ == "__main__":
    prepare(sys.argv[1:])
