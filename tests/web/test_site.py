"""The static site in Chromium. Starting the engine is costly, so each test follows one user for a while."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.site_tab import STARTING, stored_chunks
from tests.web.tab import DESKTOP, PHONE
from tussle.browser.build.site import with_service_worker

pytestmark = pytest.mark.browser

SERVICE_BACKUP = Path(__file__).parents[1] / "released" / "database-0001.sqlite3"
NO_WORKER = {**DESKTOP, "service_workers": "block"}
# What a browser lacks on plain http, where loopback would not.
PLAIN_HTTP = """for (const name of ["serviceWorker", "storage", "locks", "clipboard"]) delete Navigator.prototype[name];
  delete window.caches; delete Crypto.prototype.subtle; delete Crypto.prototype.randomUUID;"""
FULL_WHILE_ASKED = """{ const add = IDBObjectStore.prototype.add;
  IDBObjectStore.prototype.add = function (value) {
    if (window.isFull) throw new DOMException("", "QuotaExceededError");
    return add.call(this, value);
  }; }"""


def wait_for_offline_copy(tab):
    tab.menu("Install")
    expect(tab.part("dialog")).to_contain_text("opens with no connection", timeout=STARTING)
    tab.submit("Close")


def test_a_fight_on_a_phone_is_carried_on_offline(site_tab, static_host):
    tab = site_tab(**PHONE).visit()
    expect(tab.page.get_by_role("status")).to_have_text("Starting Tussle…")
    tab.started().grab_the_orc()
    tab.press("bar", "End round")
    tab.roll(15, 2, 6)
    expect(tab.row("Orc")).to_contain_text("8 / 11")
    wait_for_offline_copy(tab)
    devtools = tab.page.context.new_cdp_session(tab.page)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    obstacles = {each["errorId"] for each in devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]}
    assert obstacles <= {"in-incognito"}
    assert static_host.missed == []

    static_host.is_down = True
    tab.visit("?from=home-screen").started()
    tab.press("bar", "End round")
    tab.roll(15, 2, 6)
    expect(tab.row("Orc")).to_contain_text("Pinned")
    tab.press("bar", "Undo")
    expect(tab.row("Orc")).not_to_contain_text("Pinned")
    tab.pick("Brom", "Orc")
    tab.page.get_by_label("Show chances").check()
    expect(tab.part("moves")).to_contain_text("%", timeout=STARTING)


def publish(host, mark):
    files = {name: content for name, content in host.files.items() if name != "tussle-service-worker.js"}
    files["web/scripts/host.js"] += f"window.version = {mark};".encode()
    host.files = with_service_worker(files)


def look_for_update(tab):
    """Returns the state that the new service worker ends in."""
    return tab.page.evaluate("""async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      if (installing.state === "installing")
        await new Promise((done) => installing.addEventListener("statechange", done));
      return installing.state;
    }""")


def test_an_update_arrives_whole_and_waits_for_the_user(site_tab, static_host):
    tab = site_tab(**DESKTOP).visit().started()
    tab.load_sample("Take him alive")
    wait_for_offline_copy(tab)
    tab.page.evaluate("caches.open('another site').then(() => {})")

    old = static_host.files["web/scripts/host.js"]
    publish(static_host, 2)
    new, static_host.files["web/scripts/host.js"] = static_host.files["web/scripts/host.js"], old  # Half uploaded.
    assert look_for_update(tab) == "redundant"
    static_host.files["web/scripts/host.js"] = new
    assert look_for_update(tab) == "installed"
    expect(tab.part("standing")).to_contain_text("A new version is ready")
    assert tab.page.evaluate("window.version") is None
    with tab.page.expect_navigation():
        tab.press("standing", "Update")
    expect(tab.started().row("Orc")).to_be_visible()
    assert tab.page.evaluate("window.version") == 2

    publish(static_host, 3)
    tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(tab.part("standing")).to_contain_text("A new version is ready", timeout=STARTING)
    tab.page.reload(wait_until="commit")
    expect(tab.started().row("Orc")).to_be_visible()
    assert tab.page.evaluate("window.version") == 3
    assert sorted(name.split()[0] for name in tab.page.evaluate("caches.keys()")) == ["another", "tussle"]
    tab.errors[:] = [each for each in tab.errors if "integrity" not in each]


def test_two_tabs_share_their_fights_and_another_folder_has_its_own(site_tab):
    one = site_tab(**NO_WORKER).visit().started()
    one.load_sample("Take him alive")
    two = site_tab(one).visit("index.html").started()
    add_five = """(tab) => { window.added = import("./web/scripts/http.js").then(async ({ call }) => {
      for (const id of [1, 2, 3, 4, 5].map((number) => tab + number)) {
        const body = { action: { type: "setup" }, combatants: [{ id }] };
        const add = () => call("POST", "encounters/Take him alive/actions", body)
          .catch((error) => error.document.code === "storage_busy" ? add() : Promise.reject(error));
        await add();
      }
    }); }"""
    one.page.evaluate(add_five, "one")
    two.page.evaluate(add_five, "two")
    for tab in (one, two):
        tab.page.evaluate("added")
        expect(tab.part("roster").locator(".name")).to_have_count(12)
    numbers = [chunk["number"] for chunk in stored_chunks(one.page)]
    assert numbers == list(range(numbers[0], 12))

    # A preference in one tab must not sign the other out, though neither has a key.
    one.page.get_by_label("Theme").select_option("dark")
    one.press("bar", "End round")
    expect(two.part("bar")).to_contain_text("Round 2")
    two.visit(folder="another").started()
    expect(two.page.get_by_role("heading", name="Start a fight")).to_be_visible()


def test_backups_and_a_full_storage_on_plain_http(site_tab, tmp_path):
    tab = site_tab(**DESKTOP)
    tab.page.add_init_script(PLAIN_HTTP + FULL_WHILE_ASKED)
    tab.visit("#key=secret").started()
    expect(tab.page.get_by_role("alert")).to_contain_text("That link is for a Tussle service")
    assert "secret" not in tab.page.url
    tab.grab_the_orc()
    for name, says in {"Share": "service", "Foundry": "service", "Webhooks": "service", "Install": "https"}.items():
        tab.menu(name)
        expect(tab.part("dialog")).to_contain_text(says)
        tab.submit("Close")
    expect(tab.page.get_by_text(re.compile("Sign out|Players see"))).to_have_count(0)

    tab.page.evaluate("window.isFull = true")
    tab.press("bar", "Undo")
    expect(tab.page.get_by_role("alert")).to_contain_text("no room to save that, so nothing was changed")
    expect(tab.picture("Brom grabs Orc.")).to_be_visible()
    tab.page.evaluate("window.isFull = false")

    tab.menu("Backup")
    backup = tab.download_backup(tmp_path / "backup")
    assert tab.serious_findings() == []
    with closing(sqlite3.connect(backup)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    for name, content in {"empty": b"", "notes.txt": b"Brom", "cut": backup.read_bytes()[:9000]}.items():
        tab.restore({"name": name, "mimeType": "text/plain", "buffer": content})
        expect(tab.part("dialog")).to_contain_text("is not a Tussle backup. Nothing was changed.")
    encounters = tab.page.get_by_label("Encounter", exact=True)
    tab.restore(SERVICE_BACKUP)
    expect(tab.part("dialog")).to_contain_text("Restored “database-0001.sqlite3”.")
    expect(encounters).not_to_contain_text("Take him alive")
    tab.press("dialog", "Go back to before the restore")
    expect(encounters).to_have_text("Take him alive")
    tab.submit("Close")

    tab.press("bar", "Undo")
    expect(tab.picture("Brom grabs Orc.")).to_have_count(0)
    tab.menu("Backup")
    tab.restore(backup)
    expect(tab.picture("Brom grabs Orc.")).to_be_visible()


def test_a_refused_storage_is_explained_and_play_goes_on_unsaved(site_tab):
    tab = site_tab(**NO_WORKER)
    tab.page.add_init_script("IDBFactory.prototype.open = () => { throw new DOMException('No.', 'SecurityError'); }")
    tab.visit().failed("does not let Tussle use its storage")
    assert tab.serious_findings() == []
    tab.click("Play without saving")
    tab.started().grab_the_orc()
    expect(tab.part("standing")).to_contain_text("Nothing is being saved")


def test_damaged_fights_are_left_alone_until_a_backup_replaces_them(site_tab):
    tab = site_tab(**NO_WORKER).park()
    damaged = stored_chunks(tab.page, put=[{"number": 7, "text": "AAAA"}])
    tab.visit().failed("missing or damaged")
    tab.click("Start afresh…")
    tab.submit("Cancel")
    assert stored_chunks(tab.page) == damaged
    tab.click("Restore a backup…")
    tab.restore(SERVICE_BACKUP, is_asked=False)
    expect(tab.part("dialog")).to_contain_text("Restored")
    tab.submit("Close")
    expect(tab.part("roster")).to_be_visible()


@pytest.mark.parametrize(("lost", "says"), [("engine.js", "folder “engine”"), ("app.bin", "app.bin could not be")])
def test_a_missing_file_is_named(site_tab, static_host, lost, says):
    del static_host.files[f"engine/{lost}"]
    tab = site_tab(**NO_WORKER).visit()
    tab.failed(says)
    expect(tab.page.get_by_role("button", name="Try again")).to_be_visible()
    tab.allow_failed_requests("404")


def test_a_page_opened_from_a_disk_says_that_it_needs_a_host(site_tab, site_folder):
    tab = site_tab(**NO_WORKER)
    tab.page.goto((site_folder / "index.html").as_uri())
    expect(tab.page.get_by_text("browsers do not run it from a disk")).to_be_visible()
    tab.errors.clear()
