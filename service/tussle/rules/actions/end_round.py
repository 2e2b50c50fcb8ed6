"""The end of a round, in the order of B22. Steps 2 to 7 are in `binding/exchange.py`."""

from typing import Annotated

from tussle.rules import limits
from tussle.rules.actions.base import Action, Switch
from tussle.rules.binding.exchange import Exchange, struggle_details
from tussle.rules.conditions import suffocate
from tussle.rules.encounter import WrestlingRoll
from tussle.rules.errors import Refusal
from tussle.rules.fields import Integer
from tussle.rules.modifiers import struggle_roll, wrestling_roll
from tussle.rules.play import Play
from tussle.rules.position import Position
from tussle.rules.ties import set_binding


class EndRound(Action):
    type = "end_round"
    events = {
        "wrestling.hit": (
            "In a paused round, `actor` hit `target` (as below, if there is none) and may choose an intent."
        ),
        "wrestling.missed": "The wrestling roll of `actor` missed `target`. With no `target`, it was against the "
        "seizure of a `holder`, or against a snare.",
        "wrestling.wasted": "`actor` hit `target`, but their grip ended before the harm, throw or break.",
        "hold.kept": "`actor` simply held on to `target`.",
        "binding.added": "`actor` gave `target` an `amount` of Binding.",
        "binding.faded": "The leftover Binding of `target` vanished.",
        "touch.inflicted": "The touch attack `name` of `actor` reached `target`, for `damage`.",
        "escape.loosened": "`actor` shed an `amount` of Binding, and is still caught.",
        "escape.freed": "`actor` shed an `amount` of Binding and shook off every grip, snare and seizure.",
        "seizure.damaged": "The seizure `name` of `actor` did its ongoing `damage` to `target`.",
        "harm.dealt": "`actor` did `damage` to the pinned `target`.",
        "throw.landed": "`actor` threw `target` a `distance` in feet, for `damage`. `cause` is `throw`, or `trip` for "
        "a really large foe.",
        "grip.broken": "`actor` broke the grip with `target`.",
        "cling.gained": "`actor` now clings to the really large `target`.",
        "item.won": "The stand-in `target` was pinned, so `actor` (a trap, if there is none) has won the `item`.",
        "clinch.lapsed": "The clinch of these `members` fell apart.",
        "suffocation.worsened": "`target` took `damage` for want of air, and has `rounds_left` to live.",
        "round.paused": (
            "The rolls of this `round` are made, and wait for choices. `clinches` lists each one's members."
        ),
        "round.ended": "This `round` is over. `clinches` lists each one's members as the round's end began.",
    }
    refusals = {"wrong_round": "Round {in_play} is in play, not round {named}."}
    referee_only = True

    pause: Switch = False
    round: Annotated[int, Integer(0, limits.COUNT)] | None = None

    def allowed_in_pause(self, position: Position) -> bool:
        return True

    def refusal(self, position: Position) -> Refusal | None:
        if self.round in (None, position.encounter.round):
            return None
        wording = self.refusals["wrong_round"].format(in_play=position.encounter.round, named=self.round)
        return Refusal("wrong_round", wording=wording)

    def perform(self, play: Play) -> str:
        encounter = play.encounter
        if encounter.paused is not None:
            rolls, places = encounter.paused, dict[str, tuple[int, ...]]()
            encounter.paused = None
        else:
            rolls, places = _roll_for_everyone(play)
            if self.pause:
                _pause(play, rolls, places)
                return "awaiting_choices"
        Exchange(play, rolls, places).resolve()
        _fade_leftovers(play)
        suffocate(play)
        for stance in play.stances.values():
            stance.counters_spent, stance.openings = 0, frozenset()
        play.tell("round.ended", round=encounter.round)
        encounter.round += 1
        return "done"


def _roll_for_everyone(play: Play) -> tuple[dict[str, WrestlingRoll], dict[str, tuple[int, ...]]]:
    """Step 1. Returns each roll, and its place in the action's list of rolls. No roll changes another's modifiers."""
    rolls, places = {}, {}
    for who in sorted(play.stances):
        if (foe := play.foe_of(who)) is not None:
            holding_on = play.intent(who, foe) == "hold"
            rolls[who] = WrestlingRoll(foe, None if holding_on else play.attack(wrestling_roll(play, who, foe)))
        elif play.is_caught(who) and not play.is_helpless(who):
            rolls[who] = WrestlingRoll(None, play.attack(struggle_roll(play, who)))
        places[who] = play.take_rolls()
    return rolls, places


def _pause(play: Play, rolls: dict[str, WrestlingRoll], places: dict[str, tuple[int, ...]]) -> None:
    play.encounter.paused = rolls
    for who, roll in rolls.items():
        kind = {True: "wrestling.hit", False: "wrestling.missed", None: "hold.kept"}[roll.hit]
        play.tell(kind, who, roll.foe, places[who], **struggle_details(play, who, roll))
    play.tell("round.paused", round=play.encounter.round)


def _fade_leftovers(play: Play) -> None:
    for who in sorted(play.stances):
        fades_after = play.stances[who].fades_after
        if fades_after is not None and fades_after <= play.encounter.round:
            set_binding(play, who, 0)
            play.tell("binding.faded", target=who)
