import pytest

from tabletop.rules.people import Horse
from tabletop.rules.scene import Game
from tests.tabletop.playing import CF, CS, MF, MS, fighter, play, scene_of

ADA_STRIKES = f"{MS},{MS},{MS},{MF}"


@pytest.fixture
def lists():
    ada = fighter("Ada", horse=Horse(50, 16, 300), endurance=30)
    bo = fighter("Bo", "Kite shield", horse=Horse(40, 16, 300), endurance=30)
    return scene_of(ada, bo, game=Game.JOUST)


@pytest.mark.parametrize(("rolls", "attacker"), [(f"{MS},{MS}", "Ada"), (f"{MS},{CS}", "Bo")])
def test_h24_the_slower_knight_attacks_only_with_a_better_level(lists, rolls, attacker):
    assert f"{attacker} attacks" in play(lists, "ride-a-pass", rolls).text


def test_h25_the_shield_counts_as_plate_and_takes_the_wear(lists):
    ada, bo = lists.people
    played = play(lists, "ride-a-pass", f"{ADA_STRIKES},50,Ab,75,3,1,7,10")
    assert played.question is None
    assert [str(wound) for wound in bo.wounds] == ["M1 bruise, abdomen (left)"]
    assert (bo.weapons[-1].quality, ada.lances_broken, lists.round) == (13, 1, 2)


def test_h25_a_knight_rocked_from_the_saddle_falls_and_loses(lists):
    played = play(lists, "ride-a-pass", f"{ADA_STRIKES},1,Sk,10,4,8,1,1,18,roll-on", gait="gallop")
    assert "Bo falls 50 ft" in played.text
    assert lists.verdict == "Ada wins the joust."


def test_h25_a_shattered_lance_throws_a_splinter(lists):
    played = play(lists, "ride-a-pass", f"{ADA_STRIKES},90,Ca,80,3,2,16,1,Eyes")
    assert (str(played.question.dice), played.question.working[:5]) == ("2d6+1", "Point")


def test_h25_the_two_printed_mishaps_replace_the_matrix(lists):
    play(lists, "ride-a-pass", f"{MS},{MS},{CF},{MF},2,1,2,1")
    assert [str(knight.wounds[0]) for knight in lists.people] == ["M1 bruise, left knee"] * 2
    assert (
        "horses collide"
        in play(lists, "ride-a-pass", f"{MS},{MS},{CF},{CF},7,7,4,1,50,1,4,1,50,1").text
    )
    assert "on foot" in lists.verdict


def test_h25_three_broken_lances_send_it_to_the_ground(lists):
    lists.people[0].lances_broken = 2
    play(lists, "ride-a-pass", f"{ADA_STRIKES},90,Ca,80,3,2,10")
    assert lists.verdict.startswith("Three lances")
    assert [knight.gait for knight in lists.people] == [None, None]


def test_h25_a_chipped_lance_is_used_until_it_breaks(lists):
    def needs(*rolls):
        played = play(lists, "ride-a-pass", ",".join([f"{ADA_STRIKES},90,Ca,80,3,2", *rolls]))
        return next(line.working for line in played.lines if "lance" in line.text)

    assert [needs("9", "held"), needs("9", "held"), needs("3", "held")] == [
        f"Needs quality {quality} or less" for quality in (8, 7, 8)
    ]
