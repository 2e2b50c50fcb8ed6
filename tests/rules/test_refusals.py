import pytest

from tussle.rules import InvalidInput, Refusal


def test_refusals_come_in_a_fixed_order(bout):
    """Everything is wrong with this maneuver at first; each fault is mended once it has been named."""

    def code(**fields):
        return bout.refusal("maneuver", "gnoll", "ada", maneuver="disarm", **fields)

    bout.set("gnoll", size="huge")
    bout.pin("ada", "gnoll")
    bout.do("declare", "ada", on_pin="cling")
    bout.end_round()
    bout.snare("bo", "gnoll", 0)
    bout.set("ada", incorporeal=True)
    bout.end_round(pause=True)
    assert (code(limb="tail"), code()) == ("invalid_request", "round_paused")
    bout.end_round()
    bout.adjust("ada", add=["dead"])
    bout.adjust("gnoll", add=["unconscious"])
    for expected in ("cannot_act", "invalid_target"):
        assert code() == expected
        bout.do("undo")
    assert code() == "incorporeal"
    bout.set("ada", incorporeal=False)
    assert code() == "pinned"
    bout.do("release", "bo")
    assert code() == "clinging"
    bout.do("release", "ada")
    assert code() == "nothing_to_disarm"


def test_an_unknown_combatant_is_malformed_input_and_so_comes_before_a_pause(bout):
    bout.end_round(pause=True)
    with pytest.raises(InvalidInput) as raised:
        bout.do("grab", "ada", "nobody")
    assert (raised.value.code, raised.value.path) == ("unknown_combatant", ("action", "target"))


def test_a_refusal_can_be_worded_with_any_names(bout):
    bout.grip("ada", "gnoll")
    with pytest.raises(Refusal) as raised:
        bout.do("grab", "ada", "gnoll")
    assert raised.value.describe({"ada": "{Ada}", "gnoll": "Something"}.get).startswith("{Ada} and Something are")


def test_a_misspelt_name_is_met_with_the_nearest_right_one(bout):
    with pytest.raises(InvalidInput, match='Did you mean "bearhug"'):
        bout.do("maneuver", "ada", "gnoll", maneuver="bear hug")
