"""The module lives with what each game system does of its own accord."""

import pytest

from tests.foundry import cast, plays
from tests.foundry.plays import both_generations, service_only
from tests.support import sheets

DAGGER = {"weapon": [{"kind": "small", "damage": "1d12"}], "damage_bonus": [0]}
WHOLE = """
    const { system, effects } = token.actor.toObject();
    return { system, effects, skulls: game.combats.contents[0].combatants.map((entry) => entry.defeated) };
"""


def hob_and(new_table, system, victim, *, hob=None, linked=False, **token):
    """Hob, who has a dagger unless he brings his own sheet, stands next to a victim named Ogre."""
    hob = hob or {**victim, "flags": {"tussle": {"corrections": DAGGER}}}
    actors = [cast.owned({**hob, "name": "Hob"}, "brand"), cast.owned({**victim, "name": "Ogre"})]
    tokens = [cast.token("Hob", "Hob", 1, 1, linked=True), cast.token("Ogre", "Ogre", 2, 1, linked=linked, **token)]
    table = new_table(cast.world(system, actors, tokens))
    table.referee.select("Hob").target("Ogre")
    return table


def strike(table, damage):
    table.load_dice({"Hob": {"attack": 20, "damage": damage}})
    return table.referee.press("Attack").press_on_card("damage")


def undo(table):
    table.referee.press("Undo")
    table.wait_for_feed()


def points(value, path="attributes.hp"):
    return {path: {"value": value, "max": 20}}


@pytest.mark.parametrize(
    ("system", "setting", "victim", "marks"),
    [
        ("shadowdark", None, sheets.shadowdark_npc(points(3)), ["dead"]),
        ("shadowdark", None, sheets.shadowdark_player(points(3)), ["prone", "unconscious"]),
        ("dcc", "autoApplyDeadStatus", sheets.dcc_npc(points(3)), ["dead"]),
        ("dcc", "enableDeathClock", sheets.dcc_player(points(3)), ["dying"]),
        (
            "wwn",
            "replaceStrainWithWounds",
            sheets.wwn1_character(points(3, "hp") | {"hp.wounds": 1, "hp.injuries": 0}),
            [],
        ),
    ],
    ids=["shadowdark-monster", "shadowdark-character", "dcc-monster", "dcc-death-clock", "wwn-injuries"],
)
def test_undoing_a_killing_blow_takes_back_what_the_system_made_of_it(new_table, system, setting, victim, marks):
    table = hob_and(new_table, system, victim, linked=victim["type"] != "NPC")
    referee = table.referee.tool("Begin Combat")
    if setting:
        referee.do("await game.settings.set(game.system.id, setting, true)", setting=setting)
    referee.hud("Ogre", "sleep")
    before = referee.run(WHOLE, "Ogre")

    referee.select("Hob")
    strike(table, 5).choose("Apply It")
    assert referee.icons("Ogre") == sorted([*marks, "sleep"]) or marks == ["dying"]
    assert referee.run(WHOLE, "Ogre") != before
    referee.reload()
    undo(table)
    assert referee.run(WHOLE, "Ogre") == before
    assert table.token("Ogre")["can_move"]


@service_only
def test_undo_leaves_dead_whoever_a_later_blow_would_have_killed_anyway(new_table):
    table = hob_and(new_table, "dcc", sheets.dcc_npc(points(3)))
    table.referee.do("await game.settings.set('dcc', 'autoApplyDeadStatus', true)")
    strike(table, 5).choose("Apply It").do("await token.actor.applyDamage(9, 1)", "Ogre")
    undo(table)
    assert table.referee.icons("Ogre") == ["dead"]


