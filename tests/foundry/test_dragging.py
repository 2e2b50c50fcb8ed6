"""Tokens go along with the one that they follow."""

from playwright.sync_api import expect

from tests.foundry import cast, plays
from tests.foundry.cast import SQUARE, doc_id
from tests.foundry.plays import both_generations, service_only


def carry_off(table, captive, carrier):
    plays.enlist(table, captive, carrier)
    plays.act(table, "adjust", target=captive, add=["unconscious"])
    plays.act(table, "carry", carrier, captive)
    table.wait_for_feed()


def squares(seat, *names):
    return [seat.square(name) for name in names]


@both_generations
def test_a_player_drags_a_captive_that_she_does_not_own_until_she_lets_go(table, referee, cora):
    table.join("referee", beside=referee)
    plays.pin(table, "Bandit 1", "Cora")
    cora.drag("Cora", 3, 2)
    for seat in table.seats:
        assert squares(seat, "Cora", "Bandit 1") == [(4, 6), (5, 6)]
    plays.act(table, "release", "Cora")
    table.wait_for_feed()
    cora.drag("Cora", 0, 1)
    assert cora.square("Bandit 1") == (5, 6)


@service_only
def test_quick_steps_all_count_even_in_an_outage_and_the_setting_turns_dragging_off(table, referee, cora):
    plays.pin(table, "Bandit 1", "Cora")
    table.service.kill()
    steps = "for (let step = 1; step <= 4; step++) await token.move({ y: token.y + size }, { method: 'keyboard' })"
    cora.do(steps, "Cora", size=SQUARE)
    assert squares(cora, "Cora", "Bandit 1") == [(1, 8), (2, 8)]
    table.service.start()
    referee.set("drag", False)
    cora.drag("Cora", 0, -1)
    assert squares(cora, "Cora", "Bandit 1") == [(1, 7), (2, 8)]


@service_only
def test_a_captive_whose_icon_is_taken_off_in_an_outage_is_left_behind(table, referee, cora):
    plays.pin(table, "Bandit 1", "Cora")
    table.service.kill()
    referee.hud("Bandit 1", plays.HELD)
    cora.drag("Cora", 0, 3)
    assert squares(cora, "Cora", "Bandit 1") == [(1, 7), (2, 4)]
    table.service.start()


@service_only
def test_a_captive_stops_at_a_wall_with_a_word_but_goes_through_a_teleport(table, referee, cora):
    wall = {"c": [5 * SQUARE, 0, 5 * SQUARE, 9 * SQUARE]}
    referee.do("await canvas.scene.createEmbeddedDocuments('Wall', [wall])", wall=wall)
    plays.pin(table, "Bandit 1", "Cora")
    cora.drag("Cora", 3, 0)
    assert squares(cora, "Cora", "Bandit 1") == [(4, 4), (4, 4)]
    cora.expect_notice("Bandit 1 was dragged as far as a wall")
    referee.do("await token.move({ x, elevation: 10, level: 'loft', action: 'displace' })", "Cora", x=8 * SQUARE)
    assert cora.run("return [token.x, token.elevation, token.level]", "Bandit 1") == [8 * SQUARE, 10, "loft"]


@service_only
def test_a_chain_moves_together_and_one_selected_with_his_leader_moves_once_with_no_question(table, referee):
    carry_off(table, "Dell", "Brand")
    plays.hold(table, "Brand", "Ogre")
    referee.select("Ogre", "Brand", "Dell").drag("Ogre", 3, 0)
    assert squares(referee, "Ogre", "Brand", "Dell") == [(5, 1), (4, 1), (5, 0)]
    expect(referee.window()).to_have_count(0)

    referee.select("Brand").drag("Brand", 0, 2)
    referee.choose("Move Anyway")
    assert squares(referee, "Ogre", "Brand", "Dell") == [(5, 1), (4, 3), (5, 2)]


@service_only
def test_a_token_that_rideable_moves_is_not_moved_twice(new_table):
    table = new_table(cast.world() | {"modules": ["Rideable"]})
    referee = table.referee
    plays.pin(table, "Bandit 1", "Cora")
    referee.do("await token.update({ 'flags.Rideable.RidersFlag': [rider] })", "Cora", rider=doc_id("Bandit 1"))
    referee.do("await token.update({ 'flags.Rideable.RidingFlag': true })", "Bandit 1")
    referee.run("standIn.moves = []; Hooks.on('preMoveToken', ({ name }) => void standIn.moves.push(name))")
    referee.drag("Cora", 2, 2)
    assert (referee.square("Bandit 1"), referee.run("return standIn.moves")) == ((4, 6), ["Cora", "Bandit 1"])


@service_only
def test_with_no_referee_online_a_player_takes_along_only_what_he_owns_and_is_told_of_the_rest(table, brand, cora):
    carry_off(table, "Hob", "Brand")
    plays.pin(table, "Bandit 1", "Cora")
    table.referee.leave()
    brand.drag("Brand", 4, 0)
    cora.drag("Cora", 0, 3)
    assert squares(cora, "Hob", "Bandit 1") == [(5, 2), (2, 4)]
    cora.expect_notice("no referee is online")


def test_a_shove_moves_the_token_and_whom_he_carries_but_not_whom_he_held_and_undo_brings_them_back(table, referee):
    carry_off(table, "Bandit 2", "Bandit 1")
    plays.pin(table, "Drunk", "Bandit 1")
    plays.maneuver(table, "Cora", "shove", "Bandit 1", effect=5)
    assert squares(referee, "Bandit 1", "Bandit 2", "Drunk") == [(3, 4), (2, 5), (0, 1)]
    referee.press("Undo")
    assert squares(referee, "Bandit 1", "Bandit 2", "Drunk") == [(2, 4), (1, 5), (0, 1)]
