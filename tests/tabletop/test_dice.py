from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from club.refusals import Refusal
from tabletop.rules import odds
from tabletop.rules.dice import D100, d, parse
from tabletop.rules.play.making import BEST_THREE
from tabletop.rules.table import ROLL, ROLL_ON, GameTable, NeedsAnswer


@pytest.mark.parametrize(
    ("text", "tidy"),
    [
        ("3d6+2", "3d6+2"),
        (" D% ", "1d100"),
        ("1 + 4d2 + 10d6", "4d2+10d6+1"),
        ("d6−d4-1", "1d6-1d4-1"),
        ("7", "7"),
    ],
)
def test_dice_are_read_as_people_write_them(text, tidy):
    assert str(parse(text)) == tidy


@pytest.mark.parametrize(
    "text",
    [
        "",
        "d",
        "3d",
        "3d6+",
        "3d6 2",
        "2d6*2",
        "1d0",
        "101d6",
        "1d101",
        "60d6+41d4",
        "9" * 150 + "d6",
        "1d" + "9" * 150,
        "9" * 150,
        "1+" * 200 + "1",
        "٣d٦",
        "3d6\0",
        "1e9d6",
        "(3d6)d6",
    ],
)
def test_nonsense_and_huge_pools_are_refused(text):
    with pytest.raises(Refusal):
        parse(text)


@settings(max_examples=30)
@given(st.lists(st.integers(-12, 12).filter(bool), min_size=1, max_size=4), st.integers(-9, 9))
def test_the_sliding_sum_agrees_with_icepools_own_addition(sides, bonus):
    text = "".join(f"{'-' if n < 0 else '+'}1d{abs(n)}" for n in sides) + f"{bonus:+}"
    expected = sum((icepool.d(n) if n > 0 else -icepool.d(-n) for n in sides), icepool.Die([bonus]))
    assert dict(odds.distribution(parse(text))) == dict(expected)


def test_the_best_three_of_four_dice_have_their_known_odds():
    assert odds.of_totals(BEST_THREE)[18] == Fraction(21, 1296)
    assert BEST_THREE.read("1 4 5 6")[1] == 15


@pytest.mark.parametrize(("typed", "total"), [("7", 9), ("3 4", 9), ("3,4", 9), ("6+6", 14)])
def test_real_dice_are_typed_as_a_sum_or_face_by_face(typed, total):
    assert (d(2) + 2).read(typed)[1] == total


@pytest.mark.parametrize("typed", ["1", "13", "7 1", "1 2 3", "six", "", "-3"])
def test_what_the_dice_cannot_show_is_refused(typed):
    with pytest.raises(Refusal, match="from 2 to 12"):
        (d(2) + 2).read(typed)


def test_double_zero_is_a_hundred():
    assert D100.read("00")[1] == 100


def test_a_seed_fixes_the_rolls():
    def rolls(seed):
        table = GameTable(seed, [ROLL_ON])
        return [table.roll("", D100) for _ in range(5)]

    assert rolls("ford") == rolls("ford") != rolls("bridge")


def test_rolling_on_stops_at_a_ruling_and_does_not_resume_by_itself():
    table = GameTable("", [ROLL_ON, "yes"])
    table.roll("First", d(1))
    table.roll("Second", d(1))
    assert table.confirm("Go on?")
    with pytest.raises(NeedsAnswer, match="Third"):
        table.roll("Third", d(1))


def test_the_working_tells_the_apps_dice_from_real_ones():
    table = GameTable("", [ROLL, "3 4"])
    table.roll("One", d(2))
    table.roll("Two", d(2) + 1)
    assert [line.kind for line in table.lines] == ["rolled", "typed"]
    assert table.lines[1].shown == "3 4 +1 = 8"
