"""An estimate for a pile of wrestlers, from many seeded fights in the real engine."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from math import sqrt
from typing import Any

from tussle.odds import limits
from tussle.odds.duel import DEFAULT_ROUNDS
from tussle.odds.preparing import Wrestler, require_present, with_grab_landed, with_intents, wrestler
from tussle.odds.scenario import Scenario, build_scenario
from tussle.odds.standing import Standing, is_subdued, judge, neither_subdued, subdued_and_gone
from tussle.rules import Encounter, EndRound, Grab, InvalidInput, Refusal, Roller
from tussle.rules.errors import require_whole
from tussle.rules.maneuvers.table import Table
from tussle.rules.validation import require_combatant

DEFAULT_TRIALS = 1000
DEFAULT_SEED = 1
LARGEST_SEED = 2**53 - 1  # The largest whole number that JavaScript keeps exactly.

_Z_95 = 1.96


@dataclass(frozen=True, slots=True)
class PileOdds:
    """An estimate. `pinned` has each wrestler's chance of being pinned, tripped or clung to at some point."""

    rounds: tuple[Standing[float], ...]
    wrestlers: tuple[Wrestler, ...]
    averaged: tuple[str, ...]
    pinned: dict[str, float]
    trials: int
    seed: int

    @property
    def margin(self) -> float:
        """Each figure is within this of the true chance, at least 19 times in 20."""
        return _Z_95 * 0.5 / sqrt(self.trials)


def pile_odds(
    encounter: Encounter,
    target: str,
    *,
    joining: Iterable[str] = (),
    rounds: int = DEFAULT_ROUNDS,
    trials: int = DEFAULT_TRIALS,
    seed: int = DEFAULT_SEED,
    intents: Mapping[str, str] | None = None,
    on_pin: Mapping[str, str] | None = None,
    combatants: Iterable[Mapping[str, Any]] = (),
    rulings: Mapping[str, Any] | None = None,
    options: Mapping[str, Any] | None = None,
    tables: Mapping[str, Table] | None = None,
    progress: Callable[[], object] | None = None,
) -> PileOdds:
    """How all who grip the target, and those `joining`, fare against it. `progress` is called after each trial."""
    scenario = gather(build_scenario(encounter, combatants, rulings, options, tables), target, joining)
    return pile_in(with_intents(scenario, intents or {}, on_pin or {}), target, rounds, trials, seed, progress)


def gather(scenario: Scenario, target: str, joining: Iterable[str] = ()) -> Scenario:
    """The target's clinch alone, with the grabs of the `joining` landed."""
    require_present(scenario.position, target=target)
    for index, who in enumerate(joining):
        require_combatant(scenario.position, who, "joining", index)
        if who not in scenario.encounter.stances[target].grips:
            scenario = with_grab_landed(scenario, Grab(who, target))
            _require_few_enough(scenario, target)
    if not scenario.encounter.stances[target].grips:
        raise Refusal("not_wrestling", target, wording="Nobody has a grip with {actor}. Grab first, or say who joins.")
    _require_few_enough(scenario, target)
    if not scenario.can_stand_alone(scenario.position.clinch(target)):
        message = "Somebody in this clinch is seized, and its odds do not cover that. Ask for those of one action."
        raise InvalidInput(message, "target", code="not_a_duel")
    return scenario.narrowed_to(scenario.position.clinch(target)).without_hit_points()


def _require_few_enough(scenario: Scenario, target: str) -> None:
    if len(scenario.position.clinch(target)) > limits.WRESTLERS:
        raise limits.TooLarge(f"The limit is {limits.WRESTLERS} wrestlers in a pile.", "target")


def pile_in(
    scenario: Scenario, target: str, rounds: int, trials: int, seed: int, progress: Callable[[], object] | None = None
) -> PileOdds:
    limits.require_count(rounds, limits.ROUNDS, "rounds")
    limits.require_count(trials, limits.TRIALS, "trials")
    fights = _Fights(scenario, target, rounds, require_whole(seed, 0, LARGEST_SEED, "seed"))
    for _ in range(trials):
        fights.fight()
        if progress:
            progress()
    members = [target, *sorted(scenario.encounter.stances.keys() - {target})]
    return PileOdds(
        rounds=tuple(Standing(*(tally[name] / trials for name in Standing._fields)) for tally in fights.tallies),
        wrestlers=tuple(wrestler(scenario.position, who) for who in members),
        averaged=tuple(who for who in members if who in scenario.unrolled),
        pinned={who: fights.subdued[who] / trials for who in members},
        trials=trials,
        seed=seed,
    )


class _Fights:
    def __init__(self, scenario: Scenario, target: str, rounds: int, seed: int) -> None:
        self._scene, self._target = scenario, target
        self._generator = random.Random(seed)
        self._dice = Roller(seed=self._generator.getrandbits(64))
        self.tallies = [Counter[str]() for _ in range(rounds)]
        self.subdued = Counter[str]()

    def fight(self) -> None:
        scenario = self._scene.with_random_strengths(self._generator)
        stop_at_a_pin, standing, final = neither_subdued(scenario.position, self._target), "undecided", False
        subdued: set[str] = set()
        for tally in self.tallies:
            if not final:
                foes = scenario.encounter.stances[self._target].grips
                resolution = scenario.take(EndRound(), self._dice)
                standing, final = judge(resolution, self._target, foes, stop_at_a_pin)
                position, scenario = resolution.position, scenario.after(resolution)
                subdued |= subdued_and_gone(resolution) | {who for who in position.stances if is_subdued(position, who)}
            tally[standing] += 1
        self.subdued.update(subdued)
