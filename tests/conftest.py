import gc
import os
import shutil

import pytest

from tests.support.chromium import find_chromium
from tests.support.databases import BACKENDS, SERVER, database_flags, postgresql_database
from tests.support.service import Service
from tests.support.skipping import give_up
from tests.support.static_host import StaticHost, files_in
from tussle.store import open_store

pytest_plugins = ["tests.support.quick"]

# These save Chromium work for each page: renderers for its own toolbar, spare renderers, and separate processes for
# the GPU and the network. The last five features are repeated from Playwright's list, which this one replaces.
_UNWANTED = """WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIOmniboxFullPopup InitialWebUI WebUIReloadButton
    PreloadTopChromeWebUI SpareRendererForSitePerProcess BackForwardCache RenderDocument
    PaintHolding HttpsUpgrades Translate MediaRouter OptimizationHints"""
CHROMIUM_FLAGS = [
    *("--disable-gpu", "--in-process-gpu", "--disable-software-rasterizer", "--disable-site-isolation-trials"),
    *("--disable-quic", "--js-flags=--single-threaded", "--enable-features=NetworkServiceInProcess2"),
    *("--no-proxy-server", "--host-resolver-rules=MAP table.test 127.0.0.1"),  # For pages in an insecure context.
    f"--disable-features={','.join(_UNWANTED.split())}",
]


def pytest_configure(config):
    gc.set_threshold(50_000)  # Imports and generated examples make many objects, and few of them are garbage.
    # With bytecode turned off, every process that a test starts would compile Tussle again. Keep it out of the source.
    if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
        os.environ.setdefault("PYTHONPYCACHEPREFIX", str(config.rootpath / ".pytest_cache" / "bytecode"))


def pytest_collection_finish():
    gc.freeze()  # The collected tests live until the end, so the garbage collector need not scan them again.


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_databases") and "database" in metafunc.fixturenames:
        metafunc.parametrize("database", BACKENDS, indirect=True)


@pytest.fixture
def database(request):
    """What `--database` should be: None for SQLite. Tests marked `both_databases` also run on PostgreSQL."""
    if getattr(request, "param", "sqlite") == "sqlite":
        yield None
    else:
        with postgresql_database() as url:
            yield url


@pytest.fixture
def postgresql():
    """The URL of an empty PostgreSQL database."""
    if not SERVER:
        pytest.skip("set TEST_POSTGRES_URL to a PostgreSQL server to run this; .ci/run does")
    with postgresql_database() as url:
        yield url


@pytest.fixture
def data_dir(tmp_path):
    return tmp_path / "data"


@pytest.fixture(scope="session")
def new_data_dir(tmp_path_factory):
    """A data folder as a first start leaves it. Copying this is quicker than making the tables for each test."""
    folder = tmp_path_factory.mktemp("new") / "data"
    open_store(folder).close()
    return folder


@pytest.fixture
def store(data_dir, database, new_data_dir):
    if database is None and not data_dir.exists():
        shutil.copytree(new_data_dir, data_dir)
    opened = open_store(data_dir, database)
    yield opened
    opened.close()


@pytest.fixture
def api(store, data_dir):
    from tests.support.api import ReusedApi

    return ReusedApi(store, data_dir)


@pytest.fixture
def service(data_dir, database):
    with Service(data_dir, *database_flags(database)) as started:
        yield started


@pytest.fixture(scope="session")
def worker_service(tmp_path_factory):
    with Service(tmp_path_factory.mktemp("shared") / "data") as started:
        yield started


@pytest.fixture(scope="module")
def shared(worker_service):
    """A running service that is empty when a file's first test starts. Each worker starts only one."""
    return worker_service.emptied()


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    """What `tussle site` builds. Only one process compiles it: the others wait for the build's cache, and use that."""
    from tussle.browser.build.site import write_site

    if not shutil.which("npm"):
        give_up("npm is not on the PATH; install Node.js to run the tests of the built-in engine")
    folder = tmp_path_factory.mktemp("site")
    write_site(folder)
    return folder


@pytest.fixture(scope="session")
def engine_folder(site_folder):
    return site_folder / "engine"


@pytest.fixture
def static_host(site_folder):
    with StaticHost(files_in(site_folder)) as host:
        yield host


@pytest.fixture
def site_tab(browser, static_host):
    """Opens tabs for the static site, in another tab's browser profile or an empty one."""
    from tests.web.site_tab import SiteTab

    tabs = []

    def open_tab(same_profile_as=None, **options):
        context = same_profile_as.page.context if same_profile_as else browser.new_context(**options)
        tabs.append(SiteTab(context, static_host))
        return tabs[-1]

    yield open_tab
    for context in {tab.page.context for tab in tabs}:
        context.close()
    assert [error for tab in tabs for error in tab.errors] == []


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    program = find_chromium()
    if program is None:
        give_up("no Chromium is on the PATH; install it, or set CHROMIUM to its program, to run the browser tests")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)
        yield launched
        launched.close()
