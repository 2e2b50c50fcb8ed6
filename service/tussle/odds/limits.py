"""How much work one question may ask for."""

from tussle.rules import InvalidInput

ROUNDS = 50
TOTALS = 500  # Of one roll whose total matters.
ACTION_STEPS = 150_000  # Rolls and combatants, summed over every way that an action can go.
DUEL_STEPS = 8_000_000  # Moves of Binding, summed over every position and round.
STRENGTH_CASES = 2000  # Combinations of unrolled Strength in one action.
GROUP_TRIALS = 400  # For a group that can go too many ways to count.
WRESTLERS = 20
TRIALS = 1_000_000
SERVED_WRESTLER_ROUNDS = 100_000  # Trials × wrestlers × rounds, when the service runs the pile.


class TooLarge(InvalidInput):
    """The question is well formed, and past a limit that the message names."""

    def __init__(self, message: str, *path: str | int) -> None:
        super().__init__(message, *path, code="odds_too_large")


def require_count(value: object, most: int, name: str) -> int:
    if not isinstance(value, int) or isinstance(value, bool) or value < 1:
        raise InvalidInput(f"Give a whole number from 1 to {most:,}.", name)
    if value > most:
        raise TooLarge(f"The limit is {most:,} {name}.", name)
    return value
