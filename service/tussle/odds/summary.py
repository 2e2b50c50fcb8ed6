"""An action's chances in one line, for a card or a button: "Grab 55%, pin within 3 rounds 21%"."""

from fractions import Fraction
from typing import Any, NamedTuple

from tussle.odds.actions import ActionOdds, action_branches
from tussle.odds.branches import ScriptedDice, Supplied, hitting_faces
from tussle.odds.duel import duel_in
from tussle.odds.limits import TooLarge
from tussle.odds.pile import DEFAULT_SEED, gather, pile_in
from tussle.odds.preparing import with_grab_landed
from tussle.odds.scenario import Scenario
from tussle.odds.standing import Standing
from tussle.odds.wording import (
    Names,
    duel_labels,
    percent,
    pile_labels,
    pile_wins_by,
    rounds_in_words,
    standing_in_words,
)
from tussle.rules import Action, Declare, EndRound, Grab, Maneuver, Position
from tussle.rules.modifiers import struggle_roll, wrestling_roll
from tussle.rules.roster import grabbed

ROUNDS_AHEAD = 3

_TRIALS = 400
_MOST_IN_A_PILE = 6
_MOST_CLINCHES = 4
_SERIOUS = ("pinned", "swallowed", "unconscious", "suffocating", "crippled", "dead")


class _Forecast(NamedTuple):
    """How a clinch stands a few rounds on. `about` marks an estimate."""

    standing: Standing[Any]
    wins_by: str
    about: str = ""

    def of_winning(self, given: Fraction = Fraction(1)) -> str:
        chance = given * (self.standing.pins + self.standing.both)
        return f"{self.wins_by} {rounds_in_words(ROUNDS_AHEAD)} {self.about}{percent(chance)}"


def summarise(scenario: Scenario, action: Action, odds: ActionOdds, dice: Supplied, name: Names) -> tuple[str, str]:
    """A title, which may be empty, and the text that follows it."""
    match action:
        case Grab():
            return "", _grab(scenario, action, odds, dice)
        case Declare():
            return _declaration(scenario, action)
        case EndRound():
            return _end_of_round(scenario, name)
    if odds.expected:
        outcomes = "on average " + ", ".join(f"{float(count):.1f} {each}" for each, count in odds.expected.items())
        outcomes = outcomes.replace("_", " ") + (" (estimated)" if odds.trials else "")
    elif list(odds.outcomes) == ["done"]:
        return "", "No roll is needed"
    else:
        outcomes = ", ".join(f"{outcome} {percent(chance)}" for outcome, chance in odds.outcomes.items())
    serious = [
        f"{name(who)} {status} {percent(chance)}"
        for (who, status), chance in odds.statuses.items()
        if status in _SERIOUS
    ]
    return _title(scenario.position, action), "; ".join([outcomes, *serious])


def _title(position: Position, action: Action) -> str:
    if isinstance(action, Maneuver) and (table := position.table(action.maneuver)):
        return table.label
    return str(getattr(action, "ability", action.type)).replace("_", " ").capitalize()


def _grab(scenario: Scenario, grab: Grab, odds: ActionOdds, dice: Supplied) -> str:
    landed = odds.outcomes.get("landed", Fraction(0))
    parts = [f"Grab {percent(landed)}"]
    if "countered" in odds.outcomes:
        parts.append(f"countered {percent(odds.outcomes['countered'])}")
    target = grabbed(scenario.position, grab.target, grab.item)
    if landed and (forecast := _forecast(with_grab_landed(scenario, grab, dice), grab.actor, target)):
        parts.append(forecast.of_winning(given=landed))
    return ", ".join(parts)


def _declaration(scenario: Scenario, declare: Declare) -> tuple[str, str]:
    actor, declared = declare.actor, scenario.after(scenario.take(declare, ScriptedDice()))
    foe = declared.position.foe_of(actor)
    assert foe is not None
    intent = declared.position.intent(actor, foe)
    parts = [_wrestling_roll(scenario, declare, foe, intent)]
    if forecast := _forecast(declared, actor, foe):
        parts += _chances_of_intent(forecast, intent)
    return intent.capitalize(), ", ".join(parts)


