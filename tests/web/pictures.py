"""Takes the manual's pictures of the web page: `python -m tests.web.pictures`."""

import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from tests.support.service import Service
from tests.web.tab import PHONE, Tab, make_link

IMAGES = Path(__file__).parents[2] / "docs" / "images"


def pile_on_the_ogre(referee):
    referee.load_sample("Three on an ogre")
    referee.press("rule-set-offer", "Not now")
    for name in ("Brom", "Cora", "Dell"):
        referee.pick(name, "Ogre")
        referee.dice(ogre_attack=2, **{f"{name.lower()}_attack": 17}).play("moves", "Grab Ogre")
    hits = {"brom_attack": 18, "brom_binding": 5, "cora_attack": 17, "cora_binding": 5}
    referee.dice(**hits, dell_attack=4, ogre_attack=14, ogre_binding=[1, 2]).play("bar", "End round")
    referee.pick("Brom", "Ogre")
    referee.page.get_by_label("Show chart").check()
    expect(referee.part("chart")).to_contain_text("An estimate")


def main():
    with TemporaryDirectory() as scratch, Service(Path(scratch) / "data") as service, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which(os.environ.get("CHROMIUM", "chromium")))
        desktop = browser.new_context(viewport={"width": 1360, "height": 1220}, reduced_motion="reduce")
        referee = Tab(desktop, service).open()
        pile_on_the_ogre(referee)
        referee.page.screenshot(path=IMAGES / "web-page.png")

        phone = browser.new_context(**PHONE, device_scale_factor=2, color_scheme="dark", reduced_motion="reduce")
        player = Tab(phone, service).open(make_link(referee, "The player of Brom"))
        expect(player.button("moves", "Bind Ogre")).to_be_visible()
        player.page.screenshot(path=IMAGES / "web-phone.png")


if __name__ == "__main__":
    main()
