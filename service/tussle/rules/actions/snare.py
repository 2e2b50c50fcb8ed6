"""Nets, webs and whatever else binds without a grip (B20, X7)."""

from typing import Annotated

from tussle.rules import limits
from tussle.rules.actions.base import REQUIRED, Action, Bonus, Forms, Name, Switch, Who
from tussle.rules.binding.presets import SnareKind
from tussle.rules.encounter import Entanglement
from tussle.rules.errors import InvalidInput
from tussle.rules.fields import DiceText, SnareName
from tussle.rules.modifiers import AmountRoll, snare_roll
from tussle.rules.notation import parse_dice
from tussle.rules.play import Play
from tussle.rules.position import Position
from tussle.rules.ties import set_binding


class Snare(Action):
    """Needs `binding` dice or a `preset`, which fills in whatever is not given. With no `actor` it is a trap."""

    type = "snare"
    events = {
        "snare.landed": "The snare `name` of `actor` (a trap, if there is none) gave `target` an `amount` of "
        "Binding. It may name its `preset`.",
        "snare.missed": "The snare `name` of `actor` missed `target`.",
    }
    needs_bodies = barred_by_pin = True

    actor: Who | None = None
    target: Who = REQUIRED
    binding: Annotated[str, DiceText()] | None = None
    name: Name | None = None
    attack_roll: Switch | None = None
    armor_class: Bonus | None = None
    modifier: Bonus = 0
    preset: Annotated[str, SnareName()] | None = None

    @classmethod
    def forms_against(cls, position: Position, actor: str, target: str) -> Forms:
        owned = position.combatant(actor).snares
        presets = position.snares if owned is None else dict.fromkeys(filter(None, map(position.snare_name, owned)))
        if presets and len(position.stances[target].snares) < limits.SNARES_ON_ONE:
            yield [cls(actor, target, preset=preset) for preset in presets]

    @property
    def needs_referee(self) -> bool:
        return self.actor is None

    def validate(self, position: Position) -> None:
        super().validate(position)
        if self.binding is None and self.preset is None:
            message = f'A snare needs binding dice, such as "2d6", or a preset: {", ".join(position.snares)}.'
            raise InvalidInput(message, "binding")
        if len(position.stances[self.target].snares) >= limits.SNARES_ON_ONE:
            raise InvalidInput(f"One combatant can be in at most {limits.SNARES_ON_ONE} snares.", "target")

    def perform(self, play: Play) -> str:
        actor, target = self.actor, self.target
        preset = self.preset and play.snare_name(self.preset)
        kind = play.snares[preset] if preset else SnareKind("Trap" if actor is None else "Snare", "0")
        kind = kind._replace(**{name: value for name, value in self._given().items() if name in kind._fields})
        if actor is not None and kind.attack_roll and not play.attack(snare_roll(play, actor, target, self.modifier)):
            play.tell("snare.missed", actor, target, name=kind.name, preset=preset)
            return "missed"
        amount = play.amount(actor or target, "binding", AmountRoll(parse_dice(kind.binding)), target)
        play.stances[target].snares += (Entanglement(actor, kind.name, kind.armor_class),)
        set_binding(play, target, play.stances[target].binding + amount)
        play.tell("snare.landed", actor, target, name=kind.name, preset=preset, amount=amount)
        return "landed"
