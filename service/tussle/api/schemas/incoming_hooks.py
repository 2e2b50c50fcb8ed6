"""A typed line, and the incoming hook's request, which may be text, a form or JSON."""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl

from flask import request
from marshmallow import ValidationError, fields, post_load, validates_schema

from tussle.api.body import read_bytes, read_json
from tussle.api.schemas.actions import ActionRequestSchema
from tussle.api.schemas.base import Choice, Strict, Text
from tussle.problems import Problem
from tussle.readers.lines.reader import MOST_CHARACTERS
from tussle.readers.text import decode
from tussle.rules.actions import ACTIONS

_CHAT_FIELDS = ("text", "content", "message")  # The fields in which chat tools send what was typed.
_FORM = re.compile(r"[\w.%\[\]-]+=")


class LineRequestSchema(ActionRequestSchema):
    class Meta:
        exclude = ("action",)

    line = Text(MOST_CHARACTERS, least=0, required=True, metadata={"examples": ["brom grabs ogre"]})

    @post_load
    def _as_request(self, loaded: dict[str, Any], **_: Any) -> dict[str, Any]:
        return {name: value for name, value in loaded.items() if value is not None}


class HookQuerySchema(Strict):
    line = Text(MOST_CHARACTERS, least=0)
    encounter = Text(metadata={"description": "Its id, or a Foundry scene's. Else the one that changed last."})
    idempotency_key = Text(metadata={"description": "As the header: a message's id, say."})
    once = Text()
    visibility = Text()
    reply = Choice(("json", "text"), "a form of reply", metadata={"description": "`text` gives only the card's."})


class HookRequestSchema(LineRequestSchema):
    class Meta:
        exclude = ()

    line = Text(MOST_CHARACTERS, least=0)
    action = fields.Dict()  # type: ignore[assignment]
    encounter = Text(allow_none=True)
    idempotency_key = Text(allow_none=True)
    reply = Choice(("json", "text"), "a form of reply")

    @validates_schema
    def _require_line_or_action(self, given: dict[str, Any], **_: Any) -> None:
        if ("line" in given) == ("action" in given):
            raise ValidationError('Send one typed line, such as "brom grabs ogre", or one action as JSON.')


HOOK_QUERY = HookQuerySchema()
HOOK_REQUEST = HookRequestSchema()
_EXTRA_FIELDS = HOOK_REQUEST.load_fields.keys() - {"line", "action"}


def read_hook_request() -> dict[str, Any]:
    """The URL's query overrides the body, so that a message cannot overrule whoever set the tool up."""
    query = HOOK_QUERY.load(_without_blanks(request.args))
    loaded: dict[str, Any] = HOOK_REQUEST.load({**_as_hook_fields(_read_body()), **query})
    return loaded


def _read_body() -> Any:
    """Goes by the content, since tools mislabel it: `curl -d` calls everything a form, and others text."""
    raw = read_bytes()
    if request.mimetype == "multipart/form-data":
        return _without_blanks(request.form)
    text = str(decode(raw) or "").strip()
    if text.startswith(("{", "[")) or (request.is_json and re.fullmatch(r'"(?:[^"\\]|\\.)*"', text)):
        return read_json()
    if _FORM.match(text):
        # A form that contains a space was not URL-encoded, so a plus in it does not stand for a space.
        return _without_blanks(
            dict(parse_qsl(text.replace("+", "%2B") if " " in text else text, keep_blank_values=True))
        )
    return text or {}


def _without_blanks(form: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in form.items() if value or name in ("line", *_CHAT_FIELDS)}


def _as_hook_fields(sent: Any) -> dict[str, Any]:
    if isinstance(sent, str):
        return {"line": sent}
    if not isinstance(sent, dict):
        raise Problem("invalid_request", "Send one action at a time, not a list.")
    if isinstance(sent.get("action"), str) and "line" not in sent:
        return {"line" if name == "action" else name: value for name, value in sent.items()}
    if "line" in sent or "action" in sent:
        return sent
    extras = {name: value for name, value in sent.items() if name in _EXTRA_FIELDS}
    typed = next((sent[name] for name in _CHAT_FIELDS if isinstance(sent.get(name), str)), None)
    if typed is not None and str(sent.get("type")) not in ACTIONS:
        return {**extras, "line": typed}
    action = {name: value for name, value in sent.items() if name not in _EXTRA_FIELDS}
    return {**extras, "action": action} if action else extras
