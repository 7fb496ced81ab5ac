"""Playing, storage, paste and drop in a second browser."""

import shutil

import pytest
from selenium import webdriver
from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait
from support import SAMPLES

READY = "body[data-ready][aria-busy=false] "
DROP = """
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([arguments[0]], "dropped.5dpgn"));
    document.body.dispatchEvent(new DragEvent("drop", { bubbles: true, dataTransfer }));
"""


class Firefox(webdriver.Firefox):
    def found(self, selector, count=1):
        return WebDriverWait(self, 60).until(
            lambda _: self.find_elements("css selector", READY + selector)[count - 1 :]
        )[0]

    def expect_moves(self, *moves):
        texts = "return [...document.querySelectorAll(arguments[0])].map((each) => each.textContent)"
        WebDriverWait(self, 60).until(
            lambda _: self.execute_script(texts, READY + "#moves button") == [*moves]
        )

    def with_control(self, keys):
        webdriver.ActionChains(self).key_down(Keys.CONTROL).send_keys(keys).key_up(Keys.CONTROL).perform()


@pytest.fixture(scope="module")
def firefox(address):
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    with Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver"))) as driver:
        driver.set_window_size(1400, 900)
        driver.get(address)
        yield driver


def test_a_short_game_outlasts_a_reload_and_is_shared(firefox):
    firefox.found("#new").click()
    firefox.found("[value=start]").click()
    board = firefox.found('[data-board="0 2"]')
    square = board.rect["width"] / 8
    mouse = webdriver.ActionChains(firefox).move_to_element_with_offset(
        board, round(square / 2), round(2.5 * square)
    )
    mouse.click_and_hold().move_by_offset(0, -round(square)).release().perform()
    firefox.found("#submit:enabled").click()
    reply = firefox.found("#moves button", 2).text
    firefox.refresh()
    firefox.expect_moves("e3", reply)
    firefox.found("#share").click()
    firefox.get(firefox.found("#share-dialog[open] #link").get_attribute("value"))
    firefox.refresh()
    firefox.expect_moves("e3", reply)


def test_an_old_library_moves_to_the_database(firefox):
    firefox.execute_script(
        "localStorage['pyboard.game.sample'] = arguments[0]", (SAMPLES / "format-2.browser.json").read_text()
    )
    firefox.refresh()
    firefox.found("#board")
    firefox.execute_script("location.hash = '#game=sample'")
    firefox.expect_moves("e3", "d4?!", "e6")
    assert firefox.execute_script("return localStorage.length") == 0
    firefox.refresh()
    firefox.expect_moves("e3", "d4?!", "e6")


def test_a_paste_and_a_drop(firefox):
    firefox.found("#open").click()
    firefox.found("#pasted").send_keys("1. a3 / h6")
    firefox.with_control("ax")
    firefox.found("#open-dialog button:not([id])").click()
    firefox.with_control("v")
    firefox.expect_moves("a3", "h6")
    firefox.execute_script(DROP, "1. b3 / g6")
    firefox.expect_moves("b3", "g6")
    firefox.back()
    firefox.expect_moves("a3", "h6")
