"""A combatant's legal next actions: every candidate is put to the same checks as a real action."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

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
from tussle.rules.encounter import INTENTS, INTENTS_NEEDING_A_PIN, ON_PIN
from tussle.rules.limits import SNARES_ON_ONE
from tussle.rules.play import Play
from tussle.rules.position import Position
from tussle.rules.refusals import refusal
from tussle.rules.ties import end_unsupported
from tussle.rules.validation import RECOVERABLE, require_combatant

Family = Sequence[Action]  # Candidates that are allowed or refused together, so only the first need be checked.


def legal_actions(position: Position, actor: str, targets: Iterable[str] | None = None) -> list[Action]:
    """What the actor may do now, alone or to these targets (to anyone, if none are named).

    Free choices, such as a modifier, a limb or an item, are left at their defaults.
    """
    require_combatant(position, actor, "actor")
    targets = sorted(position.stances) if targets is None else list(targets)
    for target in targets:
        require_combatant(position, target, "target")
    return legal_actions_of_each(position, {actor: targets})[actor]


def legal_actions_of_each(position: Position, targets: Mapping[str, Iterable[str]]) -> dict[str, list[Action]]:
    position = _as_the_next_action_finds_it(position)
    return {actor: _allowed(position, _candidates(position, actor, targets[actor])) for actor in targets}


def _allowed(position: Position, families: Iterable[Family]) -> list[Action]:
    return [action for family in families if refusal(position, family[0]) is None for action in family]


def _as_the_next_action_finds_it(position: Position) -> Position:
    """An undo can bring back holds and clings that the present stats end as soon as anybody acts."""
    stances = position.stances.items()
    if not any(position.combatant(who).defeated or "cling" in stance.grips.values() for who, stance in stances):
        return position
    play = Play(position.encounter.copy(), None, None, Roller())
    play.options, play.tables = position.options, position.tables
    make_the_defeated_let_go(play)
    end_unsupported(play)
    return play


def _candidates(position: Position, actor: str, targets: Iterable[str]) -> Iterator[Family]:
    for target in targets:
        if target != actor:
            yield from _wrestling(position, actor, target)
            yield from _against(position, actor, target)
    yield from _recoveries(position, actor, actor)
    yield [UseAbility(actor, ability) for ability in ("spell", "device", "psionic", "at_will")]


def _wrestling(position: Position, actor: str, target: str) -> Iterator[Family]:
    if target not in position.stances[actor].grips:
        yield [Grab(actor, target)]
        return
    yield [Declare(actor, target, intent) for intent in INTENTS if intent not in INTENTS_NEEDING_A_PIN]
    yield [Declare(actor, target, "harm"), *(Declare(actor, target, "throw", feet) for feet in (0, MAX_THROW))]
    if position.is_really_large(target, actor):
        yield from ([Declare(actor, target, on_pin=choice)] for choice in ON_PIN)


def _against(position: Position, actor: str, target: str) -> Iterator[Family]:
    if position.stances[actor].restraints:
        yield [BreakFree(actor, target)]
    yield [Attack(actor, target)]
    for _, tables in groupby(position.tables.items(), lambda named: named[1].needs_weapon):
        yield [Maneuver(actor, target, name) for name, _ in tables]
    if len(position.stances[target].snares) < SNARES_ON_ONE:
        yield [Snare(actor, target, preset=preset) for preset in SNARE_PRESETS]
    yield [Release(actor, target)]
    if position.stances[target].conditions:
        yield from _recoveries(position, actor, target)
        yield [CoupDeGrace(actor, target)]


def _recoveries(position: Position, actor: str, target: str) -> Iterator[Family]:
    return ([Recover(actor, condition, target)] for condition in RECOVERABLE if position.has(target, condition))
