"""Lasting conditions: gaining them, losing them and dying of them (C5, C6, M6, X3)."""

from tussle.rules.play import Play
from tussle.rules.position import Position
from tussle.rules.ties import cut_loose, let_go, pull_apart, slacken

_ENDED_BY_DEATH = ("unconscious", "suffocating")


def add_condition(play: Play, who: str, condition: str) -> None:
    """Gaining a condition a second time restarts nothing."""
    if play.has(who, condition) or (condition in _ENDED_BY_DEATH and play.has(who, "dead")):
        return
    play.stances[who].conditions |= {condition}
    if condition == "unconscious":
        play.stances[who].passed_out_in = play.encounter.round
        slacken(play, let_go(play, who))
    elif condition == "tied":
        slacken(play, pull_apart(play, who) | let_go(play, who))
    elif condition == "dead":
        for ended in _ENDED_BY_DEATH:
            remove_condition(play, who, ended)
        slacken(play, cut_loose(play, who))


def remove_condition(play: Play, who: str, condition: str) -> None:
    stance = play.stances[who]
    stance.conditions -= {condition}
    if condition == "unconscious":
        stance.passed_out_in = 0
    elif condition == "suffocating":
        stance.rounds_suffocated = 0


def make_the_defeated_let_go(play: Play) -> None:
    restrainers = {restraint.holder for stance in play.stances.values() for restraint in stance.restraints}
    seizers = {seizure.seizer for stance in play.stances.values() for seizure in stance.seizures}
    busy = [who for who, stance in play.stances.items() if stance.grips or who in restrainers or who in seizers]
    freed: set[str] = set()
    for who in sorted(who for who in busy if play.combatant(who).defeated):
        freed |= let_go(play, who)
        play.tell("combatant.defeated", target=who)
    slacken(play, freed)


def the_suffocating(play: Play) -> list[str]:
    return sorted(who for who in play.stances if play.has(who, "suffocating"))


def rounds_to_live(position: Position, who: str) -> int:
    """Returns 1 for somebody who dies at the next end of a round."""
    return max(1, position.options.rounds_per_turn - position.stances[who].rounds_suffocated)


def suffocate(play: Play) -> None:
    for who in the_suffocating(play):
        rounds_left = rounds_to_live(play, who) - 1
        play.stances[who].rounds_suffocated += 1
        play.wound(who, 1)
        play.tell("suffocation.worsened", target=who, damage=1, rounds_left=rounds_left)
        if not rounds_left:
            add_condition(play, who, "dead")
