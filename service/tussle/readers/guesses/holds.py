"""Finding where a creature's attacks, traits and description say that it holds a victim."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tussle.readers.guesses.creature import Attack, Creature
from tussle.readers.guesses.words import sentences

_MOST_ENTRIES = 60
_FOLLOWING_SENTENCES = 4
_SHORTEST_SENTENCE = 30
_LIST_ENTRY = re.compile(r"(?:\([^()]*\)|[^,;])+")

_VICTIM = r"(?:victim|target|prey|opponent|foe|enem(?:y|ies)|creature|character|adventurer|person|anyone|man|them)s?\b"
_NEARBY = r"[^.;]{0,40}?"

# For each preset, the words that name such a hold in a heading or in a list of effects.
_NAMES = {
    "swallow": re.compile(r"\b(?:swallow|gulp)"),
    "engulf": re.compile(r"\b(?:engulf|envelop|enfold|smother|whelm)"),
    "attach": re.compile(
        r"\b(?:attach|latch|adhesive|glue|^hold$|sucker|stick\b|clamp|lock ?jaw"
        r"|blood[ -]?(?:drain|suck)|(?:drain|suck)s? blood)"
    ),
    "constrict": re.compile(
        r"\b(?:constrict|(?:bear)?hugs?\b|coils?\b|grabs?\b|grapples?\b|strang[lu]|squeez|seize|chokes?\b|pinion)"
    ),
}
# These name a hold only as an attack or its effect. As traits they are "Hold Breath" and the like.
_EFFECTS = {
    "attach": re.compile(r"\bhold\b(?! (?:person|monster))"),
    "constrict": re.compile(r"\b(?:entangle|grasp)\b"),
}
# And the phrases that describe one in a sentence.
_PHRASES = {
    "swallow": re.compile(
        rf"\b(?:is|are|be|been|being|if) swallowed|\bswallow(?:s|ed|ing)?\b{_NEARBY}\b(?:whole|{_VICTIM})"
        rf"|\bswallowed {_VICTIM}"
    ),
    "engulf": re.compile(
        rf"\b(?:engulf|envelop|enfold|smother)(?:e?s|e|ing)?\b{_NEARBY}\b{_VICTIM}"
        rf"|\b{_VICTIM}{_NEARBY}\b(?:engulfed|enveloped|smothered)|\b(?:engulfed|enveloped) {_VICTIM}"
    ),
    "attach": re.compile(
        rf"\b(?:attach|adher|stick|cling|fasten)(?:e?s|e|ing)? (?:itself |themselves )?(?:on)?to {_NEARBY}\b{_VICTIM}"
        r"|\battach(?:es)? (?:itself )?and\b|\b(?:once|while|remains?) attached"
        rf"|\b(?:hold|hang|latch|lock|clamp|grab)(?:e?s|ing)? (?:on(?:to)?|fast|down)\b(?! (?:a|the) (?!{_VICTIM}))"
        r"|\b(?:jaws? (?:lock|clamp)|(?:lock|clamp)s? (?:its|their) jaws)|\bstuck fast\b"
        rf"|\b{_VICTIM} (?:is|are|becomes?) stuck\b|\bdragged to (?:the|its) mouth"
    ),
    "constrict": re.compile(
        r"\bconstrict(?:s|ed|ing|ion)?\b|\b(?:bear-?)?hug(?:s|ged|ging)?\b|\bstrangl(?:es?|ed|ing)\b"
        rf"|\b(?:wrap|coil|wind)(?:s|ing)?\b{_NEARBY}\b(?:around|about) (?:it\b|{_NEARBY}\b{_VICTIM})"
        rf"|\b(?:grab|grasp|seiz|grappl|entangl|squeez|pin)(?:e?s|e|b?ing)? "
        rf"(?:and \w+ )?(?:(?:its|the|an?|their) )?{_VICTIM}"
        r"|\b(?:is|are|be|been|becomes?|has) (?:also |then )?(?:grabbed|grappled(?! by)|seized|entangled)\b"
        rf"|\b{_VICTIM} (?:is|are|will be) held\b|\bheld {_VICTIM}"
        rf"|\b(?:hits?|attack)\b[^.]{{0,90}}\b{_VICTIM}{_NEARBY}\bcarried (?:off|away)"
        r"|\bgrappled condition(?! ends)|\bgrappl[^.]{0,40}escape dc"
    ),
}
# A sentence about any of these is not about a hold on a creature.
_SOMETHING_ELSE = re.compile(
    r"\b(?:web|webs|webbing|nets?|lasso|bolas?|ships?|boats?|vessels?|hull|immun\w+|spell-like|casts?(?! spells)"
    r"|unconscious victim|sleeping|or fall prone|in flames?|of flames?|cracks|small (?:holes|spaces|openings))\b"
    r"|(?:\bnot|n't|\bnever|\bcannot) (?:be )?(?!already)(?:\w+ )?"
    r"(?:grab|grappl|constrict|swallow|hug|engulf|attach|entangl)"
    r"|\b(?:if|when|while) (?:it|the \w+) is (?:grabbed|grappled|seized)\b"
)
_WEBS = re.compile(r"\b(?:webs?|webbing|nets?)\b")
_ANY_HINT = re.compile(
    r"swallow|engulf|envelop|constrict|\bhugs?\b|attach|latch|grab|grappl|grasp|entangl|strangl|seiz|\bstuck|\bheld\b"
    r"|immobili[sz]|carr(?:y|ied|ies) (?:off|away)|\bdrag(?:s|ged)?\b|\bcoils?\b"
)


@dataclass(frozen=True)
class Hold:
    preset: str
    heading: str  # The name of the attack or trait that says so, if any.
    attack: Attack | None
    text: list[str]  # The sentences about it.
    is_named: bool  # Its heading or its effect names it, which is surer than a phrase in a sentence.


def find_holds(creature: Creature) -> list[Hold]:
    return [hold for heading, text, attack in _entries(creature) for hold in _holds(heading, sentences(text), attack)]


def hints_at_a_hold(creature: Creature) -> bool:
    """Whether any word suggests a hold, so that finding none is only a guess."""
    return any(_ANY_HINT.search(f"{heading} {text}".lower()) for heading, text, _ in _entries(creature))


def _entries(creature: Creature) -> Iterator[tuple[str, str, Attack | None]]:
    for attack in creature.attacks[:_MOST_ENTRIES]:
        yield attack.name, attack.text, attack
    for trait in creature.traits[:_MOST_ENTRIES]:
        yield trait.name, trait.text, None
    yield "", creature.description, None


def _holds(heading: str, text: list[str], attack: Attack | None) -> Iterator[Hold]:
    label = " ".join(sentences(f"{heading} {attack.damage if attack else ''}"))
    if _SOMETHING_ELSE.search(label):
        return
    is_about_victims = not _SOMETHING_ELSE.search("".join(text[:1]))
    for preset in _NAMES:
        effects = [effect for effect in _effects(text, bool(heading)) if _names(preset, effect, attack)]
        if is_about_victims and _names(preset, label, attack):
            yield Hold(preset, heading, attack, text, is_named=True)
        elif effects:
            yield Hold(preset, heading, attack, text if heading else effects, is_named=True)
        else:
            for place, sentence in enumerate(text):
                phrases = _PHRASES[preset].findall(sentence)
                if any(not _is_snared(one, text) for one in phrases) and not _SOMETHING_ELSE.search(sentence):
                    about = text if heading else text[place : place + _FOLLOWING_SENTENCES]
                    yield Hold(preset, heading, attack, about, is_named=False)


def _effects(text: list[str], has_heading: bool) -> list[str]:
    """A text such as "1d4 + constriction" or "poison, hug (2d6)" is a list of effects, and not a sentence."""
    opening = "".join(text[:1])
    is_list = (has_heading and len(opening) < _SHORTEST_SENTENCE) or (len(text) == 1 and not opening.endswith("."))
    return [effect for effect in _LIST_ENTRY.findall(opening) if is_list and not _SOMETHING_ELSE.search(effect)]


def _names(preset: str, text: str, attack: Attack | None) -> bool:
    return bool(_NAMES[preset].search(text) or (attack and preset in _EFFECTS and _EFFECTS[preset].search(text)))


def _is_snared(phrase: str, text: list[str]) -> bool:
    """Being entangled or stuck is a web's doing wherever the text speaks of webs."""
    return bool(re.search(r"entangl|stuck", phrase)) and any(map(_WEBS.search, text))
