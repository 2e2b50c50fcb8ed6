"""A duel, modelled in icepool from the written rules. It imports nothing of Tussle's, and shares no number with it."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from typing import NamedTuple

import icepool
from icepool import d4, d6, d8, d20

SIZES = ["tiny", "small", "medium", "large", "huge", "gigantic"]
BINDING_DICE = dict(zip(SIZES, [d6 - 3, d4 - 1, d6, 2 @ d6, 3 @ d6, 4 @ d6], strict=True))
STANDINGS = ("pins", "pinned", "both", "ended", "undecided")


class Side(NamedTuple):
    strength: int | None = 11
    size: str = "medium"
    hit_dice: int = 1
    armor_class: int = 11
    attack_bonus: int = 0
    intent: str = ""
    on_pin: str = "trip"
    binding: int = 0
    holds: bool = False
    snared: bool = False
    bearhugged: bool = False

    @property
    def modifier(self):
        return 0 if self.strength is None else sum(self.strength >= step for step in (4, 6, 9, 13, 16, 18)) - 3

    @property
    def strengths(self):
        if self.strength is not None:
            return icepool.Die([self.strength])
        quick = {"tiny": 2 @ d6, "small": 2 @ d8, "medium": 3 @ d6 + self.hit_dice, "large": 4 @ d6 + self.hit_dice}
        return quick.get(self.size, 4 @ d6 + 2 * self.hit_dice)


@dataclass(frozen=True)
class Duel:
    """A settled state is only its standing. Others have a `pair` of (Strength, Binding, grasp, intent)."""

    actor: Side
    target: Side
    rounds: int = 5
    clinch_lapses: bool = True
    natural_rolls: bool = True
    really_large_gap: int = 2

    @property
    def sides(self):
        return self.actor, self.target

    def chances(self):
        """For each round, the chance of each of `STANDINGS`."""
        states, rounds = icepool.map(self.start, self.actor.strengths, self.target.strengths, star=False), []
        step = cache(partial(self.step, cache(self.roll)))
        for _ in range(self.rounds):
            states = states.map(step, star=False)
            standings = states.map(lambda state: state[0], star=False)
            rounds.append(tuple(Fraction(standings.quantity(name), standings.denominator()) for name in STANDINGS))
        return rounds

    def start(self, *strengths):
        pair = tuple(
            (strength, side.binding, "hold" if side.holds else "grab", side.intent)
            for strength, side in zip(strengths, self.sides, strict=True)
        )
        return "undecided", pair, not (self.is_subdued(0, pair) or self.is_subdued(1, pair))

    def step(self, roll, state):
        if len(state) == 1:
            return state
        _, pair, stops = state
        rolls = [roll(me, pair[me][3], self.is_pinned(me, pair), self.is_pinned(1 - me, pair)) for me in (0, 1)]
        return icepool.map(lambda one, other: self.outcome(pair, stops, (one, other)), *rolls)

    def is_pinned(self, me, pair):
        if pair[me][1] <= pair[me][0]:
            return False
        too_large = SIZES.index(self.sides[me].size) - SIZES.index(self.sides[1 - me].size) >= self.really_large_gap
        return self.sides[me].snared or (pair[1 - me][2] != "grab" and not too_large)

    def is_subdued(self, me, pair):
        return self.is_pinned(me, pair) or pair[1 - me][2] == "cling"

    def roll(self, me, intent, pinned, foe_pinned):
        """His Binding dice on a hit, or -1."""
        side, foe = self.sides[me], self.sides[1 - me]
        if intent == "hold":
            return icepool.Die([-1])
        bonus = side.attack_bonus - 5 * pinned + 4 * foe_pinned - 2 * side.bearhugged
        naturals = {1: False, 20: True} if self.natural_rolls else {}
        hit = d20.map(lambda face: naturals.get(face, face + bonus >= foe.armor_class + foe.modifier))
        least = 0 if side.size in ("tiny", "small") else 1
        return hit.if_else((BINDING_DICE[side.size] + side.modifier).clip(least, None), -1)

    def effect(self, me, pair, amounts):
        if amounts[me] < 0:
            return "miss"
        intent = pair[me][3] or ("break" if self.is_pinned(me, pair) else "bind")
        return "escape" if pair[1 - me][2] == "cling" or (intent == "break" and amounts[1 - me] >= 0) else intent

    def outcome(self, before, stops, amounts):
        effects, pair = [self.effect(me, before, amounts) for me in (0, 1)], [list(each) for each in before]
        for me in (0, 1):
            if effects[me] == "bind":
                pair[1 - me][1] += amounts[me]
                pair[me][2] = "hold" if pair[me][2] == "grab" else pair[me][2]
            pair[me][1] -= amounts[me] * (effects[me] == "escape")
        if {"break", "throw"} & {*effects} or any(effects[me] == "escape" and pair[me][1] <= 0 for me in (0, 1)):
            return ("ended",)
        any_binding = any(effects[me] == "bind" and amounts[me] for me in (0, 1))
        return self.trip_or_cling(pair) or self.settle(pair, stops, any_binding)

    def trip_or_cling(self, pair):
        for me in (0, 1):
            overwhelmed = pair[me][1] > pair[me][0]
            if pair[1 - me][2] == "cling" and not overwhelmed:
                pair[1 - me][2] = "hold"
            elif pair[1 - me][2] == "hold" and overwhelmed and not self.is_pinned(me, pair):
                if self.sides[1 - me].on_pin == "trip":
                    return ("pins" if me else "pinned",)
                pair[1 - me][2] = "cling"
        return None

    def settle(self, pair, stops, any_binding):
        standing = ["undecided", "pins", "pinned", "both"][self.is_subdued(1, pair) + 2 * self.is_subdued(0, pair)]
        if standing == "undecided" and self.clinch_lapses and not any_binding:
            return ("ended",)
        for me in (0, 1):
            if pair[me][3] in ("harm", "throw") and not self.is_pinned(1 - me, pair):
                pair[me][3] = ""
        return (standing,) if stops and standing != "undecided" else (standing, tuple(map(tuple, pair)), stops)
