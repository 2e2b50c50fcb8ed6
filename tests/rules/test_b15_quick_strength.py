import pytest


def strength_after(bout, dice="", **stats):
    bout.set("boar", **stats)
    bout.do("setup", dice=dice and f"boar strength {dice}")
    return bout.position.combatant("boar").strength


@pytest.mark.parametrize(
    ("size", "faces", "dice", "strength"),
    [
        ("tiny", "3 4", "2d6", 7),
        ("small", "3 4", "2d8", 7),
        ("medium", "1 2 4", "3d6", 12),
        ("large", "1 2 2 2", "4d6", 12),
        ("huge", "1 2 2 2", "4d6", 17),
        ("gigantic", "1 2 2 2", "4d6", 17),
    ],
)
def test_b15_size_and_whole_hit_dice_give_the_roll(bout, size, faces, dice, strength):
    assert strength_after(bout, faces, size=size, hit_dice=5.5) == strength
    assert str(bout.roll("boar", "strength").dice) == dice


def test_b15_it_is_kept_until_size_or_hit_dice_change(bout):
    assert strength_after(bout, "3 3 3", hit_dice=2) == 11
    assert strength_after(bout, hit_dice="2+1", armor_class=14) == 11
    assert strength_after(bout, "1 1 1", hit_dice=3) == 6
    assert strength_after(bout, "2 2", size="tiny") == 4


def test_b15_clearing_strength_brings_back_a_roll_that_still_fits(bout):
    strength_after(bout, "3 3 3")
    assert strength_after(bout, strength=18) == 18
    assert strength_after(bout, strength=None) == 10
    assert strength_after(bout, strength=18, size="tiny") == 18
    assert strength_after(bout, "1 1", strength=None) == 2


def test_b15_it_gives_no_modifier_or_bonus_but_maneuvers_compare_it(bout):
    strength_after(bout, "6 6 6")
    boar = bout.position.combatant("boar")
    bout.maneuver("tackle", "boar", "ada", 2)
    assert (boar.strength_modifier, boar.damage_bonus, bout.bonus("boar", "effect")) == (0, 0, 1)
