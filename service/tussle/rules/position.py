"""Questions about an encounter as it stands. Nothing here changes it."""

from collections.abc import Iterator, Mapping
from typing import Any

from tussle.rules.combatant import WIELDED_KINDS, Combatant, Weapon
from tussle.rules.encounter import HOLDS, Declaration, Encounter
from tussle.rules.errors import InvalidInput
from tussle.rules.maneuvers.built_in import BUILT_IN_TABLES, TABLE_ALIASES
from tussle.rules.maneuvers.table import Table
from tussle.rules.options import options_in_force
from tussle.rules.statuses import STATUSES


class Position:
    """An encounter, read under a campaign's `options` and with its own maneuver `tables`."""

    def __init__(
        self, encounter: Encounter, options: Mapping[str, Any] | None = None, tables: Mapping[str, Table] | None = None
    ) -> None:
        if tables and not all(isinstance(table, Table) for table in tables.values()):
            raise InvalidInput("Give each table as read_table returns it.", "tables")
        self.encounter = encounter
        self.stances = encounter.stances
        self.options = options_in_force(options or {}, encounter.rulings)
        self.tables = {**BUILT_IN_TABLES, **tables} if tables else BUILT_IN_TABLES

    def combatant(self, who: str) -> Combatant:
        return self.encounter.sheets[who].combatant

    def binding(self, who: str) -> int:
        return self.stances[who].binding

    def table(self, name: str) -> Table | None:
        return self.tables.get(name) or self.tables.get(TABLE_ALIASES.get(name, name))

    def has(self, who: str, condition: str) -> bool:
        return condition in self.stances[who].conditions

    def is_out(self, who: str) -> bool:
        """C5: unconscious, dead or defeated."""
        conditions = self.stances[who].conditions
        return "unconscious" in conditions or "dead" in conditions or self.combatant(who).defeated

    def holds(self, holder: str, foe: str) -> bool:
        return self.stances[holder].grips.get(foe) in HOLDS

    def holders(self, who: str) -> Iterator[str]:
        return (foe for foe in self.stances[who].grips if self.holds(foe, who))

    def clings(self, clinger: str, foe: str) -> bool:
        return self.stances[clinger].grips.get(foe) == "cling"

    def restrains(self, holder: str, who: str) -> bool:
        return any(restraint.holder == holder for restraint in self.stances[who].restraints)

    def has_caught(self, actor: str, who: str) -> bool:
        """Whether the actor has a grasp, a restraint or a snare on that combatant."""
        return (
            self.stances[actor].grips.get(who, "none") != "none"
            or self.restrains(actor, who)
            or any(snare.snarer == actor for snare in self.stances[who].snares)
        )

    def is_really_large(self, foe: str, to: str) -> bool:
        return self.combatant(foe).size_rank - self.combatant(to).size_rank >= self.options.really_large_gap

    def is_overwhelmed(self, who: str) -> bool:
        return self.stances[who].binding > self.combatant(who).strength

    def is_pinned(self, who: str) -> bool:
        """B1 and B16."""
        if not self.is_overwhelmed(who):
            return False
        return bool(self.stances[who].snares) or any(not self.is_really_large(who, by) for by in self.holders(who))

    def has_pin(self, actor: str, foe: str) -> bool:
        return self.holds(actor, foe) and self.is_pinned(foe)

    def can_move(self, who: str) -> bool:
        """C7."""
        if self.is_out(who) or self.stances[who].snares or self.is_pinned(who):
            return False
        size = self.combatant(who).size_rank
        captors = (*self.holders(who), *(restraint.holder for restraint in self.stances[who].restraints))
        return all(self.combatant(captor).size_rank < size for captor in captors)

    def usable_weapon(self, who: str) -> Weapon | None:
        """C4."""
        weapon = self.combatant(who).weapon
        if weapon is None or self.has(who, "disarmed"):
            return None
        arm_pinned = any(restraint.limb == "weapon_arm" for restraint in self.stances[who].restraints)
        return None if arm_pinned and weapon.kind in WIELDED_KINDS else weapon

    def can_be_disarmed(self, who: str) -> bool:
        weapon = self.combatant(who).weapon
        return weapon is not None and weapon.kind in WIELDED_KINDS and not self.has(who, "disarmed")

    def foe_of(self, who: str) -> str | None:
        """B4: the declared foe, else the foe of the oldest grip."""
        stance = self.stances[who]
        return stance.declaration.foe if stance.declaration else next(iter(stance.grips), None)

    def declaration(self, who: str, foe: str) -> Declaration:
        """What they have declared against that foe, or the defaults."""
        declared = self.stances[who].declaration
        return declared if declared and declared.foe == foe else Declaration(foe)

    def intent(self, who: str, foe: str) -> str:
        return self.declaration(who, foe).intent or ("break" if self.is_pinned(who) else "bind")

    def clinch(self, who: str) -> set[str]:
        """That combatant, and everyone who is linked to them by grips."""
        members, waiting = {who}, [who]
        while waiting:
            newcomers = self.stances[waiting.pop()].grips.keys() - members
            members |= newcomers
            waiting += newcomers
        return members

    def clinches(self) -> list[list[str]]:
        found: list[list[str]] = []
        seen: set[str] = set()
        for who in sorted(self.stances):
            if self.stances[who].grips and who not in seen:
                found.append(sorted(self.clinch(who)))
                seen.update(found[-1])
        return found

    def causes(self) -> dict[str, dict[str, list[str]]]:
        """Maps each combatant to their statuses, and each status to the combatants who cause it."""
        restrained_by: dict[str, list[str]] = {}
        for who, stance in self.stances.items():
            for restraint in stance.restraints:
                restrained_by.setdefault(restraint.holder, []).append(who)
        return {who: self._causes(who, restrained_by.get(who, [])) for who in self.stances}

    def statuses(self) -> dict[str, list[str]]:
        return {who: list(causes) for who, causes in self.causes().items()}

    def _causes(self, who: str, captives: list[str]) -> dict[str, list[str]]:
        stance = self.stances[who]
        if not (stance.grips or stance.restraints or stance.snares or stance.conditions or captives):
            return {}
        holders, snarers = list(self.holders(who)), [snare.snarer for snare in stance.snares]
        causes = {
            "grappling": [*stance.grips, *captives],
            "held": [*holders, *snarers, *(restraint.holder for restraint in stance.restraints)],
            "pinned": [*holders, *snarers] if self.is_pinned(who) else [],
            "clinging": [foe for foe, grasp in stance.grips.items() if grasp == "cling"],
            "snared": snarers,
        }
        for restraint in stance.restraints:
            causes.setdefault(restraint.kind, []).append(restraint.holder)
        shown = (status for status in STATUSES if causes.get(status) or status in stance.conditions)
        return {status: list(dict.fromkeys(causes.get(status, ()))) for status in shown}
