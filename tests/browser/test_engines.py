"""A short tour in Firefox and WebKit, by real input. Playwright can't drive Debian's builds."""

import os
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.test_races import expect_host, expect_no_presence
from tests.support.cases import SEED, WIN
from tests.support.processes import PATIENCE, ROOT, find_program
from tests.support.remote import Remote

WINDOWS = {"desktop": (1280, 900), "narrow": (520, 800)}


def firefox(_):
    options = webdriver.FirefoxOptions()
    options.binary_location = find_program(["firefox-esr", "firefox"], "firefox-esr")
    options.add_argument("--headless")
    folders = [ROOT / ".venv" / "gecko" / "bin"]
    driver = find_program(["geckodriver"], "geckodriver, from conda-forge or Mozilla,", folders)
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


def webkit(stack):
    driver = find_program(["WebKitWebDriver"], "webkit2gtk-driver")
    screen = [find_program(["Xvfb"], "xvfb"), "-displayfd", "1", "-screen", "0", "1440x1000x24"]
    xvfb = stack.enter_context(subprocess.Popen(screen, stdout=subprocess.PIPE, text=True))
    stack.callback(xvfb.terminate)
    environment = {"DISPLAY": f":{xvfb.stdout.readline().strip()}"}
    environment["WEBKIT_SKIA_ENABLE_CPU_RENDERING"] = "1"
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    service = webdriver.WebKitGTKService(driver, env=os.environ | environment)
    return webdriver.WebKitGTK(options, service)


class Tour:
    def __init__(self, driver):
        self.driver = driver

    def until(self, script):
        wait = WebDriverWait(self.driver, PATIENCE / 2, poll_frequency=0.05)
        return wait.until(lambda _: self.driver.execute_script(f"return {script}"), script)

    def find(self, selector):
        query = f"[...document.querySelectorAll({selector!r})]"
        return self.until(f"{query}.find((element) => element.getClientRects().length)")

    def wait_for_cards(self):
        unready = ".card-table[aria-busy], [data-pile] > :last-child:not([data-card])"
        self.until(f"!document.querySelector({unready!r})")

    def drag(self, move):
        card, pile = move.split(">")
        target = '[data-foundation="4"]' if pile == "F" else f'[data-pile="{pile}"]'
        self.wait_for_cards()
        hand = webdriver.ActionChains(self.driver, duration=0)
        hand.click_and_hold(self.find(f'[data-card="{card}"]')).move_by_offset(0, 8)
        hand.move_to_element(self.find(target)).release().perform()

    def expect_snug(self, selector):
        """A panel is as tall as what it holds, and on the screen."""
        box, content, height = self.driver.execute_script(
            """const [panel] = arguments;
            const box = panel.getBoundingClientRect().toJSON();
            panel.style.alignContent = "start";
            const ends = [...panel.children].map((child) => child.getBoundingClientRect().bottom);
            return [box, Math.max(...ends) - box.top, innerHeight];""",
            self.find(selector),
        )
        assert 0 <= box["top"] < box["bottom"] <= height + 1
        assert box["height"] <= content + 40


@pytest.fixture(params=[firefox, webkit])
def tour(request):
    with ExitStack() as stack:
        yield Tour(stack.enter_context(request.param(stack)))


def test_a_game_is_won_through_an_outage_and_its_panels_fit(tour, new_site):
    site, driver = new_site(), tour.driver
    driver.set_window_size(*WINDOWS["desktop"])
    driver.get(f"{site.url}/play")
    record = f"Seed: {SEED}{webdriver.Keys.ENTER}Moves: {' '.join(WIN[:-12])}"
    tour.find(".more > summary").click()
    tour.find("[name=record]").send_keys(record)
    tour.find("#from-record button").click()
    tour.find(".card-table.playable")
    game = driver.current_url.rpartition("/")[2]
    driver.execute_script(
        "window.handshakes = 0;"
        "window.WebSocket = class extends WebSocket {"
        "  constructor(url) { super(url); window.handshakes++; }"
        "};"
    )
    site.kill()
    tour.find('[data-connection="offline"]')
    tour.drag(WIN[-12])
    tour.find('[data-unsent="1"]')
    site.start()
    tour.find('[data-connection="live"]')
    assert driver.execute_script("return handshakes") == 1

    hand = webdriver.ActionChains(driver, duration=0).click_and_hold(tour.find("[data-card]"))
    hand.move_to_element(tour.find("h1")).move_to_element(tour.find("[data-clock]")).perform()
    assert driver.execute_script("return String(getSelection())") == ""
    webdriver.ActionChains(driver, duration=0).move_to_element(tour.find("[data-card]")).perform()
    webdriver.ActionChains(driver).release().perform()
    for move in WIN[-11:-3]:
        tour.drag(move)
    tour.wait_for_cards()
    webdriver.ActionChains(driver).send_keys(WIN[-3].lower().replace(">", "")).perform()
    tour.find('[data-result][data-status="won"]:not([hidden])')
    replay = Remote(site).get(f"/api/v1/games/{game}/replay").json()
    assert [entry["move"] for entry in replay["moves"]][:-2] == list(WIN[:-2])
    for size in WINDOWS.values():
        driver.set_window_size(*size)
        tour.until(f"Math.abs(innerWidth - {size[0]}) < 40")
        tour.expect_snug("[data-result]")

    driver.get(f"{site.url}/games/{game}/replay")
    tour.find("[data-card]")
    assert tour.find("select").value_of_css_property("appearance") == "none"
    tour.find(".studio-more").click()
    tour.expect_snug(".studio-tools")
    leave_a_lobby(tour, site)


def leave_a_lobby(tour, site):
    driver = tour.driver
    driver.get(f"{site.url}/races/")
    tour.until("navigator.serviceWorker.controller !== null")
    tour.find("button[name=pair]").click()
    tour.find("[data-roster] .present")
    race = f"/api/v1/races/{driver.current_url.rpartition('/')[2]}"
    for step, is_present in ((driver.back, False), (driver.forward, True), (driver.back, False)):
        step()
        expect_host(site, race, is_present)
    expect_no_presence(site, race)
    assert Remote(site).post("/api/v1/pairing").json()["id"] not in race
