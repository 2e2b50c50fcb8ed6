"""Every status that a token can show, each as one record that holds both its rules and its words."""

from dataclasses import dataclass
from typing import Literal, NamedTuple


class Link(NamedTuple):
    """An arrow from whoever causes a status to whoever has it, as in "Brom clings to Ogre"."""

    kind: str
    verb: str
    short_verb: str = ""


class Remedy(NamedTuple):
    """A way to `recover`: its button's label and rank (None for no button), its sentence, and a label with a name."""

    label: str
    rank: int | None
    sentence: str
    full_label: str = ""


@dataclass(frozen=True, slots=True)
class Status:
    """A `derived` status follows from grips and Binding, a `restraint` has a holder, and a `lasting` one is stored."""

    name: str
    kind: Literal["derived", "restraint", "lasting"]
    forbids: str
    caused_by: str = ""  # The words before the names of those who cause it.
    link: Link | None = None
    adjective: str = ""  # What follows "Brom is", where that is not the name.
    supersedes: tuple[str, ...] = ()  # Statuses whose `forbids` a card leaves out beside this one.
    immobilises: int = 0  # Only the status with the highest number is given as the reason why someone cannot move.
    maneuver: str = ""  # The built-in table that inflicts it, and shares its icon.
    attack_penalty: tuple[int, str, str] | None = (
        None  # What it adds to attack and break-free rolls, its rule and label.
    )
    self_help: Remedy | None = None
    aid: Remedy | None = None

    @property
    def stops(self) -> bool:
        """Whether it can be the reason why someone cannot move."""
        return self.immobilises > 0 or self.name == "held"


_RECORDS = (
    Status(
        "grappling",
        "derived",
        "No spells or devices. In a grip, small weapons are at −2, large ones at −4 and half damage.",
        "Grappling with",
        Link("grab", "grabs"),
    ),
    Status("held", "derived", "Cannot move away, cast spells or ready devices.", "Held by", Link("hold", "holds")),
    Status(
        "pinned",
        "derived",
        "Cannot move, attack, grab, maneuver or cast. Wrestles at −5, and is attacked at +4.",
        "Pinned by",
        supersedes=("grappling", "held"),
        immobilises=3,
    ),
    Status(
        "clinging",
        "derived",
        "Cannot be attacked by that foe, who can only try to shake loose.",
        "Clinging to",
        Link("cling", "clings to", "clings"),
    ),
    Status(
        "snared",
        "derived",
        "Cannot move or cast. With no grip, struggles against the snare at the end of each round.",
        "Snared by",
        Link("snare", "snares"),
        supersedes=("held",),
        immobilises=1,
    ),
    Status(
        "seized",
        "derived",
        "Attacks as a wrestler does. With no grip, struggles to escape at the end of each round.",
        "Seized by",
        Link("seizure", "seizes"),
    ),
    Status(
        "swallowed",
        "derived",
        "Cannot move or cast, and can attack only the swallower. Friends can only try to free them.",
        "Swallowed by",
        Link("swallow", "has swallowed", "swallows"),
        supersedes=("held", "seized"),
        immobilises=2,
    ),
    Status(
        "carried",
        "derived",
        "Goes wherever the carrier goes.",
        "Carried by",
        Link("carry", "carries"),
        immobilises=6,
    ),
    Status(
        "limb_pinned",
        "restraint",
        "Cannot use that limb until free.",
        "{limbs} pinned by",
        Link("limb_pinned", "pins a limb of", "pins a limb"),
        adjective="pinned by a limb",
        maneuver="pin",
    ),
    Status(
        "bearhugged",
        "restraint",
        "−2 on attack rolls and on breaking free.",
        "Bearhugged by",
        Link("bearhugged", "bearhugs"),
        maneuver="bearhug",
        attack_penalty=(-2, "M3", "Bearhugged"),
    ),
    Status(
        "choked",
        "restraint",
        "Can be choked again with no attack roll, until free.",
        "Choked by",
        Link("choked", "chokes"),
        adjective="being choked",
        maneuver="choke",
    ),
    # Prone must come before unconscious, or dnd5e adds a prone effect of its own to the unconscious.
    Status(
        "prone",
        "lasting",
        "On the ground until standing up.",
        self_help=Remedy("Stand up", 1, "{target} stands up."),
        aid=Remedy("Help up", 18, "{actor} helps {target} up.", "Help {target} up"),
    ),
    Status(
        "unconscious",
        "lasting",
        "Cannot act or move. Open to a coup de grace from the next round.",
        supersedes=("held", "choked", "prone"),
        immobilises=5,
        self_help=Remedy("Recover", None, "{target} comes round."),
        aid=Remedy("Wake", 5, "{actor} wakes {target}.", "Wake {target}"),
    ),
    Status(
        "suffocating",
        "lasting",
        "Takes 1 damage each round, and dies unless someone gives aid.",
        self_help=Remedy("Recover", None, "{target} breathes again."),
        aid=Remedy("Give aid", 0, "{actor} aids {target}, who breathes again.", "Aid {target}"),
    ),
    Status(
        "crippled",
        "lasting",
        "Crushed ribs: Move 3, and −1 on actions until healed.",
        attack_penalty=(-1, "M3", "Crushed ribs"),
        self_help=Remedy("Heal ribs", 19, "{target}'s crushed ribs are healed."),
        aid=Remedy("Heal ribs", None, "{actor} heals {target}'s crushed ribs.", "Heal {target}'s ribs"),
    ),
    Status(
        "disarmed",
        "lasting",
        "Cannot use the weapon until it is taken up again.",
        maneuver="disarm",
        self_help=Remedy("Take up weapon", 1, "{target} takes up a weapon."),
        aid=Remedy("Hand a weapon", None, "{actor} hands {target} a weapon.", "Hand {target} a weapon"),
    ),
    Status(
        "tied",
        "lasting",
        "Cannot move, attack or cast, and is attacked at +4. Breaks free on a 6, or is untied by a friend.",
        supersedes=("held",),
        immobilises=4,
        self_help=Remedy("Recover", None, "{target} is untied."),
        aid=Remedy("Untie", 9, "{actor} unties {target}.", "Untie {target}"),
    ),
    Status("dead", "lasting", "Out of the fight for good.", immobilises=7),
)
RECORDS = {status.name: status for status in _RECORDS}
STATUSES = tuple(RECORDS)
RESTRAINTS = tuple(name for name, status in RECORDS.items() if status.kind == "restraint")
LASTING_CONDITIONS = tuple(name for name, status in RECORDS.items() if status.kind == "lasting")
