from fractions import Fraction

import pytest

from tabletop.rules import crafts
from tabletop.rules.success import Level, strength_multiple
from tests.tabletop.playing import CS, MF, MS, look_up


def test_p01_a_test_shows_the_odds_of_its_four_levels():
    assert look_up("skill-test", target=62).question.odds == {
        "Marginal success": Fraction(50, 100),
        "Critical success": Fraction(12, 100),
        "Marginal failure": Fraction(30, 100),
        "Critical failure": Fraction(8, 100),
    }


@pytest.mark.parametrize(
    ("level", "grades"),
    [
        ("CS", "2344556667788"),
        ("MS", "1122344555666"),
        ("MF", "1111111223344"),
        ("CF", "0000000011111"),
    ],
)
def test_h07_craft_outcomes_follow_the_table(level, grades):
    names = [
        "disaster",
        "terrible",
        "very poor",
        "poor",
        "average",
        "good",
        "very good",
        "excellent",
        "flawless",
    ]
    assert [crafts.outcome(i, Level[level]) for i in range(13)] == [names[int(g)] for g in grades]
    assert look_up("craft", CS, mastery=150).results == ["Critical success: flawless."]


def test_h08_a_fall_is_shared_whole_half_and_quarter():
    assert look_up("falling", "15,6", feet=30).results == ["Blunt impact 15, then 7, then 3."]


@pytest.mark.parametrize(
    ("own", "foe", "multiple"),
    [
        (10, 10, 5),
        (10, 14, 4),
        (10, 15, 3),
        (10, 17, 3),
        (10, 19, 2),
        (11, 21, 1),
        (10, 20, 1),
        (10, 21, 0),
    ],
)
def test_h12_the_weaker_rolls_at_a_lower_multiple(own, foe, multiple):
    assert strength_multiple(own, foe) == multiple


def test_h12_the_better_level_wins_and_a_giant_needs_no_roll():
    assert look_up("strength", f"{MS},{MF}").results == ["The first wins."]
    assert look_up("strength", first=5, second=11).results == ["The second wins."]


def test_h14_luck_holds_a_shade_over_half_the_time():
    chances = (look_up("luck", str(first)).question.odds["Lucky"] for first in range(1, 101))
    assert sum(chances) / 100 == Fraction(505, 1000)


def test_h17_a_bonus_is_no_more_than_the_rating():
    assert look_up("sharpening", blunt=0, edge=1, point=0).results[2] == "Razor: 0b 2e, quality 9."


def test_h18_making_breaking_and_mending():
    assert look_up("making", weapon="Battlesword").results == ["Battlesword: 20 days."]
    assert len(crafts.MAKING_HOURS) == 51
    assert look_up("weapon-damage", quality=11).question.odds["Loses 1 quality"] == Fraction(
        25, 216
    )
    assert look_up("repair").results == ["About 75d, and it comes back at quality 11."]


def test_h19_an_odd_move_ends_on_a_short_phase():
    assert (
        "3 of the 10 phases, of 4, 4, 2 hexes"
        in look_up("distance", move=5, pace="double move").text
    )


@pytest.mark.parametrize(
    ("day", "sky", "words"),
    [
        (2, "overcast", "New moon: −70."),
        (12, "clear", "Half moon: −20."),
        (13, "cloudy", "Full moon: −20."),
        (18, "cloudy", "Half moon: −30."),
        (28, "clear", "New moon: −40."),
    ],
)
def test_h22_darkness_follows_moon_and_sky(day, sky, words):
    assert look_up("darkness", day=day, sky=sky).results == [words]


@pytest.mark.parametrize(
    ("aim", "answers", "words"),
    [(None, "12", "K5."), ("low", "51,12", "G5 to the leg."), ("high", "45,12", "K5 to the head.")],
)
def test_h37_only_head_and_torso_wounds_can_kill(aim, answers, words):
    assert look_up("mass-injury", answers, protection=0, aim=aim).results == [words]
