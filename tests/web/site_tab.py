"""Drives the static site in Chromium. Its requests never reach the network, so dice are fixed by typing them in."""

from playwright.sync_api import expect

from tests.web.tab import Tab

STARTING = 180_000  # Milliseconds. The engine's start takes seconds of CPU, which a loaded machine spreads out.

# Runs `work(store)` on the site's own database, by the names that every release has to keep.
_IN_THE_STORE = """(given) => new Promise((resolve, reject) => {
  const opening = indexedDB.open("tussle:/games/tussle/");
  opening.onupgradeneeded = () => opening.result.createObjectStore("chunks", { keyPath: "number" });
  opening.onerror = () => reject(opening.error);
  opening.onsuccess = () => {
    const transaction = opening.result.transaction("chunks", "readwrite"), store = transaction.objectStore("chunks");
    for (const chunk of given) store.put(chunk);
    const all = store.getAll();
    transaction.oncomplete = () => { opening.result.close(); resolve(all.result); };
  };
})"""


def stored_chunks(page, put=()):
    return page.evaluate(_IN_THE_STORE, list(put))


class SiteTab(Tab):
    def __init__(self, context, host):
        super().__init__(context, None)
        self.host = host

    def visit(self, ending="", **where):
        self.page.goto(self.host.address(**where) + ending)
        return self

    def park(self):
        """Goes to the site's origin without starting it."""
        return self.visit("web/icons/grappling.svg")

    def started(self):
        expect(self.page.get_by_role("button", name="Backup", exact=True, include_hidden=True)).to_be_attached(
            timeout=STARTING
        )
        return self

    def failed(self, why):
        expect(self.page.locator("main .notice")).to_contain_text(why, timeout=STARTING)

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def menu(self, name):
        if self.page.get_by_role("button", name="Menu", expanded=False).is_visible():
            self.click("Menu")
        self.click(name)

    def roll(self, *faces):
        for face in faces:
            asking = self.part("dialog").element_handle()
            self.part("dialog").get_by_role("spinbutton").fill(str(face))
            self.press("dialog", "Use this roll")
            asking.wait_for_element_state("hidden")

    def grab_the_orc(self):
        self.load_sample("Take him alive")
        if self.button("bar", "More").is_visible():
            self.press("bar", "More")
        self.use_real_dice("Brom", "Orc")
        self.press("moves", "Grab Orc")
        self.roll(15)
        expect(self.picture("Brom grabs Orc.")).to_be_visible()

    def download_backup(self, file):
        with self.page.expect_download() as caught:
            self.press("dialog", "Download a backup")
        caught.value.save_as(file)
        return file

    def restore(self, file, is_asked=True):
        self.page.get_by_label("Restore a backup").set_input_files(file)
        if is_asked:
            self.press("dialog", "Restore")
