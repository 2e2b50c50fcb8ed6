"""Random fights, for property tests at any level.

    @given(fights())
    def test_something(fight):
        for step in fight:
            ...  # step.body is an HTTP request's body; step.resolution or step.error is what the library made of it

Each action is chosen to suit the position, because purely random choices seldom reach a pin or a throw.
"""

import random
from dataclasses import dataclass, field

from hypothesis import strategies as st

from tussle.rules import SIZES, STATUSES, Encounter, Position, Resolution, Roller, RulesError, read_action, resolve
from tussle.rules.actions import ABILITIES
from tussle.rules.actions.recover import RECOVERABLE
from tussle.rules.binding.presets import SNARE_PRESETS
from tussle.rules.binding.seizing import SEIZING_PRESETS
from tussle.rules.combatant import KINDS, WEAPON_KINDS
from tussle.rules.encounter import INTENTS, LIMBS, ON_PIN
from tussle.rules.maneuvers.built_in import BUILT_IN_TABLES, TABLE_ALIASES
from tussle.rules.options import CATALOGUE
from tussle.rules.statuses import LASTING_CONDITIONS

IDS = ("ada", "Bors", "cyn", "dag", "elk")
WEIGHTS = {"grab": 18, "end_round": 24, "declare": 14, "maneuver": 12, "attack": 6, "adjust": 6, "undo": 4, "snare": 3}
WEIGHTS |= {"break_free": 5, "release": 3, "recover": 4, "use_ability": 1, "coup_de_grace": 4, "setup": 2, "clear": 2}
WEIGHTS |= {"remove": 0.7, "end_fight": 0.5, "seize": 7, "free": 10, "tie_up": 2, "carry": 2, "group": 3}


@dataclass
class Step:
    """One request. `body` has the dice that were rolled, so it gives the same result wherever it is sent."""

    before: Encounter
    body: dict
    resolution: Resolution | None = field(default=None, repr=False)
    error: RulesError | None = None

    def __repr__(self):
        return f"{self.body} -> {self.error.code if self.error else self.resolution.outcome}"


class Fight:
    """An encounter with its undo history, driven by request bodies."""

    def __init__(self, tables=None):
        self.encounter, self.tables, self.checkpoints = Encounter(), tables, []

    @property
    def position(self):
        return Position(self.encounter, tables=self.tables)

    def send(self, body, dice=None):
        resolution = resolve(
            self.encounter,
            read_action(body["action"]),
            combatants=body.get("combatants", ()),
            rulings=body.get("rulings"),
            dice=dice or Roller(body.get("dice", ())),
            tables=self.tables,
            checkpoint=self.checkpoints[-1] if self.checkpoints else None,
        )
        self.encounter = resolution.encounter
        if body["action"]["type"] == "undo":
            self.checkpoints.pop()
        elif resolution.checkpoint:
            self.checkpoints.append(resolution.checkpoint)
        return resolution


def fights(length=50, tables=None):
    """A Hypothesis strategy for lists of steps. `tables` is a strategy for a campaign's own, by name."""
    return st.builds(random_fight, st.integers(0, 2**32), st.just(length), st.none() if tables is None else tables)


def random_fight(seed, length=50, tables=None):
    fight, chooser = Fight(tables), Chooser(seed, tables or ())
    return [_take(fight, chooser.request(fight.position), Roller(seed=seed + turn)) for turn in range(length)]


def _take(fight, body, dice):
    step = Step(fight.encounter, body)
    try:
        step.resolution = fight.send(body, dice)
    except RulesError as error:
        step.error = error
    else:
        body["dice"] = [{"by": roll.by, "for": roll.purpose, "faces": [*roll.faces]} for roll in step.resolution.rolls]
    return step


