"""The combat tracker resolves each round's wrestling exactly once."""

import pytest
from playwright.sync_api import expect

from tests.foundry import plays
from tests.foundry.cast import doc_id
from tests.foundry.plays import GRAPPLING, HELD, MISS, both_generations, service_only


def rounds_resolved(table):
    return table.actions().count("end_round")


@both_generations
def test_rewinding_and_advancing_again_neither_rolls_nor_decays_twice(table, referee, cora):
    referee.tool("Begin Combat").tool("Next Round")
    plays.grab(table, "Ogre", "Brand")
    referee.tool("Next Round")
    after_round_two = table.state()
    referee.tool("Previous Round").tool("Next Round")
    referee.tool("Previous Round").tool("Previous Round").tool("Next Round").tool("Next Round")
    assert rounds_resolved(table) == 1
    assert table.state() == after_round_two
    assert referee.notices == []
    expect(cora.cards.filter(has_text="End of round")).to_have_count(rounds_resolved(table))


@both_generations
def test_beginning_a_combat_resolves_nothing(table, referee, cora):
    plays.grab(table, "Ogre", "Brand")
    referee.tool("Begin Combat")
    assert rounds_resolved(table) == 0
    expect(cora.cards.filter(has_text="End of round")).to_have_count(rounds_resolved(table))


@both_generations
def test_next_turn_next_round_and_end_round_each_resolve_exactly_once(table, referee, cora):
    plays.pin(table, "Ogre", "Brand")
    plays.act(table, "declare", "Ogre", intent="hold")  # So that no roll can end the clinch.
    table.wait_for_feed()
    start = rounds_resolved(table)
    referee.tool("Begin Combat").tool("Next Turn")
    assert rounds_resolved(table) == start

    referee.do("const [combat] = game.combats; await combat.update({ turn: combat.combatants.size - 1 })")
    referee.tool("Next Turn")
    assert rounds_resolved(table) == start + 1
    referee.tool("Next Round")
    assert rounds_resolved(table) == start + 2
    referee.press("End Round").tool("Next Round")
    assert rounds_resolved(table) == start + 3
    expect(cora.cards.filter(has_text="End of round")).to_have_count(rounds_resolved(table))


def test_a_second_end_round_in_one_combat_round_asks_first(table, referee):
    plays.grab(table, "Ogre", "Brand")
    referee.tool("Begin Combat").press("End Round").press("End Round")
    assert rounds_resolved(table) == 1
    referee.choose("Resolve Another")
    assert rounds_resolved(table) == 2


def test_an_undone_round_can_be_resolved_again_and_an_old_cards_button_cannot(table, referee):
    plays.grab(table, "Ogre", "Brand")
    referee.tool("Begin Combat").tool("Next Round").press("Undo").tool("Previous Round").tool("Next Round")
    assert table.actions() == ["grab", "end_round", "undo", "end_round"]
    referee.click(referee.cards.get_by_role("button", name="End round").first)
    assert rounds_resolved(table) == 2
    assert len(referee.notices) == 1


def test_a_table_can_pause_for_the_hitters_choices(table, referee, brand):
    referee.set("rounds", "pause")
    plays.grab(table, "Bandit 1", "Brand")
    table.load_dice({"Brand": {"attack": 20}, "Bandit 1": MISS})
    referee.tool("Begin Combat").tool("Next Round")
    assert table.state()["paused"]
    brand.press_on_card("Break away")
    referee.press_on_card("Finish round")
    assert (brand.icons("Brand"), table.state()["round"]) == ([], 2)


def test_advancing_past_a_paused_round_finishes_it_and_catches_up_with_a_deleted_token(table, referee):
    referee.set("rounds", "pause")
    plays.grab(table, "Ogre", "Brand", "Bandit 1")
    table.load_dice({"Brand": {"attack": 20}, "Bandit 1": MISS, "Ogre": MISS})
    referee.tool("Begin Combat").tool("Next Round").select("Bandit 1").key("Delete")
    referee.tool("Next Round")
    assert referee.icons("Ogre") == [GRAPPLING, HELD]
    assert (table.state()["round"], table.state()["paused"]) == (2, True)
    assert table.id("Bandit 1") not in table.state()["tokens"]


