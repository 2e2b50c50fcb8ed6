"""Combatants and options. Nothing here has a default, since a field that is left out keeps what is stored."""

from tussle.api.schemas.generated import schema_of
from tussle.rules.options import OPTIONS
from tussle.rules.sheet import COMBATANT

CombatantSchema = schema_of(COMBATANT)
OptionsSchema = schema_of(OPTIONS)
