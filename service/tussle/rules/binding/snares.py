"""Nets, webs and whatever else binds without a grip (B20)."""

from tussle.rules.actions import Snare
from tussle.rules.binding.presets import SNARE_PRESETS, SnareKind
from tussle.rules.dice import parse_dice
from tussle.rules.encounter import Entanglement
from tussle.rules.modifiers import AmountRoll, snare_roll
from tussle.rules.play import Play
from tussle.rules.ties import set_binding


def kind_of_snare(action: Snare) -> SnareKind:
    kind = SNARE_PRESETS[action.preset] if action.preset else SnareKind("Snare", "0")
    given = {name: getattr(action, name) for name in SnareKind._fields}
    return kind._replace(**{name: value for name, value in given.items() if value is not None})


def snare(play: Play, action: Snare) -> str:
    actor, target, kind = action.actor, action.target, kind_of_snare(action)
    if kind.attack_roll and not play.attack(snare_roll(play, actor, target, action.modifier)):
        play.tell("snare.missed", actor, target, name=kind.name, preset=action.preset)
        return "missed"
    amount = play.amount(actor, "binding", AmountRoll(parse_dice(kind.binding)), target)
    play.stances[target].snares += (Entanglement(actor, kind.name, kind.armor_class),)
    set_binding(play, target, play.stances[target].binding + amount)
    play.tell("snare.landed", actor, target, name=kind.name, preset=action.preset, amount=amount)
    return "landed"
