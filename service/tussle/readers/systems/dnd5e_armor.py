"""dnd5e's armour class, which has to be calculated because a sheet stores only the method."""

from tussle.readers.systems.actor import Actor, Document
from tussle.readers.systems.effects import lacks_attunement
from tussle.readers.systems.number import ZERO, Number, References, evaluate, guess, highest, lowest

ARMOR_CLASS = "system.attributes.ac.value"
_SUITS = ("light", "medium", "heavy", "natural")
_FORMULAS = {
    "default": "@attributes.ac.armor + @attributes.ac.dex",
    "mage": "13 + @abilities.dex.mod",
    "draconic": "13 + @abilities.dex.mod",
    "unarmoredMonk": "10 + @abilities.dex.mod + @abilities.wis.mod",
    "unarmoredBarb": "10 + @abilities.dex.mod + @abilities.con.mod",
    "unarmoredBard": "10 + @abilities.dex.mod + @abilities.cha.mod",
}


def armor_class(actor: Actor, references: References) -> Number:
    method, several = actor.text("system.attributes.ac.calc"), actor.words("system.attributes.ac.calcs")
    if override := actor.number("system.attributes.ac.override"):
        return actor.derived(ARMOR_CLASS, override)
    if not method and not several and (typed := actor.number(ARMOR_CLASS) or actor.number("system.attributes.ac.flat")):
        return typed  # The oldest sheets have it typed in.
    if method == "flat":
        return actor.derived(ARMOR_CLASS, actor.number_or_guess("system.attributes.ac.flat", 10))
    base = _best(actor, [*several, method], references) if several else _base(actor, method or "default", references)
    worked_out = base + _additions(actor, references)
    return actor.from_items(ARMOR_CLASS, highest(worked_out, actor.bonus("system.attributes.ac.min", references)))


def magic(item: Document, path: str) -> Number:
    """A bonus counts once the item is attuned, where it needs to be. Some versions also need it marked magical."""
    bonus = ZERO if lacks_attunement(item.data) else item.bonus(path)
    return bonus.as_guess(bonus.value != 0 and "mgc" not in item.words("system.properties"))


def _best(actor: Actor, methods: list[str], references: References) -> Number:
    """Since dnd5e 6, the best of several ways counts. Some apply only without armour or a shield."""
    ways = {"default" if method in ("armored", "unarmored") else method for method in methods if method}
    has_conditions = not ways <= {"default", "natural"} or bool(actor.raw("system.attributes.ac.formulas"))
    return highest(*(_base(actor, way, references) for way in ways or {"default"})).as_guess(has_conditions)


def _base(actor: Actor, method: str, references: References) -> Number:
    if method == "natural":
        return actor.number_or_guess("system.attributes.ac.flat", 10)
    armor, dexterity = _suit(actor, references["abilities.dex.mod"])
    formula = actor.raw("system.attributes.ac.formula") if method == "custom" else _FORMULAS.get(method)
    known = {**references, "attributes.ac.armor": armor, "attributes.ac.dex": dexterity}
    return evaluate(formula, known) or (armor + dexterity).as_guess()


def _suit(actor: Actor, dexterity: Number) -> tuple[Number, Number]:
    """The armour's value, and as much of the Dexterity modifier as it allows."""
    suit = _first_worn(actor, *_SUITS)
    if suit is None:
        return Number(10), dexterity
    allowed = lowest(dexterity, suit.number("system.armor.dex") or dexterity)
    return _protection(suit, usual=10), ZERO if _type(suit) == "heavy" else allowed


def _additions(actor: Actor, references: References) -> Number:
    shield = _first_worn(actor, "shield")
    bonuses = actor.bonus("system.attributes.ac.bonus", references) + actor.bonus("system.attributes.ac.cover")
    return bonuses + (_protection(shield, usual=2) if shield else ZERO)


def _first_worn(actor: Actor, *types: str) -> Document | None:
    return next((item for item in actor.equipped("equipment") if _type(item) in types), None)


def _type(item: Document) -> str:
    return item.text("system.type.value") or item.text("system.armor.type")


def _protection(item: Document, usual: int) -> Number:
    return (item.number("system.armor.value") or guess(usual)) + magic(item, "system.armor.magicalBonus")
