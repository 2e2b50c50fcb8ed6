"""A seizing attack (X1), with the dice that the creature's own text gives."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from tussle.readers.guesses.attacks import kind_by_name, main_words, role_of, without_count
from tussle.readers.guesses.creature import Attack, Creature
from tussle.readers.guesses.dice import read_damage
from tussle.readers.guesses.holds import Hold, find_holds
from tussle.readers.guesses.words import NUMBER_WORDS, known_as, mentions, noun_phrase, sentences, vocabulary
from tussle.readers.text import fit_name

_MOST_LIMBS = 20
_ONLY_ON_A_20 = 20
# A creature may have several holds, and a combatant has one seizing attack.
_PREFERENCE = ("engulf", "swallow", "attach", "constrict")
_ENGULFING = ("engulf", "swallow")
_TENTACLES = vocabulary("cane frond tendril tentacle vine")
_MOUTHS = vocabulary("beak bite jaw mandible maw proboscis")
# For a creature whose text does not mention its hold.
_KNOWN_SEIZERS = {
    **dict.fromkeys(vocabulary("anaconda boa constrictor python"), "constrict"),
    **dict.fromkeys(vocabulary("lamprey leech stirge tick"), "attach"),
    **dict.fromkeys(vocabulary("kraken octopus squid"), "tentacles"),
}

_DAMAGE = re.compile(
    r"(?<![\w.+-])(?:(?:\d{0,2}d\d{1,3}(?: ?[+-] ?\d{1,3}(?![\dd]))?"
    r"|\d{1,2}-\d{1,2}(?= (?:points?|hp|hit points|damage)))"
    r"(?![\dd])(?![+-]?\d* ?(?:rounds?|turns?|minutes?|hours?|days?|feet|'))|\d{1,2} (?:points? of damage|hp|damage))"
)
_EACH_ROUND = re.compile(
    r"(?:/ ?|\b(?:per|each|every|a) (?:\w+ )?)(?:round|rd)\b|\bthereafter|\b(?:start|end) of each\b"
    r"|\b(?:following|subsequent|later) rounds"
)
_ANOTHER_HARM = re.compile(r"regenerat|disease|\bbreath weapon|\bbreathes?\b|\bignit|\bon fire")
_AUTOMATIC = re.compile(r"\bauto(?:matic|-?hit)")
_ONGOING = re.compile(r"swallow|digest|drain|suck|hold|round|suffocat")
_KEEPS_SQUEEZING = re.compile(r"constrict|strang|squeez|coil")
_BARE_EFFECT = re.compile(r"(?:constrict|strangl|blood|drain|suck|swallow)[a-z ]*\(?[\dd+-]+(?: damage)?\)?")
_NATURAL_20 = re.compile(r"\b(?:natural|roll of) 20\b(?!,? or)")
_LIMB_COUNT = re.compile(rf"\b(?:one of (?:its )?({'|'.join(NUMBER_WORDS)})|(\d{{1,2}}) (?=tentacles|tendrils))")


def guess_seizing_attack(creature: Creature) -> dict[str, Any] | None:
    found = find_holds(creature) or _implied_by_name(creature)
    if not found:
        return None
    preset, holds = _chosen(creature, found)
    own = next((hold.attack for hold in holds if hold.attack and role_of(hold.attack) == "follow_up"), None)
    blow = _blow(creature, preset, holds)
    text = [sentence for hold in holds for sentence in hold.text]
    # A listed "Swallowed 1d8" is what each later round does. A listed "Hug 2d6" is what the hit does.
    is_ongoing = own is not None and _ONGOING.search(own.name.lower()) is not None and blow is not None
    hit = blow if is_ongoing else own or blow
    named_by = _named_trait(holds) or hit
    seizing = {
        "preset": preset,
        "name": None if preset in _ENGULFING and blow else named_by and _name(named_by),
        "damage": _dice(hit) if hit and hit is own else _trait_damage(holds) or _dice(hit),
        "each_round": _each_round(creature, holds, own, blow) or (_dice(own) if is_ongoing else None),
        "limbs": _limbs(creature, preset, blow, text),
        "margin": _ONLY_ON_A_20 if preset == "swallow" and any(map(_NATURAL_20.search, text)) else None,
    }
    return {field: value for field, value in seizing.items() if value}


def preset_named(name: str) -> str:
    """The preset for a seizing attack that has only a name, such as "Swallow whole"."""
    if mentions(main_words(name), _TENTACLES):
        return "tentacles"
    return next((hold.preset for hold in find_holds(Creature("", attacks=[Attack(name)]))), "constrict")


def _implied_by_name(creature: Creature) -> list[Hold]:
    """A sheet that describes the creature's attacks, and no hold among them, is believed."""
    kind = known_as("".join(noun_phrase(creature.name)[-1:]), _KNOWN_SEIZERS)
    is_described = any(len(sentences(attack.text)) > 1 or "." in attack.text[-1:] for attack in creature.attacks)
    if kind is None or is_described:
        return []
    return [Hold(_KNOWN_SEIZERS[kind], "", None, [], is_named=False)]


def _chosen(creature: Creature, found: list[Hold]) -> tuple[str, list[Hold]]:
    """Return the preset, and the holds that describe it. Tentacles come first, since they are used every round."""
    engulfing = {hold.heading for hold in found if hold.preset in _ENGULFING and hold.is_named} - {""}
    found = [hold for hold in found if hold.preset in _ENGULFING or hold.heading not in engulfing]
    gripping = [hold for hold in found if hold.preset not in _ENGULFING]
    if any(_is_by_tentacles(creature, hold) for hold in gripping):
        return "tentacles", gripping
    surest = {hold.preset for hold in found if hold.is_named} or {hold.preset for hold in found}
    surest |= {hold.preset for hold in found if hold.preset == "swallow" and any(map(_DAMAGE.search, hold.text))}
    preset = min(surest, key=_PREFERENCE.index)
    others = gripping if preset in ("attach", "constrict") else []
    return preset, [hold for hold in found if hold.preset == preset] + [one for one in others if one.preset != preset]


