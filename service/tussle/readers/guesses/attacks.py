"""What an attack is, going by its words: an ordinary blow of some kind (B14), a touch (B18), or neither."""

import re
from collections.abc import Iterable
from typing import Literal

from tussle.readers.guesses.creature import Attack, Trait
from tussle.readers.guesses.dice import read_damage
from tussle.readers.guesses.words import known_as, mentions, vocabulary, words
from tussle.rules.limits import NAME_LENGTH

# A follow-up needs an earlier hit or a charge. A power, such as a gaze, is no blow at all. A doubtful attack is one of
# those two in some books, and an ordinary attack in others.
Role = Literal["ordinary", "doubtful", "follow_up", "power", "breath"]

_WORDS_FOR_KINDS = {
    "natural": vocabulary(
        "antenna antennae antler barb bash beak bite blow branch buffet butt charge claw crush fang feeler fist foot "
        "foreleg gore gouge headbutt hoof hoove horn jaw kick mandible maw nip paw peck pincer proboscis pseudopod "
        "pummel punch rake ram rend scratch slam slash smash snakebite spine stinger sting stomp strike swipe tail "
        "talon teeth tendril tentacle tongue trunk tusk wing"
    ),
    "small": vocabulary(
        "awl blackjack cestus chisel dagger dirk knife knive knuckle kris razor sap shears shiv stiletto"
    ),
    "large": vocabulary(
        "axe battleaxe blade broadsword claymore club cudgel cutlass falchion flail fork glaive greataxe greatclub "
        "greatsword halberd hammer handaxe harpoon hatchet javelin katana lance longsword mace maul morningstar pick "
        "pike pitchfork polearm quarterstaff rapier saber sabre scimitar scythe shortsword sickle spear staff star "
        "sword trident warhammer weapon whip"
    ),
    "missile": vocabulary("arrow blowgun boulder bow crossbow dart longbow musket pistol rifle rock shortbow sling"),
}
_KINDS = {word: kind for kind, known in _WORDS_FOR_KINDS.items() for word in known}
_WORDS_FOR_ROLES: dict[Role, frozenset[str]] = {
    "doubtful": vocabulary(
        "acid burn charge cold crush dive fire flame heat lightning poison pounce rake rend steam stomp swoop venom"
    ),
    "follow_up": vocabulary(
        "attach bearhug choke choking coil constrict constricting constriction digest digestion engulf entangle "
        "envelop grab grapple hold hug smother squeeze stampede strangle strangulation suffocate suffocation swallow "
        "swallowed trample trampling"
    ),
    "power": vocabulary(
        "aura beam blast bolt burst charm cloud cone explosion fireball gas gaze howl jet ray roar scream shriek song "
        "spell spit spittle spore spray stench wail web whirlwind"
    ),
}
_ROLES: dict[str, Role] = {
    **dict.fromkeys(_KINDS.keys() - {"weapon"}, "ordinary"),  # "Weapon" says nothing: there are gaze weapons.
    "touch": "ordinary",
    **{word: role for role, known in _WORDS_FOR_ROLES.items() for word in known},
}
_BREATHS = vocabulary("breath breathe")
_ASIDES = _WORDS_FOR_ROLES["follow_up"] - {"constrict", "constriction", "grab"} | vocabulary(
    "boat charge charging dive hull rake ship swoop vessel"
)

_COUNT = re.compile(r"\s*([1-9]\d?) ?(?:[x×*] ?| )(?!hand|h\b|f(?:oo|ee)?t\b)(?=[^\W\d])", re.IGNORECASE)
_RIDER = re.compile(r"(?<=[a-z) ])\+|\b(?:plus|with|and)\b|&", re.IGNORECASE)
_BRACKETS = re.compile(r"\([^()]*\)?")
_THROWN = re.compile(r"\b(?:hurl(?:ed)?|thrown?|tail spikes?|spikes? volley)\b", re.IGNORECASE)
_EVERY_ROUND = re.compile(r"(?:/ ?|\b(?:per|each) )(?:round|rd)\b|\bblood[ -]?(?:drain|suck)|\bdrain blood")
_NEEDS_AN_OPENING = re.compile(
    r"\b(?:if|when) both\b[^.]{0,30}\bhit|\bhull damage|\bonly (?:when|after|if|against)\b|\bmust (?:first )?hit\b"
    r"|\b(?:one|a) (?:willing|prone|grappled|incapacitated) (?:creature|target)"
)
_NO_ATTACK_ROLL = re.compile(r"\bsave[^.]{0,40}\b(?:half|halves)\b|\bcone\b|\bradius\b|\bno attack roll")
_DRAINS = re.compile(r"(?:energy|life|level|strength) drain")
_TOUCH_EFFECT = re.compile(
    r"(?<!vs )(?<!vs\. )(?<!versus )paraly[sz]|\brust|\bcorro[ds]|petrif|to stone\b|(?:energy|life|level) drain"
)


