from tests.presentation.cards.fights import BROM, ORC, Fight
from tussle.presentation.offers import describe_offers
from tussle.presentation.replies import describe_encounter
from tussle.presentation.wording import label_of
from tussle.presentation.wording.help import help_for
from tussle.rules.actions import ACTIONS
from tussle.rules.maneuvers.built_in import BUILT_IN_TABLES


def offers(fight, actor, for_referee=True):
    return {offer["label"]: offer for offer in describe_offers(fight.position, actor, None, for_referee)}


def grabbed(foe=ORC):
    fight = Fight(BROM, foe)
    fight.act("grab", "brom", "orc", "brom attack 20")
    return fight


def test_an_offer_has_all_the_words_for_its_button():
    fight = Fight(BROM, ORC)
    fight.act("setup")
    assert offers(fight, "brom")["Grab Orc"] == {
        "label": "Grab Orc",
        "action": {"type": "grab", "actor": "brom", "target": "orc"},
        "short_label": "Grab",
        "help": "Start wrestling: the way to a full pin",
        "group": "act",
        "tone": "primary",
        "has_odds": True,
        "confirm": None,
        "standing": None,
    }
    assert offers(fight, "brom")["Net on Orc"]["group"] == "snare"


def test_only_the_intent_in_force_is_standing():
    fight = grabbed()
    fight.act("declare", "brom", "orc", intent="hold")
    assert [label for label, offer in offers(fight, "brom").items() if offer["standing"]] == ["Hold on to Orc"]


def test_killing_asks_first_by_the_name_that_the_reader_knows():
    fight = grabbed(ORC | {"public_name": "Stranger"})
    fight.act("adjust", target="orc", add=["unconscious"])
    fight.act("end_round")
    assert offers(fight, "brom")["Coup de grace on Orc"]["confirm"] == "Kill Orc?"
    assert offers(fight, "brom", for_referee=False)["Coup de grace on Stranger"]["confirm"] == "Kill Stranger?"


def test_an_item_named_after_a_secret_monster_is_disguised_for_players():
    fight = Fight(BROM, {"id": "w", "name": "Wraith", "public_name": "Shade", "incorporeal": True})
    fight.act("grab", "brom", "w", "brom attack 20", item="Wraith's ring")
    assert "Bind Wraith's ring" in offers(fight, "brom")
    assert "Bind Shade's ring" in offers(fight, "brom", for_referee=False)


def test_each_of_a_wrestlers_choices_can_be_sent_and_then_stands():
    fight = grabbed(ORC | {"size": "gigantic"})
    for key, labels in (
        ("choices", ["Bind", "Escape", "Break away", "Hold on"]),
        ("pin_choices", ["Then trip", "Then cling"]),
    ):
        for label, choice in zip(labels, describe_encounter(fight.position)["wrestlers"]["brom"][key], strict=True):
            fight.take(choice["action"])
            now = describe_encounter(fight.position)["wrestlers"]["brom"][key]
            assert [each["label"] for each in now if each["standing"]] == [label]


def test_every_action_that_a_combatant_can_be_offered_says_what_it_does():
    offered = [{"type": kind} for kind, action in ACTIONS.items() if not action.referee_only and kind != "group"]
    samples = {"intent": "bind", "ability": "spell", "condition": "prone", "preset": "net", "maneuver": "own"}

    assert [each for each in offered if not (help_for(each) or label_of(each | samples, {}).help)] == []
    assert len({help_for({"type": "maneuver", "maneuver": name}) for name in BUILT_IN_TABLES}) == len(BUILT_IN_TABLES)
