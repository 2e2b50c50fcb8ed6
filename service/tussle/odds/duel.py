"""The exact chances of two wrestlers, round by round."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from tussle.odds import limits
from tussle.odds.actions import odds_in
from tussle.odds.chain import Chain
from tussle.odds.preparing import Wrestler, require_present, with_grab_landed, with_intents, wrestler
from tussle.odds.scenario import Scenario, build_scenario
from tussle.odds.standing import Standing
from tussle.rules import Encounter, Grab, InvalidInput
from tussle.rules.maneuvers.table import Table

DEFAULT_ROUNDS = 10


@dataclass(frozen=True, slots=True)
class DuelOdds:
    """`rounds[0]` is the round now in play. If the two have no grip yet, it supposes a grab, whose chance is `grab`."""

    rounds: tuple[Standing[Fraction], ...]
    wrestlers: tuple[Wrestler, ...]
    averaged: tuple[str, ...]
    grab: Fraction | None = None


def duel_odds(
    encounter: Encounter,
    actor: str,
    target: str,
    *,
    rounds: int = DEFAULT_ROUNDS,
    intents: Mapping[str, str] | None = None,
    on_pin: Mapping[str, str] | None = None,
    combatants: Iterable[Mapping[str, Any]] = (),
    rulings: Mapping[str, Any] | None = None,
    options: Mapping[str, Any] | None = None,
    tables: Mapping[str, Table] | None = None,
) -> DuelOdds:
    """How the actor fares against the target if both keep their intents, and take no other action."""
    scenario = build_scenario(encounter, combatants, rulings, options, tables)
    return duel_between(scenario, actor, target, rounds, intents or {}, on_pin or {})


def duel_between(
    scenario: Scenario, actor: str, target: str, rounds: int, intents: Mapping[str, str], on_pin: Mapping[str, str]
) -> DuelOdds:
    limits.require_count(rounds, limits.ROUNDS, "rounds")
    grab = None
    require_present(scenario.position, actor=actor, target=target)
    if target not in scenario.encounter.stances[actor].grips:
        grab = odds_in(scenario, Grab(actor, target)).outcomes.get("landed", Fraction(0))
        scenario = with_grab_landed(scenario, Grab(actor, target))
    if len(scenario.position.clinch(actor)) > 2:
        message = "Somebody else is in this clinch, so it is no duel. Ask for the odds of a pile."
        raise InvalidInput(message, "target", code="not_a_duel")
    if not scenario.can_stand_alone((actor, target)):
        message = "One of these two is seized, and the odds of a duel do not cover that. Ask for those of one action."
        raise InvalidInput(message, "target", code="not_a_duel")
    scenario = with_intents(scenario.narrowed_to((actor, target)), intents, on_pin)
    return replace(duel_in(scenario, actor, target, rounds), grab=grab)


def duel_in(scenario: Scenario, actor: str, target: str, rounds: int) -> DuelOdds:
    pair = actor, target
    scenario = scenario.narrowed_to(pair).without_hit_points()
    return DuelOdds(
        rounds=tuple(Chain(scenario, actor, target).follow(rounds)),
        wrestlers=tuple(wrestler(scenario.position, who) for who in pair),
        averaged=tuple(who for who in pair if who in scenario.unrolled),
    )
