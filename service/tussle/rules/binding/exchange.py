"""What a round's wrestling rolls do: steps 2 to 7 of B22."""

from typing import NamedTuple

from tussle.rules.conditions import add_condition
from tussle.rules.encounter import WrestlingRoll
from tussle.rules.modifiers import AmountRoll, binding_roll
from tussle.rules.notation import parse_dice
from tussle.rules.play import Play
from tussle.rules.position import Position
from tussle.rules.roster import leave
from tussle.rules.ties import end_grip, end_grips, end_weak_clings, shed_binding, slacken

_HARM = AmountRoll(parse_dice("1d3"))
_FALL = AmountRoll(parse_dice("1d4"))


class Hit(NamedTuple):
    actor: str
    foe: str
    effect: str
    distance: int


def effect_of_hit(position: Position, actor: str, foe: str, foe_hit_back: bool) -> str:
    """The actor's intent. It becomes an escape if the foe clings to them (B16) or spoils their break (B8)."""
    intent = position.intent(actor, foe)
    spoiled = (intent == "break" and foe_hit_back) or position.clings(foe, actor)
    return "escape" if spoiled else intent


def struggle_details(position: Position, who: str, roll: WrestlingRoll) -> dict[str, str]:
    """Names the `holder` in the event of a roll against a seizure."""
    stance = position.stances[who]
    return {"holder": stance.seizures[0].seizer} if roll.foe is None and stance.seizures and not stance.snares else {}


