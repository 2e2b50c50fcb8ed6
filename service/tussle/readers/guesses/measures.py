"""A size from the height, length or comparison that a description prints."""

import re
from bisect import bisect_right

from tussle.readers.guesses.species import SIZE_OF, SLENDER
from tussle.readers.guesses.words import NUMBER_WORDS, known_as, mentions, noun_phrase, prose
from tussle.rules import SIZES

# The least number of feet for each size from small up.
_BY_HEIGHT = (2, 4.1, 7.5, 14, 25)
_BY_LENGTH = (2, 4, 8, 16, 40)
# In pounds. A long tail does not make a light beast large, and a low back does not make a heavy one medium.
_LIGHT, _HEAVY = 250, 800
_SLENDER_SCALE = 0.67  # A snake has less bulk than another beast of its length.
_SHOULDER_SCALE = 2  # A beast's length, from its height at the shoulder.

_NUMBER = rf"(?:\d{{1,3}}(?:\.\d|½)?|{'|'.join(NUMBER_WORDS)})"
_FEET = r"['′]|f(?:ee|oo)t|ft\.?"
_MEASURE = re.compile(
    rf"(?<![\w.])(?:(?P<least>{_NUMBER}) ?(?:{_FEET})? ?(?:-|to|and|or) ?)?(?P<most>{_NUMBER})[ -]?"
    rf"(?:(?:{_FEET})(?: ?(?P<inches>\d{{1,2}}) ?(?:[\"”]|inches))?|(?P<small>inch(?:es)?|[\"”]))(?: or (?:more|so))?"
    r"[ -](?:(?P<shoulder>(?:tall |high )?at the shoulder)|(?P<long>long|in length)|tall|high|in height|on a side)\b"
)
_WEIGHT = re.compile(r"\bweigh\w*[^.;]{0,40}?(?<![\d,])(\d{1,3}(?:,?\d{3})?) (?:pounds|lbs?)\b")
_NOUN_FIRST = re.compile(rf"\b(height|length)s? of (?:about |around |over |up to )?(\d{{1,3}} ?(?:{_FEET}))")
_PARTS = (
    r"(?:arm|antenna|beak|blast|bolt|breath|claw|cloud|cone|fang|horn|jet|leg|limb|line|mantle|neck|path|proboscis|spike"
    r"|spine|stinger|stream|strand|tail|talon|teeth|tendril|tentacle|tongue|tunnel|tusk|wall|web|wing)e?s?\b"
)
_OF_A_PART_BEFORE = re.compile(rf"\b{_PARTS}(?:,? \(?(?!and\b)[\w-]+){{0,5}},? \(?$|\b(?:leap|jump)")
_OF_A_PART_AFTER = re.compile(
    rf"(?: (?!(?:and|with|from|including)\b)[\w-]+)? {_PARTS}|.{{0,14}}\bwide\b.{{0,12}}{_PARTS}"
)
_COMPARISON = re.compile(r"\b([a-z]+)-sized\b|\b(?:size of|(?:large|big) as) an? (?:small |large |great )?([a-z]+)")
_COMPARED = SIZE_OF | {"cat": "tiny", "rat": "tiny", "child": "small", "dog": "small", "house": "huge"}
_ABOUT_ITSELF = re.compile(r"(?:it|they|these|this|adults?|males?|(?:an?|the) (?:adult|average|mature|typical))\b")


def printed_size(title: str, description: str) -> str | None:
    """A description may cover a whole family, so a sentence that has more of this creature's name is preferred."""
    name = noun_phrase(title)
    found = []
    relatives = "|".join(word for word in ("giant", "huge", "large", "normal", "common") if word not in name)
    clauses = (clause for sentence in prose(description) for clause in re.split(r"; |, while ", sentence))
    for place, sentence in enumerate(clauses):
        if name and place and re.search(rf"\b(?:{relatives}) (?:{name[-1]}|variet|ones|version)", sentence):
            continue
        naming = sum(bool(re.search(rf"\b{word}(?:e?s)?\b", sentence)) for word in name)
        if place < 2 or naming or _ABOUT_ITSELF.match(sentence):
            measured = _measured(sentence, mentions(name[-1:], SLENDER))
            if size := measured or (_compared(sentence) if place == 0 else None):
                found.append((naming == len(name), bool(measured), -place, size))
    return max(found)[-1] if found else None


def _measured(sentence: str, slender: bool) -> str | None:
    """Of "3 feet tall and 5 feet long", the measure that gives the larger size counts."""
    sentence = _NOUN_FIRST.sub(lambda found: f"{found[2]} in {found[1]}", sentence)
    sizes: dict[str, int] = {}
    for measure in _MEASURE.finditer(sentence):
        if _OF_A_PART_BEFORE.search(sentence[: measure.start()]) or _OF_A_PART_AFTER.match(sentence, measure.end()):
            continue
        feet = (_number(measure["least"] or measure["most"]) + _number(measure["most"])) / 2
        feet = feet / 12 if measure["small"] else feet + int(measure["inches"] or 0) / 12
        if measure["shoulder"]:
            sizes.setdefault("length", bisect_right(_BY_LENGTH, feet * _SHOULDER_SCALE))
        elif measure["long"]:
            sizes.setdefault("length", bisect_right(_BY_LENGTH, feet * _SLENDER_SCALE if slender else feet))
        else:
            sizes.setdefault("height", bisect_right(_BY_HEIGHT, feet))
    size = SIZES[max(sizes.values())] if sizes else None
    weight = _WEIGHT.search(sentence)
    pounds = int(weight[1].replace(",", "")) if weight else None
    if pounds and size == "large" and pounds <= _LIGHT and not slender:
        return "medium"
    return "large" if pounds and size == "medium" and pounds >= _HEAVY else size


def _compared(sentence: str) -> str | None:
    comparison = _COMPARISON.search(sentence)
    other = comparison and known_as(comparison[1] or comparison[2], _COMPARED)
    return _COMPARED[other] if other else None


def _number(written: str) -> float:
    return NUMBER_WORDS.get(written) or float(written.replace("½", ".5"))
