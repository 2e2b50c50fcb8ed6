"""Pulling or cutting somebody out of a snare, a seizure or a hold (X2). This rule is Tussle's own."""

from tussle.rules.actions.base import Action, Bonus, Forms, Switch, Who
from tussle.rules.combatant import Weapon
from tussle.rules.encounter import Entanglement, Seizure
from tussle.rules.errors import Refusal
from tussle.rules.hit_points import defeat_the_fallen
from tussle.rules.modifiers import binding_roll, damage_roll, loosening_roll
from tussle.rules.play import Play
from tussle.rules.position import Position
from tussle.rules.ties import is_unbound, shed_binding, slacken

_BLADES = ("small", "large", "natural")

Bond = Entanglement | Seizure | str  # The id is that of somebody with a hold in a grip.


class Free(Action):
    type = "free"
    events = {
        "free.missed": "`actor` failed to free `target` from `holder`, or from the snare `name`. They may have `cut`.",
        "free.loosened": "`actor` took an `amount` of Binding off `target`; `holder`, `name` and `cut` as above.",
        "free.struck": "`actor` did `damage` to the limb by which `holder` has `target`, which may be `severed`.",
        "free.freed": "`actor` left `target` with no grip, snare or seizure.",
    }
    refusals = {
        "not_caught": "Nobody else has {target} in a snare, a seizure or a hold.",
        "no_blade": "{actor} has no weapon to cut with. Pull instead.",
        "nothing_to_cut": "{target} is in no snare, and in no limb that can be cut off. Pull instead.",
    }
    needs_bodies = barred_by_pin = reaches_the_swallowed = True

    actor: Who
    target: Who
    cut: Switch = False
    modifier: Bonus = 0

    @classmethod
    def forms_against(cls, position: Position, actor: str, target: str) -> Forms:
        """It is offered only to an ally, though anyone may do it."""
        if not is_unbound(position, target) and position.combatant(actor).side == position.combatant(target).side:
            yield from ([cls(actor, target)], [cls(actor, target, cut=True)])

    @classmethod
    def forms_alone(cls, position: Position, actor: str) -> Forms:
        return [[cls(actor, actor, cut=True)]] if position.is_caught(actor) else ()

    def may_target_self(self) -> bool:
        return self.cut

    def _blade(self, position: Position) -> Weapon | None:
        weapon = position.usable_weapon(self.actor) if self.cut else None
        return weapon if weapon and weapon.kind in _BLADES else None

    def _bond(self, position: Position) -> Bond | None:
        """The first of the things that have the target, passing over the actor's own."""
        actor, stance = self.actor, position.stances[self.target]
        bonds: list[Bond] = [snare for snare in stance.snares if snare.snarer != actor]
        bonds += [each for each in stance.seizures if each.seizer != actor and (each.sever or not self.cut)]
        bonds += [] if self.cut else sorted(set(position.holders(self.target)) - {actor})
        return bonds[0] if bonds else None

    def refusal(self, position: Position) -> Refusal | None:
        if self.cut and self._blade(position) is None:
            return self.refused("no_blade")
        if self._bond(position) is None:
            return self.refused("nothing_to_cut" if self.cut else "not_caught", self.target)
        return None

    def perform(self, play: Play) -> str:
        actor, target, blade, bond = self.actor, self.target, self._blade(play), self._bond(play)
        assert bond is not None  # `refusal` has checked it.
        against = bond.seizer if isinstance(bond, Seizure) else bond
        details = {"cut": self.cut, **({"holder": against} if isinstance(against, str) else {"name": against.name})}
        if not play.attack(loosening_roll(play, actor, against, blade, self.modifier)):
            play.tell("free.missed", actor, target, (), **details)
            return "missed"
        if blade and isinstance(bond, Seizure):
            self._strike_limb(play, blade, bond)
        else:
            amount = (
                self._cut(play, blade) if blade else play.amount(actor, "binding", binding_roll(play.combatant(actor)))
            )
            freed = shed_binding(play, target, amount)
            play.tell("free.loosened", actor, target, (), amount=amount, **details)
            slacken(play, freed)
        defeat_the_fallen(play)
        if not is_unbound(play, target):
            return "loosened"
        play.tell("free.freed", actor, target)
        return "freed"

    def _cut(self, play: Play, blade: Weapon, victim: str | None = None) -> int:
        assert blade.damage is not None  # Only a touch has none.
        return play.amount(self.actor, "damage", damage_roll(play.combatant(self.actor), blade, blade.damage), victim)

    def _strike_limb(self, play: Play, blade: Weapon, seizure: Seizure) -> None:
        damage = self._cut(play, blade, seizure.seizer)
        play.wound(seizure.seizer, damage)
        severed = seizure.sever is not None and damage >= seizure.sever
        play.tell("free.struck", self.actor, self.target, holder=seizure.seizer, damage=damage, severed=severed)
        if severed:
            stance = play.stances[self.target]
            place = stance.seizures.index(seizure)
            stance.seizures = stance.seizures[:place] + stance.seizures[place + 1 :]
            play.stances[seizure.seizer].limbs_lost += 1
            slacken(play, [self.target])
