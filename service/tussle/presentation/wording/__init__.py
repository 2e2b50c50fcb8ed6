"""The wording of every action and event. Combatants may be of any gender, so no sentence has a pronoun."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from tussle.presentation.escaping import as_text, plain
from tussle.presentation.wording import additions, binding, general, maneuvers, referee, wrestling
from tussle.presentation.wording.record import EventFields, Label, Template, Wording
from tussle.presentation.words import Data, status_word
from tussle.rules import STATUSES


class Group(NamedTuple):
    label: str
    folded: bool = False


GROUPS = {
    "intent": Group("Intent"),
    "act": Group("Act"),
    "maneuver": Group("Maneuver"),
    "snare": Group("Snare", folded=True),
    "magic": Group("Magic", folded=True),
}
WORDINGS = {
    each.action.type: each
    for module in (binding, additions, wrestling, maneuvers, general, referee)
    for each in vars(module).values()
    if isinstance(each, Wording)
}
LEAD_EVENTS = frozenset(kind for each in WORDINGS.values() for kind in each.lead)
MINOR_EVENTS = frozenset(kind for each in WORDINGS.values() for kind in each.minor)

_TEMPLATES: dict[str, Template] = {
    **{kind: words for each in WORDINGS.values() for kind, words in {**each.lead, **each.normal, **each.minor}.items()},
    **{f"{status}.started": f"{{target}} is {status_word(status)}." for status in STATUSES},
    **{f"{status}.ended": f"{{target}} is no longer {status_word(status)}." for status in STATUSES},
}


def sentence(event: Data, tokens: Data) -> str | None:
    """An event in plain text, or None if its type is unknown or these tokens keep it secret."""
    marked = marked_sentence(event, tokens)
    return as_text(marked) if marked else None


def marked_sentence(event: Data, tokens: Data) -> str | None:
    """The same, with its names marked."""
    if (template := _TEMPLATES.get(event["type"])) is None:
        return None
    fields = EventFields(event, tokens)
    return fields.fill(template) if isinstance(template, str) else template(fields)


def label_of(action: Data, table_labels: Mapping[str, str]) -> Label:
    wording = WORDINGS[action["type"]]
    label = wording.label or Label(wording.name, f"{wording.name} {{target}}")
    return label if isinstance(label, Label) else label(action, table_labels)


def offer_label(action: Data, name_of: Callable[[str], str], table_labels: Mapping[str, str]) -> str:
    """Plain text such as "Grab Orc"."""
    label = label_of(action, table_labels)
    return with_target(label.full, name_of(action["target"])) if label.full and action.get("target") else label.short


def with_target(template: str, name: str) -> str:
    """Only the last "{target}" is replaced, since a user's label for a table may come before it."""
    return plain(name).join(template.rsplit("{target}", 1))


def has_odds(action: Data) -> bool:
    answer = WORDINGS[action["type"]].has_odds
    return answer if isinstance(answer, bool) else answer(action)


def is_addition(action: Data) -> bool:
    answer = WORDINGS[action["type"]].addition
    return answer if isinstance(answer, bool) else answer(action)


def title_of(reply: Data) -> str:
    wording = WORDINGS[reply["action"]["type"]]
    return wording.title(reply) if callable(wording.title) else wording.title or wording.name
