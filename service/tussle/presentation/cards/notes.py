"""What each status forbids, and who causes it. Players read these: public names only, and no monster's numbers."""

from collections.abc import Mapping, Sequence

from tussle.presentation.audience import ORPHANED_ITEM, disguiser
from tussle.presentation.cards.escaping import as_note, plain
from tussle.presentation.cards.words import LIMB_WORDS, listed
from tussle.rules import Position

Causes = Mapping[str, Sequence[str]]

_FORBIDS = {
    "grappling": "No spells or devices. In a grip, small weapons are at −2, large ones at −4 and half damage.",
    "held": "Cannot move away, cast spells or ready devices.",
    "pinned": "Cannot move, attack, grab, maneuver or cast. Wrestles at −5, and is attacked at +4.",
    "clinging": "Cannot be attacked by that foe, who can only try to shake loose.",
    "snared": "Cannot move or cast. With no grip, struggles against the snare at the end of each round.",
    "limb_pinned": "Cannot use that limb until free.",
    "bearhugged": "−2 on attack rolls and on breaking free.",
    "choked": "Can be choked again with no attack roll, until free.",
    "prone": "On the ground until standing up.",
    "unconscious": "Cannot act or move. Open to a coup de grace from the next round.",
    "suffocating": "Takes 1 damage each round, and dies unless someone gives aid.",
    "crippled": "Crushed ribs: Move 3, and −1 on actions until healed.",
    "disarmed": "Cannot use the weapon until it is taken up again.",
    "dead": "Out of the fight for good.",
}
_HELD_BUT_MOBILE = "Big enough to move, but cannot cast spells or ready devices."
_MAKES_MOOT = {"unconscious": ("held", "choked", "prone"), "pinned": ("grappling", "held"), "snared": ("held",)}
_CAUSED_BY = {
    "grappling": "Grappling with",
    "held": "Held by",
    "pinned": "Pinned by",
    "clinging": "Clinging to",
    "snared": "Snared by",
    "bearhugged": "Bearhugged by",
    "choked": "Choked by",
}


def all_forbid(statuses: Sequence[str], can_move: bool) -> str:
    """What several new statuses forbid, without what a graver one makes moot."""
    moot = {lesser for status in statuses for lesser in _MAKES_MOOT.get(status, ())}
    return " ".join([_forbids(status, can_move) for status in statuses if status not in moot])


def status_notes(position: Position, who: str, causes: Causes) -> dict[str, str]:
    """For each status, a description such as "Held by Brom. Cannot move away, …"."""
    can_move = "held" in causes and position.can_move(who)
    return {status: _cause(position, who, status, by) + _forbids(status, can_move) for status, by in causes.items()}


def why_stuck(position: Position, who: str, causes: Causes) -> str:
    """Why a combatant who cannot move cannot, as in "Orc is held by Brom and cannot move."."""
    return as_note(f"{_public_name(position, who)} is {_plight(position, who, causes)} and cannot move.")


def _forbids(status: str, can_move: bool) -> str:
    return _HELD_BUT_MOBILE if status == "held" and can_move else _FORBIDS[status]


def _plight(position: Position, who: str, causes: Causes) -> str:
    if position.is_out(who):
        return next((status for status in ("dead", "unconscious") if status in causes), "out of the fight")
    status = next((status for status in ("pinned", "snared") if status in causes), "held")
    return f"{status} by {_names(position, causes.get(status, ()))}"


def _cause(position: Position, who: str, status: str, by: Sequence[str]) -> str:
    if status == "limb_pinned":
        limbs = dict.fromkeys(LIMB_WORDS[each.limb] for each in position.stances[who].restraints if each.limb)
        return as_note(f"{listed([*limbs]).capitalize()} pinned by {_names(position, by)}. ")
    return as_note(f"{_CAUSED_BY[status]} {_names(position, by)}. ") if by else ""


def _names(position: Position, ids: Sequence[str]) -> str:
    return listed([_public_name(position, who) for who in ids])


def _public_name(position: Position, who: str) -> str:
    sheets = position.encounter.sheets
    name, owner = sheets[who].combatant.public_name, sheets[who].stand_in_for
    if owner is None:
        return plain(name)
    if owner not in sheets:
        return ORPHANED_ITEM
    everyone = [sheet.combatant for sheet in sheets.values()]
    secrets = tuple((each.name, each.public_name) for each in everyone if each.name != each.public_name)
    return plain(disguiser(secrets)(name))
