"""The `--quick` option, which leaves out every test that needs a browser or another process.

A test that depends on one of the `PROCESS_FIXTURES` is deselected, and so is one that is marked `thorough`. Any other
test is skipped at the moment that it tries to start a process.
"""

import multiprocessing.process
import subprocess

import pytest

PROCESS_FIXTURES = {"browser", "service", "shared", "postgresql", "site_folder", "other_browser", "workers"}

is_on = False


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the tests that need a browser or another process")


def pytest_configure(config):
    global is_on
    is_on = config.getoption("quick")


def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=[item for item in items if _is_slow(item)])
        items[:] = [item for item in items if not _is_slow(item)]


def pytest_collection_finish(session):
    if session.config.getoption("quick"):
        patches = pytest.MonkeyPatch()
        session.config.add_cleanup(patches.undo)
        patches.setattr(subprocess.Popen, "__init__", _skip)
        patches.setattr(multiprocessing.process.BaseProcess, "start", _skip)


def _is_slow(item):
    database = item.callspec.params.get("database") if hasattr(item, "callspec") else None
    needs_a_process = database == "postgresql" or not PROCESS_FIXTURES.isdisjoint(item.fixturenames)
    return needs_a_process or item.get_closest_marker("thorough") is not None


def _skip(*_, **__):
    pytest.skip("it starts a process, and --quick was given")
