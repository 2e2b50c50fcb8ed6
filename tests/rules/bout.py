"""A fight with scripted dice. Its cast are alike, so that each test states the one difference that matters to it."""

import re
from collections import defaultdict

import pytest

from tests.support.fights import Fight
from tussle.rules import RulesError

PLAIN = {"strength": 12}  # And by default: medium, unarmed, armour class 10, no bonuses, Dexterity and Constitution 10.
CAST = {"ada": "character", "bo": "character", "gnoll": "monster", "hag": "monster"}
AXE = {"kind": "large", "damage": "1d8"}
KNIFE = {"kind": "small", "damage": "1d4"}
CLAWS = {"kind": "natural", "damage": "1d6"}
BOW = {"kind": "missile", "damage": "1d6"}


class Script:
    """Dice written as `"ada attack 15 binding 3 4, hag attack 2"`. Any other roll fails the test."""

    def __init__(self, text, others_miss):
        self.waiting, self.others_miss = defaultdict(list), others_miss
        for part in filter(None, text.split(", ")):
            who, rolls = part.split(" ", 1)
            for purpose, faces in re.findall(r"([a-z]+)((?: \d+)+)", rolls):
                self.waiting[who, purpose].append(tuple(map(int, faces.split())))

    def faces(self, by, purpose, sides):
        if not self.waiting[by, purpose]:
            assert self.others_miss, f"{by} was not to roll for {purpose}"
            assert purpose == "attack", f"{by} was not to roll for {purpose}"
            return (1,), True
        faces = self.waiting[by, purpose].pop(0)
        assert all(face <= most for face, most in zip(faces, sides, strict=True)), f"{by} rolls {sides} for {purpose}"
        return faces, True


class Bout(Fight):
    def __init__(self, tables=None):
        super().__init__(tables)
        self.entries, self.rulings = [{"id": who, "kind": kind, **PLAIN} for who, kind in CAST.items()], {}
        self.do("setup")

    def set(self, who, **stats):
        """Merge these with the next action."""
        self.entries.append({"id": who, **stats})

    def rule(self, **options):
        self.rulings |= options

    def do(self, kind, actor=None, target=None, dice="", **fields):
        """Take an action and return its outcome. At the end of a round, whoever has no scripted d20 misses."""
        script = Script(dice, others_miss=kind == "end_round")
        action = {"type": kind, "actor": actor, "target": target, **fields}
        self.last = self.send({"action": action, "combatants": self.entries, "rulings": self.rulings}, script)
        self.entries, self.rulings = [], {}
        assert not any(script.waiting.values()), f"not rolled: {dict(script.waiting)}"
        return self.last.outcome

    def refusal(self, *arguments, **fields):
        with pytest.raises(RulesError) as raised:
            self.do(*arguments, **fields)
        return raised.value.code

    def end_round(self, dice="", **fields):
        return self.do("end_round", dice=dice, **fields)

    def adjust(self, who, **fields):
        self.do("adjust", target=who, **fields)

    def maneuver(self, name, actor, target, effect, **fields):
        """A maneuver that connects, with that face on its d6."""
        attack = "" if self.position.restrains(actor, target) else " attack 20"
        return self.do("maneuver", actor, target, f"{actor}{attack} effect {effect}", maneuver=name, **fields)

    def snare(self, actor, target, binding, **fields):
        self.do("snare", actor, target, binding=str(binding), attack_roll=False, **fields)

    def grip(self, actor, target):
        assert self.do("grab", actor, target, f"{actor} attack 20") == "landed"

    def hold(self, actor, target, binding=6):
        """A grab, and a round that makes it a hold; the target is left with that Binding."""
        self.grip(actor, target)
        faces = {"large": "4 4", "huge": "4 4 4"}.get(self.position.combatant(actor).size, "4")
        self.end_round(f"{actor} attack 20 binding {faces}")
        self.adjust(target, binding=binding)

    def pin(self, actor, target):
        self.hold(actor, target, binding=20)

    def shows(self, who):
        return set(self.position.statuses()[who])

    def binding(self, who):
        return self.position.binding(who)

    def roll(self, who, purpose="attack"):
        return next(roll for roll in self.last.rolls if (roll.by, roll.purpose) == (who, purpose))

    def bonus(self, who, purpose="attack"):
        """What was added to his first such roll."""
        return self.roll(who, purpose).total - sum(self.roll(who, purpose).faces)

    @property
    def rollers(self):
        return {roll.by for roll in self.last.rolls}

    @property
    def damage(self):
        return {who: impact.damage for who, impact in self.last.impacts.items() if impact.damage}

    @property
    def interrupted(self):
        return {who for who, impact in self.last.impacts.items() if impact.interrupted}
