"""Requests that fail or come late. The site's are those for its engine's files."""

import pytest
from browser.tab import Tab
from playwright.sync_api import expect
from support import Server

ENGINE = ("**/api/*", "**/engine/wasm.wasm", "**/engine/worker.js")
# Every answer comes late, from the server or from a worker.
SLOW = """
    const late = (value) => new Promise((resolve) => setTimeout(resolve, 150, value));
    const [fetchNow, postNow] = [fetch, Worker.prototype.postMessage];
    window.fetch = (...values) => fetchNow(...values).then(late);
    Worker.prototype.postMessage = function (message) { late().then(() => postNow.call(this, message)) };
"""


@pytest.mark.parametrize(
    "lost", [ENGINE, ("**/api/view", "**/engine/worker.js"), ("**/art.svg",)], ids=["all", "late", "art"]
)
def test_a_reload_that_fails_loses_nothing_and_heals(tab, lost):
    tab.load("1. e3 / e6")
    with tab.failing(*lost):
        tab.page.reload()
        expect(tab["#trouble"]).to_be_visible()
    expect(tab["#moves button"]).to_have_text(["e3", "e6"])
    expect(tab["#trouble"]).to_be_hidden()


def test_an_engines_move_is_tried_again(tab):
    with tab.failing("**/api/search", "**/engine/worker.js"):
        tab.play(2, "e2e3")
        expect(tab["#trouble"]).to_be_visible()
    expect(tab["#moves button"]).to_have_count(2)
    expect(tab["#trouble"]).to_be_hidden()


def test_a_hop_outlasts_a_restart_of_the_server(browser):
    with browser.new_context() as context:
        with Server() as first_run:
            tab = Tab(context, first_run.address)
            tab.load("2nF7/10/10/10/10/3nB6/10/3nB6/3sB6/10 s sn -")
            tab.click("d2")
        tab.page.mouse.click(*tab.point("d4"))
        expect(tab["#trouble"]).to_be_visible()
        with Server(first_run.port):
            expect(tab["[data-to=d6].target"]).to_be_visible()
            expect(tab["#trouble"]).to_be_hidden()


def test_quick_moves_wait_their_turn(new_tab):
    tab = new_tab(before=SLOW)
    tab.load("2nB7/10/10/10/10/10/10/10/3sB6/10 s sn -")
    for point in [tab.point(cell) for cell in ("d2", "d3", "c10", "c9", "d3", "d4")]:
        tab.page.mouse.click(*point)
    expect(tab["#moves button"]).to_have_text(["d2-d3", "c10-c9", "d3-d4"])
    tab.new_game(variant="Standard - Two Timelines")
    for point in [tab.point(place) for place in ("0 2 e2", "0 2 e3", "-1 2 d2", "-1 2 d3")]:
        tab.page.mouse.click(*point)
    tab.keys("s", "s")
    expect(tab["#moves button"]).to_have_text(["(+0T1)e3 (-0T1)d3"])
    expect(tab["#error"]).to_be_hidden()


def test_an_old_browser_is_told(browser, address):
    with browser.new_context() as context:
        page = context.new_page()
        page.add_init_script("delete AbortSignal.any")
        page.goto(address)
        expect(page.locator("#fatal")).to_contain_text("too old for pyboard. It needs Chrome or Edge 116")


def test_a_fault_in_the_page_is_not_blamed_on_the_engine(tab):
    tab.page.evaluate("delete AbortSignal.any")
    tab.press("Hint")
    expect(tab["#error"]).to_contain_text("a fault in the page")
    expect(tab["#trouble"]).to_be_hidden()
