"""The stat blocks in `stat_blocks.txt`, and a summary of what was read that can be compared with their labels."""

from pathlib import Path

from tests.readers.rosters.conftest import SETTINGS
from tussle.fights.bestiary import stated_fields
from tussle.readers.rosters.roster import read_text


def _samples():
    for part in Path(__file__).with_name("stat_blocks.txt").read_text(encoding="utf-8").split("\n==== ")[1:]:
        form, _, rest = part.partition("\n")
        text, *creatures = rest.strip("\n").split("\n=> ")
        yield form, (text, creatures)


SAMPLES = dict(_samples())


def summary(entry):
    fields = stated_fields(entry.fields)

    def shown(name):
        return f"{fields[name]}{'?' * (name in fields.get('assumed', ()))}" if name in fields else "-"

    hit_points = " ".join(map(str, entry.hit_points)) or shown("hit_points")
    bonus = "?" if shown("attack_bonus").endswith("?") else f"{fields['attack_bonus']:+d}"
    numbers = (entry.copies, shown("armor_class"), shown("hit_dice"), hit_points, bonus)
    return " | ".join(map(str, (shown("name"), *numbers, fields.get("weapon", {}).get("damage", "-"))))


def summaries(text):
    findings = read_text(text, SETTINGS)
    return [*map(summary, findings.entries), *map(str, findings.unread)]
