"""Fields that accept values as people type them, and a schema that suggests a name for an unknown field."""

import re
from collections.abc import Callable, Collection, Mapping
from functools import cached_property
from typing import Any

from marshmallow import Schema, ValidationError, fields, pre_load, validate

from tussle.rules import InvalidInput, limits, parse_dice, parse_hit_dice
from tussle.rules.errors import unknown_name

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_WHOLE = re.compile(r"[+-]?[0-9]{1,18}")


class Strict(Schema):
    error_messages = {"type": "Give a JSON object."}  # noqa: RUF012 - marshmallow's own form

    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        field_obj.error_messages |= {"required": "This field is needed.", "null": "This field cannot be null."}

    @cached_property
    def _by_key(self) -> dict[str, fields.Field[Any]]:
        return {field.data_key or name: field for name, field in self.load_fields.items()}

    @pre_load
    def _refuse_unknown_fields(self, given: Any, **_: Any) -> Any:
        for name in given if isinstance(given, dict) else ():
            if name not in self._by_key and name not in self.load_fields:
                raise ValidationError({name: [unknown_name(name, self._by_key, "a field here")]})
        return given


class Text(fields.String):
    """Text of a bounded length. A whole number will do, as ids often are."""

    def __init__(self, most: int = limits.NAME_LENGTH, least: int = 1, **options: Any) -> None:
        length = validate.Length(least, most, error="Give text of {min} to {max} characters.")
        super().__init__(validate=length, **options)

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> str:
        if isinstance(value, bool) or not isinstance(value, str | int):
            raise ValidationError("Give text.")
        if _UNSTORABLE.search(text := str(value)):
            raise ValidationError("Text cannot hold a NUL or half of a surrogate pair.")
        return text


class Integer(fields.Integer):
    """A whole number, also as `"14"`, `"+2"` or `14.0`."""

    def __init__(self, least: int = -limits.SCORE, most: int = limits.SCORE, **options: Any) -> None:
        self._wording = f"Give a whole number from {least} to {most}."
        super().__init__(validate=validate.Range(least, most, error=self._wording), **options)

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> int:
        if type(value) is int:
            return value
        if isinstance(value, float) and value.is_integer():
            return int(value)
        if isinstance(value, str) and _WHOLE.fullmatch(text := value.strip().replace("−", "-")):
            return int(text)
        raise ValidationError(self._wording)


class Flag(fields.Boolean):
    default_error_messages = {"invalid": "Give true or false."}  # noqa: RUF012 - marshmallow's own form


class Choice(fields.String):
    """One of some names, in any letter case, and with a space or a hyphen for an underscore."""

    def __init__(self, choices: Collection[str], noun: str, **options: Any) -> None:
        super().__init__(metadata={"enum": list(choices), **options.pop("metadata", {})}, **options)
        self._choices, self._noun = choices, noun

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> str:
        if isinstance(value, str):
            for spelling in (value, "_".join(value.lower().replace("-", " ").split())):
                if spelling in self._choices:
                    return spelling
        raise ValidationError(unknown_name(value, self._choices, self._noun))


class StoredName(Text):
    """The name of a table or a snare, in any letter case and with spaces for underscores."""

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> str:
        return "_".join(super()._deserialize(value, attr, data).lower().split())


class BoundedList(fields.List[Any]):
    """A list whose length is checked before its items are, and whose checking stops at the first bad one."""

    def __init__(self, item: fields.Field[Any], most: int, **options: Any) -> None:
        super().__init__(item, metadata={"maxItems": most, **options.pop("metadata", {})}, **options)
        self._most = most

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> list[Any]:
        if not isinstance(value, list) or len(value) > self._most:
            raise ValidationError(f"Give a list of at most {self._most} items.")
        items: list[Any] = []
        try:
            for item in value:
                items.append(self.inner.deserialize(item))
        except ValidationError as error:
            raise ValidationError({len(items): error.messages}) from None
        return items


class Parsed(fields.Field[Any]):
    """A value that one of the rules' own parsers reads."""

    def __init__(self, parse: Callable[[Any], Any], **options: Any) -> None:
        super().__init__(**options)
        self._parse = parse

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> Any:
        try:
            return self._parse(value)
        except InvalidInput as error:
            raise ValidationError(str(error)) from None


def dice_field(**options: Any) -> Parsed:
    described = {"type": "string", "examples": ["1d8+1"], "maxLength": limits.NOTATION_LENGTH}
    return Parsed(lambda notation: str(parse_dice(notation)), metadata=described, **options)


def hit_dice_field(**options: Any) -> Parsed:
    return Parsed(parse_hit_dice, metadata={"type": ["number", "string"], "examples": [3, "3+1", "1/2"]}, **options)
