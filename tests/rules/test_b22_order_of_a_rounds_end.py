def test_b22_an_escape_to_0_comes_before_a_throw(bout):
    bout.pin("ada", "gnoll")
    bout.set("gnoll", damage_bonus=19)
    bout.do("declare", "ada", intent="throw")
    bout.do("declare", "gnoll", intent="escape")
    bout.end_round("ada attack 20, gnoll attack 20 binding 1")
    assert (bout.shows("gnoll"), bout.damage) == (set(), {})


def test_b22_a_lesser_escape_does_not_stop_a_throw(bout):
    bout.hold("ada", "gnoll", binding=13)
    bout.do("declare", "ada", intent="throw")
    bout.end_round("ada attack 20 damage 1, gnoll attack 20 binding 5")
    assert (bout.shows("gnoll"), bout.binding("gnoll")) == ({"prone"}, 4)


def test_b22_throws_and_harm_happen_all_at_once(bout):
    for who, intent in [("ada", "throw"), ("bo", "harm")]:
        bout.pin(who, "gnoll")
        bout.do("declare", who, intent=intent)
    bout.end_round("ada attack 20 damage 1, bo attack 20 damage 3")
    assert bout.damage == {"gnoll": 4}


def test_b22_a_break_comes_before_a_trip(bout):
    bout.set("gnoll", size="huge")
    bout.pin("ada", "gnoll")
    bout.do("declare", "gnoll", intent="break")
    bout.end_round("gnoll attack 10")
    assert (bout.shows("gnoll"), bout.binding("gnoll")) == (set(), 10)


def test_b22_lapses_are_judged_on_the_clinches_that_a_break_leaves(bout):
    for actor, target in [("ada", "gnoll"), ("bo", "gnoll"), ("hag", "ada")]:
        bout.grip(actor, target)
    bout.do("declare", "gnoll", "ada", intent="break")
    bout.end_round("gnoll attack 10, bo attack 10 binding 4")
    assert bout.position.clinches() == [["bo", "gnoll"]]


def test_b22_binding_keeps_the_clinch_of_whoever_received_it(bout):
    for actor, target in [("ada", "gnoll"), ("bo", "gnoll"), ("hag", "ada")]:
        bout.grip(actor, target)
    bout.do("declare", "gnoll", "bo", intent="escape")
    bout.end_round("ada attack 10 binding 1, gnoll attack 10 binding 6")
    assert bout.position.clinches() == []


def test_b22_a_lapse_is_judged_before_the_halving(bout):
    for who in ("ada", "bo"):
        bout.pin(who, "gnoll")
    bout.end_round("gnoll attack 20")
    assert (bout.position.clinches(), bout.binding("gnoll")) == ([["bo", "gnoll"]], 10)


def test_b22_suffocation_comes_after_the_wrestling(bout):
    bout.grip("gnoll", "ada")
    bout.rule(rounds_per_turn=1)
    bout.adjust("gnoll", add=["suffocating"])
    bout.end_round("gnoll attack 10 binding 6")
    assert (bout.shows("gnoll"), bout.binding("ada")) == ({"dead"}, 3)


def test_b22_the_round_rises_and_only_the_one_in_play_can_be_ended(bout):
    bout.end_round(round=1)
    assert bout.encounter.round == 2
    assert [bout.refusal("end_round", round=number) for number in (1, 3)] == ["wrong_round"] * 2


def test_each_event_of_a_rounds_end_names_its_clinch(bout):
    bout.grip("ada", "gnoll")
    bout.grip("bo", "hag")
    bout.end_round("ada attack 10 binding 1")
    clinch_of = {event.type: event.clinch for event in bout.last.events}
    assert [clinch_of[kind] for kind in ("binding.added", "held.started", "clinch.lapsed", "round.ended")] == [
        0,
        0,
        1,
        None,
    ]
