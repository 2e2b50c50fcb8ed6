"""Damage goes through the system's own call, once, and undo gives back exactly what was taken."""

import pytest
from playwright.sync_api import expect

from tests.foundry import cast, plays
from tests.foundry.plays import both_generations
from tests.support.sheets import item


def strike(table, damage, target="Bandit 1"):
    table.load_dice({"Hob": {"attack": 20, "damage": damage}})
    return table.referee.select("Hob").target(target).press("Attack")


@both_generations
def test_undo_restores_the_exact_earlier_state_and_marks_the_card_and_a_stale_undo_is_refused(table, referee, cora):
    def everything():
        state = {name: table.state()[name] for name in ("tokens", "links", "wrestlers", "round")}
        actor = cora.run("return token.actor.toObject().system", "Bandit 1")
        return state, actor, cora.square("Bandit 1"), cora.icons("Bandit 1"), cora.icons("Cora")

    plays.ready_to_throw(table, "Bandit 1", "Cora")
    before = everything()
    referee.press("End Round").press_on_card("Apply 3 damage")
    assert (cora.hit_points("Bandit 1"), cora.square("Bandit 1")) == (5, (4, 4))

    referee.click(referee.cards.get_by_role("button", name="Undo").first)
    referee.expect_notice("Undo the later actions first")
    assert cora.icons("Bandit 1") == ["prone"]

    referee.press_on_card("Undo")
    assert everything() == before
    for seat in table.seats:
        undone = seat.cards.filter(has=seat.page.get_by_text("Undone", exact=True))
        expect(undone).to_contain_text("Cora throws Bandit 1")
        expect(undone.get_by_role("button")).to_have_count(0)


def test_hit_points_change_only_when_asked_and_only_once_across_two_referees(table, referee):
    assistant = table.join("assistant")
    strike(table, 3)
    assert referee.hit_points("Bandit 1") == 8
    for seat in (assistant, referee):
        seat.card_button("Apply 3 damage").dispatch_event("click")
    table.settle()
    assert (referee.hit_points("Bandit 1"), referee.hit_points("Bandit 2")) == (5, 8)
    assert referee.run("return standIn.damageCalls") == [["Bandit", 3]]
    expect(assistant.card_button("Apply 3 damage")).to_be_disabled()
    referee.reload()
    expect(referee.card_button("Apply 3 damage")).to_be_disabled()


def test_a_killing_blow_asks_first_and_its_undo_gives_back_only_what_was_lost(table, referee):
    referee.set("damage", "automatic")
    plays.hold(table, "Cora", "Bandit 1")
    strike(table, 6)
    assert referee.hit_points("Bandit 1") == 2
    strike(table, 5)
    assert referee.hit_points("Bandit 1") == 2
    referee.choose("Apply It")
    assert (referee.hit_points("Bandit 1"), referee.icons("Cora")) == (0, [])

    referee.click(referee.cards.filter(has_text="Apply 5 damage").get_by_role("button", name="Undo"))
    assert referee.hit_points("Bandit 1") == 2
    assert referee.icons("Cora") == [plays.GRAPPLING, plays.HELD]


def test_a_coup_de_grace_asks_first(table, referee, brand):
    plays.maneuver(table, "Brand", "choke", "Drunk", effect=5)
    plays.act(table, "end_round")
    table.wait_for_feed()
    brand.target("Drunk").press("Wrestling Actions").choose("Coup de grace").choose("Cancel")
    assert "dead" not in brand.icons("Drunk")
    brand.press("Wrestling Actions").choose("Coup de grace").choose("Coup de grace")
    assert "dead" in brand.icons("Drunk")


def test_a_round_in_which_someone_would_suffocate_asks_first(table, referee):
    plays.set_options(table, rounds_per_turn=2)
    plays.maneuver(table, "Brand", "choke", "Bandit 1", effect=6)
    referee.press("End Round").press("End Round").choose("Someone Gives Aid")
    assert not {"tussle-suffocating", "dead"} & set(referee.icons("Bandit 1"))
    referee.press("Undo").press("Undo").press("End Round").choose("Let It Happen")
    assert "dead" in referee.icons("Bandit 1")


@pytest.mark.parametrize(
    ("system", "types", "path", "points", "wounded"),
    [
        ("dnd5e", ("character", "npc"), "attributes.hp", {"value": 9, "temp": 2, "max": 12}, {"value": 8, "temp": 0}),
        ("shadowdark", ("Player", "NPC"), "attributes.hp", {"value": 9, "max": 12}, {"value": 6}),
        ("basicfantasyrpg", ("character", "monster"), "hitPoints", {"value": 9, "max": 12}, {"value": 6}),
    ],
)
def test_each_systems_way_of_taking_damage_is_used_and_undone(new_table, system, types, path, points, wounded):
    names = ("Hob", "Ogre")
    actors = [cast.owned(item(name, type, {path: points})) for name, type in zip(names, types, strict=True)]
    tokens = [cast.token("Hob", "Hob", 1, 1, linked=True), cast.token("Ogre", "Ogre", 2, 1)]
    table = new_table(cast.world(system, actors, tokens))
    referee = table.referee
    referee.set("damage", "automatic")
    corrections = {"weapon": [{"kind": "small", "damage": "1d4"}], "damage_bonus": [0]}
    referee.do("await token.actor.setFlag('tussle', 'corrections', corrections)", "Hob", corrections=corrections)

    strike(table, 3, "Ogre")
    table.wait_for_feed()
    assert referee.run(f"return token.actor.system.{path}", "Ogre") == points | wounded
    referee.press("Undo")
    assert referee.run(f"return token.actor.system.{path}", "Ogre") == points
