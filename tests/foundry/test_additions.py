"""Seizing, rescues, captives, traps and groups, through the module's own buttons."""

import pytest
from playwright.sync_api import expect

from tests.foundry import cast, plays
from tests.foundry.plays import GRAPPLING, HELD, MISS, PINNED, service_only
from tests.support.sheets import item, ose_weapon

HIT = {"attack": 19}
SEIZED, TIED, CARRIED, SNARED = (f"tussle-{status}" for status in ("seized", "tied", "carried", "snared"))
KOBOLDS = [f"Kobold {letter}" for letter in "ABCDEFGHIJ"]


def with_seizing(actor, size, **attack):
    return actor | {"flags": {"tussle": {"corrections": {"size": [size], "seizing_attack": [attack]}}}}


@pytest.fixture
def table(new_table):
    cora = cast.character("Cora", "cora", "Cleric", 13)
    cora["items"] = [ose_weapon("Sword", "1d8", equipped=True), item("Net, weighted", "item")]
    actors = [
        cast.character("Brand", "brand", "Fighter", 16),
        cast.character("Hob", "brand", "Fighter", 11),
        cora,
        with_seizing(cast.monster("Python", "5d8", 22, 13, 4), "large", damage="1d4", each_round="2d4"),
        with_seizing(cast.monster("Octopus", "8d8", 36, 12, 7), "large", preset="tentacles"),
        cast.monster("Orc", "1d8", 6, 13, 0, ("Spear", "1d6")),
        cast.monster("Kobold", "1d4", 2, 12, 0, ("Dagger", "1d4")),
    ]
    tokens = [cast.token(name, name, column, 1, linked=True) for column, name in enumerate(("Brand", "Hob", "Cora"))]
    tokens += [cast.token(name, name, column, 0) for column, name in enumerate(("Python", "Octopus", "Orc"))]
    tokens += [cast.token(name, "Kobold", at % 5, 3 + at // 5) for at, name in enumerate(KOBOLDS)]
    return new_table(cast.world(actors=actors, tokens=tokens))


def members(entry, role):
    return [action[role] for action in entry["action"]["actions"]]


def test_a_python_seizes_a_hero_and_a_friend_frees_him(table, referee, cora):
    table.load_dice({"Python": HIT | {"damage": 3}})
    referee.select("Python").target("Brand").press("Grab").press_on_card("Apply 3 damage to Brand")
    assert (table.actions(), cora.icons("Brand")) == (["seize"], [HELD, SEIZED])
    assert (referee.hit_points("Brand"), table.token("Brand")["hit_points"]) == (9, None)
    expect(cora.press("Wrestling Panel").window().locator("legend")).to_have_text(["Python seizes Brand"])
    cora.choose("Close")

    table.load_dice({"Brand": MISS})
    referee.press("End Round")
    table.load_dice({"Brand": MISS, "Python": {"damage": [1, 1]}})
    referee.press("End Round").press_on_card("Apply 2 damage to Brand")

    plays.act(table, "adjust", target="Brand", binding=2)
    table.wait_for_feed()
    table.load_dice({"Cora": HIT | {"binding": 4}})
    cora.target("Brand").press("Pull Free")
    assert (table.log()[-1]["outcome"], cora.icons("Brand"), cora.icons("Python")) == ("freed", [], [])


def test_an_octopus_holds_three_and_loses_an_arm(table, referee, cora):
    referee.select("Octopus").target("Brand", "Hob", "Cora").press("Seize After a Hit")
    assert (table.actions(), table.log()[-1]["outcomes"]) == (["group"], ["seized"] * 3)
    expect(referee.press("Wrestling Panel").window().locator("legend")).to_have_text("Octopus seizes Brand, Hob, Cora")
    referee.choose("Close")

    table.load_dice({"Cora": {"attack": 20, "damage": 7}})
    cora.target("Octopus").press("Cut Free")
    expect(cora.cards.last).to_contain_text("cuts off one of Octopus's limbs")
    assert [SEIZED in cora.icons(name) for name in ("Brand", "Hob", "Cora")] == [True, True, False]
    referee.press("Release")
    assert cora.icons("Brand") == cora.icons("Hob") == cora.icons("Octopus") == []


def test_ten_kobolds_mob_a_fighter_in_one_click_with_one_card_and_one_undo(table, referee, brand):
    table.load_dice(dict.fromkeys(KOBOLDS, HIT) | {"Brand": MISS})
    referee.select(*KOBOLDS).point_at("Brand")
    before = table.clicks()
    referee.key("g")
    assert (table.clicks() - before, brand.cards.count()) == (1, 1)
    assert members(table.log()[-1], "actor") == list(map(table.id, KOBOLDS))
    grabbers = [name for name in KOBOLDS if GRAPPLING in brand.icons(name)]
    assert len(grabbers) == table.log()[-1]["outcomes"].count("landed") > 1
    referee.press("Undo")
    assert [name for name in ("Brand", *KOBOLDS) if brand.icons(name)] == []


def test_an_orc_is_pinned_tied_and_carried_off(table, referee, brand):
    table.load_dice({"Orc": MISS | {"strength": [1, 1, 1]}, "Brand": HIT})
    brand.target("Orc").press("Grab")
    table.load_dice({"Orc": MISS, "Brand": HIT | {"binding": 6}})
    referee.press("End Round")
    assert PINNED in brand.icons("Orc")
    brand.press("Tie Up").press("Carry")
    assert {TIED, CARRIED} <= set(brand.icons("Orc"))
    brand.drag("Brand", 4, 1)
    assert (brand.square("Brand"), brand.square("Orc")) == ((4, 2), (6, 1))
    expect(brand.press("Wrestling Panel").window().locator("legend")).to_have_text("Brand carries Orc")
    brand.choose("Release").choose("Close").press("Untie")
    assert brand.icons("Orc") == []


@service_only
def test_a_python_with_no_coil_to_spare_grabs_and_the_actions_window_has_both(table, referee):
    referee.select("Python").target("Brand").press("Wrestling Actions")
    assert {"Grab", "Seize"} <= set(referee.window().get_by_role("button").all_inner_texts())
    referee.choose("Seize after a hit").target("Hob").press("Grab")
    assert (table.actions(), referee.notices) == (["seize", "grab"], [])


@service_only
def test_a_player_acts_for_a_group_of_his_own_with_one_modifier_and_for_no_other(table, referee, brand):
    brand.select("Brand", "Hob").target("Python", "Orc").press("Shove", modifiers=["Shift"])
    brand.window().get_by_label("Modifier to hit").fill("-30")
    brand.choose("Roll")
    assert members(table.log()[-1], "modifier") == [-30, -30]
    assert members(table.log()[-1], "target") == [table.id("Python")] * 2

    own, orc = {"type": "grab", "actor": table.id("Brand")}, table.id("Orc")
    others = [own | {"actor": table.id("Cora")}, {"type": "snare", "preset": "net"}, own | {"type": "remove"}]
    script = "return game.modules.get('tussle').api.act(action).catch((error) => error.problem.code)"
    groups = [{"type": "group", "actions": [own | {"target": orc}, other | {"target": orc}]} for other in others]
    assert [brand.run(script, action=group) for group in groups] == ["not_yours", "referee_only", "referee_only"]
    assert table.actions() == ["group"]


@service_only
def test_the_actions_window_and_the_intent_chooser_act_for_all_who_are_selected(table, referee):
    table.load_dice({"Brand": HIT, "Hob": HIT, "Orc": MISS})
    referee.select("Brand", "Hob").target("Orc").press("Wrestling Actions")
    expect(referee.window()).to_contain_text("All 2 selected tokens")
    referee.choose("Grab").press("Intent").choose("Hold on")
    assert table.actions() == ["group", "group"]
    assert [table.state()["wrestlers"][table.id(name)]["intent"] for name in ("Brand", "Hob")] == ["hold", "hold"]


@service_only
def test_only_referees_see_the_card_of_a_group_with_a_hidden_member(table, referee, brand):
    referee.hide("Orc")
    table.load_dice({"Orc": MISS, "Kobold A": MISS, "Brand": MISS})
    referee.select("Orc", "Kobold A").target("Brand").press("Trip")
    expect(referee.cards.last).to_contain_text("Orc")
    assert (table.actions(), brand.cards.count()) == (["group"], 0)


@service_only
def test_only_the_referee_springs_a_trap(table, referee, brand):
    referee.select("Brand", "Hob").press("Trap").choose("Net", "Trap: Brand, Hob")
    assert [SNARED in brand.icons(name) for name in ("Brand", "Hob")] == [True, True]
    assert ["actor" in entry["action"] for entry in table.log()] == [False, False]
    expect(brand.macro("Trap")).to_have_count(0)


@service_only
def test_only_the_snares_on_the_sheet_are_offered_until_the_referee_ticks_others(table, referee):
    def offered():
        buttons = referee.press("Wrestling Actions").window().get_by_role("button").all_inner_texts()
        return {"Net", "Web spell", "Tar"} & set(buttons)

    assert table.service.request("PUT", "/v1/snares/tar", json={"binding": "2d4"}).ok
    referee.select("Cora").target("Orc")
    assert offered() == {"Net"}
    referee.choose("Stats").window().get_by_label("Tar", exact=True).check()
    referee.choose("Save")
    assert offered() == {"Net", "Tar"}
    referee.choose("Stats").window().get_by_label("Read them from the sheet").check()
    referee.choose("Save")
    assert offered() == {"Net"}
