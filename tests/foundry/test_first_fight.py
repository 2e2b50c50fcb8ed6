"""The main job: a macro's click comes back as icons on tokens and a card in the chat."""

from playwright.sync_api import expect

from tests.foundry.plays import GRAPPLING, HELD, MISS, PINNED, both_generations


@both_generations
def test_a_grab_becomes_a_hold_a_pin_and_a_throw(table, referee, brand):
    table.load_dice({"Bandit 1": {"strength": [1, 1, 1], "attack": 1}, "Brand": {"attack": 15}})
    brand.target("Bandit 1").press("Grab")
    assert table.clicks() == 2
    assert brand.icons("Brand") == brand.icons("Bandit 1") == [GRAPPLING]
    expect(brand.cards.last).to_contain_text("Brand grabs Bandit 1")

    table.load_dice({"Brand": {"attack": 15, "binding": 1}, "Bandit 1": MISS})
    referee.press("End Round")
    assert brand.icons("Bandit 1") == [GRAPPLING, HELD]
    expect(referee.cards.last).to_contain_text("3/4")
    expect(brand.cards.last).not_to_contain_text("3/4")

    table.load_dice({"Brand": {"attack": 15, "binding": 6}, "Bandit 1": MISS})
    referee.press("End Round")
    assert brand.icons("Bandit 1") == [GRAPPLING, HELD, PINNED]
    expect(brand.cards.last).to_contain_text("Pinned")

    brand.press("Intent").choose("Throw down")
    table.load_dice({"Brand": {"attack": 15, "damage": 3}, "Bandit 1": MISS})
    referee.press("End Round")
    assert (brand.icons("Brand"), brand.icons("Bandit 1")) == ([], ["prone"])
    expect(brand.cards.last).to_contain_text("throws Bandit 1")
    assert table.actions() == ["grab", "end_round", "end_round", "declare", "end_round"]
