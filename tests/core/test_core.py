"""Builds the core's own tests from the objects of the installed build, and runs them."""

import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT

BUILD = ROOT / "build" / "wheel"


@pytest.mark.skipif(not BUILD.exists(), reason="this pyboard was not built by the checkout's tools")
def test_the_cores_own_tests_pass():
    programs = Path(sys.executable).parent
    for command in (
        [programs / "cmake", "--build", BUILD, "--target", "core_tests", "--parallel", "2"],
        [programs / "ctest", "--test-dir", BUILD, "--output-on-failure", "--no-tests=error"],
    ):
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stdout + done.stderr
