import pytest


@pytest.fixture
def paused(bout):
    """Ada, who also has a grip with the hag, has hit the gnoll. Nobody else has hit."""
    bout.hold("ada", "gnoll", binding=8)
    bout.grip("hag", "ada")
    assert bout.end_round("ada attack 15", pause=True) == "awaiting_choices"
    return bout


def test_b4_a_pause_rolls_the_d20s_and_does_nothing_with_them(paused):
    assert (paused.rollers, paused.binding("gnoll"), paused.encounter.round) == ({"ada", "gnoll", "hag"}, 8, 2)


@pytest.mark.parametrize("pause", [False, True])
def test_b4_any_end_of_round_finishes_it_without_listing_the_rolls_again(paused, pause):
    assert paused.end_round("ada binding 3", pause=pause) == "done"
    assert ([roll.purpose for roll in paused.last.rolls], paused.binding("gnoll")) == (["binding"], 11)


def test_b4_a_late_declaration_changes_what_a_hit_does_but_not_the_roll(paused):
    paused.do("declare", "ada", intent="break", modifier=-20)
    paused.do("declare", "gnoll", modifier=20)
    paused.end_round()
    assert (paused.shows("gnoll"), paused.binding("gnoll")) == (set(), 4)


def test_b4_a_late_declaration_cannot_change_the_foe(paused):
    assert paused.refusal("declare", "ada", "hag", intent="bind") == "round_paused"


@pytest.mark.parametrize(
    "action", [("grab", "bo", "gnoll"), ("release", "ada"), ("setup",), ("remove", None, "bo"), ("end_fight",)]
)
def test_b4_everything_else_waits(paused, action):
    assert paused.refusal(*action) == "round_paused"


def test_b4_only_those_who_were_wrestling_may_declare(bout):
    bout.snare("ada", "gnoll", 1)
    bout.end_round(pause=True)
    assert [bout.refusal("declare", who, intent="escape") for who in ("ada", "gnoll")] == ["round_paused"] * 2


def test_b4_a_pause_happens_even_with_nothing_to_roll(bout):
    assert bout.end_round(pause=True) == "awaiting_choices"


@pytest.mark.parametrize("who", ["ada", "gnoll"])
def test_b4_a_paused_hit_is_void_once_either_side_is_defeated(paused, who):
    paused.set(who, defeated=True)
    paused.end_round()
    assert (paused.last.rolls, paused.binding("gnoll")) == ([], 4)


def test_b4_a_paused_hit_on_a_snare_is_void_once_its_roller_is_defeated(bout):
    bout.snare("ada", "gnoll", 1)
    bout.end_round("gnoll attack 20", pause=True)
    bout.set("gnoll", defeated=True)
    bout.end_round()
    assert "snared" in bout.shows("gnoll")


def test_b4_a_hit_turned_into_holding_on_still_touches_and_spoils_a_break(bout):
    bout.set("ada", touch_attack={"name": "Frost", "damage": "1d4"})
    bout.grip("ada", "gnoll")
    bout.adjust("gnoll", binding=9)
    bout.rule(clinch_lapses=False)
    bout.end_round("ada attack 15, gnoll attack 15", pause=True)
    bout.do("declare", "ada", intent="hold")
    bout.do("declare", "gnoll", intent="break")
    bout.end_round("ada touch 3, gnoll binding 2")
    assert (bout.damage, bout.binding("gnoll"), bout.shows("gnoll")) == ({"gnoll": 3}, 7, {"grappling"})
