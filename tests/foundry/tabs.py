"""The server and the browser tabs that all of a process's tables share. A new tab costs more than most tests do."""

import io
import zipfile

from tests.foundry.server import FoundryServer
from tests.support.patience import PATIENCE


class Tabs:
    """Lends tabs, each in a browser context of its own, idle at Foundry's origin and with empty storage."""

    _by_browser = {}  # noqa: RUF012

    @classmethod
    def of(cls, browser, service):
        if browser not in cls._by_browser:
            cls._by_browser[browser] = cls(browser, service)
        return cls._by_browser[browser]

    def __init__(self, browser, service):
        with zipfile.ZipFile(io.BytesIO(service.request("GET", "/foundry/tussle.zip").content)) as archive:
            self.server = FoundryServer({name: archive.read(name) for name in archive.namelist()})
        self._browser, self._idle = browser, []

    def new(self):
        context = self._browser.new_context(viewport={"width": 1280, "height": 800})
        context.set_default_timeout(PATIENCE * 1000)
        return self.blank(context.new_page())

    def borrow(self):
        return self._idle.pop() if self._idle else self.new()

    def give_back(self, page):
        for other in page.context.pages:
            if other is not page:
                other.close()
        page.unroute_all()
        page.evaluate("globalThis.standIn?.halt(); localStorage.clear(); sessionStorage.clear()")
        self._idle.append(page)

    def blank(self, page):
        page.goto(f"{self.server.origin}/blank.html")
        return page
