"""Starts the system's own Firefox and WebKitGTK through Selenium, since Playwright drives only its own builds."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.support.skipping import give_up

# Firefox must reach nothing but the test's own server.
_FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.proxy.type": 0,
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
}


def _program(*names, advice):
    found = next(filter(None, map(shutil.which, map(str, names))), None)
    return found or give_up(f"{names[-1]} is not on the PATH; {advice}")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox", advice="install it to test the page in Firefox")
    options.add_argument("-headless")
    for name, value in _FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    driver = _program(os.environ.get("GECKODRIVER", ""), "geckodriver", advice="install it, or set GECKODRIVER")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        yield browser


@contextmanager
def webkit():
    advice = "install Debian's webkit2gtk-driver and xvfb to test the page in WebKit"
    driver = _program("WebKitWebDriver", advice=advice)
    options = webdriver.WebKitGTKOptions()
    options.binary_location = _program(
        *Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser"), "MiniBrowser", advice=advice
    )
    options.add_argument("--automation")
    screen = [_program("Xvfb", advice=advice), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(screen, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as display:
        try:
            variables = {"DISPLAY": f":{display.stdout.readline().strip()}", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
            with webdriver.WebKitGTK(options, WebKitService(driver, env=os.environ | variables)) as browser:
                yield browser
        finally:
            display.terminate()
