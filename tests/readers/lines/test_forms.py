import pytest

from tussle.api.schemas.actions import ACTION_REQUEST
from tussle.problems import Problem
from tussle.readers.lines import Names, read_line
from tussle.rules.actions import ACTIONS

NAMES = Names({"brom": ["Brom"], "ogre": ["Ogre"], "b1": ["Bandit 1"], "b2": ["Bandit 2"]})


def on_ogre(type, **fields):
    return {"type": type, "actor": "brom", "target": "ogre", **fields}


def alone(type, **fields):
    return {"type": type, "actor": "brom", **fields}


LINES = {
    "brom and ogre net bandit 2": {
        "type": "group",
        "actions": [{"type": "snare", "preset": "net", "actor": who, "target": "b2"} for who in ("brom", "ogre")],
    },
    "ogre swallows brom": {"type": "seize", "actor": "ogre", "target": "brom"},
    "brom cuts ogre free": {"type": "free", "actor": "brom", "target": "ogre", "cut": True},
    "brom ties ogre up": {"type": "tie_up", "actor": "brom", "target": "ogre"},
    "brom carries ogre": {"type": "carry", "actor": "brom", "target": "ogre"},
    "brom grabs ogre": on_ogre("grab"),
    "brom grapples the ogre at -2": on_ogre("grab", modifier=-2),
    "brom grabs ogre +2 +1": on_ogre("grab", modifier=3),
    "brom grabs ogre's Iron Crown": on_ogre("grab", item="Iron Crown"),
    "brom grabs the crown from ogre": on_ogre("grab", item="crown"),
    "brom binds": alone("declare", intent="bind"),
    "brom escapes from ogre": on_ogre("declare", intent="escape"),
    "brom breaks away from ogre": on_ogre("declare", intent="break"),
    "brom holds onto ogre": on_ogre("declare", intent="hold"),
    "brom harms ogre": on_ogre("declare", intent="harm"),
    "brom throws ogre down": on_ogre("declare", intent="throw", distance=0),
    "brom throws bandit 2 10 feet": alone("declare", target="b2", intent="throw", distance=10),
    "brom throws bandit 2": alone("declare", target="b2", intent="throw"),
    "brom clings to ogre": on_ogre("declare", on_pin="cling"),
    "brom will trip ogre": on_ogre("declare", on_pin="trip"),
    "brom declares escape against ogre +1": on_ogre("declare", intent="escape", modifier=1),
    "brom attacks ogre": on_ogre("attack"),
    "brom punches ogre": on_ogre("attack", weapon={"kind": "punch"}),
    "brom hits ogre with his dagger, small, 1d4 + 1 at -2": on_ogre(
        "attack", weapon={"name": "dagger", "kind": "small", "damage": "1d4+1"}, modifier=-2
    ),
    "brom takes ogre down": on_ogre("maneuver", maneuver="tackle"),
    "brom trips ogre effect +1": on_ogre("maneuver", maneuver="trip", effect_modifier=1),
    "brom pins ogre's leg": on_ogre("maneuver", maneuver="pin", limb="leg"),
    "brom pins ogre by the other arm": on_ogre("maneuver", maneuver="pin", limb="other_arm"),
    "brom gently bear-hugs ogre": on_ogre("maneuver", maneuver="bearhug", gentle=True),
    'Brom chokes "Bandit 2"': alone("maneuver", target="b2", maneuver="choke"),
    'brom disarms ogre of "Club +1" fragile': on_ogre("maneuver", maneuver="disarm", item="Club +1", fragile=True),
    "brom breaks free": alone("break_free"),
    "brom break_free of ogre": on_ogre("break_free"),
    "brom nets ogre": on_ogre("snare", preset="net"),
    "brom lassoes ogre": on_ogre("snare", preset="lasso"),
    "brom casts web on ogre": on_ogre("snare", preset="web"),
    "brom snares ogre with a catch-pole": on_ogre("snare", preset="catch_pole"),
    "brom snares ogre with Vines 2d6 ac 12 no roll": on_ogre(
        "snare", name="Vines", binding="2d6", armor_class=12, attack_roll=False
    ),
    "brom casts sleep": alone("use_ability", ability="spell"),
    "brom uses an at-will power": alone("use_ability", ability="at_will"),
    "brom finishes ogre off": on_ogre("coup_de_grace"),
    "brom gives ogre the coup de grâce": on_ogre("coup_de_grace"),
    "brom lets go": alone("release"),
    "brom releases ogre": on_ogre("release"),
    "brom stands up": alone("recover", condition="prone"),
    "brom wakes up ogre": on_ogre("recover", condition="unconscious"),
    "brom aids ogre": on_ogre("recover", condition="suffocating"),
    "brom heals his ribs": alone("recover", condition="crippled"),
    "brom picks up his weapon": alone("recover", condition="disarmed"),
    "brom helps ogre recover from being prone": on_ogre("recover", condition="prone"),
    "end round": {"type": "end_round"},
    "end round 3": {"type": "end_round", "round": 3},
    "pause round": {"type": "end_round", "pause": True},
    "set bandit 2's binding to 0": {"type": "adjust", "target": "b2", "binding": 0},
    "mark ogre prone and dead": {"type": "adjust", "target": "ogre", "add": ["prone", "dead"]},
    "unmark ogre dead": {"type": "adjust", "target": "ogre", "remove": ["dead"]},
    "clear limb pinned from ogre": {"type": "clear", "target": "ogre", "status": "limb_pinned"},
    "remove bandit 1": {"type": "remove", "target": "b1"},
    "setup": {"type": "setup"},
    "end fight": {"type": "end_fight"},
    "end the fight keeping ogre, bandit 1 and bandit 2": {"type": "end_fight", "keep": ["ogre", "b1", "b2"]},
    "undo": {"type": "undo"},
}


