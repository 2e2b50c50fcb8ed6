from contextlib import ExitStack
from copy import copy
from itertools import cycle

import pytest

from tests.foundry.built_in import BuiltIn
from tests.foundry.table import Table
from tests.support.receiver import Receiver


def pytest_generate_tests(metafunc):
    """A test runs on each host. One that also needs both generations of Foundry gets one on each."""
    if "host" not in metafunc.fixturenames:
        return
    marker = metafunc.definition.get_closest_marker
    hosts = marker("host").args if marker("host") else ("built-in", "service")
    if marker("both_generations"):
        pairs = list(zip(cycle(hosts), (14, 13)))
        metafunc.parametrize(("host", "generation"), pairs, ids=[f"{host}-v{number}" for host, number in pairs])
    else:
        metafunc.parametrize("host", hosts)


def pytest_collection_modifyitems(items):
    for item in items:
        if "new_table" in item.fixturenames:
            item.add_marker(pytest.mark.browser)


@pytest.fixture
def generation():
    """Tests of what differs between Foundry's generations, and of the peers' reports, use `both_generations`."""
    return 14


@pytest.fixture(scope="session")
def engine_files(engine_folder):
    files = (path for path in engine_folder.rglob("*") if path.is_file())
    return {path.relative_to(engine_folder.parent).as_posix(): path.read_bytes() for path in files}


@pytest.fixture
def service(request, host, browser):
    """The table's host, whichever it is."""
    if host == "built-in":
        return BuiltIn(request.getfixturevalue("engine_files"))
    return request.getfixturevalue("worker_service").emptied()


@pytest.fixture
def new_table(browser, service, generation):
    """All of a test's tables share its service. The built-in engine belongs to one world."""
    with ExitStack() as tables:
        yield lambda world=None: tables.enter_context(
            Table(browser, copy(service) if isinstance(service, BuiltIn) else service, generation, world)
        )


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
