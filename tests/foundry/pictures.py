"""Takes the manual's pictures of Foundry, in the stand-in: `python -m tests.foundry.pictures`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from tests.foundry import plays
from tests.foundry.table import Table
from tests.support.chromium import find_chromium
from tests.support.service import Service

IMAGES = Path(__file__).parents[2] / "docs" / "images"


def pairing(table, referee):
    referee.tool("Connection").choose("Test Connection")
    expect(referee.window()).to_contain_text("Connected")
    referee.window().screenshot(path=IMAGES / "foundry-pairing.png")
    referee.choose("Close")


def fight(table, referee):
    plays.enlist(table, "Brand", "Ogre", "Cora", "Bandit 1")
    for grabber, target in (("Brand", "Ogre"), ("Cora", "Bandit 1")):
        plays.act(table, "grab", grabber, target, {grabber: {"attack": 17}, target: plays.MISS})
    for ogre in ({"attack": 15, "binding": [3, 4]}, {"attack": 4}):
        hits = {"Brand": {"attack": 16, "binding": 4}, "Cora": {"attack": 14, "binding": 5}}
        plays.act(table, "end_round", dice=hits | {"Ogre": ogre, "Bandit 1": {"attack": 6}})
    table.wait_for_feed()
    referee.press("Wrestling Panel").page.screenshot(path=IMAGES / "foundry-table.png")
    referee.choose("Close")


def intent(table, referee):
    referee.select("Cora").press("Intent").window().screenshot(path=IMAGES / "foundry-intent.png")


def main():
    with TemporaryDirectory() as scratch, Service(Path(scratch) / "data") as service, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        with Table(browser, service) as table:
            for take in (pairing, fight, intent):
                take(table, table.referee)


if __name__ == "__main__":
    main()
