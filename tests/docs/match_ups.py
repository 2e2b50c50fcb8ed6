"""The tables in docs/playing/odds.md. `python -m tests.docs.match_ups` writes them again."""

import re

from tests.docs.pages import DOCS
from tussle.cli.odds.arguments import SAMPLES, as_entries, read_combatant
from tussle.odds import duel_odds, pile_odds
from tussle.odds.wording import percent
from tussle.rules import Encounter
from tussle.rules.options import RULE_SETS

PAGE = DOCS / "playing" / "odds.md"
ROUNDS, TRIALS = 10, 1000
MATCH_UPS = {
    "Man and man": ("man man", {}),
    "Man and man, who tries to escape": ("man man", {"man 2": "escape"}),
    "Man and goblin": ("man goblin", {}),
    "Man and orc": ("man orc", {}),
    "Champion and orc": ("champion orc", {}),
    "Man and ogre": ("man ogre", {}),
    "Champion and ogre": ("champion ogre", {}),
    "Halfling and giant": ("halfling giant", {}),
    "Two men and an orc": ("man man orc", {}),
    "Three men and an ogre": ("man man man ogre", {}),
}

_GENERATED = re.compile(r"(?<=<!-- generated -->\n).*(?=<!-- end of generated -->)", re.DOTALL)


def _table(heading, rows):
    return [f"| {' | '.join(cells)} |" for cells in (heading, ["---"] * len(heading), *rows)]


def _row(label, rule_set):
    typed, intents = MATCH_UPS[label]
    entries = as_entries(map(read_combatant, typed.split()))
    *grabbers, target = (entry["id"] for entry in entries)
    ask = {"combatants": entries, "intents": intents, "rounds": ROUNDS, "rulings": {"rule_set": rule_set}}
    if len(grabbers) == 1:
        return [label, *map(percent, duel_odds(Encounter(), grabbers[0], target, **ask).rounds[-1])]
    odds = pile_odds(Encounter(), target, joining=grabbers, trials=TRIALS, **ask)
    pins, pinned, *rest = map(percent, odds.rounds[-1])
    one_or_all = f"one man {percent(odds.pinned[grabbers[0]])}, all {pinned}"
    return [f"{label} (estimate, ±{odds.margin:.1%})", pins, one_or_all, *rest]


def _sample(name, stats):
    shown = stats.get("size", "medium"), stats.get("hit_dice", 1), stats.get("strength", "Quick"), stats["armor_class"]
    return [f"`{name}`", *map(str, shown), f"{stats['attack_bonus']:+}"]


def generate():
    lines = []
    for name, rule_set in RULE_SETS.items():
        heading = [rule_set.label, "First pins", "First is pinned", "Both", "Clinch ends", "Undecided"]
        lines += ["", *_table(heading, [_row(label, name) for label in MATCH_UPS])]
    heading = ["Wrestler", "Size", "Hit Dice", "Strength", "Armour class", "Attack bonus"]
    return "\n".join([*lines, "", *_table(heading, [_sample(*each) for each in SAMPLES.items()]), "", ""])


def fresh_page():
    page, found = _GENERATED.subn(lambda _: generate(), PAGE.read_text(encoding="utf-8"))
    assert found == 1
    return page


if __name__ == "__main__":
    PAGE.write_text(fresh_page(), encoding="utf-8", newline="\n")
