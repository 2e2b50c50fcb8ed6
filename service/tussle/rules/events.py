"""Every type of event, with its meaning. An event that only one action causes is declared in that action's file."""

from tussle.rules.actions import ACTIONS
from tussle.rules.statuses import STATUSES

EVENT_TYPES = {
    **{event: meaning for kind in ACTIONS.values() for event, meaning in kind.events.items()},
    "strength.rolled": "`target` rolled Quick Strength.",
    "attack.hit": "`actor` hit `target` with `weapon` for `damage`, perhaps `halved`. `cause` is `attack`, `counter`, "
    "`free_attack` or `automatic_hit`.",
    "attack.missed": "`actor` missed `target` with `weapon`; `cause` as above.",
    "attack.strayed": "`actor` missed `intended` and struck `target` with `weapon` for `damage`; `cause` as above.",
    "maneuver.resolved": "The `maneuver` of `actor` on `target` had this `outcome`, which the table words as `text`. "
    "`cause` is `maneuver`, `follow_up` or `weapon`; a pin has its `limb`, and a disarm may have an `item`.",
    "maneuver.damaged": "A table's row did `damage` to `target`.",
    "action.interrupted": "A spell or like action of `target` is lost.",
    "push.landed": "`actor` pushed `target` a `distance` in feet.",
    "push.blocked": "`actor` could not push `target`, who is snared, seized or carried.",
    "opening.gained": "`actor` has +2 on their next attack roll against `target` in this round.",
    "binding.halved": "The Binding of `target` was halved.",
    "combatant.fell": "Damage brought the hit points that Tussle keeps for `target` to 0 or less.",
    "combatant.defeated": "`target` has no hit points left, and let go.",
    "combatant.adjusted": "The referee changed `target`: conditions `added` and `removed`, and perhaps `binding`.",
    **{f"{status}.started": f"`target` is now `{status}`." for status in STATUSES},
    **{f"{status}.ended": f"`target` is no longer `{status}`." for status in STATUSES},
}
