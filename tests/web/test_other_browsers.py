"""One fight in Firefox and in WebKit, on the service's page and on the static site."""

from urllib.parse import quote

import pytest
from selenium.common import exceptions
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.web.other_browsers import firefox, webkit
from tests.web.site_tab import STARTING

# The page may be drawn again between finding an element and using it.
NOT_YET = (
    exceptions.StaleElementReferenceException,
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
)
NOTE_ERRORS = """window.errors = [];
  addEventListener("error", (event) => errors.push(event.message));
  addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));"""
# The page is then left in the middle of a transaction, which must not stop the next page from writing.
KEEP_READING = """return import(new URL("web/scripts/site/chunks.js", location).href).then(({ chunks }) => {
  const read = () => chunks.latest().then(read, () => {});
  for (let each = 0; each < 4; each += 1) read();
});"""


class Window:
    def __init__(self, driver):
        self.driver = driver

    def use(self, path, action=lambda _: None):
        def attempt(driver):
            element = driver.find_element(By.XPATH, path)
            action(element)
            return element

        try:
            return WebDriverWait(self.driver, STARTING / 1000, 0.2, NOT_YET).until(attempt)
        except exceptions.TimeoutException:
            pytest.fail(f"Nothing matches {path}. The page says:\n{self.driver.find_element(By.TAG_NAME, 'body').text}")

    def open(self, address):
        self.driver.get("about:blank")
        self.driver.get(address)
        self.driver.execute_script(NOTE_ERRORS)

    def press(self, label, within="//*[@id='page']"):
        self.use(f"{within}//*[self::button or self::label][contains(., '{label}')]", lambda each: each.click())

    def shows(self, text, within="//body"):
        self.use(f"{within}[contains(., '{text}')]")

    def roll(self, *faces):
        asked = ""
        for face in faces:
            dialog = f"//dialog[@open][@aria-labelledby != '{asked}']"
            asked = self.use(dialog).get_attribute("aria-labelledby")
            self.use(f"{dialog}//input", lambda each, face=face: each.send_keys(str(face)))
            self.press("Use this roll", dialog)

    def end_round(self):
        self.press("End round", "//footer")
        self.roll(15, 2, 6)

    def assert_no_errors(self):
        assert self.driver.execute_script("return errors") == []


@pytest.fixture(scope="module", params=[firefox, webkit], ids=["Firefox", "WebKit"])
def other_browser(request):
    with pytest.MonkeyPatch.context() as patches:
        for name in ("SE_OFFLINE", "SE_AVOID_STATS"):
            patches.setenv(name, "true")
        with request.param() as driver:
            driver.set_window_size(1360, 950)
            yield Window(driver)


def take_hold(window):
    window.press("Take him alive")
    window.press("Real dice")
    for label in ("Brom", "Orc", "Save"):
        window.press(label, "//dialog")
    window.press("Grab", "//*[@id='moves']")
    window.roll(15)
    window.shows("Grappling", "//*[@id='roster']")
    window.end_round()
    window.shows("8 / 11", "//*[@id='roster']")
    window.assert_no_errors()


def pin_and_undo(window):
    window.end_round()
    window.shows("Pinned", "//*[@id='roster']")
    window.press("Undo", "//footer")
    window.shows("8 / 11", "//*[@id='roster']")
    window.assert_no_errors()


def test_the_services_page_plays_a_fight(other_browser, service):
    other_browser.open(f"{service.url}/#key={quote(service.key)}")
    take_hold(other_browser)
    other_browser.open(service.url)
    pin_and_undo(other_browser)


def test_the_static_site_plays_a_fight_and_carries_it_on_offline(other_browser, static_host):
    other_browser.open(static_host.address())
    take_hold(other_browser)
    other_browser.press("Install")
    other_browser.shows("opens with no connection", "//dialog")
    static_host.is_down = True
    other_browser.driver.execute_script(KEEP_READING)
    other_browser.open(static_host.address())
    other_browser.shows("8 / 11", "//*[@id='roster']")
    pin_and_undo(other_browser)
