"""The rules as one pure function."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from tussle.rules import conditions, ties
from tussle.rules.actions import Action
from tussle.rules.actions.end_round import EndRound
from tussle.rules.actions.group import Group
from tussle.rules.actions.setup import Setup, only_hides_or_reveals
from tussle.rules.actions.undo import Undo
from tussle.rules.binding.presets import SnareKind
from tussle.rules.dice import DiceSource, Roller
from tussle.rules.encounter import Checkpoint, Encounter
from tussle.rules.errors import InvalidInput
from tussle.rules.hit_points import defeat_the_fallen
from tussle.rules.maneuvers.table import Table
from tussle.rules.options import merge_options
from tussle.rules.play import Play
from tussle.rules.position import Position
from tussle.rules.records import Event, Impact, Roll
from tussle.rules.refusals import refusal
from tussle.rules.roster import merge_combatants
from tussle.rules.sheet import Sheet
from tussle.rules.versions import RULES_VERSION


@dataclass(frozen=True, slots=True)
class Resolution:
    """What came of an action. `checkpoint` undoes it; a setup or an undo has none."""

    position: Position
    outcome: str
    rolls: list[Roll]
    events: list[Event]
    impacts: dict[str, Impact]
    left: dict[str, Sheet]
    checkpoint: Checkpoint | None
    outcomes: Sequence[str] = ()  # For each member of a group, its outcome or the code of its refusal.
    guessed: Sequence[str] = ()  # The actors and targets with guesses that no earlier action has reported.

    @property
    def encounter(self) -> Encounter:
        return self.position.encounter


def resolve(
    encounter: Encounter,
    action: Action,
    *,
    combatants: Iterable[Mapping[str, Any]] = (),
    rulings: Mapping[str, Any] | None = None,
    dice: DiceSource | None = None,
    options: Mapping[str, Any] | None = None,
    tables: Mapping[str, Table] | None = None,
    checkpoint: Checkpoint | None = None,
    snares: Mapping[str, SnareKind] | None = None,
    rules_version: int = RULES_VERSION,
) -> Resolution:
    """Merge `combatants` and `rulings` into a copy of the encounter, and take the action there.

    `options`, `tables` and `snares` are the campaign's. An `Undo` needs the `checkpoint` of the action that it takes
    back. An earlier `rules_version` is for replaying a log. Raises `InvalidInput` or `Refusal`.
    """
    before = Position(encounter, options, tables, snares, rules_version)
    if isinstance(action, Undo):
        play = Play(encounter.copy(), options, tables, dice or Roller(), snares, rules_version)
        return _conclude(before, play, action, action.restore(play, checkpoint))
    play = Play(_with_rulings(encounter, rulings), options, tables, dice or Roller(), snares, rules_version)
    merge_combatants(play, combatants)
    _validate(play, action)
    conditions.make_the_defeated_let_go(play)
    ties.end_unsupported(play)
    if isinstance(action, Setup) and encounter.paused is not None and only_hides_or_reveals(encounter, play.encounter):
        return _conclude(before, play, action, action.perform(play))
    outcome = action.take_each(play, _take) if isinstance(action, Group) else _take(play, action)
    return _conclude(before, play, action, outcome)


def _take(play: Play, action: Action) -> str:
    if refused := refusal(play, action):
        raise refused
    outcome = action.perform(play)
    ties.end_unsupported(play)
    if play.wounds:
        defeat_the_fallen(play)
        ties.end_unsupported(play)
    return outcome


def _with_rulings(encounter: Encounter, rulings: Mapping[str, Any] | None) -> Encounter:
    copy = encounter.copy()
    try:
        copy.rulings = merge_options(encounter.rulings, rulings or {})
    except InvalidInput as error:
        raise error.within("rulings") from None
    return copy


def _validate(position: Position, action: Action) -> None:
    if not isinstance(action, Action):
        raise InvalidInput("Give an action, such as Grab(…). read_action makes one from its JSON form.", "action")
    try:
        action.validate(position)
    except InvalidInput as error:
        raise error.within("action") from None


def _conclude(before: Position, play: Play, action: Action, outcome: str) -> Resolution:
    _add_status_events(before, play)
    if isinstance(action, EndRound):
        _sort_into_clinches(before.clinches(), play.events)
    checkpoint = _checkpoint(before.encounter, play) if action.undoable else None
    record = play.rolls, play.events, dict(play.impacts), play.left
    return Resolution(play, outcome, *record, checkpoint, play.outcomes, _report_guesses(play, action))


def _report_guesses(play: Play, action: Action) -> list[str]:
    """Each guess is reported once, when its combatant first acts or is acted on, since it then starts to matter."""
    sheets, guessed = play.encounter.sheets, []
    for who in () if action.referee_only else (who for member in action.members for who in member.parties):
        if who is not None and who in sheets and not sheets[who].assumed <= sheets[who].reported:
            sheets[who] = replace(sheets[who], reported=sheets[who].assumed)
            guessed.append(who)
    return guessed


def _checkpoint(before: Encounter, play: Play) -> Checkpoint:
    damage = {who: impact.damage for who, impact in play.impacts.items() if impact.damage}
    order = tuple(before.sheets) if play.left else ()
    fight = before.stances, before.round, before.paused
    entered = before.entered_with_conditions()
    return Checkpoint(*fight, play.left, tuple(play.stand_ins), damage, order, entered_with_conditions=entered)


def _add_status_events(before: Position, play: Play) -> None:
    were, are = before.causes(), play.causes()
    for who in sorted(were.keys() | are.keys()):
        old, new = were.get(who, {}), are.get(who, {})
        play.events += (Event(f"{status}.ended", target=who) for status in old if status not in new)
        play.events += (Event(f"{status}.started", target=who) for status in new if status not in old)


def _sort_into_clinches(clinches: list[list[str]], events: list[Event]) -> None:
    clinch_of = {who: number for number, members in enumerate(clinches) for who in members}
    for event in events:
        event.clinch = clinch_of.get(event.target or "", clinch_of.get(event.actor or ""))
        if event.type in ("round.paused", "round.ended"):
            event.details["clinches"] = clinches
