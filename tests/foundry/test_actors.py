"""Stats come from the live tokens, and a wrong guess is corrected once."""

import pytest
from playwright.sync_api import expect

from tests.foundry import cast, plays
from tests.foundry.plays import GRAPPLING, HELD, MISS, both_generations
from tests.support.sheets import changed, item


def entry(table, name):
    return next(entry for entry in table.state()["combatants"] if entry["id"] == table.id(name))


@both_generations
def test_two_bandits_from_one_actor_keep_separate_strength_binding_and_icons(table, referee, cora):
    plays.enlist(table, "Bandit 2")
    plays.hold(table, "Bandit 1", "Cora")
    bandits = [table.token(name) for name in ("Bandit 1", "Bandit 2")]
    assert [(bandit["strength"], bandit["binding"]) for bandit in bandits] == [(11, 2), (12, 0)]
    assert (cora.icons("Bandit 1"), cora.icons("Bandit 2")) == ([GRAPPLING, HELD], [])
    assert cora.run("return token.baseActor.effects.size", "Bandit 1") == 0


@both_generations
def test_ascending_and_descending_worlds_agree_on_all_twenty_faces_with_a_negative_armor_class(table, referee, cora):
    """Each world has only its own pair of numbers filled in. THAC0 15 needs a 17 against AC −2."""
    descending = {"Ogre": {"ac": {"value": -2}, "aac": {"value": 0}}, "Bandit 1": {"thac0": {"value": 15, "bba": 0}}}
    ascending = {"Ogre": {"ac": {"value": 0}, "aac": {"value": 21}}, "Bandit 1": {"thac0": {"value": 0, "bba": 4}}}
    attack = {"type": "attack", "actor": table.id("Bandit 1"), "target": table.id("Ogre")}
    all_faces = """
        for (let face = 1; face <= 20; face++) {
          standIn.dice = [{ by: attack.actor, for: "attack", faces: [face] }];
          await game.modules.get("tussle").api.act(attack);
        }
    """
    for is_ascending, sheets in ((False, descending), (True, ascending)):
        referee.do("await game.settings.set('ose', 'ascendingAC', value)", value=is_ascending)
        for name, system in sheets.items():
            referee.do("await token.actor.update({ system })", name, system=system)
        referee.do(all_faces, attack=attack)
    assert [entry["outcome"] for entry in table.log()] == (["missed"] * 16 + ["hit"] * 4) * 2
    assert ["misses" in card for card in cora.cards.all_inner_texts()] == ([True] * 16 + [False] * 4) * 2


def test_each_action_reads_the_live_actor_afresh(table, referee):
    referee.select("Ogre").target("Brand").press("Attack")
    assert (entry(table, "Brand")["armor_class"], entry(table, "Brand")["weapon"]["name"]) == (12, "Mace")
    assert (entry(table, "Brand")["side"], entry(table, "Ogre")["side"]) == ("friendly", "hostile")
    referee.do("await token.actor.update({ 'flags.world.shieldSpell': 5, items: [] })", "Brand")
    referee.press("Attack")
    assert (entry(table, "Brand")["armor_class"], entry(table, "Brand").get("weapon")) == (15, None)


def test_one_click_corrects_a_guess_for_every_token_of_that_actor_and_for_later_fights(table, referee):
    plays.grab(table, "Bandit 1", "Cora")
    referee.click(referee.cards.last.get_by_role("button", name="huge").last)
    assert entry(table, "Bandit 1")["size"] == "huge"
    referee.press("Clear All")
    referee.select("Bandit 2").target("Cora").press("Attack")
    assert entry(table, "Bandit 2")["size"] == "huge"
    assert "size" not in entry(table, "Bandit 2")["assumed"]


def test_the_stats_form_states_a_value_refuses_a_bad_one_and_takes_one_back(table, referee):
    plays.grab(table, "Bandit 1", "Cora")

    def edit(fields):
        referee.select("Bandit 1").press("Wrestling Actions").choose("Stats")
        for label, value in fields.items():
            control = referee.window().get_by_label(label, exact=True)
            control.select_option(label=value) if label == "Size" else control.fill(value)
        referee.choose("Save")

    edit({"Size": "Large", "Strength": "17", "Touch attack": "Chill", "Touch's damage": "1d4"})
    assert (table.token("Bandit 1")["strength"], entry(table, "Bandit 1")["touch_attack"]["name"]) == (17, "Chill")
    edit({"Touch's damage": "plenty"})
    referee.expect_notice("plenty")
    expect(referee.window().get_by_label("Touch's damage")).to_have_value("plenty")
    referee.choose("Close")
    edit({"Size": "Automatic (Large)", "Strength": "", "Touch attack": ""})
    assert entry(table, "Bandit 1")["size"] == "medium"
    assert not {"strength", "touch_attack"} & entry(table, "Bandit 1").keys()


