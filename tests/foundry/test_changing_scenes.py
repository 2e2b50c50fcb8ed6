"""A linked character has one state, on whatever scene, and the token that wrestled is the one that moves."""

import pytest
from playwright.sync_api import expect

from tests.foundry import cast, plays
from tests.foundry.cast import doc_id
from tests.foundry.plays import GRAPPLING, HELD, MISS

CRIPPLED = "tussle-crippled"


@pytest.fixture
def table(new_table):
    """Brand, Dell and Hob have a token on the Road already."""
    world = cast.world()
    party = [cast.token(f"Road {name}", name, 1, row, linked=True) for row, name in enumerate(("Dell", "Hob", "Brand"))]
    world["Scene"][1]["tokens"] = [each | {"name": each["name"][5:]} for each in party]
    world["Scene"][1]["tokens"].append(cast.token("Robber", "Bandit", 2, 1))
    return new_table(world)


def on_the_road(table, path=""):
    return table.service.request("GET", f"/v1/encounters/keep.{doc_id('Road')}{path}").json()


def test_a_hold_ends_with_a_card_when_its_victim_is_put_on_another_scene(table, referee, cora):
    plays.hold(table, "Cora", "Ogre")
    for seat in table.seats:
        seat.view("Road")
    referee.place("Cora", "Road Cora")
    assert (cora.icons("Road Cora"), cora.can_move("Road Cora"), table.state()["links"]) == ([], True, [])
    expect(cora.cards.last).to_contain_text("Cora leaves the fight")


def test_looking_at_another_scene_ends_no_hold_and_frees_no_token_there(table, referee, brand):
    plays.hold(table, "Brand", "Ogre")
    for seat in table.seats:
        seat.view("Road")
    assert (brand.icons("Road Brand"), brand.can_move("Road Brand")) == ([GRAPPLING, HELD], False)


@pytest.mark.parametrize(
    "leave",
    [
        lambda referee: referee.select("Road Brand").press("Use Ability").choose("Use a spell"),
        lambda referee: referee.press("Clear All"),
        lambda referee: referee.do("await canvas.scene.update({ active: true })"),
        lambda referee: referee.do("await token.update({ x: 300 })", "Road Brand"),
    ],
    ids=["acting", "clear all", "activating", "moving"],
)
def test_a_hold_that_is_left_behind_ends(table, referee, leave):
    plays.hold(table, "Brand", "Ogre")
    referee.view("Road")
    leave(referee)
    assert (referee.icons("Road Brand"), table.token("Ogre")["statuses"]) == ([], [])


def test_a_player_cannot_slip_a_hold_on_the_active_scene_by_acting_on_another(table, referee, brand):
    referee.do("await canvas.scene.update({ active: true })")
    plays.hold(table, "Brand", "Ogre")
    brand.view("Road")
    brand.select("Road Brand").target("Robber").press("Attack").expect_notice("in a hold on the scene")
    assert brand.icons("Road Brand") == [GRAPPLING, HELD]


def test_lasting_conditions_go_along_and_no_undo_takes_them_away(table, referee):
    plays.adjust(table, "Dell", "unconscious")
    plays.adjust(table, "Hob", "crippled", "prone")
    referee.view("Road")
    referee.select("Road Dell").target("Robber").press("Attack").expect_notice("Dell")
    referee.select("Road Hob").press("Attack")
    [attack] = [entry for entry in on_the_road(table, "/log")["entries"] if entry["action"]["type"] == "attack"]
    to_hit = next(roll for roll in attack["rolls"] if roll["for"] == "attack")
    assert attack["action"]["actor"] == table.id("Hob")
    assert "Crushed ribs" in [modifier["label"] for modifier in to_hit["modifiers"]]

    referee.press("Undo").press("Undo").expect_notice("nothing to undo")
    assert referee.icons("Road Hob") == ["prone", CRIPPLED]
    referee.press("Recover").choose("Stand up")
    assert referee.icons("Road Hob") == [CRIPPLED]

    referee.view("Cave")
    referee.select("Hob").press("Recover")
    assert referee.icons("Hob") == []
    assert table.id("Hob") not in on_the_road(table)["tokens"]


def test_an_unconscious_character_cannot_walk_on_another_scene(table, referee, brand):
    plays.adjust(table, "Hob", "unconscious")
    brand.view("Road")
    assert not brand.can_move("Road Hob")


def test_conditions_outlast_the_token_and_the_scene_that_they_were_gained_on(table, referee):
    plays.hold(table, "Hob", "Bandit 1")
    plays.adjust(table, "Hob", "crippled")
    plays.adjust(table, "Dell", "unconscious")
    referee.select("Hob").key("Delete")
    referee.view("Road")
    referee.do("await game.scenes.contents[0].delete()")
    assert (referee.icons("Road Hob"), referee.icons("Road Dell")) == ([CRIPPLED], ["unconscious"])
    referee.select("Road Hob").target("Road Dell").press("Attack")
    assert sorted(token["statuses"] for token in on_the_road(table)["tokens"].values()) == [
        ["crippled"],
        ["unconscious"],
    ]


def test_of_two_tokens_of_one_character_the_one_that_wrestled_is_thrown(table, referee):
    referee.place("Hob", "Second Hob", 3, 4)
    table.load_dice({"Bandit 1": {"attack": 20}, "Hob": MISS})
    referee.select("Bandit 1").target("Second Hob").press("Grab")
    table.load_dice({"Bandit 1": {"attack": 20}, "Hob": MISS})
    referee.press("End Round")
    plays.act(table, "adjust", target="Hob", binding=30)
    plays.act(table, "declare", "Bandit 1", "Hob", intent="throw", distance=10)
    table.wait_for_feed()
    referee.reload()
    table.load_dice({"Bandit 1": {"attack": 20}, "Hob": MISS})
    referee.select("Hob").press("End Round")
    assert (referee.square("Hob"), referee.square("Second Hob")) == ((1, 2), (5, 4))
    assert referee.press("Undo").square("Second Hob") == (3, 4)
