"""A monster's attack that hits, hangs on and keeps hurting (X1). This rule is Tussle's own."""

from tussle.rules.actions.base import Action, Bonus, Forms, Switch, Who
from tussle.rules.binding.seizing import SeizingAttack
from tussle.rules.encounter import Seizure
from tussle.rules.errors import Refusal
from tussle.rules.modifiers import AmountRoll, maneuver_roll, seizing_binding_roll
from tussle.rules.notation import parse_dice
from tussle.rules.play import Play
from tussle.rules.position import Position
from tussle.rules.ties import cut_loose, end_carries, set_binding, slacken


class Seize(Action):
    """With `attack_roll` false, the game's own attack has already hit and done its damage."""

    type = "seize"
    events = {
        "seize.missed": "The seizing attack `name` of `actor` missed `target`.",
        "seize.hit": "The seizing attack `name` of `actor` hit `target` for `damage`, but not well enough to seize.",
        "seize.seized": "The seizing attack `name` of `actor` seized `target`, for `damage` and an `amount` of "
        "Binding. If it `engulfs`, `target` is swallowed.",
    }
    refusals = {
        "no_seizing_attack": "{actor} has no seizing attack. Give it one in its stats, or use Grab.",
        "no_free_limb": "{actor} has no limb free to seize with.",
        "too_big": "{target} is too big for {actor} to swallow.",
    }
    needs_bodies = barred_by_pin = barred_by_cling = True

    actor: Who
    target: Who
    attack_roll: Switch = True
    modifier: Bonus = 0

    @classmethod
    def forms_against(cls, position: Position, actor: str, target: str) -> Forms:
        if position.combatant(actor).seizing_attack:
            yield [cls(actor, target), cls(actor, target, attack_roll=False)]

    def refusal(self, position: Position) -> Refusal | None:
        seizer = position.combatant(self.actor)
        if seizer.seizing_attack is None:
            return self.refused("no_seizing_attack")
        if not position.free_limbs(self.actor):
            return self.refused("no_free_limb")
        if seizer.seizing_attack.engulfs and position.combatant(self.target).size_rank >= seizer.size_rank:
            return self.refused("too_big", self.target)
        return None

    def perform(self, play: Play) -> str:
        actor, target, attack = self.actor, self.target, play.combatant(self.actor).seizing_attack
        assert attack is not None  # `refusal` has checked it.
        outcome, damage = self._roll(play, attack) if self.attack_roll else "seized", 0
        if self.attack_roll and outcome != "missed" and attack.damage is not None:
            damage = play.amount(actor, "damage", AmountRoll(parse_dice(attack.damage)), target)
            play.wound(target, damage)
        if outcome == "seized":
            self._take_hold(play, attack, damage)
        else:
            play.tell(f"seize.{outcome}", actor, target, name=attack.name, damage=damage if outcome == "hit" else None)
        return outcome

    def _roll(self, play: Play, attack: SeizingAttack) -> str:
        roll = maneuver_roll(play, self.actor, self.target, self.modifier)
        if not play.attack(roll):
            return "missed"
        rolled = play.rolls[-1]
        return "seized" if rolled.faces == (20,) or rolled.total - roll.against >= attack.margin else "hit"

    def _take_hold(self, play: Play, attack: SeizingAttack, damage: int) -> None:
        actor, target = self.actor, self.target
        amount = play.amount(actor, "binding", seizing_binding_roll(play.combatant(actor), attack.binding), target)
        freed: set[str] = set()
        if attack.engulfs:
            freed = cut_loose(play, target)
            end_carries(play, target)
        seizure = Seizure(actor, attack.name, attack.each_round, attack.sever, attack.engulfs, play.encounter.round)
        play.stances[target].seizures += (seizure,)
        set_binding(play, target, play.binding(target) + amount)
        play.tell("seize.seized", actor, target, name=attack.name, damage=damage, amount=amount, engulfs=attack.engulfs)
        slacken(play, freed)
