import pytest

from tests.support.sheets import guesses, ose_character, ose_monster, ose_weapon, read


def armed_with(*weapons):
    return read("ose", ose_monster(items=[ose_weapon(*weapon) for weapon in weapons]))


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        *[("2 × Claws", "natural"), ("Bite (poison)", "natural"), ("Fist", "natural"), ("Silver Dagger +1", "small")],
        *[("Sword, Short", "large"), ("Cudgel (as dagger)", "small"), ("Bow, Long", "missile"), ("Icy Touch", "touch")],
    ],
)
def test_a_weapons_name_tells_its_kind(name, kind):
    armed = armed_with((name, "1d6"))
    assert (armed["weapon"]["kind"], guesses(armed)) == (kind, set())


def test_a_characters_fist_is_a_punch():
    assert read("ose", ose_character(items=[ose_weapon("Fist", "1d2", equipped=True)]))["weapon"]["kind"] == "punch"


def test_an_unknown_name_makes_the_weapon_a_guess():
    armed = armed_with(("Gribble", "1d6"))
    assert (armed["weapon"]["kind"], guesses(armed)) == ("natural", {"weapon"})


@pytest.mark.parametrize(
    ("written", "damage"),
    [
        ("1d6 + poison", "1d6"),
        ("2d4+1 or by weapon", "2d4+1"),
        ("2-7", "1d6+1"),
        ("1d6*10", "10d6"),
        ("by weapon", None),
    ],
)
def test_damage_that_is_more_than_dice_is_a_guess(written, damage):
    armed = armed_with(("Club", written))
    assert (armed["weapon"].get("damage"), guesses(armed)) == (damage, {"weapon"})


def test_the_best_melee_weapon_is_chosen_over_missiles_and_breath():
    armed = armed_with(("Boulder", "3d6"), ("Fire Breath", "9d6"), ("Claw", "1d4"), ("Bite", "2d6"))
    assert armed["weapon"]["name"] == "Bite"


def test_an_attack_that_does_no_damage_arms_nobody():
    assert armed_with(("Swarm", ""), ("Bite", "0"))["weapon"] is None


def test_a_touch_attack_is_found_beside_a_better_weapon():
    armed = armed_with(("Sword", "1d10"), ("Touch", "1d4"))
    assert (armed["weapon"]["name"], armed["touch_attack"]) == ("Sword", {"name": "Touch", "damage": "1d4"})


def test_a_touch_needs_no_damage():
    armed = armed_with(("Energy Drain", "0"))
    assert (armed["weapon"], armed["touch_attack"]) == (
        {"name": "Energy Drain", "kind": "touch"},
        {"name": "Energy Drain"},
    )
