"""An answer as lines of plain text, for a terminal."""

from collections.abc import Iterator, Mapping
from typing import Any

from tussle.odds.wording import percent

_BLOWS = {
    "attack": "attack",
    "counter": "counter-attack",
    "free_attack": "free attack",
    "automatic_hit": "automatic hit",
}


def answer_in_lines(answer: Mapping[str, Any], names: Mapping[str, str]) -> Iterator[str]:
    yield answer["summary"]
    if details := list(_clinch(answer) if "rounds" in answer else _action(answer, names)):
        yield from ("", *details)
    if averaged := [names.get(who, who) for who in answer["averaged"]]:
        yield from ("", f"Averaged over the Quick Strength of {', '.join(averaged)}, not yet rolled.")


def _action(answer: Mapping[str, Any], names: Mapping[str, str]) -> Iterator[str]:
    listed = [(row["chance"], row["text"] or f"{row['maneuver']} {row['outcome']}") for row in answer["rows"]]
    for blow in answer["blows"]:
        actor, target = (names.get(blow[party], blow[party]) for party in ("actor", "target"))
        lands = "strays onto" if blow["strayed"] else "lands on"
        listed.append((blow["chance"], f"The {_BLOWS.get(blow['cause'], 'blow')} of {actor} {lands} {target}."))
    for who, gains in answer["statuses"].items():
        listed += [(chance, f"{names.get(who, who)}: {status.replace('_', ' ')}") for status, chance in gains.items()]
    return (f"{percent(chance):>5}  {text}" for chance, text in listed)


def _clinch(answer: Mapping[str, Any]) -> Iterator[str]:
    labels, exact = answer["labels"], answer["method"] == "exact"
    cells = [
        [str(row["round"]), *(f"{row[key]:.1%}" if exact else percent(row[key]) for key in labels)]
        for row in answer["rounds"]
    ]
    rows = [["Round", *labels.values()], *cells]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    yield from ("  ".join(map(str.rjust, row, widths)) for row in rows)
    yield ""
    yield "Intents: " + ", ".join(f"{each['name']} ({each['intent']})" for each in answer["wrestlers"]) + "."
    if not exact:
        pinned = ", ".join(f"{each['name']} ({percent(each['pinned'])})" for each in answer["wrestlers"])
        yield f"Overpowered at some point: {pinned}."
        yield f"An estimate from {answer['trials']:,} simulated fights, with seed {answer['seed']}."
