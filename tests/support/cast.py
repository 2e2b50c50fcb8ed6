"""Combatants and steps that many tests of the service share."""

HILDA = {"id": "hilda", "name": "Hilda", "strength": 15, "armor_class": 14, "attack_bonus": 2}
GNOLL = {"id": "gnoll", "name": "Gnoll", "kind": "monster", "strength": 9, "armor_class": 13, "attack_bonus": 1}
PAIR = [HILDA, GNOLL]

SETUP = {"type": "setup"}
GRAB = {"type": "grab", "actor": "hilda", "target": "gnoll"}
END_ROUND = {"type": "end_round"}
UNDO = {"type": "undo"}
THROW = {"type": "declare", "actor": "hilda", "intent": "throw", "distance": 10}
HEADBUTT = {
    "rows": [
        {"from": 1, "outcome": "failed"},
        {"from": 4, "outcome": "succeeded", "effects": [{"do": "condition", "condition": "prone"}]},
    ]
}


def dice(**rolls):
    """`dice(hilda_attack=15)` is Hilda's next d20."""
    return [
        dict(zip(("by", "for"), name.split("_"), strict=True), faces=faces if isinstance(faces, list) else [faces])
        for name, faces in rolls.items()
    ]


def pin_the_gnoll(served, encounter="cave"):
    """Three actions on an `Api` or a `Service`, which leave the gnoll with 14 Binding in round 3."""
    served.act(encounter, GRAB, combatants=PAIR, dice=dice(hilda_attack=15))
    for _ in range(2):
        reply = served.act(encounter, END_ROUND, dice=dice(hilda_attack=15, hilda_binding=6, gnoll_attack=2))
    return reply


def throw_the_gnoll(served, encounter="cave"):
    served.act(encounter, THROW)
    return served.act(encounter, END_ROUND, dice=dice(hilda_attack=15, hilda_damage=3, gnoll_attack=2))
