"""The combat tracker resolves each round's wrestling exactly once."""

from playwright.sync_api import expect

from tests.foundry import plays
from tests.foundry.plays import GRAPPLING, HELD, MISS, both_generations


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