@pytest.mark.parametrize(("line", "action"), LINES.items())
def test_a_line_gives_its_action_in_a_form_that_the_service_takes(line, action):
    request = read_line(line, NAMES)
    assert request == {"action": action}
    assert ACTION_REQUEST.load(request).action.type == action["type"]


def test_there_is_a_line_for_every_action():
    assert {action["type"] for action in LINES.values()} == set(ACTIONS)


@pytest.mark.parametrize(
    "line",
    [
        "BROM CHOKES BANDIT 2 -1",
        "  brom\tchoke\u00a0bandit2   - 1 \r\n",
        "Brom chokes “Bandit 2” −1.",
        "Brom chokes ‘Bandit 2’ (-1)!",
        "Brom chokes „Bandit 2“ at –1",
        "\ufeff/tussle @Brom chokes Bandit (2) -1",
        "brom chokes b2 -1",
    ],
)
def test_case_spacing_and_the_style_of_quotes_make_no_difference(line):
    assert read_line(line, NAMES) == {"action": alone("maneuver", target="b2", maneuver="choke", modifier=-1)}


def test_a_line_can_be_blind_and_can_supply_its_d20():
    assert read_line("brom secretly grabs ogre rolled 14", NAMES) == {
        "action": on_ogre("grab"),
        "visibility": "referee",
        "dice": [{"by": "brom", "for": "attack", "faces": [14]}],
    }


@pytest.mark.parametrize(
    ("line", "stat"),
    [
        ("set ogre's strength to 19", {"strength": 19}),
        ("set ogre dac -2", {"descending_armor_class": -2}),
        ("set ogre attack bonus +3", {"attack_bonus": 3}),
        ("set ogre HD 4+1", {"hit_dice": 4}),
        ("set ogre defeated", {"defeated": True}),
        ("set ogre counters no", {"counters": False}),
    ],
)
def test_set_changes_a_stat(line, stat):
    assert ACTION_REQUEST.load(read_line(line, NAMES)).combatants == [{"id": "ogre", **stat}]


def test_a_campaigns_own_table_is_a_verb():
    tables = {"noggin": "Head-butt"}
    for line in ("brom headbutts ogre", "brom noggins ogre", "brom uses head butt on ogre"):
        assert read_line(line, NAMES, tables) == {"action": on_ogre("maneuver", maneuver="noggin")}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (" ", "empty"),
        ("brom grbas ogre", 'Did you mean "grabs"'),
        ("brom grabs", "Say who the target is"),
        ("grab ogre", "Say who does it"),
        ("brom pins ogre's tail", '"tail" is not a limb'),
        ("brom throws ogre 10", '"10 feet"'),
        ("brom releases ogre +2", '"+2" does not go with'),
        ("brom snares ogre", "Say what the snare is"),
        ("brom attacks ogre with a dagger", "what kind of weapon"),
        ("brom casts web on ogr", "Did you mean Ogre"),
        ("set ogre ac 5", "ascending"),
        ("mark ogre sleepy", "not a lasting condition"),
        ("brom grabs ogre\nend round", "more than one line"),
        ("brom " * 40, "at most 30 words"),
    ],
)
def test_a_bad_line_is_told_what_is_wrong(line, cause):
    with pytest.raises(Problem) as raised:
        read_line(line, NAMES)
    assert cause in raised.value.detail
    assert raised.value.status == 422
