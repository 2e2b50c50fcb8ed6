"""The held are stopped, and the thrown are moved."""

import pytest
from playwright.sync_api import expect

from tests.foundry import cast, plays
from tests.foundry.cast import SQUARE
from tests.foundry.plays import both_generations, service_only
from tests.support.sheets import npc_5e


def with_wall(column, **wall):
    world = cast.world()
    line = [column * SQUARE, 0, column * SQUARE, 9 * SQUARE]
    world["Scene"][0]["walls"] = [{"_id": cast.doc_id("Wall"), "c": line, **wall}]
    return world


@both_generations
def test_all_browsers_agree_where_a_token_is_after_a_players_move_and_throw(table, referee, cora):
    plays.pin(table, "Bandit 1", "Cora")
    cora.drag("Cora", 1, -1)  # The pinned bandit is dragged along, and is thrown from there.
    cora.press("Intent").choose("Throw 10 ft")
    table.load_dice({"Cora": {"attack": 20}, "Bandit 1": plays.MISS})
    referee.press("End Round")
    cora.reload()
    for seat in table.seats:
        assert (seat.square("Cora"), seat.square("Bandit 1")) == ((2, 3), (5, 3))


def test_a_held_token_is_stopped_with_a_reason_and_the_referee_can_move_it_anyway(table, referee, brand):
    plays.hold(table, "Brand", "Ogre")
    brand.drag("Brand", 0, -1)
    assert brand.square("Brand") == (1, 1)
    assert "Ogre" in brand.notices[-1]

    referee.set("drag", False)
    referee.select("Ogre", "Brand").drag("Ogre", 2, 0)
    expect(referee.window()).to_contain_text(brand.notices[-1])
    assert (brand.square("Ogre"), brand.square("Brand")) == ((4, 1), (1, 1))
    referee.choose("Move Anyway")
    assert brand.square("Brand") == (3, 1)


def test_a_throw_stops_at_a_closed_door_and_passes_an_open_one(new_table):
    table = new_table(with_wall(4, door=1))
    plays.ready_to_throw(table, "Bandit 1", "Cora")
    assert table.referee.press("End Round").square("Bandit 1") == (3, 4)
    table.referee.press("Undo").do("await token.parent.walls.contents[0].update({ ds: 1 })", "Cora")
    table.load_dice({"Cora": {"attack": 20}, "Bandit 1": plays.MISS})
    assert table.referee.press("End Round").square("Bandit 1") == (4, 4)


def test_a_throw_is_measured_in_the_scenes_own_units(table, referee):
    plays.pin(table, "Bandit 1", "Cora")
    plays.act(table, "declare", "Cora", intent="throw", distance=10)
    for distance, units, column in ((10, "ft", 3), (1.5, "m", 4)):
        referee.do("await token.parent.update({ grid })", "Cora", grid={"distance": distance, "units": units})
        table.load_dice({"Cora": {"attack": 20}, "Bandit 1": plays.MISS})
        assert referee.press("End Round").square("Bandit 1") == (column, 4)
        assert referee.press("Undo").square("Bandit 1") == (2, 4)


def throw_bandit(table):
    plays.ready_to_throw(table, "Bandit 1", "Cora")
    return table.referee.press("End Round").square("Bandit 1")


@service_only
@pytest.mark.parametrize(
    ("wall", "column"),
    [({"dir": 1}, 4), ({"dir": 2}, 3), ({"levels": ["cellar"]}, 4), ({"levels": ["cellar", "defaultLevel0000"]}, 3)],
    ids=["one-way-open", "one-way-shut", "other-level", "this-level"],
)
def test_a_throw_stops_only_at_the_walls_that_would_stop_a_walk_and_undo_always_brings_him_back(
    new_table, wall, column
):
    table = new_table(with_wall(4, **wall))
    assert throw_bandit(table) == (column, 4)
    assert table.referee.press("Undo").square("Bandit 1") == (2, 4)
    table.referee.do("await token.update({ x })", "Bandit 1", x=4 * SQUARE)
    assert table.referee.square("Bandit 1") == (column, 4)


def test_a_throw_is_no_walk_that_the_system_may_stop_at_a_foe(new_table):
    names = {"Cora": 1, "Bandit 1": 2, "Dell": 3}
    actors = [cast.owned(npc_5e({"traits.size": "med"}, name=name)) for name in names]
    tokens = [cast.token(name, name, column, 4, linked=name != "Bandit 1") for name, column in names.items()]
    table = new_table(cast.world("dnd5e", actors, tokens))
    assert throw_bandit(table) == (4, 4)
    assert table.referee.press("Undo").square("Bandit 1") == (2, 4)


@service_only
def test_undo_brings_back_a_token_that_another_module_stopped_short(table, referee):
    referee.run("Hooks.on('preUpdateToken', (_, to) => { if (to.x > x) to.x = x; })", x=3 * SQUARE)
    assert throw_bandit(table) == (3, 4)
    assert referee.press("Undo").square("Bandit 1") == (2, 4)


@service_only
def test_move_anyway_keeps_the_level_that_the_token_was_dragged_to(table, referee):
    plays.hold(table, "Brand", "Ogre")
    referee.do("await token.move({ x: 0, y: 0, level: 'cellar' }, { method: 'dragging' })", "Brand")
    referee.choose("Move Anyway")
    assert (referee.square("Brand"), referee.run("return token.level", "Brand")) == ((0, 0), "cellar")
