"""The maneuver tables: their form, the built-in ones, and what their rows do."""
