import shutil

from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait


def test_a_short_game_in_firefox(address):
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    with webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver"))) as driver:

        def found(selector, count=1):
            ready = "body[data-ready][aria-busy=false] "
            return WebDriverWait(driver, 60).until(
                lambda _: driver.find_elements("css selector", ready + selector)[count - 1 :]
            )[0]

        driver.set_window_size(1400, 900)
        driver.get(address)
        board = found('[data-board="0 2"]')
        square = board.rect["width"] / 8
        mouse = webdriver.ActionChains(driver).move_to_element_with_offset(
            board, round(square / 2), round(2.5 * square)
        )
        mouse.click_and_hold().move_by_offset(0, -round(square)).release().perform()
        found("#submit:enabled").click()
        found("#moves button", 2)
        driver.refresh()
        assert found("#moves button").text == "e3" and found("#moves button", 2).text
        found("#share").click()
        driver.get(found("#share-dialog[open] #link").get_attribute("value"))
        driver.refresh()
        assert found("#moves button").text == "e3"
