"""Ordering a combatant's legal actions by how likely they are to be wanted. Each action's wording gives its rank."""

from collections.abc import Sequence
from operator import itemgetter

from tussle.presentation.cards.parts import Excerpt
from tussle.presentation.wording import WORDINGS
from tussle.presentation.wording.record import Situation
from tussle.presentation.words import Data
from tussle.rules.statuses import RECORDS

Ranked = list[tuple[int, Data]]


def ranked(excerpt: Excerpt, actor: str, target: str, actions: Sequence[Data]) -> Ranked:
    """The actions that get a button, with their ranks, likeliest first."""
    situation, ranks = _situation(excerpt, actor, target, actions), []
    for legal in actions:
        wording = WORDINGS[legal["type"]]
        for action in wording.variants(situation, legal) if wording.variants else (legal,):
            if (rank := wording.rank(situation, action) if callable(wording.rank) else wording.rank) is not None:
                ranks.append((rank, action))
    return sorted(ranks, key=itemgetter(0))


def has_opening(excerpt: Excerpt, actor: str, target: str) -> bool:
    """An opening that is gained at the end of a round ends with that round."""
    return excerpt.action_type != "end_round" and any(
        event["type"] == "opening.gained" and (event["actor"], event["target"]) == (actor, target)
        for event in excerpt.events
    )


def _situation(excerpt: Excerpt, actor: str, target: str, actions: Sequence[Data]) -> Situation:
    reply, done = excerpt.reply, excerpt.reply["action"]
    token, foe = reply["tokens"][actor], reply["tokens"][target]
    intents = {action.get("intent") for action in actions}
    met_by_stray_blow = reply["outcome"] == "strayed" and done["target"] not in (actor, target)
    restraints = (RECORDS[status] for status, holders in foe["by"].items() if actor in holders)
    return Situation(
        token=token,
        paused=reply["paused"],
        peaceful=WORDINGS[done["type"]].peaceful or met_by_stray_blow,
        wrestling="bind" in intents,
        has_pin="harm" in intents,
        has_opening=has_opening(excerpt, actor, target),
        clinging=target in token["by"].get("clinging", ()),
        foe_unconscious="unconscious" in foe["statuses"],
        follow_ups={status.maneuver for status in restraints if status.maneuver},
        just_tried=done.get("maneuver") if (done.get("actor"), done.get("target")) == (actor, target) else None,
        just_succeeded=reply["outcome"] == "succeeded",
    )
