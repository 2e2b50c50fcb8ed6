import pytest

from tests.web.tab import BROM, DESKTOP, ORC, Tab


@pytest.fixture
def service(worker_service):
    return worker_service.emptied()


@pytest.fixture(scope="session")
def idle_tabs():
    """Desktop tabs that earlier tests have finished with. Opening a browser profile costs more than most tests do."""
    return []


@pytest.fixture
def new_tab(browser, service, idle_tabs):
    """Opens tabs, in another tab's browser profile or an empty one. A console error in any of them fails the test."""
    tabs, reusable, disposable = [], [], []

    def open_tab(same_profile_as=None, **device):
        if same_profile_as:
            tab = Tab(same_profile_as.page.context, service)
            disposable.append(tab.page)
        elif device:
            tab = Tab(browser.new_context(**device, reduced_motion="reduce"), service)
            disposable.append(tab.page.context)
        else:
            tab = (
                idle_tabs.pop() if idle_tabs else Tab(browser.new_context(**DESKTOP, reduced_motion="reduce"), service)
            )
            reusable.append(tab)
        tabs.append(tab)
        return tab

    yield open_tab
    errors = [error for tab in tabs for error in tab.errors]
    for each in reversed(disposable):
        each.close()
    idle_tabs.extend(tab.reset() for tab in reusable)
    assert errors == []


@pytest.fixture
def crypt(service):
    service.act("crypt", {"type": "setup"}, combatants=[BROM, ORC])
    return "crypt"


@pytest.fixture
def tab(new_tab, crypt):
    """The referee's page, with Brom about to act on the orc."""
    opened = new_tab().open()
    opened.pick("Brom", "Orc")
    return opened