def test_hit_points_that_were_rolled_only_in_memory_outlast_the_first_icon(new_table):
    table = hob_and(new_table, "basicfantasyrpg", sheets.basic_monster(), hob=sheets.basic_character())
    placed = [cast.token(name, "Ogre", 1, row) for name, row in (("Boar", 2), ("Sow", 3))]
    referee = table.referee
    referee.do("await canvas.scene.createEmbeddedDocuments('Token', placed, { keepId: true })", placed=placed)
    boar = referee.run("return token.uuid", "Boar")
    referee.run(
        "standIn.dice = dice", dice=[{"by": boar, "for": "attack", "faces": [1]}, *table.dice({"Hob": {"attack": 20}})]
    )
    referee.target("Boar").press("Grab")
    assert referee.icons("Boar") == [plays.GRAPPLING]
    referee.reload()
    for name in ("Boar", "Sow"):
        assert referee.run("return token.actor.system.hitPoints", name) == {"value": 15, "max": 15}
    assert referee.run("return token.baseActor.system.hitPoints.value", "Boar") is None


def test_damage_in_dcc_posts_no_message_in_the_creatures_name(new_table):
    table = hob_and(new_table, "dcc", sheets.dcc_npc(), displayName=cast.NAME_FOR_NOBODY)
    table.referee.roll_mode("blind")
    strike(table, 3)
    assert table.referee.run("return token.actor.system.attributes.hp.value", "Ogre") == 15
    assert table.referee.run("return game.messages.filter((message) => !message.whisper.length).length") == 0


def fifth_edition(new_table, traits, *properties):
    sword = sheets.weapon_5e(
        "Sword", "martialM", 1, 12, **{"damage.base.types": ["slashing"], "properties": properties}
    )
    hob = sheets.character_5e({"abilities.str.value": 10, "abilities.dex.value": 10}, items=[sword])
    return hob_and(new_table, "dnd5e", sheets.npc_5e(points(7) | {"traits.size": "med"} | traits), hob=hob)


def hit_points_5e(table):
    return table.referee.run("return token.actor.system.attributes.hp.value", "Ogre")


@service_only
@pytest.mark.parametrize(
    ("traits", "properties", "damage", "left"),
    [
        ({"traits.dr.value": ["slashing"], "traits.di.value": ["bludgeoning"]}, [], 8, 3),
        ({"traits.di": {"value": ["slashing"], "bypasses": ["mgc"]}}, [], 4, 7),
        ({"traits.di": {"value": ["slashing"], "bypasses": ["mgc"]}}, ["mgc"], 4, 3),
    ],
    ids=["resistant", "immune", "magic-weapon"],
)
def test_a_weapon_in_fifth_edition_meets_resistance_to_its_own_type(new_table, traits, properties, damage, left):
    table = fifth_edition(new_table, traits, *properties)
    strike(table, damage)
    assert hit_points_5e(table) == left
    undo(table)
    assert hit_points_5e(table) == 7


def test_a_fall_in_fifth_edition_is_bludgeoning_and_asks_first_if_vulnerability_makes_it_lethal(new_table):
    table = fifth_edition(new_table, {"traits.dv.value": ["bludgeoning"]})
    table.referee.set("damage", "automatic")
    plays.ready_to_throw(table, "Ogre", "Hob", damage=4)
    table.referee.press("End Round")
    assert hit_points_5e(table) == 7
    table.referee.choose("Apply It")
    assert hit_points_5e(table) == 0


def test_the_prone_that_fifth_edition_adds_to_unconscious_goes_with_it(new_table):
    table = fifth_edition(new_table, {})
    plays.enlist(table, "Ogre")
    plays.act(table, "adjust", target="Ogre", add=["unconscious"])
    table.wait_for_feed()
    assert table.referee.icons("Ogre") == ["prone", "unconscious"]
    undo(table)
    assert table.referee.icons("Ogre") == []


@service_only
@both_generations
def test_a_status_that_the_system_adds_late_is_listed_once(new_table):
    table = hob_and(new_table, "dcc", sheets.dcc_npc())
    for seat in (table.referee, table.join("brand")):
        seat.token("Hob").click(button="right")
        assert seat.page.locator("#hud").get_by_role("button", name="disarmed").all_inner_texts() == ["disarmed"]
