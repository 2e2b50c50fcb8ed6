from tests.presentation.cards.fights import BROM, CORA, ORC, Fight, Page, card

GOBLIN = {"id": "goblin", "name": "Goblin", "kind": "monster", "strength": 8}


def wrestling(*combatants, **options):
    fight = Fight(*combatants, **options)
    fight.act("grab", "brom", "orc", "brom attack 20")
    return fight


def bars(written):
    return [attributes.get("style") for tag, attributes in Page(written).elements if tag == "i"]


def test_a_grab_has_a_public_card_and_a_twin_for_the_referee():
    public, referees = Fight().act("grab", "brom", "orc", "brom attack 14")["cards"]
    assert (public["audience"], referees["audience"], public["id"]) == ("public", "referee", referees["id"])
    assert Page(public).elements[0][1]["data-tussle-card"] == public["id"]
    assert public["dice"] == [{"sides": [20], "faces": [14], "total": 17}]
    for told in (public["text"], Page(public).text, referees["text"], Page(referees).text):
        assert "Brom grabs Orc." in told
        assert "No spells or devices." in told


def test_each_modifier_is_folded_away_with_its_rule():
    reply = wrestling().act("grab", "cora", "orc", "cora attack 12", modifier=-1)
    folded = card(reply, "referee")["html"].partition("</summary>")[2].partition("</details>")[0]
    assert Page({"html": folded}).text == (
        "Attack roll, 1d20, typed in12Attack bonus C1+1Joining an ally B13+2Situation C1−1"
        "Hit against AC 13 (descending 6)14"
    )
    assert "12, +1 Attack bonus (C1), +2 Joining an ally (B13), −1 Situation (C1) = 14. Hit." in card(reply)["text"]


def test_the_referee_reads_binding_in_numbers_and_players_read_a_monsters_in_words():
    reply = wrestling().act("end_round", dice="brom attack 20, brom binding 3, orc attack 1")
    assert "Binding: Orc 5/11, Brom 0/16." in card(reply, "referee")["text"]
    assert "Binding: Orc strained, Brom 0/16." in card(reply)["text"]
    assert bars(card(reply, "referee")) == ["width:45%", "width:0%"]
    assert bars(card(reply)) == [None, "width:0%"]


def test_the_table_can_make_monsters_numbers_public():
    reply = wrestling(public_numbers=True).act("end_round", dice="brom attack 20, brom binding 3, orc attack 1")
    assert "Orc 5/11" in card(reply)["text"]


def test_the_end_of_a_round_has_a_pair_of_cards_for_each_clinch_and_one_for_the_rest():
    fight = wrestling(BROM, CORA, ORC, GOBLIN, {"id": "hob", "name": "Hob", "strength": 9})
    fight.act("grab", "cora", "goblin", "cora attack 20")
    fight.act("adjust", target="hob", add=["suffocating"])
    reply = fight.act("end_round")
    public = [each for each in reply["cards"] if each["audience"] == "public"]
    named = [[name for name in ("Brom", "Orc", "Cora", "Goblin", "Hob") if name in each["text"]] for each in public]
    assert named == [["Brom", "Orc"], ["Cora", "Goblin"], ["Hob"]]
    assert len({each["id"] for each in reply["cards"]}) == 3
    assert sum(len(each["dice"]) for each in reply["cards"] if each not in public) == len(reply["rolls"])
    assert ["Undo" in each["html"] for each in reply["cards"]] == [False] * 5 + [True]


def test_a_round_in_which_nothing_happened_has_one_short_pair():
    assert card(Fight().act("end_round"))["text"] == "End of round 1\nThe round ends with no wrestling."


def test_a_lapse_is_told_after_the_misses_that_caused_it():
    told = card(wrestling().act("end_round", dice="brom attack 1, orc attack 1"))["text"]
    assert told.index("Orc gains nothing") < told.index("Brom and Orc come apart")


def test_a_setup_that_rolls_nothing_has_no_card():
    assert Fight().act("setup")["cards"] == []


def test_a_blind_action_has_no_public_card_and_a_whisper_has_one():
    blind = Fight().act("grab", "brom", "orc", visibility="referee")
    whisper = Fight().act("grab", "brom", "orc", "brom attack 14", visibility="whisper")
    assert [each["audience"] for each in blind["cards"]] == ["referee"]
    assert card(whisper) == card(Fight().act("grab", "brom", "orc", "brom attack 14"))


def test_a_preset_snare_is_labelled_as_tussles_own():
    assert "Tussle's own" in card(Fight().act("snare", "brom", "orc", preset="net"), "referee")["text"]
    assert "Tussle's own" not in card(Fight().act("snare", "brom", "orc", binding="1d6"), "referee")["text"]


def test_an_undo_says_what_it_takes_back():
    fight = Fight()
    fight.act("attack", "brom", "orc", "brom attack 20, brom damage 4")
    told = card(fight.act("undo"))["text"]
    assert "The referee takes back the attack.\nThe 6 damage to Orc no longer counts." in told


def test_the_end_of_a_fight_warns_of_the_suffocating():
    fight = Fight()
    fight.act("adjust", target="orc", add=["suffocating"])
    assert "Orc is still suffocating, with 10 rounds to live unless aided." in card(fight.act("end_fight"))["text"]
