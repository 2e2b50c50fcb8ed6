import pytest

from tests.web.tab import BROM, DESKTOP, ORC, Tab


@pytest.fixture
def service(worker_service):
    return worker_service.emptied()


@pytest.fixture
def new_tab(browser, service):
    """Opens tabs, in one browser profile or a fresh one. A console error in any of them fails the test."""
    contexts, tabs = [], []

    def open_tab(same_profile_as=None, **device):
        if same_profile_as is None:
            contexts.append(browser.new_context(**(device or DESKTOP), reduced_motion="reduce"))
        tabs.append(Tab(same_profile_as.page.context if same_profile_as else contexts[-1], service))
        return tabs[-1]

    yield open_tab
    errors = [error for tab in tabs for error in tab.errors]
    for context in contexts:
        context.close()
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
