"""Reading every stat block in a text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tussle.readers.guesses.creature import Trait
from tussle.readers.plurals import is_plural, singular
from tussle.readers.rosters.counts import Counted, counted_name, entry_of
from tussle.readers.rosters.guessing import put
from tussle.readers.rosters.records import Entry, Findings, RosterError, Row
from tussle.readers.rosters.stat_blocks.blocks import ARMOUR, TOUGHNESS, Block, find_blocks
from tussle.readers.rosters.stat_blocks.fields import hit_points_in, read_fields
from tussle.readers.rosters.stat_blocks.names import MOST_CHARACTERS_BEFORE, find_name
from tussle.readers.rosters.stat_blocks.phrases import Naming
from tussle.readers.rosters.stat_blocks.tidying import TICK_BOX, tidy
from tussle.readers.text import fit_name, squash
from tussle.rules.sheet import Sheet

MOST_BLOCKS = 1000

_ATTACKS = frozenset({"attacks", "damage", "thac0"})
_MOST_CHARACTERS_AFTER = 3000
_TRAIT = re.compile(r"(?:^|(?<=\. ))([A-Z][\w'-]*(?: [\w'-]+){0,3}:|[A-Z][\w'-]*(?: [A-Z][\w'-]*){0,2}\.) ", re.M)
_TWO_COLUMNS = re.compile(r"-?[0-9][^\s,]*(?: [(\[][^()\[\]]*[)\]])?\s-?[0-9]")
# Hit Dice such as `1 to 3` or `6/9`, beside which a list of hit points is for one creature at each strength.
_SEVERAL_STRENGTHS = re.compile(r"[0-9]+ to [0-9]|[0-9]+/[0-9]+/|[3-9]/[5-9]|[0-9]+/[0-9]{2}")
_KIND = r"[\w'-]+(?: [\w'-]+){0,2}(?: \([0-9]+\))?"
_TWO_KINDS = re.compile(rf"({_KIND}) and (?:(an?|the|his|her|its|their) )?({_KIND}): *")
_NAMELESS = Naming(Counted("Creature"), 0, sure=False)


class _Named(NamedTuple):
    """`start` is where the creature's own text begins, and `line` is the number of the block's first line."""

    block: Block
    naming: Naming
    start: int
    line: int


def read_stat_blocks(text: str, ac: str | None) -> Findings:
    """`ac` says which way an armour class of one number runs. Without it, the rest of each block decides."""
    text, findings = tidy(text), Findings()
    blocks = _creature_blocks(text)
    if len(blocks) > MOST_BLOCKS:
        raise RosterError(f"There are more than {MOST_BLOCKS:,} stat blocks here. Take them a part at a time.")
    found = list(_named(text, blocks))
    earlier: dict[str, Block] = {}
    for index, each in enumerate(found):
        name = each.naming.counted.name
        end = found[index + 1].start if index + 1 < len(found) else len(text)
        with findings.attempt(f"line {each.line}, {name[:60]}"):
            known = earlier.get(squash(singular(name)))
            if known and index and known is found[index - 1].block and _repeats(each, found[index - 1]):
                continue
            block = _completed(each.block, known)
            earlier[squash(singular(name))] = block
            for variant in _variants(each._replace(block=block), text):
                findings.entries += [_entry(kind, text, end, ac, findings.notes) for kind in _sharers(variant, text)]
    return findings


def _creature_blocks(text: str) -> list[Block]:
    """Leave out what is only a mention, such as a door's armour class or a trap's damage."""
    blocks: list[Block] = []
    for block in find_blocks(text):
        has_tick_boxes = TICK_BOX in block.values.get("hp", "") and block.labels == 1
        if has_tick_boxes and blocks and "hp" not in blocks[-1].values:
            blocks[-1] = replace(blocks[-1], values=blocks[-1].values | block.values)
        elif blocks and _is_in_a_description(block, text):
            continue
        elif block.has(ARMOUR | {"hd", "hp"}) and (block.labels > 1 or _is_hit_points_alone(block, text)):
            blocks.append(block)
    return blocks


def _is_in_a_description(block: Block, text: str) -> bool:
    """A monster's description may say "their leader has AC 5 and HD 3"."""
    before = text[max(0, block.start - 12) : block.start]
    return (
        not block.has(_ATTACKS)
        and bool(re.search(r"\b(?:has|have|is|are|with|as|an?|to)\s\Z", before))
        and " and " in block.text
    )


def _is_hit_points_alone(block: Block, text: str) -> bool:
    return "hp" in block.values and text[max(0, block.start - 2) : block.start].endswith(("(", ": "))


def _named(text: str, blocks: Sequence[Block]) -> Iterator[_Named]:
    end, counted_to, line = 0, 0, 1
    for block in blocks:
        start = max(end, block.start - MOST_CHARACTERS_BEFORE)
        before = text[start : block.start]
        if "name" in block.values:
            naming = Naming(counted_name(block.values["name"]), len(before), is_heading=True)
        else:
            naming = find_name(before, len(hit_points_in(block.values))) or _NAMELESS._replace(start=len(before))
        line += text.count("\n", counted_to, block.start)
        end, counted_to = block.end, block.start
        yield _Named(block, naming, start + naming.start, line)