def without_count(name: str) -> tuple[str, int]:
    """Split "2 × claws" into the name and the number."""
    count = _COUNT.match(name)
    return (name[count.end() :], int(count[1])) if count else (name, 1)


def main_words(name: str) -> list[str]:
    """The words that name the attack itself: in "Bite (at +4) + poison", only "bite"."""
    return words(_RIDER.split(_BRACKETS.sub(" ", name[:NAME_LENGTH]).lstrip("+ "))[0])


def kind_by_name(name: str) -> str | None:
    """Names such as "Cudgel (as dagger)" and "Bite (poison)" go by their last known word."""
    first = re.split(r"\bor\b|(?<=[a-z) ])\+", name[:NAME_LENGTH].lower())[0]
    if _THROWN.search(_BRACKETS.sub(" ", first)):
        return "missile"
    known = _known(words(first), _KINDS) or _known(words(name), _KINDS)
    return _KINDS[([word for word in known if word != "weapon"] or known)[-1]] if known else None


def role_of(attack: Attack) -> Role:
    """The last known word of the name decides, so "Acid Bite" is a bite and "Acid Spray" is not."""
    name = attack.name[:NAME_LENGTH].lower()
    first = re.split(r" or |/(?! ?r(?:oun)?d)", _BRACKETS.sub(" ", name))[0]
    main, text = main_words(first), f"{attack.damage} {attack.text}"[:400].lower()
    known = _known(main, _ROLES)
    role = _ROLES[known[-1]] if known else None
    if any(_KINDS.get(word, "natural") != "natural" for word in known):
        role = "ordinary"  # A "Dagger of Venom" or a "Crossbow Bolt".
    if mentions(main if role == "ordinary" else words(name), _BREATHS):
        return "breath"
    if role in (None, "doubtful") and _EVERY_ROUND.search(_RIDER.split(name)[0]):
        return "follow_up"
    if role in (None, "doubtful") and "weapon" not in main and _NO_ATTACK_ROLL.search(text):
        return "power"
    aside = " ".join(_BRACKETS.findall(name))
    is_conditional = mentions(words(aside), _ASIDES) or _EVERY_ROUND.search(aside) or _NEEDS_AN_OPENING.search(text)
    return "doubtful" if is_conditional and role in (None, "ordinary") else role or "ordinary"


def is_named_a_touch(name: str) -> bool:
    named = words(name)
    return (mentions(named, ["touch"]) and "healing" not in named) or bool(_DRAINS.match(name.lower()))


def acts_as_a_touch(attack: Attack, traits: Iterable[Trait]) -> bool:
    """Whether it does no damage, but paralyses, rusts, petrifies or drains. A trait may be what says so."""
    if read_damage(attack.damage)[0] or role_of(attack) != "ordinary" or "weapon" in attack.damage.lower():
        return False
    if kind_by_name(attack.name) not in ("natural", None):
        return False
    own = f"{attack.name} {attack.damage} {attack.text}".lower()
    others = (f"{trait.name} {trait.text}".lower() for trait in traits if kind_by_name(attack.name))
    return any(map(_TOUCH_EFFECT.search, (own, *(text for text in others if not re.search(r"immun|unaffected", text)))))


def _known(written: list[str], known: dict[str, str] | dict[str, Role]) -> list[str]:
    return [word for one in written if (word := known_as(one, known))]
