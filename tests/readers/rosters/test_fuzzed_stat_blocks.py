import textwrap
import time
from operator import itemgetter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.readers.rosters.conftest import SETTINGS
from tests.readers.rosters.samples import SAMPLES
from tests.readers.rosters.test_fuzzed_rosters import assert_loads_or_is_refused
from tests.support.seeded import seeded
from tussle.readers.rosters.roster import read_text

TEXTS = [text for text, _ in SAMPLES.values()]
PIECES = st.sampled_from([*"()[],;:.\n\t+-/#*☐½²", " AC ", " HD ", " hp ", " or ", "9999999", "0", "1d0", "d", " x "])
NAMES = [("Mire Imp", "Mire Imps"), ("Bog Wolf", "Bog Wolves"), ("Reed Man", "Reed Men"), ("Harpy", "Harpies")]
FORMS = [
    "{count} {name}: AC {dac} [{ac}], HD {hd}* (hp {hp}), Att 1 × bite ({dice}), THAC0 {thac0} [{bonus:+}], ML 7",
    "In the dark wait {count} {name} (AC {dac}; HD {hd}; hp {hp}; THAC0 {thac0}; #AT 1; D {dice}; ML 8), who bite.",
    "{name} ({count}): Init +1; Atk bite {bonus:+} melee ({dice}); AC {ac}; HD {hd}d8; hp {hp}; Act 1d20; AL N.",
    "{name} x{count}\nAC {ac}, HP {hp}, ATK 1 bite {bonus:+} ({dice}), MV near, S +1, D +0, Ch -1, AL C, LV {hd}",
    "{name} ({count}): HD {hd}; HP {hp}; AC {dac}[{ac}]; Atk bite ({dice}); THAC0 {thac0}; Move 12; Save 14.",
]


@st.composite
def printed_creatures(draw):
    totals = draw(st.lists(st.integers(1, 99), min_size=1, max_size=5, unique=True))
    names, ac, bonus = draw(st.sampled_from(NAMES)), draw(st.integers(10, 24)), draw(st.integers(-1, 12))
    hd, dice = draw(st.integers(1, 20)), draw(st.sampled_from(["1d4", "2d6", "1d8+1", "3d4-1"]))
    numbers = {"ac": ac, "dac": 19 - ac, "bonus": bonus, "thac0": 19 - bonus, "hd": hd, "dice": dice}
    text = draw(st.sampled_from(FORMS)).format(
        name=names[len(totals) > 1], count=len(totals), hp=", ".join(map(str, totals)), **numbers
    )
    width = draw(st.integers(45, 150))
    wrapped = "\n".join(textwrap.fill(line, width) for line in text.split("\n"))
    return wrapped, (names[0], len(totals), totals, ac, hd, bonus, dice)


@seeded(150)
@given(st.lists(printed_creatures(), min_size=1, max_size=3))
def test_creatures_printed_in_any_form_and_wrapped_anywhere_are_read_back(creatures):
    findings = read_text("\n".join(text for text, _ in creatures), SETTINGS)
    numbers = itemgetter("armor_class", "hit_dice", "attack_bonus")
    read = [
        (fields["name"], count, list(each) or [fields["hit_points"]], *numbers(fields), fields["weapon"]["damage"])
        for _, fields, count, each, *_ in findings.entries
    ]
    assert (read, findings.unread) == ([known for _, known in creatures], [])


@seeded(150)
@given(st.sampled_from(TEXTS), st.lists(st.tuples(st.floats(0, 1), st.integers(0, 9), PIECES | st.text(max_size=3))))
def test_any_damage_to_a_stat_block_is_refused_or_gives_combatants_that_the_service_takes(read, text, changes):
    for share, length, piece in changes:
        place = int(share * len(text))
        text = text[:place] + piece + text[place + length :]
    assert_loads_or_is_refused(read, text, "room.txt")


@pytest.mark.parametrize(
    "piece",
    [
        TEXTS[0] + "\n",
        "AC 1 (",
        "hp 1, ",
        "(",
        " \t",
        "1",
        "Imp\n",
        "a ",
        "AC 5 HD 1 and then some other words. ",
        "[a]\n",
    ],
)
def test_time_grows_in_proportion_to_the_text(piece):
    def seconds(length):
        text = "Imp: AC 5, HD 1, Att " + piece * (length // len(piece))
        start = time.process_time()
        read_text(text, SETTINGS)
        return time.process_time() - start

    # Sixteen times the text would take 256 times as long if the time grew with its square.
    assert seconds(32_000) < 64 * max(seconds(2000), 0.004)
