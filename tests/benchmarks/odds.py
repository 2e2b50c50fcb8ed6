"""The duel against icepool on the same chain, and the dice against d20: `python -m tests.benchmarks.odds`."""

import sys
import time
from fractions import Fraction
from functools import cache
from statistics import median
from typing import NamedTuple

import d20
import icepool

from tussle.odds import Standing, duel_odds
from tussle.rules import Encounter, parse_dice

STRENGTH, ROUNDS, ROLLS, REPEATS = 13, 30, 5000, 5
NOTATIONS = ("1d20+5", "2d6+3")


class Figure(NamedTuple):
    """Median CPU seconds for the same work. A `goal` of 0 is none."""

    name: str
    rival: str
    ours: float
    theirs: float
    goal: int

    @property
    def ratio(self):
        return self.theirs / self.ours


def our_duel():
    """Two men who hit half the time for 1d6, until one is pinned or the clinch lapses."""
    man = {"strength": STRENGTH, "strength_modifier": 0, "armor_class": 11}
    return list(duel_odds(Encounter(), "a", "b", rounds=ROUNDS, combatants=[{"id": who, **man} for who in "ab"]).rounds)


_SWING = (icepool.d20 >= 11).if_else(icepool.d6, 0)
_START, _SETTLED = (4, 0, 0), [(place, 0, 0) for place in range(4)]  # The place in `Standing`, and both Bindings.


def _step(state, mine, his):
    if state[0] != 4:
        return state
    on_me, on_him = state[1] + his, state[2] + mine
    if on_me > STRENGTH or on_him > STRENGTH:
        return _SETTLED[0 if on_me <= STRENGTH else 1 if on_him <= STRENGTH else 2]
    return (4, on_me, on_him) if mine or his else _SETTLED[3]


def icepool_by_time():
    """The function that icepool offers for following a chain in time."""
    timed = icepool.map_and_time(_step, _START, _SWING, _SWING, star=False, time_limit=ROUNDS)
    ways = [[0] * 4 for _ in range(ROUNDS)]
    for (state, when), count in timed.items():
        for tally in ways[when - 1 :] if state[0] != 4 else ():
            tally[state[0]] += count
    settled = [[Fraction(count, timed.denominator()) for count in tally] for tally in ways]
    return [Standing(*tally, 1 - sum(tally)) for tally in settled]


def icepool_by_round():
    """Tuned by hand: one `map` for each round, with a cache of transitions outside icepool."""

    @cache
    def transition(state):
        return icepool.map(_step, state, _SWING, _SWING, star=False) if state[0] == 4 else state

    states, rounds = icepool.Die([_START]), []
    for _ in range(ROUNDS):
        states = states.map(transition, star=False)
        standings = states.marginals[0]
        rounds.append(Standing(*(Fraction(standings.quantity(place), states.denominator()) for place in range(5))))
    return rounds


def _seconds(*works):
    """The runs take turns, so that a busy machine slows all alike."""
    times = [[] for _ in works]
    for _ in range(REPEATS):
        for work, taken in zip(works, times, strict=True):
            start = time.process_time()
            work()
            taken.append(time.process_time() - start)
    return [median(taken) for taken in times]


def _rolls(notation):
    """Both start from the text, and both keep each die. Tussle's come from the system's generator, as in play."""
    ours, theirs = _seconds(
        lambda: [parse_dice(notation).roll()[1] for _ in range(ROLLS)],
        lambda: [d20.roll(notation).total for _ in range(ROLLS)],
    )
    return Figure(f"{ROLLS:,} rolls of {notation}", "d20", ours, theirs, goal=5)


def measure():
    if not our_duel() == icepool_by_time() == icepool_by_round():
        raise SystemExit("Tussle and icepool disagree on the duel.")
    ours, by_time, by_round = _seconds(our_duel, icepool_by_time, icepool_by_round)
    duel = f"A duel of {ROUNDS} rounds"
    return [
        Figure(duel, "icepool's map_and_time", ours, by_time, goal=10),
        Figure(duel, "icepool with a hand-made cache", ours, by_round, goal=0),
        *map(_rolls, NOTATIONS),
    ]


def main():
    figures = measure()
    for each in figures:
        times = f"Tussle {each.ours * 1000:.1f} ms, {each.rival} {each.theirs * 1000:.1f} ms"
        print(f"{each.name}: {times}: {each.ratio:.1f} times as fast (goal: {each.goal or 'none'})")
    return 0 if all(each.ratio >= each.goal for each in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
