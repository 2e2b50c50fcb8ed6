"""Webhooks, as they are given and as they are listed."""

from collections.abc import Mapping
from typing import Any

from marshmallow import ValidationError, fields

from tussle.api.schemas.base import BoundedList, Choice, Flag, Strict, Text
from tussle.api.schemas.replies import Open
from tussle.rules import InvalidInput
from tussle.webhooks.filters import read_pattern
from tussle.webhooks.messages import AUDIENCES, FORMATS
from tussle.webhooks.urls import MOST_CHARACTERS

_MOST_PATTERNS = 100


def _about(description: str) -> dict[str, Any]:
    return {"metadata": {"description": description}}


class _Pattern(Text):
    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> str:
        pattern = super()._deserialize(value, attr, data)
        self._validate(pattern)
        try:
            return read_pattern(pattern)
        except InvalidInput as error:
            raise ValidationError(str(error)) from None


class _ChoicesSchema(Strict):
    name = Text(least=0)
    audience = Choice(AUDIENCES, "an audience", **_about("A new webhook is `public` unless this says otherwise."))
    events = BoundedList(
        _Pattern(), _MOST_PATTERNS, **_about("Event types, or patterns such as `throw.*`. Empty: no filter.")
    )


class NewWebhookSchema(_ChoicesSchema):
    url = Text(MOST_CHARACTERS, required=True, **_about("It is never shown again."))
    format = Choice(FORMATS, "a format", **_about("By default `discord` or `slack` for their URLs, else `json`."))


class WebhookChangesSchema(_ChoicesSchema):
    paused = Flag(**_about("A paused webhook is never told of the actions taken meanwhile."))


class WebhookSchema(Open):
    id = fields.String(required=True)
    name = fields.String(required=True)
    host = fields.String(required=True)
    format = fields.String(required=True)
    audience = fields.String(required=True)
    events = fields.List(fields.String(), required=True)
    paused = fields.Boolean(required=True)
    created = fields.String(required=True)
    waiting = fields.Integer(required=True, **_about("How many deliveries are queued."))
    failed = fields.Integer(required=True, **_about("How many were given up."))
    last_delivered = fields.String(required=True, allow_none=True)
    last_error = fields.String(required=True, allow_none=True, **_about("Null if the latest attempt succeeded."))
    secret = fields.String(**_about("Of a `json` webhook. Given once, when it is added."))


class FailureSchema(Open):
    id = fields.String(required=True, **_about("The delivery's `webhook-id`."))
    encounter = fields.String(required=True)
    revision = fields.Integer(required=True)
    at = fields.String(required=True, **_about("When the action was taken."))
    attempts = fields.Integer(required=True)
    detail = fields.String(required=True)
    retrying = fields.Boolean(required=True, **_about("False once it has been given up."))


class TrialSchema(Open):
    delivered = fields.Boolean(required=True)
    detail = fields.String(required=True)
