"""The snares that an actor's items show it to have."""

import pytest

from tussle.readers.systems.actor import Actor
from tussle.readers.systems.snares import snares_of
from tussle.rules.binding.presets import SNARE_PRESETS, SnareKind

KINDS = {**SNARE_PRESETS, "goo": SnareKind("Tanglefoot bag", "2d4")}


@pytest.mark.parametrize(
    ("name", "snares"),
    [
        ("Net, weighted", ["net"]),
        ("Net +1", ["net"]),
        ("Net of Snaring", ["net"]),
        ("Bola (3)", ["bolas"]),
        ("Man-catcher", ["catch_pole"]),
        ("Scroll of Web", ["web"]),
        ("Web (Recharge 5–6)", ["web"]),
        ("Tanglefoot Bags", ["goo"]),
        ("Web Walker", []),
        ("Bayonet", []),
        ("Pole, 10 ft", []),
        ("", []),
    ],
)
def test_an_item_is_a_snare_if_that_is_its_main_noun(name, snares):
    assert snares_of(Actor({"items": [{"name": name}]}), KINDS) == snares
