"""Ending grips, restraints and snares, and what that does to Binding (B7, B20, B21).

Whatever ends a grip or a snare returns the combatants who lost one. The caller passes them to `slacken`, at once or at
B22's seventh step, so that nobody is halved twice for one action.
"""

from collections.abc import Iterable

from tussle.rules.encounter import INTENTS_NEEDING_A_PIN
from tussle.rules.play import Play
from tussle.rules.position import Position


def end_grip(play: Play, one: str, other: str) -> set[str]:
    if other not in play.stances[one].grips:
        return set()
    for who, foe in ((one, other), (other, one)):
        stance = play.stances[who]
        del stance.grips[foe]
        if stance.declaration and stance.declaration.foe == foe:
            stance.declaration = None
    return {one, other}


def end_grips(play: Play, who: str, foes: Iterable[str] | None = None) -> set[str]:
    """End a combatant's grips with these foes, or with all."""
    ended = list(play.stances[who].grips if foes is None else foes)
    return {each for foe in ended for each in end_grip(play, who, foe)}


def drop_grasp(play: Play, actor: str, foe: str) -> set[str]:
    """End the actor's grasp. The grip ends too, unless the foe has a grasp of their own."""
    if play.stances[foe].grips.get(actor, "none") == "none":
        return end_grip(play, actor, foe)
    play.stances[actor].grips[foe] = "none"
    return set()


def end_restraints(play: Play, holder: str, who: str) -> None:
    stance = play.stances[who]
    stance.restraints = tuple(each for each in stance.restraints if each.holder != holder)


def end_restraints_by(play: Play, holder: str) -> None:
    for who, stance in play.stances.items():
        if stance.restraints:
            end_restraints(play, holder, who)


def end_snares(play: Play, who: str, snarer: str | None = None) -> set[str]:
    """End the snares on a combatant: those of one snarer, or all."""
    stance = play.stances[who]
    before = stance.snares
    stance.snares = () if snarer is None else tuple(each for each in before if each.snarer != snarer)
    return set() if stance.snares == before else {who}


def end_seizures(play: Play, who: str, seizer: str | None = None) -> set[str]:
    """End the seizures on a combatant: those of one seizer, or all."""
    stance = play.stances[who]
    before = stance.seizures
    stance.seizures = () if seizer is None else tuple(each for each in before if each.seizer != seizer)
    return set() if stance.seizures == before else {who}


def shed_binding(play: Play, who: str, amount: int) -> set[str]:
    """B9: at 0 Binding, all their grips end, with the snares and seizures on them."""
    remaining = max(0, play.stances[who].binding - amount)
    freed = set() if remaining else end_grips(play, who) | end_snares(play, who) | end_seizures(play, who)
    set_binding(play, who, remaining)
    return freed


def pull_apart(play: Play, who: str) -> set[str]:
    """End every grip and restraint that involves them."""
    play.stances[who].restraints = ()
    end_restraints_by(play, who)
    return end_grips(play, who)


def let_go(play: Play, who: str) -> set[str]:
    """C5: end all of their grips, and the restraints and seizures that they have on others."""
    end_restraints_by(play, who)
    victims = [other for other, stance in play.stances.items() if stance.seizures]
    return end_grips(play, who).union(*[end_seizures(play, victim, who) for victim in victims])


def cut_loose(play: Play, who: str) -> set[str]:
    """C5: end every grip, restraint, snare and seizure that involves them."""
    play.stances[who].restraints = ()
    freed = let_go(play, who) | end_snares(play, who) | end_seizures(play, who)
    for other, stance in play.stances.items():
        if stance.snares:
            freed |= end_snares(play, other, who)
    return freed


def end_carries(play: Play, who: str) -> None:
    """End every carry that involves them."""
    for other, stance in play.stances.items():
        if who in (other, stance.carrier):
            stance.carrier = None


def slacken(play: Play, freed: Iterable[str], broken: Iterable[str] = ()) -> None:
    """Halve the Binding of the `freed` who have no grip, snare or seizure left, and of all in `broken`."""
    halved = {who for who in freed if who in play.stances and is_unbound(play, who)}
    for who in sorted(halved | (set(broken) & play.stances.keys())):
        if binding := play.stances[who].binding:
            set_binding(play, who, binding // 2)
            play.tell("binding.halved", target=who)


def is_unbound(position: Position, who: str) -> bool:
    return not position.stances[who].grips and not position.is_caught(who)


def set_binding(play: Play, who: str, binding: int) -> None:
    """Binding on somebody with no grip, snare or seizure is a leftover, which fades after the following round."""
    stance = play.stances[who]
    stance.binding = binding
    stance.fades_after = play.encounter.round + 1 if binding and is_unbound(play, who) else None


def end_weak_clings(play: Play) -> None:
    """B16: clinging ends when Binding no longer exceeds Strength."""
    for stance in play.stances.values():
        for foe, grasp in stance.grips.items():
            if grasp == "cling" and not play.is_overwhelmed(foe):
                stance.grips[foe] = "hold"


def end_unsupported(play: Play) -> None:
    """End whatever has lost its cause: clings (B16), declarations that need a pin (B4), and carries (X4)."""
    end_weak_clings(play)
    for who, stance in play.stances.items():
        declared = stance.declaration
        if declared and declared.intent in INTENTS_NEEDING_A_PIN and not play.has_pin(who, declared.foe):
            stance.declaration = None
        if stance.carrier is not None and not _can_stay_carried(play, who, stance.carrier):
            stance.carrier = None


def _can_stay_carried(play: Play, who: str, carrier: str) -> bool:
    carrier_is_able = not play.is_helpless(carrier) and not play.is_pinned(carrier)
    return carrier_is_able and play.is_helpless(who) and not play.is_caught(who)
