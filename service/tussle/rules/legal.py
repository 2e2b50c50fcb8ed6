"""A combatant's legal next actions: every candidate is put to the same checks as a real action."""

from collections.abc import Iterable, Iterator

from tussle.rules.actions import (
    MAX_THROW,
    Action,
    Attack,
    BreakFree,
    CoupDeGrace,
    Declare,
    Grab,
    Maneuver,
    Recover,
    Release,
    Snare,
    UseAbility,
)
from tussle.rules.binding.presets import SNARE_PRESETS
from tussle.rules.conditions import make_the_defeated_let_go
from tussle.rules.dice import Roller
from tussle.rules.encounter import INTENTS, ON_PIN
from tussle.rules.limits import SNARES_ON_ONE
from tussle.rules.play import Play
from tussle.rules.position import Position
from tussle.rules.refusals import refusal
from tussle.rules.ties import drop_unfounded
from tussle.rules.validation import RECOVERABLE, require_combatant


def legal_actions(position: Position, actor: str, targets: Iterable[str] | None = None) -> list[Action]:
    """What the actor may do now, alone or to these targets (to anyone, if none are named).

    Free choices, such as a modifier, a limb or an item, are left at their defaults.
    """
    require_combatant(position, actor, "actor")
    position = _as_the_next_action_finds_it(position)
    candidates: list[Action] = []
    for target in sorted(position.stances) if targets is None else targets:
        require_combatant(position, target, "target")
        if target != actor:
            candidates += _wrestling(position, actor, target)
            candidates += _against(position, actor, target)
    candidates += _recoveries(position, actor, actor)
    candidates += (UseAbility(actor, ability) for ability in ("spell", "device", "psionic", "at_will"))
    return [action for action in candidates if refusal(position, action) is None]


def _as_the_next_action_finds_it(position: Position) -> Position:
    """An undo can bring back holds and clings that the present stats end as soon as anybody acts."""
    stances = position.stances.items()
    if not any(position.combatant(who).defeated or "cling" in stance.grips.values() for who, stance in stances):
        return position
    play = Play(position.encounter.copy(), None, None, Roller())
    play.options, play.tables = position.options, position.tables
    make_the_defeated_let_go(play)
    drop_unfounded(play)
    return play


def _wrestling(position: Position, actor: str, target: str) -> Iterator[Action]:
    if target not in position.stances[actor].grips:
        yield Grab(actor, target)
        return
    yield from (Declare(actor, target, intent, 0 if intent == "throw" else None) for intent in INTENTS)
    yield Declare(actor, target, "throw", MAX_THROW)
    if position.is_really_large(target, actor):
        yield from (Declare(actor, target, on_pin=choice) for choice in ON_PIN)


def _against(position: Position, actor: str, target: str) -> Iterator[Action]:
    if position.stances[actor].restraints:
        yield BreakFree(actor, target)
    yield Attack(actor, target)
    yield from (Maneuver(actor, target, name) for name in position.tables)
    if len(position.stances[target].snares) < SNARES_ON_ONE:
        yield from (Snare(actor, target, preset=preset) for preset in SNARE_PRESETS)
    yield Release(actor, target)
    if position.stances[target].conditions:
        yield from _recoveries(position, actor, target)
        yield CoupDeGrace(actor, target)


def _recoveries(position: Position, actor: str, target: str) -> Iterator[Action]:
    return (Recover(actor, condition, target) for condition in RECOVERABLE if position.has(target, condition))
