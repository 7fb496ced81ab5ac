"""Every test runs against the server and against the static site. Run tools/wasm first, as .ci/run does."""

import pytest
from browser.harness import Files, chromium
from browser.tab import Tab
from playwright.sync_api import expect
from support import ROOT, Server

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="session", params=["server", "site"])
def address(request):
    # The site is in a folder of its host.
    with Server() if request.param == "server" else Files(ROOT / "build", "site/") as host:
        yield host.address


@pytest.fixture
def new_tab(browser, address):
    """Tabs of one profile, unless one asks for a device of its own."""
    tabs, contexts = [], [browser.new_context(viewport={"width": 1400, "height": 900})]

    def open_tab(at="", before=None, **device):
        if device:
            contexts.append(browser.new_context(**device))
        tabs.append(Tab(contexts[-1 if device else 0], address, at, before))
        return tabs[-1]

    yield open_tab
    for context in contexts:
        context.close()
    assert [error for tab in tabs for error in tab.errors] == []


@pytest.fixture
def tab(new_tab):
    return new_tab()
