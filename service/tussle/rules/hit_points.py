"""Hit points, for the combatants whose table asks Tussle to keep them (X8)."""

from tussle.rules.conditions import make_the_defeated_let_go
from tussle.rules.play import Play


def take_off_hit_points(play: Play) -> list[str]:
    """Take the damage done so far off those who keep hit points, and return whoever it has brought to 0."""
    wounds, play.wounds, fallen = play.wounds, {}, []
    for who, damage in sorted(wounds.items()):
        sheets = play.encounter.sheets if who in play.stances else play.left
        if who in sheets and (before := sheets[who].combatant.hit_points) is not None:
            sheets[who] = sheets[who].damaged(damage)
            if damage >= before > 0:
                fallen.append(who)
    return fallen


def defeat_the_fallen(play: Play) -> None:
    """This follows a whole action, so that somebody who falls in the middle of one still finishes it."""
    if fallen := take_off_hit_points(play):
        for who in fallen:
            play.tell("combatant.fell", target=who)
        make_the_defeated_let_go(play)
