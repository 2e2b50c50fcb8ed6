"""From a click on Grab to its icons, in the stand-in for Foundry, on the built-in engine and on the service."""

import json
from contextlib import contextmanager
from statistics import median

from playwright.sync_api import sync_playwright

from tests.foundry import plays
from tests.foundry.built_in import BuiltIn
from tests.foundry.table import Table
from tests.support.chromium import find_chromium
from tests.support.service import Service
from tussle.browser.build import engine_files

_GRAB = """
    standIn.skipTime(1000);
    standIn.dice = dice;
    const { api } = game.modules.get("tussle");
    let icons = 0, shown;
    const hook = Hooks.on("createActiveEffect", () => { if (++icons === 2) shown = performance.now(); });
    const clicked = performance.now();
    await api.grab();
    Hooks.off("createActiveEffect", hook);
    await api.clearAll();
    if (!shown) throw new Error("The grab showed no icons");
    return (shown - clicked) / 1000;
"""

# Their cards are passed over, since a chat log of thousands would slow the stand-in on both sides alike.
_PLAY = """
    const from = (path) => import(`/modules/tussle/scripts/${path}.js`);
    const [{ enqueue }, { postAction }, { call }, { storeFeedPosition }] = await Promise.all(
      ["referee/job-queue", "service/encounters", "service/http", "referee/feed-position"].map(from),
    );
    await enqueue(async () => {
      for (const request of requests) await postAction(canvas.scene, request);
      await storeFeedPosition(await call("GET", "/v1/changes?after=now"));
    });
"""


@contextmanager
def tables(folder):
    """A table on the built-in engine and one on the service, each with Brand about to grab the ogre."""
    with Service(folder / "data") as service, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        with Table(browser, BuiltIn(engine_files(), warm=False), 14) as built_in, Table(browser, service, 14) as served:
            for table in (built_in, served):
                table.referee.select("Brand").target("Ogre")
                seconds_to_icons(table, 20)
            yield built_in, served


def _landing(table):
    return table.dice({"Brand": {"attack": 20, "binding": 1}, "Ogre": plays.MISS})


def seconds_to_icons(table, clicks=7):
    return median(table.referee.run(_GRAB, dice=_landing(table)) for _ in range(clicks))


def play(table, actions):
    """Duels of a grab, two ends of rounds and a release."""
    plays.enlist(table, "Brand", "Ogre")
    brand, ogre = table.id("Brand"), table.id("Ogre")
    duel = [
        {"type": "grab", "actor": brand, "target": ogre},
        *[{"type": "end_round"}] * 2,
        {"type": "release", "actor": brand},
    ]
    hundred = [{"action": action, "dice": _landing(table)} for action in duel] * 25
    for _ in range(actions // 100):
        table.referee.do(_PLAY, requests=hundred)


def largest_write(table):
    """In bytes, of all that the engine has added to the world's compendium."""
    changes = (message.get("change", {}) for message in table.channel.messages)
    return max(len(json.dumps(change["data"])) for change in changes if change.get("verb") == "createPages")


def bytes_kept(table):
    return len(json.dumps(table.back_up()["packs"]))
