"""The use cases: take an action or a typed line, look at an encounter, ask for odds, export and import."""
