"""Bounds far above real use, which keep the work of any one action small."""

COMBATANTS = 500
SNARES_ON_ONE = 100
NAME_LENGTH = 200
ID_LENGTH = 2 * NAME_LENGTH + 1  # A stand-in's id joins a creature's id to an item's name.
COUNT = 2**53 - 1  # The largest round, revision or cursor: all that JavaScript can count exactly.
SCORE = 1000  # Also the size of any bonus, armour class or number of Hit Dice.
BINDING = 1_000_000
HIT_POINTS = 1_000_000
LIMBS = 20
GROUP = 50
SNARES_CARRIED = 50
DICE = 100
DIE_SIDES = 1000
NOTATION_LENGTH = 60
TABLE_ROWS = 30
ROW_EFFECTS = 10