class Chooser(random.Random):
    """Makes up well-formed requests, most of them legal."""

    def __init__(self, seed, own_tables=(), weights=WEIGHTS):
        super().__init__(seed)
        self.ids = IDS[: self.randint(2, len(IDS))]
        self.tables = [*BUILT_IN_TABLES, *TABLE_ALIASES, *[*own_tables] * 4]
        self.sizes = self.choice([SIZES, ("medium",), ("small", "medium", "huge"), ("medium", "huge")])
        self.ghostliness = self.choice([0, 0, 0.3])
        self.weights = {kind: weight * self.choice([0.3, 1, 1, 2]) for kind, weight in weights.items()}
        self.favourite = self.choice([{}, {"on_pin": "cling", "intent": "bind"}])
        self.skill = self.choice([range(9), range(8, 15)])

    def request(self, position):
        combatants = [self.combatant(who) for who in self.ids if who not in position.stances and self.random() < 0.9]
        if position.stances and self.random() < 0.1:
            combatants.append(self.correction(self.choice(sorted(position.stances))))
        rulings = self.rulings(0.4) if not position.stances else self.rulings(0.1) if self.random() < 0.05 else {}
        return {"action": self.action(position), "combatants": combatants, "rulings": rulings}

    def some(self, chance, **choices):
        """Each field, with that chance, set to one of its choices."""
        return {name: self.choice(values) for name, values in choices.items() if self.random() < chance}

    def rulings(self, chance):
        values = {name: option.get("choices", (True, False)) for name, option in CATALOGUE.items()}
        values |= {"really_large_gap": (1, 1, 3, 5), "at_will_penalty": (-10, 0), "rounds_per_turn": (1, 2, 3)}
        values |= {"overbearing": (0, 3), "prone_modifier": (0, 2)}
        return self.some(chance, **{name: (*choices, None) for name, choices in values.items()})

    def weapon(self):
        damage = ("1d4", "1d8+1", "2d4", "1d3-2")
        extras = self.some(0.5, damage=damage, attack_modifier=(-1, 2), table=self.tables, name=("Hook",))
        return {"kind": self.choice(WEAPON_KINDS), **extras}

    def seizing_attack(self):
        dice = self.some(0.6, damage=("1d4", "1d2-2"), each_round=("1d4", "2"), binding=("1d4-3", "3d6"))
        return (
            dice
            | self.some(0.8, preset=[*SEIZING_PRESETS])
            | self.some(0.4, limbs=(1, 2), sever=(1, 4), name=("Coils",))
        )

    def combatant(self, who):
        return {
            "id": who,
            **self.some(0.7, strength=range(2, 20), size=self.sizes, weapon=[self.weapon()], kind=KINDS),
            **self.some(0.6, **{self.choice(["armor_class", "descending_armor_class"]): range(6, 14)}),
            **self.some(0.6, **self.choice([{"attack_bonus": self.skill}, {"thac0": range(11, 20)}])),
            **self.some(0.4, dexterity=range(8, 13), constitution=range(8, 13), hit_dice=(1, 2, "3+1", "1/2", "1-1")),
            **self.some(0.3, fighter=(True,), can_punch=(True,), side=("red", "blue"), counters=(False,)),
            **self.some(0.15, strength_modifier=range(-2, 4), damage_bonus=range(-3, 5), breathes=(False,)),
            **self.some(0.15, touch_attack=[{"name": "Frost"}, {"name": "Frost", "damage": "1d4-2"}]),
            **self.some(0.4, seizing_attack=[self.seizing_attack()]),
            **self.some(0.15, hit_points=(3, 12, 40), snares=([], ["net"])),
            **self.some(self.ghostliness, incorporeal=(True,)),
        }

    def correction(self, who):
        stats = {name: (value, value, None) for name, value in self.combatant(who).items() if name != "id"}
        entry = self.some(0.3, **stats, defeated=(True, False, False))
        return {"id": who, **entry, "assumed": [name for name in entry if self.random() < 0.2]}

    def action(self, position):
        kinds = self.choices([*self.weights], [*self.weights.values()], k=3)
        kind = (
            next((each for each in kinds if self.suited(position, each)), kinds[0]) if self.random() < 0.8 else kinds[0]
        )
        if position.encounter.paused is not None and self.random() < 0.8:
            kind = self.choice(["declare", "end_round"])
        if kind == "group":
            kinds = self.choices(["grab", "attack", "maneuver", "seize", "free", "declare"], k=self.randint(2, 4))
            return {"type": kind, "actions": [self.action_of(position, each) for each in kinds]}
        return self.action_of(position, kind)

    def action_of(self, position, kind):
        actor, target = self.parties(position, kind)
        return {"type": kind, **self.fields(position, kind, actor, target)}

    def parties(self, position, kind):
        likely, everyone = self.suited(position, kind), sorted(position.stances) or self.ids
        return self.choice(likely) if likely and self.random() < 0.85 else self.choices(everyone, k=2)

    def suited(self, position, kind):
        """The pairs of an actor and a target for whom that kind of action is likely to be legal."""
        pairs = [(one, other) for one in sorted(position.stances) for other in sorted(position.stances) if one != other]
        suits = {
            "grab": lambda one, other: other not in position.stances[one].grips and not position.is_out(other),
            "declare": lambda one, other: other in position.stances[one].grips,
            "break_free": lambda one, other: position.restrains(other, one),
            "release": position.has_caught,
            "recover": lambda _, other: position.stances[other].conditions,
            "seize": lambda one, _: position.free_limbs(one),
            "free": lambda _, other: position.is_caught(other),
            "tie_up": lambda _, other: position.is_pinned(other) or position.is_out(other),
            "carry": lambda _, other: position.is_helpless(other),
            "coup_de_grace": lambda _, other: position.has(other, "unconscious"),
        }.get(kind, lambda *_: True)
        return [pair for pair in pairs if suits(*pair) and not position.is_helpless(pair[0])]

    def fields(self, position, kind, actor, target):
        shown = position.statuses().get(target, [])
        curable = [status for status in shown if status in RECOVERABLE]
        both, either = {"actor": actor, "target": target}, {"actor": actor, **self.some(0.7, target=[target])}
        aimed = both | self.some(0.3, modifier=range(-3, 9))
        return {
            "grab": lambda: aimed | self.some(0.7 if self.ghostliness else 0.05, item=("key", "ring")),
            "declare": lambda: either | self.plan("pinned" in shown),
            "end_round": lambda: self.some(0.2, pause=(True,)) | self.some(0.05, round=(1, position.encounter.round)),
            "attack": lambda: aimed | self.some(0.3, weapon=[self.weapon()]),
            "maneuver": lambda: aimed | self.maneuver(),
            "break_free": lambda: either | self.some(0.3, effect_modifier=range(-5, 3)),
            "snare": lambda: self.choice([aimed, aimed, aimed, {"target": target}]) | self.snare(),
            "seize": lambda: aimed | self.some(0.3, attack_roll=(False,)),
            "free": lambda: aimed | self.choice([{}, {"cut": True}, {"cut": True, "actor": target}]),
            "tie_up": lambda: both,
            "carry": lambda: both,
            "use_ability": lambda: {"actor": actor, "ability": self.choice(ABILITIES)},
            "coup_de_grace": lambda: both,
            "release": lambda: either,
            "recover": lambda: either | {"condition": self.choice([*curable, *curable, "suffocating"])},
            "adjust": lambda: {"target": target} | self.adjustment(),
            "clear": lambda: {"target": target, "status": self.choice(shown or STATUSES)},
            "remove": lambda: {"target": target},
            "end_fight": lambda: (
                self.some(0.5, keep=[[target], [actor, target]]) | self.some(0.2, stay=[[target]], leave=[[actor]])
            ),
        }.get(kind, dict)()

    def plan(self, has_pin):
        details = self.some(0.4, distance=(0, 5, 10), on_pin=(*ON_PIN, "cling"), modifier=(0, 4, 10))
        if has_pin:
            return details | {"intent": self.choice(["harm", "throw", "throw", "hold"])}
        return details | self.choice([self.favourite, self.some(0.8, intent=INTENTS)])

    def maneuver(self):
        manner = self.some(0.2, limb=LIMBS, item=("hat",), fragile=(True,), gentle=(True,))
        return {"maneuver": self.choice(self.tables), **manner, **self.some(0.4, effect_modifier=range(-2, 4))}

    def snare(self):
        own = self.some(1, binding=("1d4-2", "2d6", "4d6")) | self.some(0.4, armor_class=(5, 15))
        return self.choice([own, own, self.some(1, preset=[*SNARE_PRESETS])]) | self.some(0.4, attack_roll=(False,))

    def adjustment(self):
        lists = [[condition] for condition in LASTING_CONDITIONS] + [self.sample(LASTING_CONDITIONS, 2)]
        return self.some(0.8, binding=range(40)) | self.some(0.25, add=lists, remove=lists)
