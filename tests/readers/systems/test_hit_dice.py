import pytest

from tests.support.sheets import ose_monster, read


def hit_dice(written, hit_points=20):
    monster = read("ose", ose_monster({"hp.hd": written, "hp.max": hit_points}))
    return monster["hit_dice"], "hit_dice" in monster["assumed"]


@pytest.mark.parametrize(
    ("written", "count"),
    [
        *[("4d8+1", 4), ("1d8-1", 1), ("6d8 + 3", 6), ("10d8-10", 10), ("2d6", 2), ("4d9 + 2", 4), ("7D10", 7)],
        *[("1d4", 0.5), ("1d4 hp", 0.5), ("1d8/2", 0.5), ("1d8 / 2", 0.5), ("1/2", 0.5), ("½", 0.5), (0.5, 0.5)],
        *[("6hd", 6), ("0", 0), ("5", 5), (5, 5), ("4+1", 4), ("1−1", 1), ("9**", 9), ("10 + 1d4hp", 10), ("d8", 1)],
    ],
)
def test_hit_dice_are_read_as_sheets_write_them(written, count):
    assert hit_dice(written) == (count, False)


@pytest.mark.parametrize(
    ("written", "count"),
    [("1d1", 0.5), ("1d2 hp", 0.5), ("1d6", 1), ("1d4+9", 1), ("(1d6+2)d8", 5), ("3 to 5", 3), ("45 hp", 10)],
)
def test_doubtful_hit_dice_are_a_guess(written, count):
    assert hit_dice(written) == (count, True)


@pytest.mark.parametrize("written", ["", None, "many", [], True])
def test_unreadable_hit_dice_are_guessed_from_the_hit_points(written):
    assert hit_dice(written, hit_points=27) == (6, True)


def test_a_bare_one_is_a_hit_point_or_a_hit_die_as_the_hit_points_tell():
    assert hit_dice("1", hit_points=1) == (0.5, True)
    assert hit_dice("1", hit_points=4) == (1, False)


def test_hit_dice_beyond_the_rules_limit_are_cut_to_it_and_declared():
    assert hit_dice("5000d8") == (1000, True)
