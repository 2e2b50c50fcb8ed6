"""The snares that an actor has, going by the names of its items (X7)."""

from collections.abc import Mapping

from tussle.readers.guesses.words import noun_phrase, words
from tussle.readers.systems.actor import Actor
from tussle.rules.binding.presets import SnareKind
from tussle.rules.limits import SNARES_CARRIED

_OTHER_NAMES = {"lasso": ("lariat",), "catch_pole": ("catchpole", "man catcher", "mancatcher")}


def snares_of(actor: Actor, kinds: Mapping[str, SnareKind]) -> list[str]:
    """An item counts if a snare is its main noun: "Net, weighted" and "Scroll of Web" do, and "Web Walker" does not."""
    phrases = [_singular(noun_phrase(part)) for item in actor.items for part in item.name.split(" of ", 1)]

    def is_had(name: str, kind: SnareKind) -> bool:
        names = (_singular(words(each)) for each in (name, kind.name, *_OTHER_NAMES.get(name, ())))
        return any(wanted and phrase[-len(wanted) :] == wanted for wanted in names for phrase in phrases)

    return [name for name, kind in kinds.items() if is_had(name, kind)][:SNARES_CARRIED]


def _singular(phrase: list[str]) -> list[str]:
    return [word.removesuffix("s") for word in phrase]
