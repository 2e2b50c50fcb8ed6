"""The `--quick` option, which leaves out every test that needs a browser or another process.

Tests are chosen by what they use, so there is no list or marker to keep up. A test that depends on one of the
`PROCESS_FIXTURES` is deselected. Any other test is skipped at the moment that it tries to start a process.
"""

import multiprocessing.process
import subprocess

import pytest

PROCESS_FIXTURES = {"browser", "service", "shared", "postgresql", "site_folder", "other_browser"}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the tests that need a browser or another process")


def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=[item for item in items if _needs_a_process(item)])
        items[:] = [item for item in items if not _needs_a_process(item)]


def pytest_collection_finish(session):
    if session.config.getoption("quick"):
        patches = pytest.MonkeyPatch()
        session.config.add_cleanup(patches.undo)
        patches.setattr(subprocess.Popen, "__init__", _skip)
        patches.setattr(multiprocessing.process.BaseProcess, "start", _skip)


def _needs_a_process(item):
    database = item.callspec.params.get("database") if hasattr(item, "callspec") else None
    return database == "postgresql" or not PROCESS_FIXTURES.isdisjoint(item.fixturenames)


def _skip(*_, **__):
    pytest.skip("it starts a process, and --quick was given")
