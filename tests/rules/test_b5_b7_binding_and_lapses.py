import pytest


@pytest.mark.parametrize(
    ("size", "faces", "dice", "binding", "least"),
    [
        ("tiny", "5", "1d6-3", 4, 0),
        ("small", "4", "1d4-1", 5, 0),
        ("medium", "5", "1d6", 7, 1),
        ("large", "1 2", "2d6", 5, 1),
        ("huge", "1 2 3", "3d6", 8, 1),
        ("gigantic", "1 2 3 4", "4d6", 12, 1),
    ],
)
def test_b5_size_gives_the_dice_and_the_least_total(bout, size, faces, dice, binding, least):
    bout.set("ada", size=size, damage_bonus=2)
    bout.grip("ada", "gnoll")
    bout.end_round(f"ada attack 10 binding {faces}")
    assert (str(bout.roll("ada", "binding").dice), bout.binding("gnoll")) == (dice, binding)
    bout.set("ada", damage_bonus=-20)
    bout.end_round(f"ada attack 10 binding {faces}")
    assert bout.roll("ada", "binding").total == least


def test_b6_a_hit_for_0_still_makes_a_hold(bout):
    bout.set("ada", size="tiny")
    bout.grip("gnoll", "ada")
    bout.end_round("ada attack 10 binding 1, gnoll attack 10 binding 1")
    assert (bout.binding("gnoll"), bout.shows("gnoll")) == (0, {"grappling", "held"})


def test_b7_each_clinch_lapses_or_lasts_as_a_whole(bout):
    bout.set("imp", strength=12)
    for actor, target in [("ada", "gnoll"), ("bo", "gnoll"), ("imp", "hag")]:
        bout.grip(actor, target)
    bout.end_round("ada attack 10 binding 1")
    assert bout.position.clinches() == [["ada", "bo", "gnoll"]]


def test_b7_a_hit_for_0_keeps_no_clinch(bout):
    bout.set("ada", size="tiny")
    bout.grip("ada", "gnoll")
    bout.end_round("ada attack 10 binding 3")
    assert bout.position.clinches() == []


def test_b7_a_pin_keeps_the_whole_clinch(bout):
    bout.pin("ada", "gnoll")
    bout.grip("hag", "ada")
    bout.end_round()
    assert bout.position.clinches() == [["ada", "gnoll", "hag"]]


def test_b7_lapses_can_be_switched_off(bout):
    bout.rule(clinch_lapses=False)
    bout.grip("ada", "gnoll")
    bout.end_round()
    assert bout.position.clinches() == [["ada", "gnoll"]]


def test_b7_a_lapse_halves_binding_which_lasts_through_the_following_round(bout):
    bout.hold("ada", "gnoll", binding=11)
    bout.end_round()
    assert bout.binding("gnoll") == 5
    bout.end_round()
    assert bout.binding("gnoll") == 0


def test_b7_binding_left_in_mid_round_also_lasts_through_the_following_round(bout):
    bout.hold("ada", "gnoll", binding=11)
    bout.do("release", "ada")
    bout.end_round()
    assert bout.binding("gnoll") == 5
    bout.end_round()
    assert bout.binding("gnoll") == 0


def test_b7_only_the_end_of_his_last_grip_halves_it(bout):
    bout.hold("ada", "gnoll", binding=11)
    bout.grip("bo", "gnoll")
    bout.do("release", "ada")
    assert bout.binding("gnoll") == 11


def test_b7_a_new_grip_saves_the_leftover_even_if_it_lapses_at_once(bout):
    bout.hold("ada", "gnoll", binding=12)
    bout.end_round()
    bout.grip("gnoll", "bo")
    bout.end_round()
    assert bout.binding("gnoll") == 3


def test_b7_a_new_snare_saves_the_leftover(bout):
    bout.hold("ada", "gnoll", binding=12)
    bout.end_round()
    bout.snare("bo", "gnoll", 1)
    bout.end_round()
    assert bout.binding("gnoll") == 7


def test_b7_the_snared_keep_their_binding_when_a_grip_ends(bout):
    bout.hold("ada", "gnoll", binding=8)
    bout.snare("bo", "gnoll", 1)
    for _ in range(3):
        bout.end_round()
    assert (bout.shows("gnoll"), bout.binding("gnoll")) == ({"held", "snared"}, 9)
