"""The form of a maneuver table. What holds between fields, such as the order of rows, is checked by the rules."""

from tussle.api.schemas.base import Flag, Integer, Text
from tussle.api.schemas.generated import schema_of
from tussle.rules.maneuvers.table import TABLE_FORM

# The fields that a GET adds are accepted and ignored, so that a table can be fetched, edited and stored again.
TableFormSchema = schema_of(TABLE_FORM, nullable=False, name=Text(), version=Integer(0, 2**31), built_in=Flag())
