"""Stores a Foundry world with this release, for a new format: `python -m tests.released.store_world FILE`."""

import json
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.foundry import plays
from tests.foundry.built_in import BuiltIn
from tests.foundry.table import Table
from tests.support.cast import HEADBUTT
from tests.support.chromium import find_chromium
from tussle.browser.build import engine_files


def play(table):
    """Leaves the ogre held, and a bandit thrown and hurt by the latest action."""
    referee = table.referee
    referee.set("damage", "automatic")
    referee.do("await token.baseActor.setFlag('tussle', 'corrections', { size: ['huge'] })", "Ogre")
    table.service.request("PUT", "/v1/tables/headbutt", json=HEADBUTT).raise_for_status()
    plays.set_options(table, public_odds=True)
    referee.tool("Begin Combat")
    plays.ready_to_throw(table, "Bandit 1", "Cora")
    plays.grab(table, "Ogre", "Brand")
    hits = {"Cora": {"attack": 20, "damage": 3}, "Brand": {"attack": 20, "binding": 1}}
    table.load_dice(hits | {"Bandit 1": plays.MISS, "Ogre": plays.MISS})
    referee.tool("Next Round")


def main(file):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        with Table(browser, BuiltIn(engine_files(), warm=False), 14) as table:
            play(table)
            Path(file).write_text(json.dumps(table.back_up()) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
