"""Attacks as books print them: `2 × claw (1d4), 1 × bite (1d8)`, or `2 claws/1 bite` beside `1-4/1-4/1-8`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, repeat

from tussle.readers.guesses.words import vocabulary, words
from tussle.readers.plurals import singular
from tussle.rules.notation import DICE_PATTERN

_MOST_ATTACKS = 20
_REMARK = r"\((?:[^()]++|\([^()]*+\))*+\)"
_A_BONUS = r" ?(?:[0-9]++(?! [a-z]|[d-][0-9])|[0-9]+ (?:melee|missile|ranged|to hit|dagger|sword)|d[0-9]|deed)"
_BETWEEN_ATTACKS = re.compile(
    rf"{_REMARK}|(?P<cut>[,;&]|/(?! ?(?:round|rd)\b)|\b(?:or|and|plus)\b|(?<=.)\+(?!{_A_BONUS}))", re.IGNORECASE
)
_BETWEEN_DAMAGES = re.compile(
    rf"{_REMARK}|(?P<cut>[,;&]|/(?! ?(?:round|rd|turn|hd|hit|touch|level)\b)|\b(?:or|and)\b(?= ?[0-9(]| d[0-9])"
    r"|(?:\+|\bplus\b)(?= ?[0-9]+[d-][0-9]))",
    re.IGNORECASE,
)
_COUNT = re.compile(r"(?:[0-9]{1,2} ?(?:to|or|-) ?)?([0-9]{1,2})(?![0-9]|d[0-9])(?: ?[x×](?![a-z]))? ?", re.IGNORECASE)
_TIMES = re.compile(r" ?\(?[x×] ?([0-9]{1,2})\)?(?= |$)")
_BONUS = re.compile(r"(?:^| )([-+][0-9]{1,2})(?![0-9]|d[0-9])")
_DICE = re.compile(rf"(?<![a-z]){DICE_PATTERN}", re.IGNORECASE)
_AT_A_DISTANCE = re.compile(r"\b(?:missile(?: fire)?|ranged)\b|\((?:near|far)\)", re.IGNORECASE)
_REACH = re.compile(r"\b(?:melee|missile fire|missile|ranged|to hit)\b|\((?:close|near|far|/)+\)", re.IGNORECASE)
_NOT_NAMES = vocabulary(
    "as attack attacks below by d damage dmg each hp magic nil no none or per points pts round see special spell "
    "spells type x"
)


@dataclass(frozen=True)
class PrintedAttack:
    """`damage` is as printed, with whatever comes with it, such as "1d4 + poison"."""

    name: str
    damage: str = ""
    count: int = 1
    bonus: int | None = None
    is_missile: bool = False


def read_attacks(attacks: str, damage: str = "") -> list[PrintedAttack]:
    """Either text may be empty."""
    text = re.sub(r"\[([0-9d+ -]+)\]", r"(\1)", attacks).replace("[", "").replace("]", "")
    text = re.sub(r"(?<=[a-z]) ?([-+]) ?(?=[0-9]{1,2} (?:melee|missile|ranged))", r" \1", text)
    text = re.sub(r"\b[0-9]{1,2} ?(?:or|/) ?(?=[0-9]{1,2} ?[x×])|^[0-9]/[12]\b", "", text)
    if listed := re.fullmatch(r"[0-9]{1,2} ?\(([^()]*[a-z]{3}[^()]*)\)", text, re.IGNORECASE):
        text = listed[1] if not _DICE.search(listed[1]) else text  # Labyrinth Lord's "3 (2 claws, bite)".
    found = [_attack(piece) for _, piece in _split(text, _BETWEEN_ATTACKS)]
    return _with_damage(_sharing_damage(found), damage.replace("[", "(").replace("]", ")"))


def _split(text: str, pattern: re.Pattern[str]) -> Iterator[tuple[str, str]]:
    """Yield each piece after the separator before it. Nothing in brackets is split."""
    cuts = [found for found in pattern.finditer(text) if found["cut"]][:_MOST_ATTACKS]
    starts = [("", 0), *((cut[0].lower(), cut.end()) for cut in cuts)]
    for (separator, start), end in zip(starts, [*(cut.start() for cut in cuts), len(text)], strict=True):
        if piece := text[start:end].strip(" ."):
            yield separator, piece


def _attack(piece: str) -> PrintedAttack:
    is_missile = bool(_AT_A_DISTANCE.search(piece))
    count, rest = _without_count(_REACH.sub("", piece).strip())
    remarks = [remark[1:-1].strip() for remark in re.findall(_REMARK, rest)]
    damage = next((each for each in remarks if _DICE.search(each)), remarks[-1] if remarks else "")
    name = " ".join(re.sub(_REMARK, " ", rest).split())
    if not _DICE.search(damage) and (dice := _DICE.search(name)):  # "bite 1d6", or "1d6 bite".
        name, damage = name[: dice.start()] or _name_in(name), name[dice.start() :]
    bonuses = _BONUS.findall(name) or _BONUS.findall(damage.partition(",")[0] if damage[:1] in "+-" else "")
    is_magical = len(bonuses) == 1 and bool(re.match(r"\+[0-9] [a-z]", name))  # "+1 dagger".
    name = re.split(r"(?<=[a-z]) [-+][0-9d]|\bper\b", re.sub(r"^[-+][0-9]+|[@:()]", " ", name))[0].strip()
    bonus = int(bonuses[-1]) if bonuses and not is_magical else None
    return PrintedAttack(singular(name) if count > 1 else name, damage, count, bonus, is_missile)


def _without_count(piece: str) -> tuple[int, str]:
    """Read `2 claws`, `2 × claw` or `claw x2`."""
    found = None if _DICE.fullmatch(piece.partition(" (")[0]) else _COUNT.match(piece)
    found = found or _TIMES.search(re.split(r"\((?![x×])", piece)[0])
    return (max(1, int(found[1])), piece[: found.start()] + piece[found.end() :]) if found else (1, piece)


def _sharing_damage(attacks: Sequence[PrintedAttack]) -> list[PrintedAttack]:
    """In `1 attack, 1d6` and `+2, 1d6`, the dice belong to the piece before them."""
    joined: list[PrintedAttack] = []
    for attack in attacks:
        if joined and attack.damage and not attack.name and not joined[-1].damage:
            joined[-1] = replace(joined[-1], damage=attack.damage)
        else:
            joined.append(attack)
    return joined


def _with_damage(attacks: list[PrintedAttack], text: str) -> list[PrintedAttack]:
    """Give each damage to the attack that it names, or else to the attack in the same place."""
    pieces = list(_split(text, _BETWEEN_DAMAGES))
    named = [index for index, attack in enumerate(attacks) if _keywords(attack.name)]
    one_for_each_blow = len(pieces) >= sum(attacks[index].count for index in named) or _repeats(pieces)
    places = [index for index in named for _ in range(attacks[index].count if one_for_each_blow else 1)]
    given: dict[int, str] = {}
    owner = None
    for (separator, piece), in_order in zip(pieces, chain(places, repeat(None)), strict=False):
        keywords = _keywords(piece)
        shared = {index: len(keywords & _keywords(attacks[index].name)) for index in named if index not in given}
        owners = sorted(filter(shared.get, shared), key=lambda index: _likeness(piece, attacks[index]), reverse=True)
        if separator in ("+", "plus") and owner is not None and not owners and (in_order is None or keywords):
            given[owner] += f" + {piece}"
            continue
        if in_order is not None and (not owners or _has_only_a_rider(piece)):
            owner = in_order
        elif owners:
            owner = owners[0]
        else:
            owner = len(attacks)
            attacks = [*attacks, PrintedAttack(_name_in(piece), bonus=attacks[0].bonus if attacks else None)]
        given.setdefault(owner, piece)
    for index, damage in given.items():
        if not _DICE.search(attacks[index].damage):
            attacks[index] = replace(attacks[index], damage=damage)
    return [_named(each) for each in attacks if _keywords(each.name) or each.damage or each.bonus is not None]


def _likeness(damage: str, attack: PrintedAttack) -> float:
    """How much of the attack's name is in the damage. "3d4 dragon breath" is the breath's, not the dragon bite's."""
    return len(_keywords(damage) & _keywords(attack.name)) / len(_keywords(attack.name))


