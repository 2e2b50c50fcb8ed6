"""Every status that a token can show, each as one record."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Status:
    """A `derived` status follows from grips and Binding, a `restraint` has a holder, and a `lasting` one is stored."""

    name: str
    kind: Literal["derived", "restraint", "lasting"]
    attack_penalty: tuple[int, str] | None = None  # M3: what it adds to attack and break-free rolls, and its label.


RECORDS = {
    status.name: status
    for status in (
        Status("grappling", "derived"),
        Status("held", "derived"),
        Status("pinned", "derived"),
        Status("clinging", "derived"),
        Status("snared", "derived"),
        Status("limb_pinned", "restraint"),
        Status("bearhugged", "restraint", attack_penalty=(-2, "Bearhugged")),
        Status("choked", "restraint"),
        Status("prone", "lasting"),
        Status("unconscious", "lasting"),
        Status("suffocating", "lasting"),
        Status("crippled", "lasting", attack_penalty=(-1, "Crushed ribs")),
        Status("disarmed", "lasting"),
        Status("dead", "lasting"),
    )
}
STATUSES = tuple(RECORDS)
RESTRAINTS = tuple(name for name, status in RECORDS.items() if status.kind == "restraint")
LASTING_CONDITIONS = tuple(name for name, status in RECORDS.items() if status.kind == "lasting")
