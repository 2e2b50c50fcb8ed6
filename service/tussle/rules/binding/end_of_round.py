"""The end of a round, in the order of B22."""

from tussle.rules.actions import EndRound
from tussle.rules.binding.exchange import Exchange
from tussle.rules.conditions import suffocate
from tussle.rules.encounter import WrestlingRoll
from tussle.rules.modifiers import struggle_roll, wrestling_roll
from tussle.rules.play import Play
from tussle.rules.ties import set_binding


def end_round(play: Play, action: EndRound) -> str:
    encounter = play.encounter
    if encounter.paused is not None:
        rolls, places = encounter.paused, dict[str, tuple[int, ...]]()
        encounter.paused = None
    else:
        rolls, places = _roll_for_everyone(play)
        if action.pause:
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
    """Step 1: each roll, and its place in the action's list. None changes another's modifiers."""
    rolls, places = {}, {}
    for who in sorted(play.stances):
        if (foe := play.foe_of(who)) is not None:
            holding_on = play.intent(who, foe) == "hold"
            rolls[who] = WrestlingRoll(foe, None if holding_on else play.attack(wrestling_roll(play, who, foe)))
        elif play.stances[who].snares and not play.is_out(who):
            rolls[who] = WrestlingRoll(None, play.attack(struggle_roll(play, who)))
        places[who] = play.take_rolls()
    return rolls, places


def _pause(play: Play, rolls: dict[str, WrestlingRoll], places: dict[str, tuple[int, ...]]) -> None:
    play.encounter.paused = rolls
    for who, (foe, hit) in rolls.items():
        play.tell({True: "wrestling.hit", False: "wrestling.missed", None: "hold.kept"}[hit], who, foe, places[who])
    play.tell("round.paused", round=play.encounter.round)


def _fade_leftovers(play: Play) -> None:
    for who in sorted(play.stances):
        fades_after = play.stances[who].fades_after
        if fades_after is not None and fades_after <= play.encounter.round:
            set_binding(play, who, 0)
            play.tell("binding.faded", target=who)
