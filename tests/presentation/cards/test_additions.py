from tests.presentation.cards.fights import BROM, CORA, ORC, Fight, Page, card

MONSTER = {"kind": "monster", "strength": 18, "armor_class": 13, "attack_bonus": 4, "size": "large"}
COILS = {"name": "coils", "damage": "1d4", "each_round": "2d4"}
PYTHON = {"id": "python", "name": "Python", **MONSTER, "seizing_attack": COILS, "assumed": ["seizing_attack"]}
MEN = [{"id": f"m{n}", "name": f"Man {n}", "strength": 11} for n in range(1, 4)]


def text(reply, audience="public"):
    return card(reply, audience)["text"]


def in_view(reply):
    """The buttons of the referee's card that are not folded away."""
    html = card(reply, "referee")["html"]
    folded = [part.split("</details>")[0] for part in html.split("<details")[1:] if not part.startswith(" open")]
    return html.count("<button") - sum(part.count("<button") for part in folded)


def test_a_seizure_offers_a_friend_the_rescue_and_its_damage_comes_with_the_rounds_card():
    fight = Fight(BROM, CORA, PYTHON)
    seized = fight.act("seize", "python", "brom", "python attack 15, python damage 3, python binding 3 4")
    assert "Python seizes Brom for 3 damage (coils): +7 Binding." in text(seized)
    assert "Tussle's own rule" in text(seized)
    assert [Page(card(seized)).likely(who) for who in ("cora", "brom")] == [["Pull free"], ["Attack"]]
    fight.act("end_round", dice="brom attack 1")
    ended = fight.act("end_round", dice="brom attack 1, python damage 2 3")
    assert "Brom struggles against Python's hold in vain." in text(ended)
    assert "Apply 5 damage to Brom" in card(ended, "referee")["html"]


def test_a_guess_is_on_one_card_only():
    fight = Fight(BROM, PYTHON)
    first, second = (fight.act("seize", "python", "brom", "python attack 1") for _ in range(2))
    assert "Seizing attack: constrict, 1d4 on the hit, 2d4 each round" in text(first, "referee")
    assert "Guessed" not in text(second, "referee")


def test_kept_hit_points_replace_the_button_that_applies_damage():
    reply = Fight(BROM, ORC | {"hit_points": 20}).act("attack", "brom", "orc", "brom attack 20, brom damage 3")
    assert "Orc has 15 hit points left." in text(reply, "referee")
    assert "Apply" not in card(reply, "referee")["html"]
    assert "hit points" not in text(reply)


def test_a_round_of_three_men_and_an_ogre_has_at_most_ten_buttons_in_view():
    fight = Fight(*MEN, {"id": "ogre", "name": "Ogre", **MONSTER})
    for man in MEN:
        fight.act("grab", man["id"], "ogre", f"{man['id']} attack 20")
    rounds = [fight.act("end_round", dice="m1 attack 20", pause=pause) for pause in (False, False, True, False)]
    assert all(4 <= in_view(reply) <= 10 for reply in rounds)


def test_a_card_says_only_once_that_somebody_cannot_move():
    reply = Fight().act("snare", "brom", "orc", binding="30", attack_roll=False)
    assert reply["tokens"]["orc"]["statuses"] == ["held", "pinned", "snared"]
    assert text(reply).count("Cannot move") == 1


def test_a_card_explains_a_natural_six_and_a_victim_who_was_out_already():
    fight = Fight()
    fight.act("maneuver", "brom", "orc", "brom attack 20, brom effect 5", maneuver="bearhug")
    assert "a 6 on the die always does" in text(fight.act("break_free", "orc", dice="orc effect 6"))
    fight.act("adjust", target="orc", add=["unconscious"])
    choked = fight.act("maneuver", "brom", "orc", "brom attack 20, brom effect 2", maneuver="choke")
    assert "Orc is still unconscious." in text(choked)
