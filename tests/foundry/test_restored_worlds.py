"""A world that is restored or copied, and a service whose database is."""

from playwright.sync_api import expect

from tests.foundry import plays
from tests.foundry.plays import GRAPPLING, HELD, MISS, PINNED, built_in_only, service_only
from tests.support.service import run_tussle


def backed_up_and_then_thrown(table):
    """Returns the world as it was just before Cora threw the bandit."""
    table.referee.set("damage", "automatic")
    plays.ready_to_throw(table, "Bandit 1", "Cora")
    world = table.back_up()
    table.referee.press("End Round")
    assert (table.referee.hit_points("Bandit 1"), table.referee.square("Bandit 1")) == (5, (4, 4))
    table.referee.leave()
    return world


@built_in_only
def test_a_restored_world_has_its_fights_as_they_then_were(table, new_table):
    restored = new_table(backed_up_and_then_thrown(table))
    referee = restored.referee
    assert (referee.icons("Bandit 1"), referee.notices) == ([GRAPPLING, HELD, PINNED], [])
    referee.press("Undo").press("Undo")
    assert referee.icons("Bandit 1") == [GRAPPLING, HELD]


@service_only
def test_a_restored_world_does_not_repeat_the_services_later_cards_damage_and_throws(table, new_table):
    world = backed_up_and_then_thrown(table)
    plays.act(table, "adjust", target="Cora", add=["prone"])
    restored = new_table(world)
    referee = restored.referee
    restored.wait_for_feed()
    referee.expect_notice("restored from a backup")
    assert (referee.hit_points("Bandit 1"), referee.square("Bandit 1")) == (8, (2, 4))
    assert (referee.icons("Bandit 1"), referee.icons("Cora")) == (["prone"], ["prone"])
    expect(referee.cards).to_have_count(len(world["ChatMessage"]) + 1)


def test_a_world_copied_under_another_id_plays_on_apart_from_its_original(table, new_table):
    plays.hold(table, "Ogre", "Brand")
    world = table.back_up()
    table.referee.leave()
    copy = new_table(world | {"id": "keep-copy"})
    referee = copy.referee
    assert (referee.icons("Ogre"), referee.icons("Brand")) == ([GRAPPLING, HELD], [GRAPPLING])
    expect(referee.cards.last).to_contain_text("Referee")
    referee.press("Undo")
    assert referee.icons("Ogre") == [GRAPPLING]
    referee.press("Clear All")
    assert (referee.icons("Ogre"), referee.icons("Brand"), referee.notices) == ([], [], [])
    encounters = [each["id"] for each in copy.service.request("GET", "/v1/encounters").json()["encounters"]]
    assert set(encounters) == {copy.encounter} if table.built_in else table.actions() == ["grab", "end_round"]


@service_only
def test_the_tokens_follow_a_restored_service_whose_cursor_has_caught_up(table, referee, tmp_path):
    service, backup = table.service, tmp_path / "backup.sqlite3"
    plays.grab(table, "Ogre", "Brand")
    run_tussle("backup", backup, "--data-dir", service.data_dir, check=True)
    plays.act(table, "end_round", dice={"Brand": {"attack": 20}, "Ogre": MISS})
    table.wait_for_feed()
    referee.leave()
    service.kill()
    run_tussle("restore", backup, "--data-dir", service.data_dir, check=True)
    service.start()
    plays.act(table, "release", "Brand", "Ogre")
    referee = table.join("referee")
    table.wait_for(lambda: referee.cards.count() == 4, "the card of the action since the restore")
    table.settle()
    assert HELD not in referee.icons("Ogre")
