"""Explaining a roll: its dice, each modifier with its rule, and what it had to reach."""

from collections.abc import Sequence

from tussle.presentation.cards.parts import Breakdown, Step
from tussle.presentation.words import Data, signed
from tussle.rules.notation import DESCENDING_BASE, parse_dice

PURPOSE_WORDS = {
    "attack": "Attack roll",
    "damage": "Damage",
    "binding": "Binding",
    "effect": "Effect",
    "stray": "Stray blow",
    "touch": "Touch",
    "strength": "Quick Strength",
    "psionic": "Psionics",
}


def explain(roll: Data, wrestling: bool) -> Breakdown:
    faces, modifiers = roll["faces"], roll["modifiers"]
    purpose = "Wrestling roll" if wrestling and "hit" in roll else PURPOSE_WORDS[roll["for"]]
    if not faces:
        return Breakdown((Step(f"{purpose}, with any bonus", str(roll["total"])),), roll["total"], "")
    dice = f"{purpose}, {roll['dice'].replace('-', '−')}{', typed in' if roll['supplied'] else ''}"
    steps = [Step(dice, " + ".join(map(str, faces)))]
    if bonus := parse_dice(roll["dice"]).bonus:
        steps.append(Step("Part of the dice", signed(bonus)))
    steps += [Step(each["label"], signed(each["value"]), each["rule"]) for each in modifiers]
    if "hit" in roll:
        return Breakdown(tuple(steps), roll["total"], _verdict(roll, wrestling))
    raised = roll["total"] != sum(faces) + bonus + sum(each["value"] for each in modifiers)
    return Breakdown(tuple(steps), roll["total"], "The minimum" if raised else "")


def badge(rolls: Sequence[Data]) -> str:
    """The roll that decided it, at a glance: "17 vs 13", "effect 5", or just a total."""
    for roll in rolls:
        if roll["for"] == "effect":
            return f"effect {roll['total']}"
    total = str(rolls[0]["total"]).replace("-", "−")
    return f"{total} vs {rolls[0]['against']}" if "against" in rolls[0] else total


def _verdict(roll: Data, wrestling: bool) -> str:
    result = "Hit" if roll["hit"] else "Miss"
    if (roll["faces"][0], roll["hit"]) in ((20, True), (1, False)):
        result += f" (natural {roll['faces'][0]})"
    if (against := roll.get("against")) is None:
        return result
    if "target" not in roll:
        return f"{result} against the snare's AC {against}"
    if wrestling:
        return f"{result} against {against} (AC + Strength modifier)"
    return f"{result} against AC {against} (descending {DESCENDING_BASE - against})"
