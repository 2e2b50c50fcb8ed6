"""Fights played straight through the rules and the cards, and a reader for a card's HTML."""

import json
import random
from html.parser import HTMLParser

from tussle.presentation.replies import describe_action
from tussle.rules import Encounter, Position, Refusal, Roller, legal_actions, read_action, read_table, resolve

SWORD = {"name": "sword", "kind": "large", "damage": "1d8"}
BROM = {"id": "brom", "name": "Brom", "strength": 16, "armor_class": 14, "attack_bonus": 3, "weapon": SWORD}
CORA = {"id": "cora", "name": "Cora", "strength": 13, "armor_class": 15, "attack_bonus": 1}
ORC = {"id": "orc", "name": "Orc", "kind": "monster", "strength": 11, "armor_class": 13, "attack_bonus": 1}


class Fight:
    def __init__(self, *combatants, tables=None, seed=1, **options):
        self.combatants = combatants or (BROM, CORA, ORC)
        self.tables = {name: read_table(name, form) for name, form in (tables or {}).items()}
        self.options, self.random = options, random.Random(seed)
        self.encounter, self.revision, self.done = Encounter(), 0, []

    def act(self, kind, actor=None, target=None, dice="", visibility="public", **fields):
        """`dice` is written as "brom attack 14, brom binding 3 4"."""
        action = read_action({"type": kind, "actor": actor, "target": target, **fields})
        entries = [entry.split() for entry in dice.split(",") if entry]
        supplied = [{"by": by, "for": purpose, "faces": [*map(int, faces)]} for by, purpose, *faces in entries]
        undone_type, checkpoint = self.done.pop() if kind == "undo" and self.done else (None, None)
        resolution = resolve(
            self.encounter,
            action,
            combatants=self.combatants,
            dice=Roller(supplied, seed=self.random.getrandbits(32)),
            options=self.options,
            tables=self.tables,
            checkpoint=checkpoint,
        )
        self.encounter, self.revision = resolution.encounter, self.revision + 1
        if resolution.checkpoint:
            self.done.append((kind, resolution.checkpoint))
        heading = {"id": f"a{self.revision}", "encounter": "e", "revision": self.revision, "visibility": visibility}
        return describe_action(action, resolution, heading | ({"undoes_type": undone_type} if undone_type else {}))

    def take(self, action):
        return self.act(action["type"], **{name: value for name, value in action.items() if name != "type"})

    @property
    def position(self):
        return Position(self.encounter, self.options, self.tables)

    def at_random(self, turns):
        yield self.act("setup")
        for _ in range(turns):
            try:
                yield self.take(self._any_action())
            except Refusal:
                continue

    def _any_action(self):
        choose, ids = self.random.choice, sorted(self.encounter.stances)
        if not ids:
            return {"type": "setup"}
        who, other, luck = choose(ids), choose(ids), self.random.random()
        if luck < 0.25 or (self.encounter.paused and luck < 0.6):
            return {"type": "end_round", "pause": luck < 0.05}
        if luck < 0.33:
            return choose(
                [
                    {"type": "undo"},
                    {"type": "undo"},
                    {"type": "adjust", "target": who, "binding": 400, "remove": ["dead"]},
                    {"type": "clear", "target": who, "status": "held"},
                    {"type": "remove", "target": who},
                    {"type": "end_fight", "keep": [who]},
                ]
            )
        if luck < 0.45:
            return {"type": "grab", "actor": who, "target": other, "item": "Wraith's ring", "modifier": 30}
        by_type = {}
        for action in legal_actions(self.position, who):
            by_type.setdefault(action.type, []).append(action.to_dict())
        return choose(choose([*by_type.values()])) if by_type else {"type": "end_round"}


def card(reply, audience="public"):
    (only,) = [each for each in reply["cards"] if each["audience"] == audience]
    return only


class Page(HTMLParser):
    """A card's `elements` as (tag, attributes), its `texts`, and its `buttons` as attributes with a `label`."""

    def __init__(self, written):
        super().__init__()
        self.elements, self.texts, self.buttons, self.open = [], [], [], []
        self.feed(written["html"])
        assert not self.open

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))
        if tag == "button":
            self.buttons.append({**dict(attrs), "label": "", "folded": "details" in self.open})
        self.open.append(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        self.texts.append(data)
        if "button" in self.open:
            self.buttons[-1]["label"] += data

    @property
    def text(self):
        return "".join(self.texts)

    def hooks(self, name):
        return [json.loads(each[f"data-tussle-{name}"]) for each in self.buttons if f"data-tussle-{name}" in each]

    def button(self, label):
        return next(each for each in self.buttons if each["label"] == label)

    def action(self, label):
        return json.loads(self.button(label)["data-tussle-action"])

    def likely(self, actor):
        return [each["label"] for each in self.buttons if each.get("data-tussle-actor") == actor and not each["folded"]]
