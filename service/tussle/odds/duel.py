"""The exact chances of two wrestlers, round by round."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from tussle.odds import limits
from tussle.odds.actions import odds_in
from tussle.odds.chain import Chain
from tussle.odds.opening import Wrestler, require_present, with_grab_landed, with_intents, wrestler
from tussle.odds.scene import Scene, set_scene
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
    """How the actor fares against the target if each keeps his intent, and nothing happens but ends of rounds."""
    scene = set_scene(encounter, combatants, rulings, options, tables)
    return duel_between(scene, actor, target, rounds, intents or {}, on_pin or {})


def duel_between(
    scene: Scene, actor: str, target: str, rounds: int, intents: Mapping[str, str], on_pin: Mapping[str, str]
) -> DuelOdds:
    limits.require_count(rounds, limits.ROUNDS, "rounds")
    grab = None
    require_present(scene.position, actor=actor, target=target)
    if target not in scene.encounter.stances[actor].grips:
        grab = odds_in(scene, Grab(actor, target)).outcomes.get("landed", Fraction(0))
        scene = with_grab_landed(scene, Grab(actor, target))
    if len(scene.position.clinch(actor)) > 2:
        message = "Somebody else is in this clinch, so it is no duel. Ask for the odds of a pile."
        raise InvalidInput(message, "target", code="not_a_duel")
    scene = with_intents(scene.narrowed_to((actor, target)), intents, on_pin)
    return replace(duel_in(scene, actor, target, rounds), grab=grab)


def duel_in(scene: Scene, actor: str, target: str, rounds: int) -> DuelOdds:
    pair = actor, target
    scene = scene.narrowed_to(pair)
    return DuelOdds(
        rounds=tuple(Chain(scene, actor, target).follow(rounds)),
        wrestlers=tuple(wrestler(scene.position, who) for who in pair),
        averaged=tuple(who for who in pair if who in scene.unrolled),
    )
