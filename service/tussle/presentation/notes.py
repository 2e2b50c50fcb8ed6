"""What each status forbids, and who causes it. Players read these, so they have only public names."""

from collections.abc import Mapping, Sequence

from tussle.presentation.audience import ORPHANED_ITEM, disguiser
from tussle.presentation.escaping import as_note, plain
from tussle.presentation.hidden import UNSEEN
from tussle.presentation.words import LIMB_WORDS, listed
from tussle.rules import Position
from tussle.rules.sheet import Sheet
from tussle.rules.statuses import RECORDS

Causes = Mapping[str, Sequence[str]]

_HELD_BUT_MOBILE = "Big enough to move, but cannot cast spells or ready devices."


def all_forbid(statuses: Sequence[str], can_move: bool) -> str:
    """What several new statuses forbid, leaving out those that a graver one supersedes."""
    superseded = {lesser for status in statuses for lesser in RECORDS[status].supersedes}
    superseded.update(sorted(filter(_immobilises, statuses), key=_immobilises)[:-1])
    return " ".join([_forbids(status, can_move) for status in statuses if status not in superseded])


def _immobilises(status: str) -> int:
    return RECORDS[status].immobilises


def status_notes(position: Position, who: str, causes: Causes, can_move: bool) -> dict[str, str]:
    """For each status, a description such as "Held by Brom. Cannot move away, …"."""
    return {status: _cause(position, who, status, by) + _forbids(status, can_move) for status, by in causes.items()}


def why_stuck(position: Position, who: str, causes: Causes) -> str:
    """A sentence such as "Orc is held by Brom and cannot move."."""
    status = max(("held", *causes), key=_immobilises)
    if RECORDS[status].kind == "lasting":
        reason = status
    elif status != "carried" and position.is_out(who):
        reason = "out of the fight"
    else:
        reason = f"{status} by {_names(position, causes[status])}" if causes.get(status) else f"{status} in a trap"
    return as_note(f"{public_name(position, who)} is {reason} and cannot move.")


def _forbids(status: str, can_move: bool) -> str:
    return _HELD_BUT_MOBILE if status == "held" and can_move else RECORDS[status].forbids


def _cause(position: Position, who: str, status: str, by: Sequence[str]) -> str:
    if not by:
        return ""
    caused_by = RECORDS[status].caused_by
    if "{limbs}" in caused_by:
        limbs = dict.fromkeys(LIMB_WORDS[each.limb] for each in position.stances[who].restraints if each.limb)
        caused_by = caused_by.format(limbs=listed([*limbs]).capitalize())
    return as_note(f"{caused_by} {_names(position, by)}. ")


def _names(position: Position, ids: Sequence[str]) -> str:
    seen = [public_name(position, who) for who in ids if not is_hidden(position, position.encounter.sheets[who])]
    return listed(seen if len(seen) == len(ids) else [*seen, UNSEEN])


def is_hidden(position: Position, sheet: Sheet) -> bool:
    """A stand-in is hidden with its owner."""
    owner = position.encounter.sheets.get(sheet.stand_in_for or "", sheet)
    return sheet.combatant.hidden or owner.combatant.hidden


def public_name(position: Position, who: str) -> str:
    """What players call a combatant. A stand-in has an item's name, which may contain a secret one."""
    sheets = position.encounter.sheets
    name, owner = sheets[who].combatant.public_name, sheets[who].stand_in_for
    if owner is None:
        return plain(name)
    if owner not in sheets:
        return ORPHANED_ITEM
    everyone = [sheet.combatant for sheet in sheets.values()]
    secrets = tuple((each.name, each.public_name) for each in everyone if each.name != each.public_name)
    return plain(disguiser(secrets)(name))
