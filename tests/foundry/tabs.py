"""The server and the browser tabs that all of a process's tables share. A new tab costs more than most tests do."""

from tests.foundry.server import FoundryServer
from tests.support.patience import PATIENCE
from tussle.foundry.archive import module_files


class Tabs:
    """Lends tabs, each in a browser context of its own, idle at Foundry's origin and with empty storage.

    `module` maps the installed module's paths to bytes. A `warm` tab's browser also has a page that keeps an engine
    running from test to test. Any other tab starts its own, as in Foundry.
    """

    _by_browser = {}  # noqa: RUF012

    @classmethod
    def of(cls, browser):
        if browser not in cls._by_browser:
            cls._by_browser[browser] = cls(browser, module_files())
        return cls._by_browser[browser]

    def __init__(self, browser, module):
        self.server = FoundryServer(module)
        self._browser, self._idle, self._engine_rooms = browser, {False: [], True: []}, {}

    def new(self, warm=False):
        context = self._browser.new_context(viewport={"width": 1280, "height": 800})
        context.set_default_timeout(PATIENCE * 1000)
        if warm:
            context.add_init_script("globalThis.hasWarmEngine = true")
            self._engine_rooms[context] = context.new_page()
            self._engine_rooms[context].goto(f"{self.server.origin}/stand_in/engine-room.html")
        return self.blank(context.new_page())

    def engine_room(self, page):
        return self._engine_rooms.get(page.context)

    def borrow(self, warm=False):
        return self._idle[warm].pop() if self._idle[warm] else self.new(warm)

    def give_back(self, page):
        room = self.engine_room(page)
        for other in page.context.pages:
            if other not in (page, room):
                other.close()
        page.unroute_all()
        page.evaluate("globalThis.standIn?.halt(); localStorage.clear(); sessionStorage.clear()")
        self._idle[room is not None].append(page)

    def close(self):
        for page in (page for pages in self._idle.values() for page in pages):
            page.context.close()

    def blank(self, page):
        page.goto(f"{self.server.origin}/blank.html")
        return page
