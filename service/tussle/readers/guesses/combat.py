"""Hit Dice from hit points, and an attack bonus from Hit Dice."""

from tussle.rules.notation import HALF

_AVERAGE_DIE = 4.5
_BEST_MONSTER_ATTACK = 15


def hit_dice_for(hit_points: float) -> float:
    return max(HALF, round(hit_points / _AVERAGE_DIE))


def attack_bonus_for(hit_dice: float, monster: bool) -> float:
    return min(hit_dice, _BEST_MONSTER_ATTACK) if monster else hit_dice // 2
