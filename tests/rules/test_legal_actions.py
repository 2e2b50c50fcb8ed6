from hypothesis import given

from tests.rules.strategies import own_tables
from tests.support.fights import fights
from tests.support.seeded import seeded
from tussle.rules import Position, Roller, RulesError, legal_actions, read_action, resolve

INTENTS = ("bind", "escape", "break", "hold", "harm")
CURABLE = ("prone", "unconscious", "suffocating", "crippled", "disarmed")


def default_forms(position, actor):
    """Every plain action that he could think of, legal or not."""
    forms = [{"type": "use_ability", "ability": ability} for ability in ("spell", "device", "psionic", "at_will")]
    for target, shown in position.statuses().items():
        aimed = [{"type": kind} for kind in ("grab", "attack", "break_free", "coup_de_grace", "release")]
        aimed += [{"type": "declare", "intent": intent} for intent in INTENTS]
        aimed += [{"type": "declare", "intent": "throw", "distance": 10}, {"type": "snare", "preset": "net"}]
        aimed += [{"type": "maneuver", "maneuver": name} for name in position.tables]
        aimed += [{"type": "recover", "condition": status} for status in shown if status in CURABLE]
        forms += [{**form, "target": target} for form in aimed]
    return [read_action({**form, "actor": actor}) for form in forms]


def is_accepted(position, action):
    try:
        resolve(position.encounter, action, tables=position.tables, dice=Roller(seed=0))
    except RulesError:
        return False
    return True


def assert_the_list_is_exact(position, actor):
    listed = legal_actions(position, actor)
    shortened = {"snare"} if position.combatant(actor).snares is not None else set()
    shortened |= {"break_free"} if position.has(actor, "tied") else set()  # Against ropes, the target is ignored.
    for action in [*listed, *(each for each in default_forms(position, actor) if each.type not in shortened)]:
        assert is_accepted(position, action) == (action in listed), action


@seeded(15)
@given(fights(40, own_tables))
def test_everything_listed_is_accepted_and_no_plain_action_is_left_out(fight):
    for step in [step for step in fight if step.resolution][4::8]:
        for actor in step.resolution.position.statuses():
            assert_the_list_is_exact(step.resolution.position, actor)


def test_a_hold_that_an_undo_gave_back_to_the_defeated_offers_nothing(bout):
    bout.pin("ada", "gnoll")
    bout.set("ada", defeated=True)
    bout.end_round()
    bout.do("undo")
    assert_the_list_is_exact(bout.position, "gnoll")
    assert "pinned" in bout.shows("gnoll")


def test_a_pause_offers_only_declarations_against_the_same_foe(bout):
    bout.grip("ada", "gnoll")
    bout.grip("ada", "hag")
    bout.end_round(pause=True)
    assert {(action.type, action.target) for action in legal_actions(bout.position, "ada")} == {("declare", "gnoll")}


def test_tripping_and_clinging_are_offered_only_against_a_really_large_foe(bout):
    bout.set("gnoll", size="large")
    bout.grip("ada", "gnoll")
    for gap, choices in [(2, {None}), (1, {None, "trip", "cling"})]:
        actions = legal_actions(Position(bout.encounter, {"really_large_gap": gap}), "ada")
        assert {action.on_pin for action in actions if action.type == "declare"} == choices


def test_the_list_can_be_kept_to_some_targets(bout):
    assert {action.parties[1] for action in legal_actions(bout.position, "ada", ["hag"])} == {"hag", None}
