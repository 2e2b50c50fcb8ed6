"""Moving an encounter whole, as its inputs and dice, and checking that they reproduce it."""