def test_a_deleted_token_whom_an_undo_brought_back_does_not_wrestle_on(table, referee):
    plays.hold(table, "Cora", "Bandit 1")
    referee.select("Bandit 1").key("Delete")
    assert referee.press("Undo").icons("Cora") == [GRAPPLING, HELD]
    assert referee.press("End Round").icons("Cora") == []
    assert table.log()[-1]["rolls"] == []


def test_rounds_in_which_nobody_wrestles_post_no_card(table, referee):
    referee.select("Brand").target("Ogre").press("Attack")
    referee.tool("Begin Combat").tool("Next Round").tool("Next Round")
    assert rounds_resolved(table) == 2
    expect(referee.cards).to_have_count(1)


def lasting_hold(table, target="Bandit 1", holder="Brand"):
    """A hold that no roll can end."""
    plays.set_options(table, clinch_lapses=False)
    plays.hold(table, target, holder)
    for wrestler in (target, holder):
        plays.act(table, "declare", wrestler, intent="hold")
    table.wait_for_feed()
    return rounds_resolved(table)


def about_to_suffocate(table):
    plays.set_options(table, rounds_per_turn=1)
    plays.maneuver(table, "Brand", "choke", "Bandit 1", effect=6)


def test_end_round_after_an_outage_resolves_the_missed_round_and_leaves_the_next_to_the_tracker(table, referee):
    referee.tool("Begin Combat").tool("Next Round")
    start = lasting_hold(table)
    table.service.kill()
    referee.tool("Next Round").expect_notice("round 2 was not resolved")
    table.service.start()
    table.wait_for_feed()
    referee.press("End Round").tool("Next Round")
    assert rounds_resolved(table) == start + 2


def test_end_round_after_an_undo_rolls_that_round_again_and_leaves_the_next_to_the_tracker(table, referee):
    start = lasting_hold(table)
    referee.tool("Begin Combat").tool("Next Round").press("Undo").press("End Round").tool("Next Round")
    assert (rounds_resolved(table), referee.notices) == (start + 3, [])


@pytest.mark.parametrize("back_to", [0, 1], ids=["restarted", "rewound"])
def test_a_new_fight_in_a_combat_that_was_wound_back_has_its_rounds_resolved(table, referee, back_to):
    lasting_hold(table)
    referee.tool("Begin Combat").tool("Next Round").tool("Next Round").press("Clear All")
    referee.tool("Previous Round").tool("Previous Round")
    if back_to == 0:
        referee.tool("Previous Round").tool("Begin Combat")
    start = lasting_hold(table, "Bandit 2", "Cora")
    referee.tool("Next Round").tool("Next Round")
    assert rounds_resolved(table) == start + 2


def test_undoing_the_end_of_a_fight_does_not_reopen_its_rounds(table, referee):
    start = lasting_hold(table)
    referee.tool("Begin Combat").tool("Next Round").press("Clear All").press("Undo")
    referee.tool("Previous Round").tool("Next Round")
    assert rounds_resolved(table) == start + 1


def test_a_clinch_follows_the_combat_that_its_members_are_in(table, referee):
    def advance(index):
        referee.do("await game.combats.contents[index].nextRound()", index=index)
        return rounds_resolved(table) - start

    referee.tool("Begin Combat")
    second = "await getDocumentClass('Combat').create({ round: 1, combatants: [{ _id: id, tokenId: id, sceneId }] })"
    referee.do(second, "Drunk", sceneId=doc_id("Cave"))
    start = lasting_hold(table)
    assert [advance(1), advance(0), advance(1), advance(0)] == [0, 1, 1, 2]
    assert referee.notices == []

    referee.do("await game.combats.contents[1].delete()")
    expect(referee.window()).to_have_count(0)

    referee.do(second, "Brand", sceneId=doc_id("Cave"))
    assert advance(1) == 2
    referee.expect_notice("follows the combat that has the most wrestlers")


