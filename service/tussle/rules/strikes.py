"""Standard attacks, counter-attacks and defenders' blows (B12, B14, M9)."""

from tussle.rules.combatant import Weapon
from tussle.rules.maneuvers.effects import apply_weapon_table
from tussle.rules.modifiers import HALF_DAMAGE_KINDS, AmountRoll, damage_roll, strikes_into_clinch, weapon_roll
from tussle.rules.notation import Dice
from tussle.rules.play import Play
from tussle.rules.position import Position


def defending_weapon(position: Position, defender: str, assailant: str) -> Weapon | None:
    """The weapon with which the defender can answer a grab (B3) or a maneuver (M8), if any."""
    weapon = position.usable_weapon(defender)
    unable = position.is_helpless(defender) or position.is_pinned(defender) or position.clings(assailant, defender)
    return None if unable or weapon is None or weapon.kind in ("punch", "missile") else weapon


def strike(play: Play, actor: str, target: str, weapon: Weapon, cause: str, extra: int = 0) -> str:
    if play.attack(weapon_roll(play, actor, target, weapon, extra)):
        land_blow(play, actor, target, weapon, cause)
        return "hit"
    if strikes_into_clinch(play, actor, target) and (victim := _stray_victim(play, actor, target)):
        _wound(play, "attack.strayed", actor, victim, weapon, cause=cause, intended=target)
        return "strayed"
    play.tell("attack.missed", actor, target, weapon=weapon.name, cause=cause)
    return "missed"


def land_blow(play: Play, actor: str, target: str, weapon: Weapon, cause: str) -> None:
    total = _wound(play, "attack.hit", actor, target, weapon, cause=cause)
    if total and weapon.table:
        apply_weapon_table(play, actor, target, weapon.table, total)


def stray_candidates(position: Position, target: str) -> list[str]:
    """Whom each face of the stray die hits. Its last face hits nobody."""
    return sorted(who for who in position.clinch(target) if who != target or position.options.stray_includes_target)


def _stray_victim(play: Play, actor: str, target: str) -> str | None:
    members = stray_candidates(play, target)
    face = play.amount(actor, "stray", AmountRoll(Dice((len(members) + 1,))))
    return members[face - 1] if face <= len(members) else None


def _wound(play: Play, event: str, actor: str, victim: str, weapon: Weapon, **details: str) -> int:
    """Do the weapon's damage, and return its total before any halving."""
    total = 0
    if weapon.damage is not None:
        total = play.amount(actor, "damage", damage_roll(play.combatant(actor), weapon, weapon.damage), victim)
    halved = play.fights_at_close_quarters(actor) and weapon.kind in HALF_DAMAGE_KINDS
    damage = max(1, total // 2) if halved else total
    play.wound(victim, damage)
    play.tell(event, actor, victim, (), weapon=weapon.name, damage=damage, halved=halved, **details)
    return total