def test_a_monster_seizes_with_nothing_typed_and_the_referee_can_change_or_deny_that(table, referee):
    text = "<p>It squeezes its victim for [[/r 2d4]] damage each round.</p>"
    coils = [item("Bite", "weapon", {"damage": "1d4"}), item("Constriction", "ability", {"description": text})]
    referee.do("await token.actor.update({ items })", "Ogre", items=coils)
    seize = {"type": "seize", "actor": table.id("Ogre"), "target": table.id("Cora"), "attack_roll": False}
    referee.do("await game.modules.get('tussle').api.act(seize)", seize=seize)
    assert "seized" in table.token("Cora")["statuses"]
    assert entry(table, "Ogre")["seizing_attack"]["each_round"] == "2d4"

    referee.cards.last.locator("details").evaluate_all("all => all.forEach(one => one.open = true)")
    referee.click(referee.cards.last.get_by_role("button", name="none", exact=True))
    referee.select("Ogre").target("Brand").press("Attack")
    assert (table.log()[-1]["action"]["type"], entry(table, "Ogre").get("seizing_attack")) == ("attack", None)

    def edit(label, fill):
        referee.select("Ogre").press("Wrestling Actions").choose("Stats")
        fill(referee.window().get_by_label(label, exact=True))
        referee.choose("Save")

    edit("Seizing attack", lambda control: control.select_option(index=0))
    edit("Seizing damage each round", lambda control: control.fill("3d6"))
    corrected = {"preset": "constrict", "name": "Constriction", "damage": "1d4", "each_round": "3d6"}
    assert entry(table, "Ogre")["seizing_attack"] == corrected


def two_of(system, character, monster):
    tokens = [cast.token("Hob", "Hob", 1, 1, linked=True), cast.token("Ogre", "Ogre", 2, 1)]
    return cast.world(system, [cast.owned(character), cast.owned(monster)], tokens)


def test_a_referee_maps_the_paths_of_an_unknown_system(new_table):
    sheet = {"might": 15, "guard": 16, "health.value": 6}
    table = new_table(two_of("homebrew", item("Hob", "hero", sheet), item("Ogre", "beast", sheet | {"guard": 12})))
    referee = table.referee.select("Ogre").tool("Map Paths")
    form = referee.window()
    expect(form.locator("datalist option[value='system.guard']").first).to_be_attached()
    form.get_by_label("Ascending AC: Characters").fill("system.guard +")
    referee.choose("Save")
    assert table.service.request("GET", "/v1/systems/homebrew").json()["mapping"] is None

    for label, path in {"Strength": "might", "Ascending AC": "guard", "Hit points": "health.value"}.items():
        form.get_by_label(f"{label}: Characters", exact=True).fill(f"system.{path}")
    form.get_by_label("Strength: Monsters").fill("-")
    form.get_by_label("Monsters' actor types").fill("beast")
    referee.choose("Save").choose("Read Selected Token")
    expect(form).to_contain_text("Strength not found; Ascending AC 12; Attack bonus 1 (a guess)")

    table.load_dice({"Hob": {"attack": 20, "damage": 1}})
    referee.choose("Close").select("Hob").target("Ogre").press("Attack").press_on_card("Apply 2 damage")
    assert referee.run("return token.actor.system.health.value", "Ogre") == 4
    referee.tool("Map Paths").choose("Remove Mapping")
    assert table.service.request("GET", "/v1/systems/homebrew").json()["mapping"] is None


@pytest.mark.parametrize(
    ("system", "generation", "prone", "unconscious"),
    [
        ("dnd5e", 13, "prone", "unconscious"),
        ("dnd5e", 14, "prone", "unconscious"),
        ("crucible", 14, "tussle-prone", "tussle-unconscious"),
    ],
)
def test_statuses_use_the_systems_ids_where_it_has_them_however_it_keeps_its_list(
    new_table, system, prone, unconscious
):
    hob = changed(item("Hob", "character"), {"attributes.hp": {"value": 9, "max": 9}})
    table = new_table(two_of(system, hob, {**hob, "name": "Ogre", "type": "npc"}))
    referee = table.referee.select("Hob").target("Ogre")
    table.load_dice({"Hob": {"attack": 20, "effect": 5}, "Ogre": MISS})
    referee.press("Choke")
    assert referee.icons("Ogre") == sorted([prone, unconscious, "tussle-choked", HELD])
    referee.hud("Ogre", unconscious)
    assert referee.icons("Ogre") == sorted([prone, "tussle-choked", HELD])
    held = next(effect for effect in referee.effects("Ogre") if HELD in effect["statuses"])
    assert "Hob" in held["name"]
    assert "cannot cast" in held["description"]
