"""However a hold ends, no icon outlives it, and nothing else ends with it."""

from playwright.sync_api import expect

from tests.foundry import plays
from tests.foundry.cast import doc_id
from tests.foundry.plays import GRAPPLING, HELD, MISS, both_generations


@both_generations
def test_every_way_out_of_a_hold_clears_both_sides_in_one_step(table, referee, cora):
    def by_intent(intent):
        plays.act(table, "declare", "Bandit 1", intent=intent)
        table.wait_for_feed()
        table.load_dice({"Brand": MISS, "Bandit 1": {"attack": 20, "binding": 6}})
        referee.tool("Begin Combat" if intent == "escape" else "Next Round").press("End Round")

    def lapse():
        table.load_dice({"Brand": MISS, "Bandit 1": MISS})
        referee.tool("Next Round").press("End Round")

    ways_out = {
        "release": lambda: referee.select("Brand").press("Release"),
        "escape": lambda: by_intent("escape"),
        "break": lambda: by_intent("break"),
        "lapse": lapse,
        "end fight": lambda: referee.press("End Fight").choose("End Fight"),
    }
    for way, take in ways_out.items():
        plays.hold(table, "Bandit 1", "Brand")
        assert cora.icons("Bandit 1") == [GRAPPLING, HELD]
        before = len(table.log())
        take()
        assert cora.icons("Brand") == cora.icons("Bandit 1") == [], way
        assert len([action for action in table.actions()[before:] if action != "declare"]) == 1, way


@both_generations
def test_losing_one_of_three_holders_leaves_two_holds_and_losing_all_frees_the_victim(table, referee, cora):
    plays.hold(table, "Ogre", "Brand", "Hob", "Bandit 1")

    def holders():
        return table.token("Ogre")["by"].get("held", [])

    referee.select("Bandit 1").key("Delete")
    assert sorted(holders()) == [table.id("Brand"), table.id("Hob")]
    assert [effect["name"] for effect in cora.effects("Ogre") if HELD in effect["statuses"]] == ["Held (Brand, Hob)"]

    referee.do("await token.actor.update({'system.hp.value': 0})", "Hob")
    assert holders() == [table.id("Brand")]
    assert cora.icons("Hob") == []

    referee.select("Brand").key("Delete")
    assert cora.icons("Ogre") == []
    assert referee.run("return game.actors.get(id).effects.size", "Brand") == 0


@both_generations
def test_taking_held_off_by_hand_ends_the_hold_and_the_icon_stays_off(table, referee, cora):
    plays.hold(table, "Bandit 1", "Brand")
    referee.hud("Bandit 1", HELD)
    assert table.token("Bandit 1")["statuses"] == table.token("Brand")["statuses"] == []
    referee.reload()
    assert cora.icons("Bandit 1") == cora.icons("Brand") == []


@both_generations
def test_every_holder_sees_release_and_clear_all_works_with_the_service_down(table, referee, brand):
    plays.hold(table, "Ogre", "Brand", "Hob")
    plays.act(table, "adjust", target="Hob", add=["crippled"])
    table.wait_for_feed()
    panel = brand.press("Wrestling Panel").window()
    for holder in ("Brand", "Hob"):
        expect(panel.get_by_role("group", name=holder).get_by_role("button", name="Release")).to_be_visible()

    table.service.kill()
    referee.press("Clear All")
    assert [brand.icons(name) for name in ("Ogre", "Brand", "Hob")] == [[], [], ["tussle-crippled"]]
    expect(panel.get_by_role("button", name="Release")).to_have_count(0)

    referee.reload()
    table.service.start()
    table.wait_for(lambda: not table.state()["links"], "the service to be told")
    table.wait_for_feed()
    assert [brand.icons(name) for name in ("Ogre", "Brand", "Hob")] == [[], [], ["tussle-crippled"]]
    assert table.actions().count("end_fight") == 1


@both_generations
def test_release_leaves_a_web_spells_restraint_alone(table, referee, cora):
    referee.do("await token.actor.toggleStatusEffect('restrain')", "Bandit 1")
    plays.hold(table, "Bandit 1", "Brand")
    plays.enlist(table, "Cora")
    plays.act(table, "snare", "Cora", "Bandit 1", preset="web", binding="1d2")
    table.wait_for_feed()
    referee.select("Brand").press("Release")
    assert cora.icons("Bandit 1") == ["restrain", HELD, "tussle-snared"]
    referee.select("Cora").press("Release")
    assert cora.icons("Bandit 1") == ["restrain"]


@both_generations
def test_a_result_applied_twice_or_a_prone_foe_thrown_makes_one_icon(table, referee, cora):
    referee.do("await token.actor.toggleStatusEffect('prone')", "Bandit 1")
    referee.set("damage", "automatic")
    plays.ready_to_throw(table, "Bandit 1", "Cora")
    start = referee.run("return game.settings.get('tussle', 'cursor')")
    referee.press("End Round")

    def seen():
        return cora.icons("Bandit 1"), cora.hit_points("Bandit 1"), cora.square("Bandit 1")

    cards = cora.cards.count()
    assert seen() == (["prone"], 5, (4, 4))
    referee.set("cursor", start)
    table.wait_for_feed()
    assert seen() == (["prone"], 5, (4, 4))
    assert cora.cards.count() == cards


