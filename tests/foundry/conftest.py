from contextlib import ExitStack

import pytest

from tests.foundry.table import Table
from tests.support.receiver import Receiver


def pytest_collection_modifyitems(items):
    for item in items:
        if "new_table" in item.fixturenames:
            item.add_marker(pytest.mark.browser)


@pytest.fixture
def generation():
    """Tests of what differs between Foundry's generations, and of the peers' reports, use `both_generations`."""
    return 14


@pytest.fixture
def service(shared):
    return shared.emptied()


@pytest.fixture
def new_table(browser, service, generation):
    with ExitStack() as tables:
        yield lambda world=None: tables.enter_context(Table(browser, service, generation, world))


@pytest.fixture
def table(new_table):
    return new_table()


@pytest.fixture
def referee(table):
    return table.referee


@pytest.fixture
def brand(table):
    return table.join("brand")


@pytest.fixture
def cora(table):
    return table.join("cora")


@pytest.fixture
def receiver():
    with Receiver() as started:
        yield started
