"""Questions about an encounter as it stands. Nothing here changes it."""

from collections.abc import Iterator, Mapping
from typing import Any

from tussle.rules.binding.presets import SNARE_PRESETS, SnareKind
from tussle.rules.combatant import WIELDED_KINDS, Combatant, Weapon
from tussle.rules.encounter import HOLDS, Declaration, Encounter
from tussle.rules.errors import InvalidInput
from tussle.rules.maneuvers.built_in import BUILT_IN_TABLES, FIRST_TABLES, TABLE_ALIASES
from tussle.rules.maneuvers.table import Table
from tussle.rules.options import options_in_force
from tussle.rules.statuses import STATUSES
from tussle.rules.versions import RULES_VERSION


class Position:
    """An encounter, read under a campaign's `options` and with its own maneuver `tables` and `snares`."""

    def __init__(
        self,
        encounter: Encounter,
        options: Mapping[str, Any] | None = None,
        tables: Mapping[str, Table] | None = None,
        snares: Mapping[str, SnareKind] | None = None,
        rules_version: int = RULES_VERSION,
    ) -> None:
        if tables and not all(isinstance(table, Table) for table in tables.values()):
            raise InvalidInput("Give each table as read_table returns it.", "tables")
        if snares and not all(isinstance(snare, SnareKind) for snare in snares.values()):
            raise InvalidInput("Give each snare as read_snare returns it.", "snares")
        self.encounter = encounter
        self.stances = encounter.stances
        self.options = options_in_force(options or {}, encounter.rulings)
        built_in = FIRST_TABLES if rules_version == 1 else BUILT_IN_TABLES
        self.tables = {**built_in, **tables} if tables else built_in
        self.snares = {**SNARE_PRESETS, **snares} if snares else SNARE_PRESETS
        self.rules_version = rules_version

    def combatant(self, who: str) -> Combatant:
        return self.encounter.sheets[who].combatant

    def binding(self, who: str) -> int:
        return self.stances[who].binding

    def table(self, name: str) -> Table | None:
        return self.tables.get(name) or self.tables.get(TABLE_ALIASES.get(name, name))

    def snare_name(self, written: str) -> str | None:
        """The name under which a snare is known, where a hyphen may stand for an underscore."""
        return next((name for name in (written, written.replace("-", "_")) if name in self.snares), None)

    def has(self, who: str, condition: str) -> bool:
        return condition in self.stances[who].conditions

    def is_out(self, who: str) -> bool:
        """C5: unconscious, dead or defeated."""
        conditions = self.stances[who].conditions
        return "unconscious" in conditions or "dead" in conditions or self.combatant(who).defeated

    def is_helpless(self, who: str) -> bool:
        return self.is_out(who) or self.has(who, "tied")

    def is_caught(self, who: str) -> bool:
        """Snared or seized."""
        return bool(self.stances[who].snares or self.stances[who].seizures)

    def fights_at_close_quarters(self, who: str) -> bool:
        """B14 applies to wrestlers and to the seized."""
        return bool(self.stances[who].grips or self.stances[who].seizures)

    def seizers(self, who: str) -> list[str]:
        return [seizure.seizer for seizure in self.stances[who].seizures]

    def swallower(self, who: str) -> str | None:
        seizures = self.stances[who].seizures
        return seizures[0].seizer if seizures and seizures[0].engulfs else None  # Being engulfed ends any other.

    def free_limbs(self, who: str) -> int:
        attack = self.combatant(who).seizing_attack
        in_use = sum(seizure.seizer == who for stance in self.stances.values() for seizure in stance.seizures)
        return max(0, attack.limbs - in_use - self.stances[who].limbs_lost) if attack else 0

    def holds(self, holder: str, foe: str) -> bool:
        return self.stances[holder].grips.get(foe) in HOLDS

    def holders(self, who: str) -> Iterator[str]:
        return (foe for foe in self.stances[who].grips if self.holds(foe, who))

    def clings(self, clinger: str, foe: str) -> bool:
        return self.stances[clinger].grips.get(foe) == "cling"

    def restrains(self, holder: str, who: str) -> bool:
        return any(restraint.holder == holder for restraint in self.stances[who].restraints)

    def has_caught(self, actor: str, who: str) -> bool:
        """Whether the actor has a grasp, a restraint, a snare or a seizure on that combatant, or carries them."""
        return (
            self.stances[actor].grips.get(who, "none") != "none"
            or self.restrains(actor, who)
            or any(snare.snarer == actor for snare in self.stances[who].snares)
            or actor in self.seizers(who)
            or self.stances[who].carrier == actor
        )

    def is_really_large(self, foe: str, to: str) -> bool:
        return self.combatant(foe).size_rank - self.combatant(to).size_rank >= self.options.really_large_gap

    def is_overwhelmed(self, who: str) -> bool:
        return self.stances[who].binding > self.combatant(who).strength

    def is_pinned(self, who: str) -> bool:
        """B1, B16 and X1."""
        if not self.is_overwhelmed(who):
            return False
        captors = (*self.holders(who), *self.seizers(who))
        return bool(self.stances[who].snares) or any(not self.is_really_large(who, by) for by in captors)

    def has_pin(self, actor: str, foe: str) -> bool:
        return self.holds(actor, foe) and self.is_pinned(foe)

    def can_move(self, who: str) -> bool:
        """C7."""
        if self.is_helpless(who) or self.stances[who].snares or self.swallower(who) or self.is_pinned(who):
            return False
        size = self.combatant(who).size_rank
        return self.stances[who].carrier is None and all(
            self.combatant(by).size_rank < size for by in self._captors(who)
        )

    def _captors(self, who: str) -> list[str]:
        """Those who have a hold, a restraint or a seizure on that combatant."""
        return [*self.holders(who), *(each.holder for each in self.stances[who].restraints), *self.seizers(who)]

    def following(self) -> dict[str, str]:
        """X4: maps each combatant whose token is taken along to the one who takes it."""
        linked: dict[str, set[str]] = {}
        for who, stance in self.stances.items():
            for captor in self._captors(who) if stance.grips or stance.restraints or stance.seizures else ():
                linked.setdefault(who, set()).add(captor)
                linked.setdefault(captor, set()).add(who)
        leaders = {who: stance.carrier for who, stance in self.stances.items() if stance.carrier is not None}
        for who in linked.keys() - leaders.keys():
            if (leader := self.swallower(who) or self._dragger(who, linked[who])) is not None:
                leaders[who] = leader
        return leaders

    def _dragger(self, who: str, linked: set[str]) -> str | None:
        if self.stances[who].snares:
            return None
        least = self.combatant(who).size_rank + (not self.is_pinned(who))
        return min((by for by in linked if self.combatant(by).size_rank >= least and self.can_move(by)), default=None)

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
        captives: dict[str, list[str]] = {}
        for who, stance in self.stances.items():
            for restraint in stance.restraints:
                captives.setdefault(restraint.holder, []).append(who)
            for seizure in stance.seizures:
                captives.setdefault(seizure.seizer, []).append(who)
        return {who: self._causes(who, captives.get(who, [])) for who in self.stances}

    def statuses(self) -> dict[str, list[str]]:
        return {who: list(causes) for who, causes in self.causes().items()}

    def _causes(self, who: str, captives: list[str]) -> dict[str, list[str]]:
        """A lasting condition has no cause, and neither has whatever a trap does."""
        stance = self.stances[who]
        causes: dict[str, list[str]] = {condition: [] for condition in stance.conditions}
        if stance.grips or captives:
            causes["grappling"] = [*stance.grips, *captives]
        if clung_to := [foe for foe, grasp in stance.grips.items() if grasp == "cling"]:
            causes["clinging"] = clung_to
        if stance.carrier is not None:
            causes["carried"] = [stance.carrier]
        if stance.grips or stance.restraints or stance.snares or stance.seizures:
            causes |= self._causes_of_being_held(who)
        return (
            {status: list(dict.fromkeys(causes[status])) for status in STATUSES if status in causes} if causes else {}
        )

    def _causes_of_being_held(self, who: str) -> dict[str, list[str]]:
        stance, holders, seizers = self.stances[who], list(self.holders(who)), self.seizers(who)
        snarers = [snare.snarer for snare in stance.snares if snare.snarer is not None]
        causes: dict[str, list[str]] = {}
        if holders or stance.snares or stance.restraints or seizers:
            causes["held"] = [*holders, *snarers, *(restraint.holder for restraint in stance.restraints), *seizers]
        if self.is_pinned(who):
            causes["pinned"] = [*holders, *snarers, *(by for by in seizers if not self.is_really_large(who, by))]
        if stance.snares:
            causes["snared"] = snarers
        if seizers:
            causes["seized"] = seizers
        if swallower := self.swallower(who):
            causes["swallowed"] = [swallower]
        for restraint in stance.restraints:
            causes.setdefault(restraint.kind, []).append(restraint.holder)
        return causes