def test_a_round_that_passed_before_the_grab_is_not_resolved_after_a_reload(table, referee):
    referee.tool("Begin Combat").tool("Next Round")
    plays.grab(table, "Ogre", "Brand")
    referee.reload()
    referee.tool("Previous Round").tool("Next Round")
    assert rounds_resolved(table) == 0
    referee.tool("Next Round")
    assert rounds_resolved(table) == 1


def test_a_grab_in_a_round_that_was_advanced_by_mistake_is_resolved(table, referee):
    referee.tool("Begin Combat").tool("Next Round").tool("Previous Round")
    plays.grab(table, "Ogre", "Brand")
    referee.tool("Next Round")
    assert rounds_resolved(table) == 1


def test_whoever_advances_is_told_when_play_went_on_after_the_round_was_resolved_or_rounds_were_skipped(table, referee):
    start = lasting_hold(table)
    referee.tool("Begin Combat").press("End Round")
    plays.grab(table, "Ogre", "Cora")
    referee.tool("Next Round").expect_notice("round 1 had been resolved already")
    referee.do("await game.combats.contents[0].update({ round: 5 })")
    referee.expect_notice("skipped some rounds")
    assert rounds_resolved(table) == start + 2


@service_only
def test_an_unpaired_referee_who_is_left_alone_is_told_why_and_loses_nothing(table, referee):
    assistant = table.join("assistant", paired=False)
    start = lasting_hold(table)
    plays.adjust(table, "Brand", "prone")
    referee.tool("Begin Combat").leave()
    assistant.tool("Next Round").expect_notice("round 1 was not resolved. This browser is not paired")
    assistant.hud("Brand", "prone")

    referee = table.join("referee")
    table.wait_for_feed()
    assert (assistant.icons("Brand"), table.token("Brand")["statuses"]) == ([GRAPPLING], ["grappling"])
    referee.expect_notice("round 1 was not resolved")
    referee.press("End Round").tool("Next Round")
    assert rounds_resolved(table) == start + 2


def test_a_second_referee_who_is_left_alone_resolves_the_round(table, referee):
    assistant = table.join("assistant")
    start = lasting_hold(table)
    referee.tool("Begin Combat").leave()
    assistant.tool("Next Round")
    table.wait_for(lambda: rounds_resolved(table) == start + 1, "the round")


def test_the_referee_who_advances_is_asked_about_a_death_and_closing_the_question_loses_no_round(table, referee):
    assistant = table.join("assistant")
    about_to_suffocate(table)
    assistant.tool("Begin Combat").tool("Next Round")
    expect(referee.window()).to_have_count(0)
    assistant.choose("Close").expect_notice("round 1 was not resolved")
    assistant.press("End Round").choose("Someone Gives Aid").tool("Next Round")
    assert (rounds_resolved(table), referee.notices) == (2, [])


def test_the_referee_who_strikes_a_killing_blow_is_the_one_who_is_asked(table, referee):
    assistant = table.join("assistant")
    referee.set("damage", "automatic")
    table.load_dice({"Hob": {"attack": 20, "damage": 6}})
    assistant.select("Hob").target("Drunk").press("Attack")
    expect(referee.window()).to_have_count(0)
    assert assistant.choose("Apply It").hit_points("Drunk") == 0


def test_a_player_who_ends_the_last_turn_has_the_round_resolved_or_is_told_that_it_waits(table, referee, brand):
    advance = "await game.combats.contents[0].nextRound()"
    start = lasting_hold(table)
    referee.tool("Begin Combat")
    brand.do(advance)
    assert (rounds_resolved(table), brand.notices) == (start + 1, [])
    referee.leave()
    brand.do(advance)
    brand.expect_notice("round 2 was not resolved")
    table.join("referee").expect_notice("round 2 was not resolved")
