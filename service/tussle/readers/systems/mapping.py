"""Path mappings: a reader made from data, for a system that has none in Python."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from tussle.readers.systems.actor import Actor, Document
from tussle.readers.systems.expressions import Line, parse_line
from tussle.readers.systems.figure import ZERO, Figure
from tussle.readers.systems.hit_dice import read_hit_dice
from tussle.readers.systems.pairs import ascending_of
from tussle.readers.systems.paths import Json, as_text
from tussle.readers.systems.reading import Arm, Reader, Reading, System, damage_by_method, damage_by_path
from tussle.readers.systems.scores import SCORES, filled_in
from tussle.readers.systems.size import size_named
from tussle.readers.systems.unknown import unknown_system
from tussle.readers.systems.weapons import missile_if
from tussle.rules import InvalidInput
from tussle.rules.errors import require_choice

_NUMBERS = ("strength_modifier", "damage_bonus", "hit_points", "max_hit_points")
_ACTOR_FIELDS = (
    *SCORES,
    *_NUMBERS,
    *("armor_class", "descending_armor_class", "attack_bonus", "thac0", "hit_dice", "size", "class", "ancestry"),
)
_WEAPON_FIELDS = ("weapons", "weapon_name", "weapon_damage", "weapon_bonus", "weapon_equipped", "weapon_missile")
MAPPING_FIELDS = (*_ACTOR_FIELDS, *_WEAPON_FIELDS)
_USUAL_MONSTER_TYPES = ("npc", "monster", "creature", "enemy", "adversary")
_PLAIN_PATH = re.compile(r"system(\.[\w-]+)+")
_NO_LINE = Line()
_READ_FROM_TEXT = (("fighter", "class"), ("size", "size"))


@dataclass(frozen=True)
class _MappedReader:
    lines: Mapping[str, Line]
    ascending_setting: str | None
    monster: bool
    beneath: Reader | None

    def __call__(self, actor: Actor) -> Reading:
        """Over a built-in reader, only what the mapping finds replaces what that reader found."""
        mapped = self._read(actor)
        if self.beneath is None:
            return mapped
        reading = self.beneath(actor)
        found: dict[str, Any] = {one.name: value for one in fields(mapped) if (value := getattr(mapped, one.name))}
        found["scores"] = reading.scores | {name: score for name, score in mapped.scores.items() if score}
        return replace(reading, **found)

    def _read(self, actor: Actor) -> Reading:
        numbers: dict[str, Any] = {name: self._line(name).figure(actor) for name in _NUMBERS}
        scores = {name: filled_in(self._line(name).figure(actor)) for name in SCORES if self._line(name)}
        return Reading(
            scores={name: score for name, score in scores.items() if score or not self.monster},
            armor_class=self._pair(actor, "armor_class", "descending_armor_class"),
            attack_bonus=self._pair(actor, "attack_bonus", "thac0"),
            hit_dice=self._hit_dice(actor),
            size=size_named(self._text(actor, "size")),
            character_class=self._text(actor, "class"),
            ancestry=self._text(actor, "ancestry"),
            arms=[self._arm(weapon) for weapon in self._line("weapons").entries(actor) if self._is_at_hand(weapon)],
            doubted=frozenset(field for field, line in _READ_FROM_TEXT if self._is_estimate(actor, line)),
            **numbers,
        )

    def _line(self, name: str) -> Line:
        return self.lines.get(name, _NO_LINE)

    def _text(self, document: Document, name: str) -> str:
        return as_text(self._line(name).raw(document)[0])

    def _is_estimate(self, actor: Actor, name: str) -> bool:
        value, sure = self._line(name).raw(actor)
        return value is not None and not sure

    def _pair(self, actor: Actor, ascending: str, descending: str) -> Figure | None:
        has_both = self._line(ascending) and self._line(descending)
        setting = actor.settings.get(self.ascending_setting or "") if has_both else None
        return ascending_of(self._line(ascending).figure(actor), self._line(descending).figure(actor), setting)

    def _hit_dice(self, actor: Actor) -> Figure | None:
        written, sure = self._line("hit_dice").raw(actor)
        hit_dice = read_hit_dice(written)
        return hit_dice and hit_dice.doubted(not sure)

    def _is_at_hand(self, weapon: Document) -> bool:
        return self._line("weapon_equipped").raw(weapon)[0] not in (False, "false")

    def _arm(self, weapon: Document) -> Arm:
        damage, sure = self._line("weapon_damage").raw(weapon)
        missile = self._line("weapon_missile").raw(weapon)[0] in (True, "true", "missile", "ranged")
        return Arm(
            name=self._text(weapon, "weapon_name") or weapon.name,
            damage=damage if self._line("weapon_damage") else "1d6",
            kind=missile_if(missile),
            attack_modifier=self._line("weapon_bonus").figure(weapon) or ZERO,
            sure=sure,
        )


def mapped_system(system_id: str, mapping: Json, beneath: System | None = None) -> System:
    """Raises InvalidInput, with the path to the line, for a mapping that cannot be understood."""
    usual = _lines(mapping, "paths")
    monsters = usual | _lines(mapping, "monster_paths")
    setting = mapping.get("ascending_setting")
    base = beneath or replace(unknown_system(system_id), monster_types=_USUAL_MONSTER_TYPES)
    hit_points = _hit_point_path(mapping)
    return replace(
        base,
        label=mapping.get("label") or base.label,
        read_character=_MappedReader(usual, setting, False, beneath.read_character if beneath else None),
        read_monster=_MappedReader(monsters, setting, True, beneath.read_monster if beneath else None),
        monster_types=[name for name in mapping.get("monster_types", ()) if name] or base.monster_types,
        live_paths=list(dict.fromkeys([*base.live_paths, *_live_paths(usual), *_live_paths(monsters)])),
        settings=[*base.settings, *filter(None, [setting])],
        hit_points=hit_points or base.hit_points,
        damage=_damage(mapping, hit_points) or base.damage,
        mapping=mapping,
        known=True,
    )


def _lines(mapping: Json, column: str) -> dict[str, Line]:
    lines = {}
    for name, line in (mapping.get(column) or {}).items():
        try:
            require_choice(name, MAPPING_FIELDS, "a field of a path mapping")
            lines[name] = parse_line(line)
            _check_roots(name, lines[name])
        except InvalidInput as error:
            raise error.within(column, name) from None
    return lines


def _check_roots(name: str, line: Line) -> None:
    """Leaving out "system." is the commonest slip, and would only ever show as guesses."""
    for path in line.paths() if name in (*_ACTOR_FIELDS, "weapons") else ():
        if not path.startswith(("system.", "flags.", "items[")):
            bare = path.removeprefix("actor.").removeprefix("system.").removeprefix("data.")
            raise InvalidInput(f'A path starts with "system.", "flags." or "items[". Did you mean "system.{bare}"?')


def _live_paths(lines: Mapping[str, Line]) -> list[str]:
    paths = (path for name in _ACTOR_FIELDS for path in lines.get(name, _NO_LINE).paths())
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
