"""Ready-made snares. The Binding rules give no numbers for these: they are Tussle's own."""

from typing import NamedTuple

PRESET_NOTE = "The Binding rules give no numbers for snares. These are Tussle's own: change them to suit your table."


class SnareKind(NamedTuple):
    name: str
    binding: str
    attack_roll: bool = True
    armor_class: int = 10


SNARE_PRESETS = {
    "net": SnareKind("Net", "2d6", armor_class=12),
    "bolas": SnareKind("Bolas", "1d6+1"),
    "lasso": SnareKind("Lasso", "1d8", armor_class=11),
    "catch_pole": SnareKind("Catch-pole", "1d6+2", armor_class=14),
    "web": SnareKind("Web spell", "4d6", attack_roll=False, armor_class=13),
}
