"""Which of a combatant's legal actions he is likely to want. This only orders them: the rules say what is legal."""

from collections.abc import Iterator, Sequence

from tussle.presentation.cards.parts import Data, Scene
from tussle.presentation.cards.words import LIMB_WORDS

FOLDED = 10  # From this rank on, an action is folded away.

_INTENTS = {"bind": 2, "escape": 3, "break": 4, "cling": 5, "trip": 10, "hold": 13}
_INTENTS_WITH_A_PIN = {"throw": 2, "harm": 3, "hold": 4, "bind": 12, "break": 13, "escape": 14, "cling": 15, "trip": 15}
_SELF_HELP = {"prone": 1, "disarmed": 1, "crippled": 19}
_AID = {"suffocating": 0, "unconscious": 5, "prone": 18}
_MAKERS = {"limb_pinned": "pin", "bearhugged": "bearhug", "choked": "choke"}


def ranked(scene: Scene, actor: str, target: str, actions: Sequence[Data]) -> list[tuple[int, Data]]:
    """The actions worth a button, likeliest first."""
    pair = _Pair(scene, actor, target, actions)
    ranks = [(rank, action) for action in pair.with_limbs(actions) if (rank := pair.rank(action)) is not None]
    return sorted(ranks, key=lambda each: each[0])


def has_opening(scene: Scene, actor: str, target: str) -> bool:
    return scene.reply["action"]["type"] != "end_round" and any(
        each["type"] == "opening.gained" and (each["actor"], each["target"]) == (actor, target) for each in scene.events
    )


def _met_by_accident(scene: Scene, one: str, other: str) -> bool:
    """A stray blow is no reason to offer two friends a fight."""
    return scene.reply["outcome"] == "strayed" and scene.reply["action"]["target"] not in (one, other)


class _Pair:
    def __init__(self, scene: Scene, actor: str, target: str, actions: Sequence[Data]) -> None:
        reply, done = scene.reply, scene.reply["action"]
        self.scene, self.actor, self.target = scene, actor, target
        self.token, foe = reply["tokens"][actor], reply["tokens"][target]
        intents = {action.get("intent") for action in actions}
        self.wrestling, self.has_pin = "bind" in intents, "harm" in intents
        self.is_clinging = target in self.token["by"].get("clinging", ())
        self.foe_is_out = "unconscious" in foe["statuses"]
        self.follow_ups = {table for status, table in _MAKERS.items() if actor in foe["by"].get(status, ())}
        self.just_tried = done.get("maneuver") if (done.get("actor"), done.get("target")) == (actor, target) else None
        self.peaceful = done["type"] in ("recover", "use_ability", "end_fight") or _met_by_accident(
            scene, actor, target
        )

    def with_limbs(self, actions: Sequence[Data]) -> Iterator[Data]:
        """Once a pin is the matter in hand, there is a button for each limb."""
        choosing = "pin" in self.follow_ups or self.just_tried in ("pin", "immobilize")
        for action in actions:
            if choosing and action.get("maneuver") == "pin":
                yield from ({**action, "limb": limb} for limb in LIMB_WORDS)
            else:
                yield action

    def rank(self, action: Data) -> int | None:
        match action["type"]:
            case "declare":
                return self._declaration(action)
            case "maneuver":
                return self._maneuver(action)
            case "recover":
                return (_SELF_HELP if self.target == self.actor else _AID).get(action["condition"])
            case "attack":
                return self._attack()
            case "grab" if not self.peaceful:
                return 17 if self.follow_ups else 6
            case "release":
                return 16 if self.wrestling or "pin" in self.follow_ups else 5
        return {"break_free": 0, "coup_de_grace": 6}.get(action["type"])

    def _declaration(self, action: Data) -> int | None:
        choice = action.get("intent") or action["on_pin"]
        if choice == "cling" and self.is_clinging:
            return None
        if choice == "break" and "pinned" in self.token["statuses"]:
            return 1
        if action.get("distance") and not self.scene.reply["paused"]:
            return FOLDED
        if choice == "escape" and self.token["meter"] == "free":
            return 12
        return (_INTENTS_WITH_A_PIN if self.has_pin else _INTENTS)[choice]

    def _maneuver(self, action: Data) -> int | None:
        if self.foe_is_out or self.peaceful:
            return None
        if action["maneuver"] in self.follow_ups or "limb" in action:
            return 2
        if action["maneuver"] == self.just_tried and self.scene.reply["outcome"] != "succeeded":
            return 3
        return None if self.wrestling else 14

    def _attack(self) -> int | None:
        if has_opening(self.scene, self.actor, self.target):
            return 0
        if self.is_clinging:
            return 1
        return None if self.peaceful else 11 if self.wrestling or self.follow_ups or self.foe_is_out else 7