@both_generations
def test_ending_a_choke_and_waking_the_victim_never_stands_him_up(table, referee, cora):
    plays.maneuver(table, "Brand", "choke", "Bandit 1", effect=5)
    referee.select("Brand").target("Bandit 1").press("Release")
    assert cora.icons("Bandit 1") == ["prone", "unconscious"]
    referee.press("Recover").choose("Wake")
    assert cora.icons("Bandit 1") == ["prone"]


@both_generations
def test_removing_a_combatant_and_ending_the_combat_leave_no_orphans_but_a_captive_can_be_kept(table, referee, cora):
    referee.tool("Begin Combat")
    plays.hold(table, "Ogre", "Brand", "Hob")
    plays.enlist(table, "Cora", "Bandit 1")
    plays.act(table, "snare", "Cora", "Bandit 1", preset="net", attack_roll=False, binding="1d2")
    table.wait_for_feed()

    referee.do("await game.combats.contents[0].combatants.get(id).delete()", "Hob")
    assert cora.icons("Hob") == []

    referee.tool("End Combat").window().get_by_label("Keep Bandit 1 held").check()
    referee.choose("End Fight")
    assert cora.icons("Ogre") == cora.icons("Brand") == []
    assert cora.icons("Bandit 1") == [HELD, "tussle-snared"]


def test_the_trackers_skull_and_a_sleep_spell_both_let_go(table, referee):
    referee.tool("Begin Combat")
    plays.hold(table, "Ogre", "Brand", "Hob")
    referee.do("await game.combats.contents[0].combatants.get(id).update({ defeated: true })", "Hob")
    assert referee.icons("Hob") == []
    referee.do("await token.actor.toggleStatusEffect('unconscious')", "Brand")
    assert (referee.icons("Brand"), referee.icons("Ogre")) == (["unconscious"], [])


def test_a_player_can_stand_up_by_the_icon_but_cannot_slip_a_hold_that_way(table, referee, brand):
    plays.hold(table, "Brand", "Bandit 1")
    plays.act(table, "adjust", target="Brand", add=["prone"])
    plays.act(table, "adjust", target="Brand", add=["suffocating"])
    table.wait_for_feed()
    for status in (HELD, "prone", "tussle-suffocating"):
        brand.hud("Brand", status)
    assert brand.icons("Brand") == [GRAPPLING, HELD, "tussle-suffocating"]
    assert table.actions()[-1] == "recover"
    assert "Only the referee" in brand.notices[0]


def test_a_pasted_copy_of_a_held_token_is_free(table, referee):
    plays.hold(table, "Bandit 1", "Brand")
    paste = (
        "await token.parent.createEmbeddedDocuments('Token', [{ ...token.toObject(), _id, x: 240 }], { keepId: true })"
    )
    referee.do(paste, "Bandit 1", _id=doc_id("Copy"))
    assert (referee.icons("Copy"), referee.icons("Bandit 1")) == ([], [GRAPPLING, HELD])


def test_a_duplicated_scene_starts_with_no_fight(table, referee):
    plays.hold(table, "Bandit 1", "Brand")
    duplicate = "await token.parent.constructor.create({ ...token.parent.toObject(), _id }, { keepId: true })"
    referee.do(duplicate, "Brand", _id=doc_id("Copy"))
    assert referee.icons("Bandit 1") == [GRAPPLING, HELD]
    referee.view("Copy")
    assert (referee.icons("Bandit 1"), referee.run("return game.modules.get('tussle').api.fight()")) == ([], None)


def test_deleting_a_scene_frees_its_characters_and_deletes_its_encounter(table, referee):
    plays.hold(table, "Brand", "Bandit 1")
    referee.view("Road")
    referee.do("await game.scenes.contents[0].delete()")
    assert referee.run("return game.actors.get(id).effects.size", "Brand") == 0
    assert table.state()["code"] == "unknown_encounter"


def test_each_automatic_condition_can_be_switched_off(table, referee):
    for setting in ("iconRemoval", "letGo", "push", "endFight"):
        referee.set(setting, False)
    referee.set("rounds", "off")
    referee.set("movement", "off")
    plays.ready_to_throw(table, "Bandit 1", "Cora")
    before = table.actions()
    referee.drag("Bandit 1", 1, 0)
    referee.hud("Bandit 1", HELD)
    referee.do("await token.actor.update({'system.hp.value': 0})", "Cora")
    referee.tool("Begin Combat").tool("Next Round").tool("End Combat")
    expect(referee.window()).to_have_count(0)
    assert table.actions() == before
    referee.press("End Round")
    assert (referee.icons("Bandit 1"), referee.square("Bandit 1")) == (["prone"], (3, 4))
    referee.set("icons", False)
    table.wait_for(lambda: referee.icons("Bandit 1") == [])