def _repeats(pieces: Sequence[tuple[str, str]]) -> bool:
    return len(pieces) > 2 and pieces[0][1] == pieces[1][1]


def _has_only_a_rider(damage: str) -> bool:
    """In `1d4 + hold`, the dice are the bite's, though the hold may be listed as an attack too."""
    own, plus, _ = re.sub(r"\+ ?[0-9]+", "", damage).partition("+")
    return bool(plus) and not _keywords(own)


def _keywords(text: str) -> set[str]:
    return {singular(word) for word in words(text)} - _NOT_NAMES


def _name_in(damage: str) -> str:
    """Find the name in `1-6 (spear)` or `1d8 by weapon`. What follows a plus is an effect, and not a name."""
    own = re.split(r"\+(?! ?[0-9]+(?! [A-Z]))|\bplus\b|\band\b", damage)[0]
    name = [word for word in words(own) if word not in _NOT_NAMES]
    is_a_name = len(name) < 4 and ("weapon" in name or _DICE.search(own))
    return " ".join([word for word in name if word != "weapon"] or name) if is_a_name else ""


def _named(attack: PrintedAttack) -> PrintedAttack:
    if not _keywords(attack.name):
        return replace(attack, name="weapon" if "weapon" in attack.damage.lower() else "")
    return attack
