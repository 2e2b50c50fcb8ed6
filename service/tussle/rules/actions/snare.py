"""Nets, webs and whatever else binds without a grip (B20)."""

from typing import Annotated

from tussle.rules import limits
from tussle.rules.actions.base import Action, Bonus, Forms, Name, Switch, Who
from tussle.rules.binding.presets import SNARE_PRESETS, SnareKind
from tussle.rules.encounter import Entanglement
from tussle.rules.errors import InvalidInput
from tussle.rules.fields import Choice, DiceText
from tussle.rules.modifiers import AmountRoll, snare_roll
from tussle.rules.notation import parse_dice
from tussle.rules.play import Play
from tussle.rules.position import Position
from tussle.rules.ties import set_binding


class Snare(Action):
    """Needs `binding` dice or a `preset`, which fills in whatever is not given."""

    type = "snare"
    events = {
        "snare.landed": "The snare `name` of `actor` gave `target` an `amount` of Binding. A `preset` is Tussle's own.",
        "snare.missed": "The snare `name` of `actor` missed `target`.",
    }
    needs_bodies = barred_by_pin = True

    actor: Who
    target: Who
    binding: Annotated[str, DiceText()] | None = None
    name: Name | None = None
    attack_roll: Switch | None = None
    armor_class: Bonus | None = None
    modifier: Bonus = 0
    preset: Annotated[str, Choice(SNARE_PRESETS, "a ready-made snare")] | None = None

    @classmethod
    def forms_against(cls, position: Position, actor: str, target: str) -> Forms:
        if len(position.stances[target].snares) < limits.SNARES_ON_ONE:
            yield [cls(actor, target, preset=preset) for preset in SNARE_PRESETS]

    def validate(self, position: Position) -> None:
        super().validate(position)
        if self.binding is None and self.preset is None:
            message = f'A snare needs binding dice, such as "2d6", or a preset: {", ".join(SNARE_PRESETS)}.'
            raise InvalidInput(message, "binding")
        if len(position.stances[self.target].snares) >= limits.SNARES_ON_ONE:
            raise InvalidInput(f"One combatant can be in at most {limits.SNARES_ON_ONE} snares.", "target")

    def perform(self, play: Play) -> str:
        actor, target = self.actor, self.target
        kind = SNARE_PRESETS[self.preset] if self.preset else SnareKind("Snare", "0")
        kind = kind._replace(**{name: value for name, value in self._given().items() if name in kind._fields})
        if kind.attack_roll and not play.attack(snare_roll(play, actor, target, self.modifier)):
            play.tell("snare.missed", actor, target, name=kind.name, preset=self.preset)
            return "missed"
        amount = play.amount(actor, "binding", AmountRoll(parse_dice(kind.binding)), target)
        play.stances[target].snares += (Entanglement(actor, kind.name, kind.armor_class),)
        set_binding(play, target, play.stances[target].binding + amount)
        play.tell("snare.landed", actor, target, name=kind.name, preset=self.preset, amount=amount)
        return "landed"
