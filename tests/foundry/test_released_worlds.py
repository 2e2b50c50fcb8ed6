"""Worlds that releases stored, from tests/released, open and play on. Each was played as `store_world.play` does."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.foundry.plays import GRAPPLING, HELD, MISS, PINNED, built_in_only
from tests.foundry.table import Table
from tests.support.service import Service
from tussle.store.startup import FILE_NAME

RELEASED = Path(__file__).parents[1] / "released"


def stored_world(name):
    return json.loads((RELEASED / name).read_text(encoding="utf-8"))


def assert_it_plays_on(table, world):
    referee = table.referee
    table.wait_for_feed()
    assert (referee.icons("Ogre"), referee.icons("Bandit 1")) == ([GRAPPLING, HELD], ["prone"])
    assert (referee.hit_points("Bandit 1"), referee.square("Bandit 1")) == (5, (4, 4))
    expect(referee.cards).to_have_count(len(world["ChatMessage"]))
    expect(referee.cards.last).to_contain_text("Referee")
    assert table.service.request("GET", "/v1/options").json()["stated"] == {"public_odds": True}
    assert table.service.request("GET", "/v1/tables/headbutt").ok
    assert referee.run("return game.settings.get('tussle', 'damage')") == "automatic"

    referee.press_on_card("Undo")
    assert referee.icons("Bandit 1") == [GRAPPLING, HELD, PINNED]
    assert (referee.hit_points("Bandit 1"), referee.square("Bandit 1")) == (8, (2, 4))
    table.load_dice({"Hob": {"attack": 20}, "Ogre": MISS})
    referee.select("Hob").target("Ogre").press("Grab")
    sizes = {each["name"]: each["size"] for each in table.state()["combatants"]}
    assert (referee.icons("Hob"), sizes["Ogre"]) == ([GRAPPLING], "huge")
    referee.press("Clear All")
    assert (referee.icons("Ogre"), referee.icons("Bandit 1"), referee.notices) == ([], [], [])


@built_in_only
def test_a_world_that_the_built_in_engine_stored_plays_on(new_table):
    world = stored_world("world-built-in-1.json")
    assert_it_plays_on(new_table(world), world)


@pytest.mark.browser
def test_a_world_of_the_first_release_stays_on_its_service_and_plays_on(browser, data_dir):
    world = stored_world("world-service-1.json")
    data_dir.mkdir()
    shutil.copy(RELEASED / "world-service-1.sqlite3", data_dir / FILE_NAME)
    with Service(data_dir) as service, Table(browser, service, 14, world) as table:
        assert_it_plays_on(table, world)
        assert table.referee.run("return [standIn.enginesStarted, game.packs.size]") == [0, 0]
