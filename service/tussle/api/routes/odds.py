"""Chances. These routes change nothing."""

from typing import Any

from marshmallow import fields

from tussle.api.blueprint import Blueprint
from tussle.api.context import caller, service, store
from tussle.api.schemas.actions import ACTION_EXAMPLE, ACTION_REQUEST
from tussle.api.schemas.base import BoundedList, Choice, Integer, Strict, Text
from tussle.api.schemas.generated import CombatantSchema, OptionsSchema
from tussle.api.schemas.replies import Open, about, many, texts
from tussle.fights.asking_odds import Odds
from tussle.odds import Standing, limits
from tussle.odds.answers import Data
from tussle.odds.pile import LARGEST_SEED
from tussle.presentation.public_shapes import only
from tussle.rules import limits as rules_limits
from tussle.rules.encounter import INTENTS, ON_PIN
from tussle.rules.request import ActionRequest

blueprint = Blueprint("Odds", __name__, url_prefix="/v1/encounters")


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
    averaged = texts(required=True, metadata=about("Whose Strength is not yet rolled."))


class ActionOddsSchema(OddsSchema):
    short_summary = fields.String(required=True, metadata={"description": "The summary without its title."})
    outcomes = fields.Dict(fields.String(), fields.Float(), required=True)
    expected = fields.Dict(fields.String(), fields.Float(), metadata={"description": "A group's outcomes, on average."})
    trials = fields.Integer(metadata={"description": "The number of seeded plays, if this is an estimate."})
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


_PUBLIC_OF_ACTION = only(
    *("expected", "trials"),
    *("averaged", "outcomes", "statuses"),
    text=["summary", "short_summary"],
    rows=only("actor", "target", "maneuver", "outcome", "chance", text=["text"]),
    blows=only("actor", "target", "cause", "strayed", "chance"),
)
_PUBLIC_OF_CLINCH = only(
    *("averaged", "method", "rounds", "grab", "trials", "seed", "margin"),
    text=["summary", "labels"],
    wrestlers=only("id", "foe", "intent", "wins_by", "pinned", text=["name"]),
)


@blueprint.post(
    "/<encounter_id>/odds",
    body=ACTION_REQUEST,
    example=ACTION_EXAMPLE,
    reply=ActionOddsSchema(),
    public=_PUBLIC_OF_ACTION,
)
def show_action_odds(request: ActionRequest, encounter_id: str) -> Data:
    """Give the exact chances of an action, which is not taken

    Supplied `dice` count as having fallen already. An action that the rules forbid is refused as the real one would be.
    """
    return _odds(encounter_id).of_action(request)


@blueprint.post(
    "/<encounter_id>/odds/duel",
    body=DuelQuestionSchema(),
    example=DUEL_EXAMPLE,
    reply=DuelOddsSchema(),
    public=_PUBLIC_OF_CLINCH,
)
def show_duel_odds(question: Data, encounter_id: str) -> Data:
    """Give the exact chances of two wrestlers, round by round

    If they have no grip yet, the rounds suppose that the actor's grab has landed.
    """
    return _odds(encounter_id).of_duel(question)


@blueprint.post(
    "/<encounter_id>/odds/pile",
    body=PileQuestionSchema(),
    example=PILE_EXAMPLE,
    reply=PileOddsSchema(),
    public=_PUBLIC_OF_CLINCH,
)
def show_pile_odds(question: Data, encounter_id: str) -> Data:
    """Estimate the chances of a pile of wrestlers against one target, by seeded simulation"""
    return _odds(encounter_id).of_pile(question)


def _odds(encounter_id: str) -> Odds:
    return Odds(store(), service().run_odds, caller(), encounter_id)
