"""Questions about odds, and their answers."""

from typing import Any

from marshmallow import fields

from tussle.api.schemas.base import BoundedList, Choice, Integer, Strict, Text
from tussle.api.schemas.combatants import CombatantSchema, OptionsSchema
from tussle.api.schemas.replies import Open, many
from tussle.odds import Standing, limits
from tussle.odds.pile import LARGEST_SEED
from tussle.rules import limits as rules_limits
from tussle.rules.encounter import INTENTS, ON_PIN

DUEL_EXAMPLE = {
    "actor": "brom",
    "target": "orc",
    "intents": {"orc": "escape"},
    "combatants": [{"id": "brom", "strength": 16, "attack_bonus": 3}, {"id": "orc", "kind": "monster"}],
}
PILE_EXAMPLE = {
    "target": "ogre",
    "joining": ["ada", "brom"],
    "combatants": [{"id": "ada"}, {"id": "brom"}, {"id": "ogre", "kind": "monster", "size": "large", "hit_dice": 4}],
}


def _by_id(choice: Choice) -> fields.Dict:
    return fields.Dict(keys=Text(rules_limits.ID_LENGTH), values=choice, allow_none=True)


def _chance(**options: Any) -> fields.Float:
    return fields.Float(required=True, **options)


class ClinchQuestionSchema(Strict):
    target = Text(rules_limits.ID_LENGTH, required=True)
    rounds = Integer(1, limits.ROUNDS, allow_none=True)
    intents = _by_id(Choice(INTENTS, "an intent"))
    on_pin = _by_id(Choice(ON_PIN, "a choice against a really large foe"))
    combatants = BoundedList(fields.Nested(CombatantSchema), rules_limits.COMBATANTS, allow_none=True)
    rulings = fields.Nested(OptionsSchema, allow_none=True)


class DuelQuestionSchema(ClinchQuestionSchema):
    actor = Text(rules_limits.ID_LENGTH, required=True)


class PileQuestionSchema(ClinchQuestionSchema):
    joining = BoundedList(Text(rules_limits.ID_LENGTH), limits.WRESTLERS, allow_none=True)
    trials = Integer(1, limits.SERVED_WRESTLER_ROUNDS, allow_none=True)
    seed = Integer(0, LARGEST_SEED, allow_none=True)


class RowChanceSchema(Open):
    actor = fields.String(required=True)
    target = fields.String(required=True)
    maneuver = fields.String(required=True)
    outcome = fields.String(required=True)
    text = fields.String(required=True)
    chance = _chance()


class BlowChanceSchema(Open):
    actor = fields.String(required=True)
    target = fields.String(required=True)
    cause = fields.String(required=True)
    strayed = fields.Boolean(required=True)
    chance = _chance()


class OddsSchema(Open):
    summary = fields.String(required=True)
    averaged = fields.List(
        fields.String(), required=True, metadata={"description": "Whose Strength is not yet rolled."}
    )


class ActionOddsSchema(OddsSchema):
    short_summary = fields.String(required=True, metadata={"description": "The summary without its title."})
    outcomes = fields.Dict(fields.String(), fields.Float(), required=True)
    rows = many(RowChanceSchema)
    blows = many(BlowChanceSchema)
    statuses = fields.Dict(fields.String(), fields.Dict(fields.String(), fields.Float()), required=True)


class ContenderSchema(Open):
    id = fields.String(required=True)
    name = fields.String(required=True)
    foe = fields.String(required=True)
    intent = fields.String(required=True)
    wins_by = fields.String(required=True, metadata={"enum": ["pin", *ON_PIN]})
    pinned = fields.Float(metadata={"description": "In a pile: the chance of being pinned at some point."})


StandingSchema: Any = Open.from_dict(
    {"round": fields.Integer(required=True), **{name: _chance() for name in Standing._fields}}, name="StandingSchema"
)


class ClinchOddsSchema(OddsSchema):
    method = fields.String(required=True, metadata={"enum": ["exact", "estimate"]})
    wrestlers = many(ContenderSchema)
    labels = fields.Dict(fields.String(), fields.String(), required=True)
    rounds = many(StandingSchema)


class DuelOddsSchema(ClinchOddsSchema):
    grab = _chance(allow_none=True)


class PileOddsSchema(ClinchOddsSchema):
    trials = fields.Integer(required=True)
    seed = fields.Integer(required=True)
    margin = _chance()
