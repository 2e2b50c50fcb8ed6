"""Draws the manual's pictures of cards: `python -m tests.presentation.cards.gallery docs/images`, with Chromium."""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.presentation.cards.fights import BROM, CORA, ORC, Fight

STYLES = Path(__file__).parents[3] / "module_manifest" / "styles" / "cards.css"
THEMES = {"light": ("#e9e6d9", "#191813"), "dark": ("#25232b", "#e7e2d6")}
OGRE = {
    "id": "ogre",
    "name": "Ogre",
    "public_name": "Hulking figure",
    "kind": "monster",
    "size": "large",
    "hit_dice": 4,
    "armor_class": 14,
    "attack_bonus": 4,
    "assumed": ["size", "dexterity", "breathes"],
    "weapon": {"name": "club", "kind": "large", "damage": "1d10"},
}


def wrestling():
    fight = Fight(BROM, OGRE)
    yield fight.act("grab", "brom", "ogre", "ogre attack 4, brom attack 14")
    fight.act("end_round", dice="brom attack 15, brom binding 6, ogre attack 3")
    yield fight.act("end_round", dice="brom attack 12, brom binding 4, ogre attack 16")


def brawl():
    fight = Fight(BROM, CORA, ORC | {"weapon": {"name": "knife", "kind": "small"}})
    yield fight.act("maneuver", "cora", "orc", "cora attack 15, cora effect 5", maneuver="pin")
    yield fight.act("maneuver", "brom", "orc", "brom attack 12, brom effect 6", maneuver="tackle")


def page(cards, theme, columns=4):
    """Each card in a box as wide as a message in Foundry's 300 px chat."""
    paper, ink = THEMES[theme]
    box = f"box-sizing:border-box;width:290px;padding:8px;border-radius:5px;background:{paper};color:{ink}"
    boxes = "".join(f"<div style='{box}'>{each['html']}</div>" for each in cards)
    grid = f"display:inline-grid;grid-template-columns:repeat({columns},290px);align-items:start;gap:10px;padding:10px"
    body = f"<main style='{grid};background:#111;font-family:Signika,Liberation Sans,sans-serif'>{boxes}</main>"
    return f"<!doctype html><meta charset=utf-8><style>{STYLES.read_text(encoding='utf-8')}</style>{body}"


def draw(folder):
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for theme, replies in (("light", wrestling()), ("dark", brawl())):
            tab.set_content(page([each for reply in replies for each in reply["cards"]], theme))
            tab.locator(".tussle-referee .tussle-story summary").first.click()
            tab.locator("main").screenshot(path=folder / f"cards-{theme}.png")


if __name__ == "__main__":
    draw(Path(sys.argv[1]))
