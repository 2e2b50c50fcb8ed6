"""Every roll's target number and modifiers, as data. Actions roll these, and odds count them."""

from typing import NamedTuple

from tussle.rules.combatant import Combatant, Weapon
from tussle.rules.encounter import Entanglement
from tussle.rules.notation import Dice, parse_dice
from tussle.rules.position import Position
from tussle.rules.records import Modifier
from tussle.rules.statuses import RECORDS

D20 = parse_dice("1d20")
HALF_DAMAGE_KINDS = ("large", "missile")

_NATURAL_WEAPON = Weapon("natural weapons", "natural", None)
_WRESTLING_PENALTY = {"natural": -2, "small": -2, "punch": -2, "large": -4, "missile": -4, "touch": 0}
_BINDING_DICE = {"tiny": "1d6-3", "small": "1d4-1", "medium": "1d6", "large": "2d6", "huge": "3d6", "gigantic": "4d6"}
_PENALTIES = {name: Modifier(*status.attack_penalty) for name, status in RECORDS.items() if status.attack_penalty}


class AttackRoll(NamedTuple):
    """A d20 that is about to be rolled (C1). With no `target` it is against a snare."""

    by: str
    target: str | None
    against: int
    modifiers: tuple[Modifier, ...]
    natural_rolls: bool
    aimed: bool = True  # False if it is against a snare, or against the hold of the `target`.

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
    joining = Modifier(2 * bool(_allies_gripping(position, actor, target)), "B13", "Joining an ally")
    return _attack_roll(position, actor, target, extra, joining, _overbearing(position, actor, target))


def _allies_gripping(position: Position, actor: str, foe: str) -> int:
    side = position.combatant(actor).side
    return sum(who != actor and position.combatant(who).side == side for who in position.stances[foe].grips)


def _overbearing(position: Position, actor: str, foe: str) -> Modifier:
    each = position.options.overbearing
    return Modifier(each and each * _allies_gripping(position, actor, foe), "X10", "Overbearing")


def snare_roll(position: Position, actor: str, target: str, extra: int = 0) -> AttackRoll:
    return _attack_roll(position, actor, target, extra)


def weapon_roll(position: Position, actor: str, target: str, weapon: Weapon, extra: int = 0) -> AttackRoll:
    into_clinch = Modifier(-4 * strikes_into_clinch(position, actor, target), "B12", "Into a clinch")
    return _attack_roll(position, actor, target, extra, *_wielding(position, actor, weapon), into_clinch)


def _wielding(position: Position, actor: str, weapon: Weapon) -> tuple[Modifier, Modifier]:
    wrestling = _WRESTLING_PENALTY[weapon.kind] if position.fights_at_close_quarters(actor) else 0
    return Modifier(weapon.attack_modifier, "B14", "Weapon"), Modifier(wrestling, "B14", "Attacking while wrestling")


def maneuver_roll(position: Position, actor: str, target: str, extra: int = 0) -> AttackRoll:
    return weapon_roll(position, actor, target, _NATURAL_WEAPON, extra)


def wrestling_roll(position: Position, actor: str, foe: str) -> AttackRoll:
    roll = _attack_roll(
        position, actor, foe, position.declaration(actor, foe).modifier, _overbearing(position, actor, foe)
    )
    return roll._replace(against=roll.against + position.combatant(foe).strength_modifier)


def struggle_roll(position: Position, actor: str) -> AttackRoll:
    """B20 and X1: against the oldest snare on the actor, else against their oldest seizer."""
    stance = position.stances[actor]
    return loosening_roll(position, actor, stance.snares[0] if stance.snares else stance.seizures[0].seizer)


def loosening_roll(
    position: Position, actor: str, bond: Entanglement | str, blade: Weapon | None = None, extra: int = 0
) -> AttackRoll:
    """X2: against a snare, or against the hold of the combatant with that id. A `blade` cuts instead of pulling."""
    if isinstance(bond, str):
        captor = position.combatant(bond)
        holder, against = bond, captor.armor_class + (0 if blade else captor.strength_modifier)
    else:
        holder, against = None, bond.armor_class
    wielding = _wielding(position, actor, blade) if blade else ()
    modifiers = _counted(*_own(position, actor), *wielding, Modifier(extra, "C1", "Situation"))
    return AttackRoll(actor, holder, against, modifiers, position.options.natural_rolls, aimed=False)


def strikes_into_clinch(position: Position, actor: str, target: str) -> bool:
    """B12: the target is an unpinned wrestler, and the actor is outside their clinch."""
    if not position.stances[target].grips or position.is_pinned(target) or position.swallower(actor):
        return False
    return actor not in position.clinch(target)


def binding_roll(wrestler: Combatant) -> AmountRoll:
    least = 0 if wrestler.size in ("tiny", "small") else 1
    bonus = _counted(Modifier(wrestler.damage_bonus, "B5", "Damage bonus"))
    return AmountRoll(parse_dice(_BINDING_DICE[wrestler.size]), bonus, least)


def seizing_binding_roll(seizer: Combatant, notation: str | None) -> AmountRoll:
    return AmountRoll(parse_dice(_BINDING_DICE[seizer.size] if notation is None else notation), least=1)


def damage_roll(attacker: Combatant, weapon: Weapon, dice: Dice) -> AmountRoll:
    bonus = 0 if weapon.kind == "missile" else attacker.damage_bonus
    return AmountRoll(dice, _counted(Modifier(bonus, "C2", "Damage bonus")), least=1)


def effect_roll(position: Position, actor: str, target: str, score: str, extra: int, *more: Modifier) -> AmountRoll:
    higher = getattr(position.combatant(actor), score) > getattr(position.combatant(target), score)
    edge = Modifier(int(higher), "M1", "Nimbler" if score == "dexterity" else "Stronger")
    return AmountRoll(parse_dice("1d6"), _counted(edge, *more, Modifier(extra, "M1", "Situation")), least=1)


def break_free_roll(position: Position, actor: str, holder: str, extra: int = 0) -> AmountRoll:
    return effect_roll(position, actor, holder, "strength", extra, *_injuries(position, actor))


def untying_roll(extra: int = 0) -> AmountRoll:
    return AmountRoll(parse_dice("1d6"), _counted(Modifier(extra, "X3", "Situation")), least=1)


def _attack_roll(position: Position, actor: str, target: str, extra: int, *more: Modifier) -> AttackRoll:
    pinned = position.is_pinned(target)
    modifiers = _counted(
        *_own(position, actor),
        Modifier(4 * pinned, "B11", "Target is pinned"),
        Modifier(4 * (not pinned and position.has(target, "tied")), "X3", "Target is tied"),
        Modifier(position.options.prone_modifier * position.has(target, "prone"), "X10", "Target is prone"),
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
        Modifier(-position.options.prone_modifier * position.has(actor, "prone"), "X10", "Prone"),
        *_injuries(position, actor),
    )


def _injuries(position: Position, actor: str) -> list[Modifier]:
    stance = position.stances[actor]
    statuses = stance.conditions.union(restraint.kind for restraint in stance.restraints)
    return [penalty for status, penalty in _PENALTIES.items() if status in statuses]


def _counted(*modifiers: Modifier) -> tuple[Modifier, ...]:
    return tuple([modifier for modifier in modifiers if modifier.value])