def _is_by_tentacles(creature: Creature, hold: Hold) -> bool:
    if hold.attack and role_of(hold.attack) != "follow_up":
        return mentions(main_words(hold.attack.name), _TENTACLES)
    return hold.preset == "tentacles" or _attack_named(creature.attacks, _TENTACLES) is not None


def _blow(creature: Creature, preset: str, holds: list[Hold]) -> Attack | None:
    """The ordinary attack whose hit makes the seizure."""
    blows = [attack for attack in creature.attacks if role_of(attack) in ("ordinary", "doubtful")]
    natural = [attack for attack in blows if kind_by_name(attack.name) in ("natural", None)]
    told = " ".join(hold.text[0] for hold in holds if hold.text).replace("bitten", "bite").replace("carried", "talon")
    candidates = (
        _attack_named(natural, _TENTACLES) if preset == "tentacles" else None,
        *(hold.attack for hold in holds if hold.attack in blows),
        _attack_named(natural, _MOUTHS) if preset == "swallow" else None,
        *(attack for attack in natural if any(word.removesuffix("s") in told for word in main_words(attack.name)[-1:])),
        _attack_named(natural, _MOUTHS),
        *natural,
    )
    return next(filter(None, candidates), None)


def _attack_named(attacks: Iterable[Attack], names: frozenset[str]) -> Attack | None:
    named = [attack for attack in attacks if mentions(main_words(attack.name), names)]
    return min(named, key=lambda attack: role_of(attack) != "ordinary", default=None)


def _named_trait(holds: list[Hold]) -> Attack | None:
    """A trait such as "Bear hug" is an attack of its own, unless it is the effect of a listed one."""
    if any(hold.attack for hold in holds):
        return None
    names = (hold.heading or re.split(r"[\d(]", hold.text[0])[0] for hold in holds if _is_an_action(hold))
    return next((Attack(name) for name in names if name), None)


def _is_an_action(hold: Hold) -> bool:
    return hold.is_named or any("failure:" in sentence for sentence in hold.text)


def _name(attack: Attack) -> str:
    return fit_name(re.split(r"[(+]", without_count(attack.name)[0].lstrip("+ "))[0].strip(" *"))


def _dice(attack: Attack | None) -> str | None:
    dice = attack and read_damage(attack.damage)[0]
    return str(dice) if dice else None


def _trait_damage(holds: list[Hold]) -> str | None:
    """The dice of a hug or a coil that is described and not listed, as in "hugs for an extra 2d8 damage"."""
    if any(hold.attack and _dice(hold.attack) for hold in holds):
        return None
    for hold in holds:
        for sentence in hold.text if hold.heading else hold.text[:1]:
            is_its_own = re.search(r"hug|failure:", sentence) or "hug" in hold.heading.lower()
            if is_its_own and not _EACH_ROUND.search(sentence) and (dice := next(_dice_in(sentence), None)):
                return dice[1]
    return None


def _each_round(creature: Creature, holds: list[Hold], own: Attack | None, blow: Attack | None) -> str | None:
    printed = [f"{hold.attack.name} {hold.attack.damage}" for hold in holds if hold.attack]
    text = [*(sentence for hold in holds for sentence in hold.text), *sentences(". ".join(printed))]
    text = [sentence for sentence in text if not _ANOTHER_HARM.search(sentence)]
    for sentence in text:
        if (phrase := _EACH_ROUND.search(sentence)) and (found := list(_dice_in(sentence))):
            before = [dice for place, dice in found if place < phrase.start()]
            return before[-1] if before else found[0][1]
    for sentence in text:
        if "hug" not in sentence and re.search(r"round|blood", sentence) and _AUTOMATIC.search(sentence):
            bite = _attack_named(creature.attacks, _MOUTHS) if re.search(r"\bbit(?:e|ten)", sentence) else None
            stated = next((dice for _, dice in _dice_in(sentence)), None)
            if dice := stated or _dice(bite) or _dice(own) or _dice(blow):
                return dice
    for hold in holds:
        if not hold.heading and hold.is_named and _BARE_EFFECT.fullmatch(effect := hold.text[0].strip()):
            return next((dice for _, dice in _dice_in(effect)), None)
    # Fifth edition, which says "grappled", always prints any damage in later rounds.
    squeezes = any(hold.attack and _KEEPS_SQUEEZING.search(one.lower()) for hold in holds for one in printed)
    return _dice(own) if squeezes and not any("grappled" in sentence for sentence in text) else None


def _dice_in(sentence: str) -> Iterator[tuple[int, str]]:
    """Yield the place and the dice of each amount of damage. "On 1d6" is a chance, and not damage."""
    for found in _DAMAGE.finditer(sentence):
        if not sentence.endswith((" on ", " on a "), 0, found.start()) and (dice := read_damage(found[0])[0]):
            yield found.start(), str(dice)


def _limbs(creature: Creature, preset: str, blow: Attack | None, text: list[str]) -> int | None:
    if preset in _ENGULFING:
        return None
    told = [*text, *sentences(creature.description)[:1]]
    stated = next(filter(None, map(_LIMB_COUNT.search, told)), None)
    counts = [NUMBER_WORDS.get(stated[1]) or int(stated[2])] if stated else []
    if preset == "tentacles" and blow:
        counts.append(max(blow.count, without_count(blow.name)[1]))
    return next((min(count, _MOST_LIMBS) for count in counts if count > 1), None)
