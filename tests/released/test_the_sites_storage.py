"""What the static site kept in a browser: its IndexedDB chunks and its localStorage, in the middle of a clinch."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.site_tab import stored_chunks

pytestmark = pytest.mark.browser

STORED = json.loads((Path(__file__).parent / "site-storage-1.json").read_text(encoding="utf-8"))


def test_the_fight_opens_with_its_preferences_and_plays_on(site_tab):
    tab = site_tab(service_workers="block").park()
    stored_chunks(tab.page, put=STORED["chunks"])
    tab.page.evaluate("(items) => { Object.assign(localStorage, items); }", STORED["localStorage"])
    tab.visit().started()
    expect(tab.page.get_by_label("Encounter", exact=True)).to_have_value("Take him alive")
    expect(tab.page.get_by_label("Theme")).to_have_value("dark")
    expect(tab.row("Orc")).to_contain_text("8 / 11")

    tab.press("bar", "End round")
    tab.roll(15, 2, 6)
    expect(tab.row("Orc")).to_contain_text("Pinned")
    for binding in ("8 / 11", "0 / 11"):
        tab.press("bar", "Undo")
        expect(tab.row("Orc")).to_contain_text(binding)
