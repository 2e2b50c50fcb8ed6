"""Every roll's target number and modifiers, as data. Actions roll these, and odds count them."""

from typing import NamedTuple

from tussle.rules.combatant import Combatant, Weapon
from tussle.rules.notation import Dice, parse_dice
from tussle.rules.position import Position
from tussle.rules.records import Modifier
from tussle.rules.statuses import RECORDS

D20 = parse_dice("1d20")
HALF_DAMAGE_KINDS = ("large", "missile")

_NATURAL_WEAPON = Weapon("natural weapons", "natural", None)
_WRESTLING_PENALTY = {"natural": -2, "small": -2, "punch": -2, "large": -4, "missile": -4, "touch": 0}
_BINDING_DICE = {"tiny": "1d6-3", "small": "1d4-1", "medium": "1d6", "large": "2d6", "huge": "3d6", "gigantic": "4d6"}
_PENALTIES = {
    name: Modifier(penalty[0], "M3", penalty[1])
    for name, status in RECORDS.items()
    if (penalty := status.attack_penalty)
}


class AttackRoll(NamedTuple):
    """A d20 that is about to be rolled (C1). With no `target` it is against a snare."""

    by: str
    target: str | None
    against: int
    modifiers: tuple[Modifier, ...]
    natural_rolls: bool

    def hits(self, face: int) -> bool:
        if self.natural_rolls and face in (1, 20):
            return face == 20
        return face + sum(modifier.value for modifier in self.modifiers) >= self.against


class AmountRoll(NamedTuple):
    """Dice that are about to be rolled for an amount, which is never below `least`."""

    dice: Dice
    modifiers: tuple[Modifier, ...] = ()
    least: int = 0

    def total(self, sum_of_faces: int) -> int:
        return max(self.least, sum_of_faces + self.dice.bonus + sum(modifier.value for modifier in self.modifiers))


def grab_roll(position: Position, actor: str, target: str, extra: int = 0) -> AttackRoll:
    side = position.combatant(actor).side
    joining = any(position.combatant(wrestler).side == side for wrestler in position.stances[target].grips)
    return _attack_roll(position, actor, target, extra, Modifier(2 * joining, "B13", "Joining an ally"))


def snare_roll(position: Position, actor: str, target: str, extra: int = 0) -> AttackRoll:
    return _attack_roll(position, actor, target, extra)


def weapon_roll(position: Position, actor: str, target: str, weapon: Weapon, extra: int = 0) -> AttackRoll:
    wrestling = _WRESTLING_PENALTY[weapon.kind] if position.stances[actor].grips else 0
    return _attack_roll(
        position,
        actor,
        target,
        extra,
        Modifier(weapon.attack_modifier, "B14", "Weapon"),
        Modifier(wrestling, "B14", "Attacking while wrestling"),
        Modifier(-4 * strikes_into_clinch(position, actor, target), "B12", "Into a clinch"),
    )


def maneuver_roll(position: Position, actor: str, target: str, extra: int = 0) -> AttackRoll:
    return weapon_roll(position, actor, target, _NATURAL_WEAPON, extra)


def wrestling_roll(position: Position, actor: str, foe: str) -> AttackRoll:
    roll = _attack_roll(position, actor, foe, position.declaration(actor, foe).modifier)
    return roll._replace(against=roll.against + position.combatant(foe).strength_modifier)


def struggle_roll(position: Position, actor: str) -> AttackRoll:
    """B20: against the oldest snare on the actor."""
    against = position.stances[actor].snares[0].armor_class
    return AttackRoll(actor, None, against, _counted(*_own(position, actor)), position.options.natural_rolls)


def strikes_into_clinch(position: Position, actor: str, target: str) -> bool:
    """B12: the target is an unpinned wrestler, and the actor is outside their clinch."""
    return (
        bool(position.stances[target].grips) and not position.is_pinned(target) and actor not in position.clinch(target)
    )


def binding_roll(wrestler: Combatant) -> AmountRoll:
    least = 0 if wrestler.size in ("tiny", "small") else 1
    bonus = _counted(Modifier(wrestler.damage_bonus, "B5", "Damage bonus"))
    return AmountRoll(parse_dice(_BINDING_DICE[wrestler.size]), bonus, least)


def damage_roll(attacker: Combatant, weapon: Weapon, dice: Dice) -> AmountRoll:
    bonus = 0 if weapon.kind == "missile" else attacker.damage_bonus
    return AmountRoll(dice, _counted(Modifier(bonus, "C2", "Damage bonus")), least=1)


def effect_roll(position: Position, actor: str, target: str, score: str, extra: int, *more: Modifier) -> AmountRoll:
    higher = getattr(position.combatant(actor), score) > getattr(position.combatant(target), score)
    edge = Modifier(int(higher), "M1", "Nimbler" if score == "dexterity" else "Stronger")
    return AmountRoll(parse_dice("1d6"), _counted(edge, *more, Modifier(extra, "M1", "Situation")), least=1)


def break_free_roll(position: Position, actor: str, holder: str, extra: int = 0) -> AmountRoll:
    return effect_roll(position, actor, holder, "strength", extra, *_injuries(position, actor))


def _attack_roll(position: Position, actor: str, target: str, extra: int, *more: Modifier) -> AttackRoll:
    modifiers = _counted(
        *_own(position, actor),
        Modifier(4 * position.is_pinned(target), "B11", "Target is pinned"),
        Modifier(2 * (target in position.stances[actor].openings), "M3", "Opening"),
        *more,
        Modifier(extra, "C1", "Situation"),
    )
    return AttackRoll(actor, target, position.combatant(target).armor_class, modifiers, position.options.natural_rolls)


def _own(position: Position, actor: str) -> tuple[Modifier, ...]:
    # B11's penalty is for wrestling rolls, which are the only attack rolls that the pinned make.
    return (
        Modifier(position.combatant(actor).attack_bonus, "C1", "Attack bonus"),
        Modifier(-5 * position.is_pinned(actor), "B11", "Pinned"),
        *_injuries(position, actor),
    )


def _injuries(position: Position, actor: str) -> list[Modifier]:
    stance = position.stances[actor]
    statuses = stance.conditions.union(restraint.kind for restraint in stance.restraints)
    return [penalty for status, penalty in _PENALTIES.items() if status in statuses]


def _counted(*modifiers: Modifier) -> tuple[Modifier, ...]:
    return tuple([modifier for modifier in modifiers if modifier.value])
