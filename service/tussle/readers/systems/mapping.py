"""Path mappings: a reader made from data, for a system that has none in Python."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from tussle.readers.guesses.dice import read_damage
from tussle.readers.guesses.seizing import preset_named
from tussle.readers.synonyms import find_choice
from tussle.readers.systems.actor import Actor, Document
from tussle.readers.systems.expressions import Expression, parse_expression
from tussle.readers.systems.markup import plain_text
from tussle.readers.systems.number import ZERO, Number
from tussle.readers.systems.paths import Json, as_text
from tussle.readers.systems.reading import Reader, Reading, SheetWeapon, System, damage_by_method, damage_by_path
from tussle.readers.systems.stats import SCORES, ascending_of, filled_in, read_hit_dice
from tussle.readers.systems.unknown import unknown_system
from tussle.readers.systems.weapons import main_melee_weapon
from tussle.readers.text import fit_name
from tussle.rules import SIZES, InvalidInput
from tussle.rules.errors import require_choice

_NUMBERS = ("strength_modifier", "damage_bonus", "hit_points", "max_hit_points")
_ACTOR_FIELDS = (
    *SCORES,
    *_NUMBERS,
    *("armor_class", "descending_armor_class", "attack_bonus", "thac0", "hit_dice", "size", "class", "ancestry"),
    *("special", "seizing_attack", "seizing_damage", "seizing_each_round"),
)
_WEAPON_FIELDS = (
    *("weapons", "weapon_name", "weapon_damage", "weapon_bonus", "weapon_equipped", "weapon_missile"),
    *("weapon_attack_bonus", "weapon_damage_bonus", "weapon_special"),
)
MAPPING_FIELDS = (*_ACTOR_FIELDS, *_WEAPON_FIELDS)
_USUAL_MONSTER_TYPES = ("npc", "monster", "creature", "enemy", "adversary")
_PLAIN_PATH = re.compile(r"system(\.[\w-]+)+")
_MOST_WEAPONS = 100
_MISSILE = (True, "true", "missile", "ranged", "far")
_NO_SEIZING = ("false", "no", "none", "0", "-")
_READ_FROM_TEXT = (("fighter", "class"), ("size", "size"))


@dataclass(frozen=True)
class _MappedReader:
    expressions: Mapping[str, Expression]
    ascending_setting: str | None
    monster: bool
    built_in: Reader | None

    def __call__(self, actor: Actor) -> Reading:
        """If the system has a built-in reader, the values that the mapping finds replace that reader's values."""
        mapped = self._read(actor)
        if self.built_in is None:
            return mapped
        reading = self.built_in(actor)
        found: dict[str, Any] = {one.name: value for one in fields(mapped) if (value := getattr(mapped, one.name))}
        found["scores"] = reading.scores | {name: score for name, score in mapped.scores.items() if score}
        found["seizing_attack"] = mapped.seizing_attack
        return replace(reading, **found)

    def _read(self, actor: Actor) -> Reading:
        numbers: dict[str, Any] = {name: self.expressions[name].number(actor) for name in _NUMBERS}
        scores = {name: filled_in(self.expressions[name].number(actor)) for name in SCORES if self.expressions[name]}
        weapons = list(filter(self._is_at_hand, self.expressions["weapons"].entries(actor)))[:_MOST_WEAPONS]
        reading = Reading(
            scores={name: score for name, score in scores.items() if score or not self.monster},
            armor_class=self._ascending(actor, "armor_class", "descending_armor_class"),
            attack_bonus=self._ascending(actor, "attack_bonus", "thac0"),
            hit_dice=self._hit_dice(actor),
            size=find_choice(self._text(actor, "size"), SIZES),
            character_class=self._text(actor, "class"),
            ancestry=self._text(actor, "ancestry"),
            weapons=[self._weapon(one) for one in weapons],
            special=plain_text(self._text(actor, "special")),
            seizing_attack=self._seizing_attack(actor),
            guessed_fields=frozenset(field for field, name in _READ_FROM_TEXT if self._is_estimate(actor, name)),
            **numbers,
        )
        return self._with_whole_damage_bonuses(self._with_whole_attack_bonuses(reading, weapons), weapons)

    def _with_whole_attack_bonuses(self, reading: Reading, entries: list[Document]) -> Reading:
        bonuses = [self.expressions["weapon_attack_bonus"].number(entry) for entry in entries]
        if not any(bonuses):
            return reading
        own = self._of_main_attack(reading, bonuses) or reading.attack_bonus or next(filter(None, bonuses)).as_guess()
        weapons = [
            replace(weapon, attack_modifier=bonus - Number(own.value)) if bonus else weapon
            for weapon, bonus in zip(reading.weapons, bonuses, strict=True)
        ]
        return replace(reading, attack_bonus=own, weapons=weapons)

    def _with_whole_damage_bonuses(self, reading: Reading, entries: list[Document]) -> Reading:
        bonuses = [self.expressions["weapon_damage_bonus"].number(entry) for entry in entries]
        if not any(bonuses):
            return reading
        own = self._of_main_attack(reading, bonuses) or reading.damage_bonus or ZERO
        weapons = [
            replace(weapon, extra_damage=bonus, strength_in_damage=own) if bonus else weapon
            for weapon, bonus in zip(reading.weapons, bonuses, strict=True)
        ]
        return replace(reading, damage_bonus=own, weapons=weapons)

    def _of_main_attack(self, reading: Reading, bonuses: list[Number | None]) -> Number | None:
        """Where each attack has its own whole bonus, the main melee attack's is the combatant's too."""
        main = main_melee_weapon(reading, self.monster)
        return next((bonus for weapon, bonus in zip(reading.weapons, bonuses, strict=True) if weapon is main), None)

    def _seizing_attack(self, actor: Actor) -> Json | None:
        """The field may hold a preset, the attack's name, or a tick. Left blank, it leaves the attack to be guessed."""
        stated = self.expressions["seizing_attack"].raw(actor)[0]
        if str(stated).strip().lower() in _NO_SEIZING and stated is not None:
            return {}
        found = {
            field: str(dice)
            for field in ("damage", "each_round")
            if (dice := read_damage(self.expressions[f"seizing_{field}"].raw(actor)[0])[0])
        }
        if stated is None and not found:
            return None
        name = fit_name(as_text(stated))
        preset = preset_named(name)
        return {"preset": preset, **({"name": name} if name and name.lower() != preset else {}), **found}

    def _text(self, document: Document, name: str) -> str:
        return as_text(self.expressions[name].raw(document)[0])

    def _is_estimate(self, actor: Actor, name: str) -> bool:
        value, sure = self.expressions[name].raw(actor)
        return value is not None and not sure

    def _ascending(self, actor: Actor, ascending: str, descending: str) -> Number | None:
        has_both = self.expressions[ascending] and self.expressions[descending]
        setting = actor.settings.get(self.ascending_setting or "") if has_both else None
        return ascending_of(
            self.expressions[ascending].number(actor), self.expressions[descending].number(actor), setting
        )

    def _hit_dice(self, actor: Actor) -> Number | None:
        written, sure = self.expressions["hit_dice"].raw(actor)
        hit_dice = read_hit_dice(written)
        return hit_dice and hit_dice.as_guess(not sure)

    def _is_at_hand(self, weapon: Document) -> bool:
        return self.expressions["weapon_equipped"].raw(weapon)[0] not in (False, "false")

    def _weapon(self, weapon: Document) -> SheetWeapon:
        damage, sure = self.expressions["weapon_damage"].raw(weapon)
        missile = self.expressions["weapon_missile"].raw(weapon)[0] in _MISSILE
        return SheetWeapon(
            name=self._text(weapon, "weapon_name") or weapon.name,
            damage=damage if self.expressions["weapon_damage"] else "1d6",
            kind="missile" if missile else None,
            attack_modifier=self.expressions["weapon_bonus"].number(weapon) or ZERO,
            sure=sure,
            text=". ".join(filter(None, (plain_text(self._text(weapon, "weapon_special")), weapon.description))),
        )


