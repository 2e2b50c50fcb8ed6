"""The allow-list for a route's whole reply. `audience.py` has the lists for an action's reply and an encounter.

A route that is open to players and viewers declares a shape, and they get only the parts that it names.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

Disguise = Callable[[str], str]
# Some fields, each with its own shape; a function from `audience.py`; or `str`, for text that a user may have typed.
# On a list, a shape applies to each item.
Shape = Mapping[str, "Shape"] | Callable[[Any], Any]


def as_it_is(value: Any) -> Any:
    """The shape of a value that no user's text or secret number can be in."""
    return value


def only(*names: str, text: Iterable[str] = (), **nested: Shape) -> Shape:
    """The fields in `names` pass as they are. Those in `text` pass with secret names hidden."""
    return {**dict.fromkeys(names, as_it_is), **dict.fromkeys(text, str), **nested}


def public_part(value: Any, shape: Shape, disguise: Disguise) -> Any:
    if value is None or shape is as_it_is:
        return value
    if isinstance(value, list | tuple):
        return [public_part(each, shape, disguise) for each in value]
    if isinstance(shape, Mapping):
        return {name: public_part(each, shape[name], disguise) for name, each in value.items() if name in shape}
    if shape is not str:
        return shape(value)
    if isinstance(value, Mapping):
        return {name: public_part(each, shape, disguise) for name, each in value.items()}
    return disguise(value)


PROBLEM = only("errors", "retry_after", "revision", "candidates")