def _repeats(this: _Named, previous: _Named) -> bool:
    """Swords & Wizardry prints each monster's block, and then the same again on one line."""
    same = all(
        squash(this.block.values.get(name, "a")) == squash(previous.block.values.get(name, "b"))
        for name in ("ac", "hd")
    )
    is_an_encounter = this.naming.counted.number or "hp" in this.block.values
    return same and previous.naming.is_heading and not this.naming.is_heading and not is_an_encounter


def _completed(block: Block, earlier: Block | None) -> Block:
    """Adventures often give a creature's numbers once, and after that only its hit points."""
    if block.has(ARMOUR) and block.has(TOUGHNESS | _ATTACKS):
        return block
    if earlier:
        return replace(block, values=earlier.values | block.values, text=f"{earlier.text} {block.text}"[:2000])
    if block.has(TOUGHNESS) and block.has(_ATTACKS):
        return block
    missing = "Hit Dice or hit points" if block.has(ARMOUR) else "armour class"
    raise RosterError(f'It has no {missing}. Write it like "Goblin: AC 6 [13], HD 1-1, Att 1 × spear (1d6)".')


def _variants(named: _Named, text: str) -> Iterator[_Named]:
    """A table may have a column for each of several creatures, with their names in the row above."""
    rows = {name: value.split("\t") for name, value in named.block.values.items()}
    width = len(rows.get("hd", [""]))
    above = text[max(named.start, named.block.start - 400) : named.block.start].strip().split("\n")
    headings = above[-1].split("\t")[-width:]
    if width == 1 or len(headings) != width:
        yield named
        return
    title = find_name(text[max(0, named.start - MOST_CHARACTERS_BEFORE) : named.start], 0)
    family = named.naming.counted.name if len(above) > 1 else title.counted.name if title else ""
    for column, heading in enumerate(headings):
        own = {name: cells[column if len(cells) == width else 0] for name, cells in rows.items()}
        name = heading if squash(singular(family)) in squash(heading) else f"{family}, {heading}"
        naming = named.naming._replace(counted=Counted(name))
        yield named._replace(block=replace(named.block, values=own), naming=naming)


def _sharers(named: _Named, text: str) -> list[_Named]:
    """Two kinds share the block of "Orc chief and 4 guards:", but "3 black and white snakes:" are one kind."""
    line = text[max(0, named.block.start - 100) : named.block.start].rstrip().rpartition("\n")[2]
    if not (found := _TWO_KINDS.fullmatch(line)):
        return [named]
    if not (found[2] or found[3][0].isdigit() or found[1].endswith(")") or is_plural(found[1])):
        return [named._replace(naming=named.naming._replace(counted=counted_name(line.rstrip(": ")), sure=True))]
    kinds = [counted_name(found[1]), counted_name(found[3])]
    totals, first = hit_points_in(named.block.values), kinds[0].number or 1
    shares = (totals[:first], totals[first:]) if len(totals) > first else (totals, totals[:1])
    blocks = [replace(named.block, values=named.block.values | {"hp": ", ".join(map(str, each))}) for each in shares]
    return [
        named._replace(block=block if totals else named.block, naming=named.naming._replace(counted=kind, sure=True))
        for kind, block in zip(kinds, blocks, strict=True)
    ]


def _entry(named: _Named, text: str, end: int, ac: str | None, notes: list[str]) -> Entry:
    block, naming = named.block, named.naming
    fields: Row = {}
    has_columns = all(_TWO_COLUMNS.match(block.values.get(name, "")) for name in ("ac", "hd"))
    put(fields, "name", _as_a_name(naming.counted.name), sure=naming.sure and not has_columns)
    if has_columns:
        notes.append(f"{fields['name']}: the block has several columns, and only the first was read.")
    fields["kind"] = "monster"
    counted, totals = naming.counted, hit_points_in(block.values)
    if counted.number is None and _SEVERAL_STRENGTHS.match(block.values.get("hd", block.values.get("level", ""))):
        counted = counted._replace(number=1)
    entry = entry_of(f"line {named.line}", fields, counted, totals, notes)
    after = text[block.end : min(end, block.end + _MOST_CHARACTERS_AFTER)]
    traits, loose = _traits(after)
    above = text[named.start : block.start].partition("\n")[2]
    description = " ".join(f"{above} {loose}".split()) if naming.is_heading else ""
    read_fields(fields, block.values, block.text, traits, description, ac)
    Sheet("stat block").merged(fields)
    return entry


def _as_a_name(name: str) -> str:
    name = " ".join(fit_name(name).split()).strip("\"' ,") or _NAMELESS.counted.name
    if name.isupper() and len(name) > 2:
        name = re.sub(r"(?<=[\w'])\w+|(?<= )(?:OF|THE)\b", lambda rest: rest[0].lower(), name)
    return name[0].upper() + name[1:] if len(name[0].upper()) == 1 else name


def _traits(after: str) -> tuple[list[Trait], str]:
    """Split the text after a block into its named abilities, such as "Constriction: …", and what comes before them."""
    loose, *pieces = _TRAIT.split(after.partition("\n#")[0].lstrip(" .)"))
    named = zip(pieces[::2], pieces[1::2], strict=True)
    return [Trait(name[:-1], " ".join(words.split())) for name, words in named], loose
