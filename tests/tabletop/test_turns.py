"""Whose turn it is, who has the advantage, and what a blow does to a rider."""

import pytest

from tabletop.rules.injury import Condition
from tabletop.rules.scene import Game
from tabletop.rules.situation import Gait, Posture
from tests.tabletop.playing import CF, CS, MF, MS, fighter, play, scene_of

TORSO = "50"
COUNTERED = f"counterstrike Broadsword,{MF},{CS}"


def melee(game=Game.HARN, **fields):
    people = [fighter(name, "Broadsword", **fields) for name in ("Ada", "Bo", "Cy")]
    return scene_of(*people, game=game), *people


@pytest.mark.parametrize("shock", ["2", "12"], ids=["slowed", "knocked out"])
def test_a_fighter_wounded_on_their_own_turn_costs_nobody_else_theirs(shock):
    scene, ada, bo, _ = melee(endurance=10)
    play(scene, "attack", f"{COUNTERED},D1,{TORSO},1,{shock}")
    assert (scene.order[-1], scene.current) == (ada, ada)
    play(scene, "end-turn")
    assert (scene.current, scene.acted) == (bo, [ada.id])


def test_the_turn_passes_on_when_its_fighter_leaves():
    scene, *_, cy = melee()
    play(scene, "end-turn")
    play(scene, "leave", by=1)
    assert scene.current is cy


@pytest.mark.parametrize(("shocks", "advantage"), [((2, 2), None), ((2, 12), 1), ((12, 2), 2)])
def test_h27_when_both_strike_a_failed_shock_roll_gives_the_advantage(shocks, advantage):
    scene, *_ = melee(endurance=10)
    play(scene, "attack", f"{COUNTERED},B1,{TORSO},1,{shocks[0]},{TORSO},1,{shocks[1]}")
    assert scene.advantage == advantage


@pytest.mark.parametrize(("roll", "advantage"), [("12", None), ("13", 2)])
def test_h27_a_failed_weapon_damage_check_gives_the_advantage(roll, advantage):
    scene, *_ = melee()
    play(scene, "damage-weapon", roll, foe="Bo")
    assert scene.advantage == advantage


def test_h04_role_play_points_can_be_spent_on_any_test():
    scene, ada, *_ = melee()
    ada.role_play_points = 3
    assert play(scene, "contest", f"2,{MF},{MS}").results == ["Ada wins."]
    assert ada.role_play_points == 1


def test_h16_a_shield_leaves_one_hand_for_a_two_handed_weapon():
    scene = scene_of(fighter("Ada", "Spear"))
    play(scene, "take-weapon", weapon="Kite shield")
    play(scene, "add-fighter", name="Bo", weapon="Battlesword", shield=True)
    assert [person.ready_weapons[0].hand_penalty for person in scene.people] == [10, 20]


@pytest.mark.parametrize(("game", "dodges"), [(Game.PENDRAGON, (60, 60)), (Game.HARN, (60, 80))])
def test_p07_posture_shifts_a_defence_in_harnmaster_alone(game, dodges):
    scene, _, bo, _ = melee(game)
    bo.posture = Posture.PRONE
    assert dodges == tuple(play(scene, "attack", f"dodge,{MS}", by=by).target for by in (0, 1))


def test_p08_a_rider_who_is_knocked_out_takes_the_fall():
    scene, _, bo, _ = melee(endurance=10)
    bo.gait = Gait.GALLOP
    played = play(scene, "attack", f"ignore,{MS},A1,{TORSO},1,12,{TORSO}")
    assert (bo.condition, str(played.question.dice)) == (Condition.UNCONSCIOUS, "5d6")


def test_p08_a_rider_who_stumbles_takes_the_fall():
    scene, ada, *_ = melee()
    ada.gait = Gait.TROT
    assert str(play(scene, "attack", f"dodge,{CF},{MS},AS,18,{TORSO}").question.dice) == "3d6"


def test_p09_the_ground_does_not_knock_back_a_knight_who_has_fallen():
    scene, ada, *_ = melee(Game.PENDRAGON, size=10, endurance=30)
    ada.gait = Gait.TROT
    played = play(scene, "hit", f"{TORSO},3,{TORSO},12,3", dice="11", aspect="blunt")
    assert (played.question, played.text.count("knocked back"), len(ada.wounds)) == (None, 1, 2)