def _wrestling_roll(scenario: Scenario, declare: Declare, foe: str, intent: str) -> str:
    if (paused := scenario.encounter.paused) is not None:
        return {True: "already hit", False: "already missed", None: "no roll"}[paused[declare.actor].hit]
    if intent == "hold":
        return "no roll"
    rolls = (
        (share, wrestling_roll(after.position, declare.actor, foe))
        for share, after in action_branches(scenario, declare)
    )
    return f"hit {percent(sum((share * len(hitting_faces(roll)) for share, roll in rolls), Fraction(0)) / 20)}"


def _chances_of_intent(forecast: _Forecast, intent: str) -> list[str]:
    standing, within = forecast.standing, rounds_in_words(ROUNDS_AHEAD)
    if forecast.about:  # A pile's odds are about the foe, so they do not give the actor's chance of escape.
        return [forecast.of_winning()] if intent == "bind" else []
    hope = forecast.of_winning() if intent == "bind" else f"clinch ends {within} {percent(standing.ended)}"
    fear = standing.pinned + standing.both
    return [hope, f"overpowered {percent(fear)}"] if fear else [hope]


def _forecast(scenario: Scenario, actor: str, foe: str) -> _Forecast | None:
    """None if the clinch is too large to work out quickly."""
    if not scenario.can_stand_alone(scenario.position.clinch(foe)):
        return None
    members = len(scenario.position.clinch(foe))
    if members == 2:
        try:
            duel = duel_in(scenario, actor, foe, ROUNDS_AHEAD)
        except TooLarge:
            return None
        return _Forecast(duel.rounds[-1], duel.wrestlers[0].wins_by)
    if members > _MOST_IN_A_PILE:
        return None
    pile = pile_in(gather(scenario, foe), foe, ROUNDS_AHEAD, _TRIALS, DEFAULT_SEED)
    return _Forecast(pile.rounds[-1], pile_wins_by(pile.wrestlers), "about ")


def _end_of_round(scenario: Scenario, name: Names) -> tuple[str, str]:
    clinches = scenario.position.clinches()
    struggles = _struggles(scenario, name)
    if not clinches and not struggles:
        return "", "Nobody is wrestling"
    small = [members for members in clinches if len(members) <= _MOST_IN_A_PILE][:_MOST_CLINCHES]
    small = [members for members in small if scenario.can_stand_alone(members)]
    told = [_one_round(scenario, members, name) for members in small]
    if untold := len(clinches) - len(small):
        told.append(f"{untold} {'clinch is' if untold == 1 else 'clinches are'} too much to sum up here")
    return "This round", "; ".join([*told, *struggles[:_MOST_CLINCHES]])


def _struggles(scenario: Scenario, name: Names) -> list[str]:
    """The chance of a hit for each who will roll against a snare or a seizure."""
    position = scenario.position
    caught = [who for who in sorted(position.stances) if position.is_caught(who) and not position.is_helpless(who)]
    rolling = [] if scenario.encounter.paused is not None else [who for who in caught if position.foe_of(who) is None]
    chances = {who: Fraction(len(hitting_faces(struggle_roll(position, who))), 20) for who in rolling}
    return [f"{name(who)} sheds Binding {percent(chance)}" for who, chance in chances.items()]


def _one_round(scenario: Scenario, members: list[str], name: Names) -> str:
    if len(members) == 2:
        duel = duel_in(scenario, members[0], members[1], 1)
        return standing_in_words(duel.rounds[0], duel_labels(duel.wrestlers, name))
    centre = max(members, key=lambda who: len(scenario.encounter.stances[who].grips))
    pile = pile_in(gather(scenario, centre), centre, 1, _TRIALS, DEFAULT_SEED)
    return f"{standing_in_words(pile.rounds[0], pile_labels(pile.wrestlers, name))} (estimated)"
