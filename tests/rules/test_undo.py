from tests.rules.bout import AXE


def test_undo_passes_over_setups_and_undos(bout):
    bout.grip("ada", "gnoll")
    bout.grip("bo", "hag")
    bout.do("setup")
    bout.do("undo")
    assert bout.position.clinches() == [["ada", "gnoll"]]
    bout.do("undo")
    assert (bout.position.clinches(), bout.refusal("undo")) == ([], "nothing_to_undo")


def test_undo_gives_damage_back_and_reports_no_push(bout):
    bout.pin("ada", "gnoll")
    bout.do("declare", "ada", intent="throw", distance=10)
    bout.end_round("ada attack 20 damage 3")
    bout.do("undo")
    assert (bout.damage, bout.last.impacts["gnoll"].pushed, bout.encounter.round) == ({"gnoll": -3}, 0, 2)
    assert (bout.shows("gnoll"), bout.position.intent("ada", "gnoll")) == ({"grappling", "held", "pinned"}, "throw")


def test_undo_gives_a_spent_counter_back(bout):
    bout.set("gnoll", weapon=AXE)
    bout.do("grab", "ada", "gnoll", "gnoll attack 1, ada attack 1")
    bout.do("undo")
    assert bout.do("grab", "ada", "gnoll", "gnoll attack 20 damage 1") == "countered"


def test_undo_leaves_stats_options_quick_strength_and_newcomers_as_they_now_are(bout):
    bout.set("ada", armor_class=18)
    bout.set("boar")
    bout.rule(clinch_lapses=False)
    bout.do("grab", "boar", "ada", "boar strength 2 2 2 attack 20")
    bout.do("undo")
    position = bout.position
    assert (position.combatant("ada").armor_class, position.combatant("boar").strength) == (18, 7)
    assert (position.options.clinch_lapses, position.clinches()) == (False, [])


def test_undo_ignores_its_own_combatants_and_rulings(bout):
    bout.grip("ada", "gnoll")
    bout.set("ada", strength=3)
    bout.rule(clinch_lapses=False)
    bout.do("undo")
    assert (bout.position.combatant("ada").strength, bout.encounter.rulings) == (12, {})


def test_undo_brings_back_whoever_left(bout):
    bout.pin("ada", "gnoll")
    before = bout.encounter
    bout.do("end_fight")
    bout.do("undo")
    assert bout.encounter == before


def test_whoever_left_and_was_set_up_again_keeps_his_new_stats(bout):
    bout.pin("ada", "gnoll")
    bout.do("remove", target="gnoll")
    bout.set("gnoll", strength=25)
    bout.do("setup")
    bout.do("undo")
    assert (bout.shows("gnoll"), bout.binding("gnoll")) == ({"grappling", "held"}, 20)


def test_undo_takes_away_a_stand_in_that_the_action_brought(bout):
    bout.set("hag", incorporeal=True)
    bout.do("grab", "ada", "hag", "ada attack 20, hag:ring strength 1 1", item="ring")
    bout.do("undo")
    assert ([*bout.last.left], "hag:ring" in bout.position.statuses()) == (["hag:ring"], False)


def test_undo_returns_to_a_pause_and_then_to_before_its_rolls(bout):
    bout.grip("ada", "gnoll")
    bout.end_round("ada attack 20", pause=True)
    bout.end_round("ada binding 2")
    bout.do("undo")
    bout.end_round("ada binding 5")
    assert bout.binding("gnoll") == 5
    bout.do("undo")
    bout.do("undo")
    assert bout.encounter.paused is None


def test_what_the_present_stats_would_end_ends_at_the_next_action(bout):
    bout.pin("ada", "gnoll")
    bout.set("ada", defeated=True)
    bout.end_round()
    bout.do("undo")
    assert "pinned" in bout.shows("gnoll")
    bout.do("setup")
    assert (bout.shows("gnoll"), bout.binding("gnoll")) == (set(), 10)
