"""Getting a grip, and saying what to do with it (B2, B3, B4)."""

from tussle.rules.actions import Declare, Grab
from tussle.rules.modifiers import grab_roll
from tussle.rules.play import Play
from tussle.rules.position import Position
from tussle.rules.roster import bring_stand_in, grabbed
from tussle.rules.strikes import defending_weapon, strike


def grab(play: Play, action: Grab) -> str:
    actor, target = action.actor, grabbed(play, action.target, action.item)
    details = {}
    if action.item and target != action.target:
        bring_stand_in(play, action.target, action.item)
        details = {"item": action.item, "owner": action.target}
    if _is_countered(play, actor, target):
        outcome = "countered"
    elif play.attack(grab_roll(play, actor, target, action.modifier)):
        outcome = "landed"
        _make_grip(play, actor, target)
    else:
        outcome = "missed"
    play.tell(f"grab.{outcome}", actor, target, (), **details)
    return outcome


def counters_against_a_grab(position: Position, defender: str, grabber: str) -> int:
    """How many counter-attacks the next grab has to get past."""
    combatant, mode = position.combatant(defender), position.options.counter_attacks
    entitled = combatant.counters and (combatant.fighter or combatant.kind == "monster") and mode != "off"
    if not entitled or defending_weapon(position, defender, grabber) is None:
        return 0
    each_round = max(1, int(combatant.hit_dice))
    return each_round if mode == "per_grab" else int(position.stances[defender].counters_spent < each_round)


def _is_countered(play: Play, grabber: str, defender: str) -> bool:
    counters = counters_against_a_grab(play, defender, grabber)
    weapon = defending_weapon(play, defender, grabber)
    if not counters or weapon is None:
        return False
    if play.options.counter_attacks == "per_round":
        play.stances[defender].counters_spent += 1
    return any(strike(play, defender, grabber, weapon, "counter") == "hit" for _ in range(counters))


def _make_grip(play: Play, actor: str, target: str) -> None:
    play.stances[actor].grips[target] = "grab"
    play.stances[target].grips[actor] = "none"
    play.stances[actor].fades_after = play.stances[target].fades_after = None


def declare(play: Play, action: Declare) -> str:
    foe = action.target or play.foe_of(action.actor)
    assert foe is not None  # Refused otherwise.
    given = {name: getattr(action, name) for name in ("intent", "distance", "on_pin", "modifier")}
    changes = {name: value for name, value in given.items() if value is not None}
    declared = play.stances[action.actor].declaration = play.declaration(action.actor, foe)._replace(**changes)
    intent = play.intent(action.actor, foe)
    on_pin = declared.on_pin if play.is_really_large(foe, action.actor) else None
    play.tell("intent.declared", action.actor, foe, intent=intent, distance=declared.distance, on_pin=on_pin)
    return "done"
