"""The form of a maneuver table. What holds between fields, such as the order of rows, is checked by the rules."""

from marshmallow import fields

from tussle.api.schemas.base import BoundedList, Choice, Flag, Integer, Strict, Text, dice_field
from tussle.rules import limits
from tussle.rules.maneuvers.table import EFFECT_FIELDS, OUTCOMES, PARTIES, SCORES, WHENS
from tussle.rules.statuses import LASTING_CONDITIONS, RESTRAINTS


class EffectSchema(Strict):
    do = Choice(EFFECT_FIELDS, "an effect", required=True)
    who = Choice(PARTIES, "a party to a maneuver")
    when = Choice(WHENS, "a test that an effect can have")
    condition = Choice(LASTING_CONDITIONS, "a lasting condition")
    restraint = Choice(RESTRAINTS, "a restraint")
    amount = dice_field()


class RowSchema(Strict):
    start = Integer(1, required=True, data_key="from", attribute="from")
    outcome = Choice(OUTCOMES, "a row's outcome", required=True)
    text = Text(least=0)
    effects = BoundedList(fields.Nested(EffectSchema), limits.ROW_EFFECTS)


class TableFormSchema(Strict):
    label = Text()
    score = Choice(SCORES, "a score")
    provokes = Flag()
    interrupts = Flag()
    gentle_cap = Integer(1)
    breathless_cap = Integer(1)
    rows = BoundedList(fields.Nested(RowSchema), limits.TABLE_ROWS, required=True)
    # What a GET adds is accepted and passed over, so that a table can be fetched, edited and stored under a new name.
    name = Text()
    version = Integer(0, 2**31)
    built_in = Flag()