def mapped_system(system_id: str, mapping: Json, built_in: System | None = None) -> System:
    """Raises InvalidInput, with the path to the expression, for a mapping that cannot be understood."""
    usual = dict.fromkeys(MAPPING_FIELDS, Expression()) | _expressions(mapping, "paths")
    monsters = usual | _expressions(mapping, "monster_paths")
    setting = mapping.get("ascending_setting")
    base = built_in or replace(unknown_system(system_id), monster_types=_USUAL_MONSTER_TYPES)
    hit_points = _hit_point_path(mapping)
    return replace(
        base,
        label=mapping.get("label") or base.label,
        read_character=_MappedReader(usual, setting, False, built_in.read_character if built_in else None),
        read_monster=_MappedReader(monsters, setting, True, built_in.read_monster if built_in else None),
        monster_types=[name for name in mapping.get("monster_types", ()) if name] or base.monster_types,
        live_paths=list(dict.fromkeys([*base.live_paths, *_live_paths(usual), *_live_paths(monsters)])),
        settings=[*base.settings, *filter(None, [setting])],
        hit_points=hit_points or base.hit_points,
        damage=_damage(mapping, hit_points) or base.damage,
        mapping=mapping,
        known=True,
    )


def _expressions(mapping: Json, column: str) -> dict[str, Expression]:
    expressions = {}
    for name, expression in (mapping.get(column) or {}).items():
        try:
            require_choice(name, MAPPING_FIELDS, "a field of a path mapping")
            expressions[name] = parse_expression(expression)
            _check_roots(name, expressions[name])
        except InvalidInput as error:
            raise error.within(column, name) from None
    return expressions


def _check_roots(name: str, expression: Expression) -> None:
    """Leaving out "system." is a common mistake, which would otherwise give guesses and no error."""
    for path in expression.paths() if name in (*_ACTOR_FIELDS, "weapons") else ():
        if not path.startswith(("system.", "flags.", "items[")):
            bare = path.removeprefix("actor.").removeprefix("system.").removeprefix("data.")
            raise InvalidInput(f'A path starts with "system.", "flags." or "items[". Did you mean "system.{bare}"?')


def _live_paths(expressions: Mapping[str, Expression]) -> list[str]:
    paths = (path for name in _ACTOR_FIELDS for path in expressions[name].paths())
    return [path for path in paths if "[" not in path]


def _hit_point_path(mapping: Json) -> str | None:
    path = as_text((mapping.get("paths") or {}).get("hit_points"))
    if path and not _PLAIN_PATH.fullmatch(path):
        raise InvalidInput(
            'Give one plain path, such as "system.hp.value": damage is written to it.', "paths", "hit_points"
        )
    if as_text((mapping.get("monster_paths") or {}).get("hit_points")) not in ("", path):
        raise InvalidInput(
            "Damage is written to one path for everyone, so give it in paths.", "monster_paths", "hit_points"
        )
    return path or None


def _damage(mapping: Json, hit_points: str | None) -> Json | None:
    if method := mapping.get("damage_method"):
        return damage_by_method(method)
    return damage_by_path(hit_points, mapping.get("hit_point_floor")) if hit_points else None
