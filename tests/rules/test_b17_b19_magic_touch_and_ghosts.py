import pytest

from tests.rules.bout import AXE

ENTANGLEMENTS = {
    "grabbing": lambda bout: bout.grip("ada", "gnoll"),
    "snared": lambda bout: bout.snare("gnoll", "ada", 1),
    "restrained": lambda bout: bout.maneuver("pin", "gnoll", "ada", 5),
    "restraining": lambda bout: bout.maneuver("pin", "ada", "gnoll", 5),
}


@pytest.mark.parametrize("entangle", ENTANGLEMENTS.values(), ids=ENTANGLEMENTS)
def test_b17_grappling_or_being_held_in_any_way_hampers_magic(bout, entangle):
    entangle(bout)
    outcomes = [bout.do("use_ability", "ada", ability=ability) for ability in ("spell", "device", "at_will", "other")]
    assert outcomes == ["blocked", "blocked", "hindered", "allowed"]


@pytest.mark.parametrize("ability", ["spell", "device", "psionic", "at_will"])
def test_b17_the_free_use_anything_with_no_roll(bout, ability):
    bout.snare("ada", "gnoll", 1)
    assert bout.do("use_ability", "ada", ability=ability) == "allowed"


@pytest.mark.parametrize(("face", "outcome"), [(50, "failed"), (51, "allowed")])
def test_b17_a_psionic_power_fails_half_the_time(bout, face, outcome):
    bout.grip("ada", "gnoll")
    assert bout.do("use_ability", "ada", dice=f"ada psionic {face}", ability="psionic") == outcome


@pytest.mark.parametrize(("ruled", "penalty"), [(None, -4), (-1, -1)])
def test_b17_an_at_will_power_is_told_its_penalty_and_the_targets_bonus(bout, ruled, penalty):
    bout.grip("ada", "gnoll")
    bout.rule(at_will_penalty=ruled)
    bout.do("use_ability", "ada", ability="at_will")
    assert (bout.last.events[0].details["hit_modifier"], bout.last.events[0].details["save_bonus"]) == (penalty, 4)


@pytest.mark.parametrize(("intent", "dice"), [("bind", " binding 1"), ("escape", " binding 1"), ("break", "")])
def test_b18_a_wrestling_hit_with_any_intent_inflicts_the_touch_with_no_bonus(bout, intent, dice):
    bout.set("hag", touch_attack={"name": "Frost", "damage": "1d4"}, damage_bonus=3)
    bout.grip("hag", "ada")
    bout.do("declare", "hag", intent=intent)
    bout.end_round(f"hag attack 10 touch 2{dice}")
    assert bout.damage == {"ada": 2}


@pytest.mark.parametrize(("damage", "dice"), [(None, ""), ("1d4-3", " touch 1")])
def test_b18_a_touch_that_does_no_damage_is_still_told(bout, damage, dice):
    bout.set("hag", touch_attack={"name": "Palsy", "damage": damage})
    bout.grip("hag", "ada")
    bout.end_round(f"hag attack 10 binding 1{dice}")
    told = [event.details for event in bout.last.events if event.type == "touch.inflicted"]
    assert (told, bout.damage) == ([{"name": "Palsy", "damage": 0}], {})


@pytest.fixture
def haunted(bout):
    bout.set("hag", incorporeal=True, armor_class=16, attack_bonus=5, weapon=AXE, side="coven")
    bout.do("setup")
    return bout


def grab_the_ring(bout, face=16):
    return bout.do("grab", "ada", "hag", f"ada attack {face}, hag:ring strength 2 3", item="ring")


@pytest.mark.parametrize("parties", [("ada", "hag"), ("hag", "ada")])
@pytest.mark.parametrize(
    ("kind", "fields"),
    [("grab", {}), ("snare", {"binding": "1"}), ("maneuver", {"maneuver": "disarm", "item": "ring"})],
)
def test_b19_the_incorporeal_take_no_part_in_wrestling(haunted, parties, kind, fields):
    assert haunted.refusal(kind, *parties, **fields) == "incorporeal"


def test_b19_an_item_is_grabbed_through_a_small_unarmed_stand_in(haunted):
    assert grab_the_ring(haunted) == "landed"
    ring = haunted.position.combatant("hag:ring")
    assert (ring.size, ring.weapon, ring.strength) == ("small", None, 5)
    assert (ring.side, ring.armor_class, ring.attack_bonus) == ("coven", 16, 5)
    assert haunted.position.clinches() == [["ada", "hag:ring"]]


def test_b19_the_stand_in_appears_on_a_miss_and_is_reused(haunted):
    assert grab_the_ring(haunted, face=15) == "missed"
    assert haunted.do("grab", "ada", "hag", "ada attack 16", item="ring") == "landed"
    assert haunted.refusal("grab", "ada", "hag", item="ring") == "already_wrestling"


def test_b19_the_stand_in_outlives_its_creature_and_leaves_when_pinned_at_a_rounds_end(haunted):
    grab_the_ring(haunted)
    haunted.do("remove", target="hag")
    haunted.end_round("ada attack 16 binding 5")
    haunted.adjust("hag:ring", binding=6)
    haunted.adjust("ada", binding=4)
    assert "pinned" in haunted.shows("hag:ring")
    haunted.end_round()
    assert ([*haunted.last.left], haunted.shows("ada"), haunted.binding("ada")) == (["hag:ring"], set(), 2)


def test_b19_an_item_means_nothing_against_the_corporeal(bout):
    bout.do("grab", "ada", "hag", "ada attack 10", item="ring")
    assert bout.position.clinches() == [["ada", "hag"]]
    assert bout.last.events[0].details == {}


def test_b19_a_snare_can_win_the_item(haunted):
    grab_the_ring(haunted, face=2)
    haunted.snare("bo", "hag:ring", 6)
    haunted.end_round()
    assert [event.actor for event in haunted.last.events if event.type == "item.won"] == ["bo"]
