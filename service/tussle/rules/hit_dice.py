from tussle.rules.notation import parse_hit_dice

__all__ = ["parse_hit_dice"]
