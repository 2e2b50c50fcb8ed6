"""Getting a grip on a foe, past any counter-attacks (B2, B3)."""

from tussle.rules.actions.base import Action, Bonus, Forms, Name, Who
from tussle.rules.errors import Refusal
from tussle.rules.modifiers import grab_roll
from tussle.rules.play import Play
from tussle.rules.position import Position
from tussle.rules.roster import bring_stand_in, grabbed
from tussle.rules.strikes import defending_weapon, strike


class Grab(Action):
    type = "grab"
    events = {
        "grab.landed": "`actor` grabbed `target`. With an `item`, `target` is its stand-in and `owner` the creature.",
        "grab.missed": "`actor` failed to grab `target`; `item` and `owner` as above.",
        "grab.countered": "`target` stopped the grab of `actor` with a counter-attack.",
    }
    refusals = {"already_wrestling": "{actor} and {target} are already wrestling. End the round to roll for them."}
    needs_active_target = needs_bodies = barred_by_pin = True

    actor: Who
    target: Who
    item: Name | None = None
    modifier: Bonus = 0

    @classmethod
    def forms_against(cls, position: Position, actor: str, target: str) -> Forms:
        return [[cls(actor, target)]]

    def real_target(self, position: Position, target: str) -> str:
        return grabbed(position, target, self.item)

    def refusal(self, position: Position) -> Refusal | None:
        target = self.real_target(position, self.target)
        return self.refused("already_wrestling", target) if target in position.stances[self.actor].grips else None

    def perform(self, play: Play) -> str:
        actor, target = self.actor, self.real_target(play, self.target)
        details = {}
        if self.item and target != self.target:
            bring_stand_in(play, self.target, self.item)
            details = {"item": self.item, "owner": self.target}
        if _is_countered(play, actor, target):
            outcome = "countered"
        elif play.attack(grab_roll(play, actor, target, self.modifier)):
            outcome = "landed"
            play.stances[actor].grips[target], play.stances[target].grips[actor] = "grab", "none"
            play.stances[actor].fades_after = play.stances[target].fades_after = None
        else:
            outcome = "missed"
        play.tell(f"grab.{outcome}", actor, target, (), **details)
        return outcome


def _is_countered(play: Play, grabber: str, defender: str) -> bool:
    combatant, mode = play.combatant(defender), play.options.counter_attacks
    entitled = combatant.counters and (combatant.fighter or combatant.kind == "monster") and mode != "off"
    if not entitled or (weapon := defending_weapon(play, defender, grabber)) is None:
        return False
    counters = max(1, int(combatant.hit_dice))
    if mode == "per_round":
        if play.stances[defender].counters_spent >= counters:
            return False
        play.stances[defender].counters_spent += 1
        counters = 1
    return any(strike(play, defender, grabber, weapon, "counter") == "hit" for _ in range(counters))