class Exchange:
    def __init__(self, play: Play, rolls: dict[str, WrestlingRoll], places: dict[str, tuple[int, ...]]) -> None:
        self.play = play
        self.places = places  # Each wrestler's rolls that no event has claimed yet.
        self.rolls = {who: roll for who, roll in sorted(rolls.items()) if not self._is_void(who, roll)}
        self.hits = [self._hit(who, foe) for who, (foe, hit) in self.rolls.items() if hit and foe is not None]
        self.details = {who: struggle_details(play, who, roll) for who, roll in self.rolls.items()}
        self.bound: set[str] = set()
        self.freed: set[str] = set()
        self.broken: set[str] = set()

    def resolve(self) -> None:
        self._tell_misses_and_holds()
        self._bind_and_touch()
        self._escape()
        self._deal_ongoing_damage()
        self._harm_throw_and_break()
        self._trip_cling_and_win_items()
        self._lapse()
        slacken(self.play, self.freed, self.broken)

    def _is_void(self, who: str, roll: WrestlingRoll) -> bool:
        """A roll is void if, during a pause, the roller was defeated or what they rolled against has ended."""
        stands = self.play.is_caught(who) if roll.foe is None else roll.foe in self.play.stances[who].grips
        return self.play.is_out(who) or not stands

    def _hit(self, actor: str, foe: str) -> Hit:
        effect = effect_of_hit(self.play, actor, foe, self.rolls.get(foe) == (actor, True))
        return Hit(actor, foe, effect, self.play.declaration(actor, foe).distance)

    def _tell(self, kind: str, actor: str, target: str | None, **details: object) -> None:
        self.play.tell(kind, actor, target, self.places.pop(actor, ()), **details, **self.details.get(actor, {}))

    def _tell_misses_and_holds(self) -> None:
        for who, (foe, hit) in self.rolls.items():
            if not hit:
                self._tell("hold.kept" if hit is None else "wrestling.missed", who, foe)

    def _bind_and_touch(self) -> None:
        for actor, foe, effect, _ in self.hits:
            if effect == "bind":
                self._bind(actor, foe)
            elif effect == "hold":
                self._tell("hold.kept", actor, foe)
            if touch := self.play.combatant(actor).touch_attack:
                damage = self.play.amount(actor, "touch", AmountRoll(touch.damage), foe) if touch.damage else 0
                self.play.wound(foe, damage)
                self.play.tell("touch.inflicted", actor, foe, name=touch.name, damage=damage)

    def _bind(self, actor: str, foe: str) -> None:
        play = self.play
        amount = play.amount(actor, "binding", binding_roll(play.combatant(actor)), foe)
        play.stances[foe].binding += amount
        if not play.holds(actor, foe):
            play.stances[actor].grips[foe] = "hold"
        if amount:
            self.bound.add(foe)
        self._tell("binding.added", actor, foe, amount=amount)

    def _escape(self) -> None:
        play = self.play
        from_snares = [who for who, roll in self.rolls.items() if roll == (None, True)]
        for who in sorted(from_snares + [hit.actor for hit in self.hits if hit.effect == "escape"]):
            amount = play.amount(who, "binding", binding_roll(play.combatant(who)))
            self.freed |= shed_binding(play, who, amount)
            outcome = "escape.loosened" if play.binding(who) else "escape.freed"
            self._tell(outcome, who, self.rolls[who].foe, amount=amount)

    def _deal_ongoing_damage(self) -> None:
        play = self.play
        for victim in sorted(who for who, stance in play.stances.items() if stance.seizures):
            for seizure in play.stances[victim].seizures:
                if seizure.each_round is not None and seizure.made_in != play.encounter.round:
                    damage = play.amount(seizure.seizer, "damage", AmountRoll(parse_dice(seizure.each_round)), victim)
                    play.wound(victim, damage)
                    play.tell("seizure.damaged", seizure.seizer, victim, name=seizure.name, damage=damage)

    def _harm_throw_and_break(self) -> None:
        due = [hit for hit in self.hits if hit.effect in ("harm", "throw", "break")]
        standing = {hit for hit in due if hit.foe in self.play.stances[hit.actor].grips}
        for hit in due:
            actor, foe, effect, distance = hit
            if hit not in standing:
                self._tell("wrestling.wasted", actor, foe)
            elif effect == "harm":
                damage = self.play.amount(actor, "damage", _HARM, foe)
                self.play.wound(foe, damage)
                self._tell("harm.dealt", actor, foe, damage=damage)
            elif effect == "throw":
                self._throw(actor, foe, distance, "throw")
            else:
                self.freed |= end_grip(self.play, actor, foe)
                self.broken |= {actor, foe}
                self._tell("grip.broken", actor, foe)

    def _throw(self, actor: str, victim: str, distance: int, cause: str) -> None:
        play = self.play
        damage = play.amount(actor, "damage", _FALL, victim)
        play.wound(victim, damage)
        if distance:
            play.push(victim, actor, distance)
        add_condition(play, victim, "prone")
        self.freed |= end_grips(play, victim)
        self._tell("throw.landed", actor, victim, damage=damage, distance=distance, cause=cause)

    def _trip_cling_and_win_items(self) -> None:
        """All is decided first and done afterwards, since this step is simultaneous."""
        play = self.play
        end_weak_clings(play)
        overwhelmed = [who for who in sorted(play.stances) if play.is_overwhelmed(who)]
        pinned = [who for who in overwhelmed if play.is_pinned(who)]
        won = {who: self._captor(who) for who in pinned if play.encounter.sheets[who].stand_in_for is not None}
        choices = {foe: self._choices_on(foe) for foe in sorted(set(overwhelmed) - set(pinned))}
        for foe, chosen in choices.items():
            self._trip_or_cling(foe, chosen)
        for stand_in, winner in won.items():
            play.tell("item.won", winner, stand_in, item=play.combatant(stand_in).name)
            self.freed |= leave(play, stand_in)

    def _captor(self, who: str) -> str | None:
        """There is none if only a trap has them."""
        snarers = [snare.snarer for snare in self.play.stances[who].snares if snare.snarer is not None]
        return next(iter([*sorted(self.play.holders(who)), *snarers, *self.play.seizers(who)]), None)

    def _choices_on(self, foe: str) -> dict[str, str]:
        holders = sorted(holder for holder in self.play.holders(foe) if not self.play.clings(holder, foe))
        return {holder: self.play.declaration(holder, foe).on_pin for holder in holders}

    def _trip_or_cling(self, foe: str, choices: dict[str, str]) -> None:
        if trippers := [holder for holder, choice in choices.items() if choice == "trip"]:
            self._throw(trippers[0], foe, 0, "trip")
            return
        for holder in choices:
            if self.play.holds(holder, foe):  # The holder may have been tripped earlier in this step.
                self.play.stances[holder].grips[foe] = "cling"
                self.play.tell("cling.gained", holder, foe)

    def _lapse(self) -> None:
        play = self.play
        for members in play.clinches() if play.options.clinch_lapses else ():
            if not any(self._keeps_clinch(who) for who in members):
                for who in members:
                    self.freed |= end_grips(play, who)
                play.tell("clinch.lapsed", target=members[0], members=members)

    def _keeps_clinch(self, who: str) -> bool:
        return who in self.bound or self.play.is_pinned(who) or "cling" in self.play.stances[who].grips.values()
