import pytest

from tests.support.sheets import guesses, item, ose_character, ose_monster, ose_weapon, read


def armed_with(*weapons):
    return read("ose", ose_monster(items=[ose_weapon(*weapon) for weapon in weapons]))


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        *[("2 × Claws", "natural"), ("Bite (poison)", "natural"), ("Fist", "natural"), ("Silver Dagger +1", "small")],
        *[("Sword, Short", "large"), ("Cudgel (as dagger)", "small"), ("Bow, Long", "missile"), ("Icy Touch", "touch")],
        *[("Dagger of Venom", "small"), ("Crossbow Bolt", "missile"), ("Tail Spikes", "missile")],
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


@pytest.mark.parametrize(
    "name",
    [
        *("Fire (Cone) Breath Weapon", "Gaze Weapon", "Acid Spray", "Bear Hug", "Trample", "Constriction", "Swallowed"),
        *("Blood Drain", "Heat per round"),
    ],
)
def test_a_breath_or_a_follow_up_is_never_the_weapon(name):
    assert armed_with((name, "9d8"), ("Claw", "1d4"))["weapon"]["name"] == "Claw"
    alone = armed_with((name, "9d8"))
    assert (alone["weapon"], "weapon" in alone["assumed"]) == (None, True)


@pytest.mark.parametrize("name", ["Rake", "Charge", "Tusk (charge)", "Tentacle (hull)", "Lightning"])
def test_an_attack_that_may_be_a_follow_up_loses_to_an_ordinary_one(name):
    assert armed_with((name, "4d8"), ("Gribble", "1d4"))["weapon"]["name"] == "Gribble"


def test_a_choice_between_doubtful_attacks_is_a_guess():
    assert guesses(armed_with(("Rend", "2d8"))) == set()
    assert guesses(armed_with(("Rend", "2d8"), ("Stomp", "3d8"))) == {"weapon"}


@pytest.mark.parametrize("name", ["Acid-laden strike", "Bite or breath", "Strike + gas breath", "Poison Sting"])
def test_a_blow_stays_a_weapon_whatever_comes_with_it(name):
    assert armed_with((name, "3d4"))["weapon"] == {"name": name, "kind": "natural", "damage": "3d4"}


@pytest.mark.parametrize(
    ("name", "bare"), [("2 × Claws", "Claws"), ("1 bite", "bite"), ("2 handed axe", "2 handed axe")]
)
def test_the_number_of_attacks_is_no_part_of_the_name(name, bare):
    assert armed_with((name, "1d6"))["weapon"]["name"] == bare


@pytest.mark.parametrize(
    ("damage", "trait", "touches"),
    [("paralysis", "", True), ("", "Rusts any metal.", True), ("", "Stuns (save versus paralysis).", False)],
)
def test_a_harmless_blow_that_paralyses_or_rusts_is_a_touch(damage, trait, touches):
    items = [ose_weapon("Feeler", damage), item("Effect", "ability", {"description": trait})]
    assert read("ose", ose_monster(items=items))["touch_attack"] == ({"name": "Feeler"} if touches else None)
