"""The scripts that set a checkout up work with what a plain Python 3.11 brings."""

import re

import pytest
from support import ROOT


@pytest.mark.parametrize("script", ["environment.py", "versions", "windows"])
def test_build_settings_are_spelled_as_an_old_pip_needs(script):
    # -C came with pip 23.1, and Debian 12 has 23.0.
    flags = re.findall(r"""["'](-C|--config-settings)""", (ROOT / "tools" / script).read_text("utf-8"))
    assert set(flags) == {"--config-settings"}
