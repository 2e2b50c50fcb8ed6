"""What changed on a sheet wins, whether or not anyone was listening."""

from playwright.sync_api import expect

from tests.foundry import plays
from tests.foundry.plays import GRAPPLING, HELD, MISS

CRIPPLED = "tussle-crippled"


def skull(referee, name):
    referee.do("await game.combats.contents[0].combatants.get(id).update({ defeated: true })", name)


def test_a_character_who_is_healed_during_an_outage_moves_at_once_and_afterwards(table, referee, brand):
    plays.adjust(table, "Brand", "prone", "unconscious")
    referee.set_hit_points("Brand", 0)
    referee.press("End Fight")
    assert not brand.can_move("Brand")
    table.service.kill()
    referee.set_hit_points("Brand", 12)
    for icon in ("unconscious", "prone"):
        referee.hud("Brand", icon)
    assert brand.can_move("Brand")
    referee.reload()
    table.service.start()
    table.wait_for(lambda: table.token("Brand")["statuses"] == [], "the service to be told")
    table.wait_for_feed()
    assert (table.token("Brand")["can_move"], brand.can_move("Brand"), brand.icons("Brand")) == (True, True, [])


def test_a_character_who_is_healed_while_the_referee_is_away_moves(table, referee, brand):
    plays.enlist(table, "Brand")
    table.wait_for_feed()
    referee.set_hit_points("Brand", 0)
    referee.leave()
    assert not brand.can_move("Brand")
    brand.set_hit_points("Brand", 5)
    assert brand.can_move("Brand")
    table.join("referee")
    table.wait_for_feed()
    assert table.token("Brand")["can_move"]


def test_the_trackers_skull_stops_nobody_once_its_combat_is_gone(table, referee, cora):
    referee.tool("Begin Combat")
    plays.hold(table, "Cora", "Dell")
    skull(referee, "Cora")
    assert not cora.can_move("Cora")
    referee.tool("End Combat").choose("Leave as Is")
    assert (cora.can_move("Cora"), table.token("Cora")["can_move"]) == (True, True)


def test_icons_that_players_take_off_with_no_referee_stay_off_or_come_back_with_a_reason(table, referee, brand, cora):
    plays.adjust(table, "Brand", "crippled", "prone")
    plays.adjust(table, "Cora", "unconscious")
    referee.leave()
    for icon in (CRIPPLED, "prone"):
        brand.hud("Brand", icon)
    cora.hud("Cora", "unconscious")
    referee = table.join("referee")
    table.wait_for_feed()
    assert (brand.icons("Brand"), table.token("Brand")["statuses"]) == ([], [])
    assert cora.icons("Cora") == ["unconscious"]
    cora.expect_notice("Unconscious is back on Cora")
    expect(cora.cards.filter(has_text="Unconscious is back on Cora")).to_have_count(1)
    assert brand.notices == referee.notices == []


def test_taking_prone_off_does_not_let_a_held_character_walk_away(table, referee, brand):
    plays.hold(table, "Brand", "Ogre")
    plays.adjust(table, "Brand", "prone")
    referee.leave()
    brand.hud("Brand", "prone")
    assert not brand.can_move("Brand")


def test_an_icon_that_is_put_on_by_hand_counts_in_the_rules_and_comes_off_with_recover(table, referee):
    referee.hud("Hob", CRIPPLED)
    plays.enlist(table, "Hob")
    table.wait_for_feed()
    referee.hud("Hob", "prone")
    assert table.token("Hob")["statuses"] == ["prone", "crippled"]
    referee.select("Hob").press("Recover").choose("Stand up")
    assert referee.icons("Hob") == [CRIPPLED]


def test_icons_that_a_game_system_refuses_do_not_count_as_taken_off(table, referee):
    referee.run("Hooks.on('preCreateActiveEffect', () => false)")
    plays.hold(table, "Bandit 1", "Brand")
    referee.set_hit_points("Bandit 1", 7)
    assert (referee.icons("Bandit 1"), table.token("Bandit 1")["statuses"]) == ([], ["grappling", "held"])


def test_a_correction_that_is_taken_back_is_forgotten_for_every_token_of_that_actor(table, referee):
    def set_size(label):
        referee.select("Bandit 1").press("Wrestling Actions").choose("Stats")
        referee.window().get_by_label("Size").select_option(label=label)
        referee.choose("Save")

    set_size("Large")
    referee.select("Bandit 2").target("Cora").press("Attack")
    set_size("Automatic (Large)")
    assert [each["size"] for each in table.state()["combatants"] if "Bandit" in each["name"]] == ["medium"] * 2


def test_fallen_monsters_leave_when_the_fight_ends_and_keep_their_icons(table, referee):
    for name in ("Bandit 1", "Bandit 2", "Hob"):
        plays.adjust(table, name, "prone")
    plays.adjust(table, "Drunk", "dead")
    plays.adjust(table, "Bouncer", "tied")
    for name in ("Bandit 1", "Hob", "Bouncer"):
        referee.set_hit_points(name, 0)
    referee.press("End Fight")
    assert set(table.state()["tokens"]) == set(map(table.id, ("Bandit 2", "Hob", "Bouncer")))
    assert (referee.icons("Bandit 1"), referee.icons("Drunk")) == (["prone"], ["dead"])

    referee.set_hit_points("Bandit 1", 8)
    referee.press("Undo")
    assert table.token("Bandit 1")["can_move"]


def test_a_summary_of_the_first_release_still_stops_the_held_and_frees_the_healed(table, referee, brand):
    plays.hold(table, "Brand", "Ogre")
    plays.adjust(table, "Hob", "unconscious")
    table.service.kill()
    referee.do("""
        const { hitPointsPath, ...fight } = structuredClone(canvas.scene.getFlag("tussle", "fight"));
        fight.fighters = fight.fighters.map(({ shown, hidden, defeated, ...fighter }) => fighter);
        await canvas.scene.unsetFlag("tussle", "fight");
        await canvas.scene.setFlag("tussle", "fight", fight);
    """)
    referee.hud("Hob", "unconscious")
    assert (brand.can_move("Hob"), brand.select("Brand").can_move("Brand")) == (True, False)
    table.service.start()
    table.wait_for(lambda: table.token("Hob")["statuses"] == [], "the service to be told")
    table.wait_for_feed()
    table.load_dice({"Brand": MISS, "Ogre": {"attack": 20}})
    assert referee.press("End Round").icons("Brand")[:2] == [GRAPPLING, HELD]
