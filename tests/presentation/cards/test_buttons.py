import copy

from tests.presentation.cards.fights import BROM, CORA, ORC, SWORD, Fight, Page, card
from tussle.presentation.cards.render import render_cards

ARMED_ORC = ORC | {"weapon": SWORD, "counters": False}


def public(reply):
    return Page(card(reply))


def referees(reply):
    return Page(card(reply, "referee"))


def test_every_button_of_a_random_fight_sends_an_action_that_the_rules_accept():
    pressed = 0
    for seed in range(3):
        fight = Fight(BROM, CORA | {"size": "tiny"}, ARMED_ORC, seed=seed)
        for reply in fight.at_random(40):
            for action in [hook for each in reply["cards"][1::2] for hook in Page(each).hooks("action")]:
                trial = copy.copy(fight)
                trial.done = list(fight.done)
                trial.take(action)
                pressed += 1
    assert pressed > 500


def test_a_public_card_has_only_buttons_that_belong_to_a_combatant():
    buttons = public(Fight(BROM, ORC | {"assumed": ["size"]}).act("attack", "brom", "orc", "brom attack 20")).buttons
    assert {each.get("data-tussle-actor") for each in buttons} == {"brom", "orc"}


def test_a_grip_offers_intents_and_a_pin_puts_the_throw_first():
    fight = Fight()
    assert public(fight.act("grab", "brom", "orc", "brom attack 20")).likely("brom") == ["Break away", "Bind"]
    fight.act("adjust", target="orc", binding=11)
    page = public(fight.act("end_round", dice="brom attack 20, orc attack 1"))
    assert page.likely("brom") == ["Throw down", "Harm", "Tie up", "Hold on"]
    assert page.likely("orc") == ["Break away", "Escape", "Bind"]


def test_a_pause_offers_intents_to_the_hitters_and_finish_to_the_referee():
    fight = Fight()
    fight.act("grab", "brom", "orc", "brom attack 20")
    page = referees(fight.act("end_round", dice="brom attack 20, orc attack 1", pause=True))
    assert (page.likely("brom"), page.likely("orc")) == (["Bind", "Break away"], [])
    assert page.action("Finish round") == {"type": "end_round", "round": 1}


def test_an_opening_offers_the_counter_attack():
    page = public(Fight().act("maneuver", "orc", "brom", "orc attack 20, orc effect 1", maneuver="bearhug"))
    assert page.likely("brom")[0] == "Counter-attack at +2"
    assert page.action("Counter-attack at +2") == {"type": "attack", "actor": "brom", "target": "orc"}


def test_a_pin_offers_each_limb_and_breaking_free():
    page = public(Fight().act("maneuver", "brom", "orc", "brom attack 20, brom effect 5", maneuver="pin"))
    assert page.likely("brom") == ["Pin weapon arm", "Pin other arm", "Pin leg"]
    assert page.action("Pin leg")["limb"] == "leg"
    assert page.likely("orc")[0] == "Break free"


def test_a_fumbled_disarm_lets_the_referee_disarm_the_fumbler():
    fight = Fight(BROM | {"strength": 9}, ARMED_ORC)
    reply = fight.act("maneuver", "brom", "orc", "brom attack 20, brom effect 1", maneuver="disarm")
    after = fight.take(referees(reply).action("Brom drops or breaks a weapon"))
    assert after["tokens"]["brom"]["statuses"] == ["disarmed"]


def test_the_round_after_a_knock_out_offers_a_coup_de_grace_that_asks_first():
    fight = Fight()
    choke = fight.act("maneuver", "brom", "orc", "brom attack 20, brom effect 4", maneuver="choke")
    assert "Coup de grace" not in public(choke).text
    fight.act("end_round")
    later = public(fight.act("attack", "brom", "orc"))
    assert later.button("Coup de grace")["data-tussle-confirm"] == "Kill Orc?"


def test_moves_of_someone_whom_no_event_names_go_on_the_last_card():
    fight = Fight()
    fight.act("maneuver", "brom", "orc", "brom attack 20, brom effect 4", maneuver="choke")
    reply = fight.act("end_round") | {"legal": {"brom": [{"type": "coup_de_grace", "actor": "brom", "target": "orc"}]}}
    assert Page(render_cards(reply, {})[0]).likely("brom") == ["Coup de grace"]


def test_a_stray_blow_offers_friends_no_fight():
    fight = Fight()
    fight.act("grab", "brom", "orc", "brom attack 20")
    page = public(fight.act("attack", "cora", "orc", "cora attack 2, cora stray 1"))
    assert {"cora", "brom"} not in [{each["actor"], each["target"]} for each in page.hooks("action")]


def test_the_referee_can_apply_damage_and_undo_this_very_action():
    reply = Fight().act("attack", "brom", "orc", "brom attack 20, brom damage 4")
    damage = referees(reply).button("Apply 6 damage to Orc")
    assert (damage["data-tussle-damage"], damage["data-tussle-amount"]) == ("orc", "6")
    assert referees(reply).button("Undo")["data-tussle-revision"] == str(reply["revision"])


def test_each_guess_has_its_corrections():
    orc = ARMED_ORC | {"assumed": ["size", "breathes", "dexterity", "weapon"]}
    corrections = referees(Fight(BROM, orc).act("grab", "brom", "orc")).hooks("correct")
    assert {"id": "orc", "field": "size", "value": "large"} in corrections
    assert {"id": "orc", "field": "breathes", "value": False} in corrections
    assert {"id": "orc", "field": "dexterity"} in corrections
    assert {"id": "orc", "field": "weapon", "value": SWORD | {"kind": "small"}} in corrections


def test_odds_are_for_the_referee_unless_the_table_shares_them():
    reply, shared = (Fight(public_odds=on).act("grab", "brom", "orc", "brom attack 1") for on in (False, True))
    grab = {"type": "grab", "actor": "brom", "target": "orc"}
    assert public(reply).hooks("odds") == []
    assert grab in referees(reply).hooks("odds")
    assert grab in public(shared).hooks("odds")


def test_a_big_pile_has_few_buttons_and_the_characters_come_first():
    rats = [{"id": f"a{number}", "kind": "monster", "strength": 5} for number in range(30)]
    fight = Fight(BROM, ORC, *rats, clinch_lapses=False)
    for who in (*rats, BROM):
        fight.act("grab", who["id"], "orc", f"{who['id']} attack 20")
    page = public(fight.act("end_round"))
    assert len(page.buttons) < 60
    assert page.buttons[0]["data-tussle-actor"] == "brom"
