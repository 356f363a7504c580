import pytest

from club.refusals import Refusal
from tabletop.rules.injury import Condition, Wound
from tests.tabletop.playing import CS, MF, MS, fighter, play, scene_of


def patient(*wounds, **fields):
    ada = fighter("Ada", wounds=list(wounds), **fields)
    return scene_of(ada), ada


def bleeder():
    return Wound("G4", "cut", "leg", bleeding=True)


@pytest.mark.parametrize(
    ("answers", "condition"), [("11", "unconscious"), ("10,11", "in shock"), ("10,10", "awake")]
)
def test_h13_waking_takes_one_roll_and_staying_out_of_shock_another(answers, condition):
    scene, ada = patient(Wound("S2", "cut", ""), condition=Condition.UNCONSCIOUS)
    play(scene, "wake", answers)
    assert ada.condition == condition


@pytest.mark.parametrize(
    ("minutes", "condition"), [(5, "awake"), (6, "in shock"), (9, "in a coma"), (12, "dead")]
)
def test_h30_blood_loss_brings_shock_then_coma_then_death(minutes, condition):
    scene, ada = patient(bleeder(), bleeder())
    play(scene, "minutes", minutes=minutes)
    assert ada.condition == condition


def test_h30_each_bleeder_counts_if_the_game_master_says_so():
    scene, ada = patient(bleeder(), bleeder())
    play(scene, "minutes", each=True)
    assert ada.blood_lost == 2


@pytest.mark.parametrize(("roll", "after"), [(CS, (False, 0)), (MS, (False, 1)), (MF, (True, 0))])
def test_h30_a_marginal_success_stops_the_blood_at_a_cost(roll, after):
    scene, ada = patient(bleeder())
    play(scene, "stanch", roll)
    assert (ada.is_bleeding, ada.blood_lost) == after


def test_h31_five_points_heal_a_level_and_the_target_is_asked_for():
    scene, ada = patient(Wound("M1", "cut", "", points=3), Wound("S2", "cut", ""))
    assert "core rules" in play(scene, "heal").question.why
    play(scene, "heal", f"50,{CS},40,{MS}")
    assert ada.wounds == [Wound("S2", "cut", "", points=1, healing_target=40)]
    assert play(scene, "heal").question.suggested == "40"


def test_h31_nobody_heals_while_bleeding():
    with pytest.raises(Refusal, match="still bleeding"):
        play(patient(bleeder())[0], "heal")


@pytest.mark.parametrize(
    ("answers", "level", "condition"),
    [("12", 0, "awake"), ("13,6,6", 1, "awake"), ("25,11", 2, "dead"), ("25,1,6", 2, "awake")],
)
def test_h09_hunger_injures_by_multiples_of_endurance(answers, level, condition):
    scene, ada = patient(hunger=[6, 6])
    assert play(scene, "eat", answers, water=False).question is None
    assert (ada.malnutrition, ada.condition) == (level, condition)


def test_h09_only_the_worst_level_is_kept_and_a_failed_shock_roll_is_a_coma():
    scene, ada = patient(malnutrition=7)
    play(scene, "eat", "1,1,6")
    assert (ada.malnutrition, ada.condition) == (7, Condition.COMA)


@pytest.mark.parametrize(("level", "left"), [(2, (1, 1)), (1, (0, 0))])
def test_h31_spare_healing_points_are_lost_when_malnutrition_is_cured(level, left):
    scene, ada = patient(malnutrition=level, malnutrition_points=4)
    play(scene, "heal", f"50,{CS}")
    assert (ada.malnutrition, ada.malnutrition_points) == left


def test_h08_a_fall_wounds_each_place_through_its_armour():
    scene, ada = patient(endurance=30)
    play(scene, "fall", "9,4,50,3,90,1")
    assert [str(wound) for wound in ada.wounds] == ["S3 bruise, torso", "M1 bruise, leg"]


def test_h37_a_blast_gives_six_wounds_at_most():
    scene, ada = patient(endurance=30)
    play(scene, "blast", "roll-on", dice="2")
    assert [wound.code for wound in ada.wounds] == ["M1"] * 6


def test_h18_a_failed_damage_check_takes_the_edge_off_and_a_repair_keeps_the_lower_quality():
    scene = scene_of(fighter("Ada", "Broadsword"))
    sword = scene.people[0].weapons[-1]
    play(scene, "sharpen")
    play(scene, "damage-weapon", "12")
    assert (sword.quality, sword.impact.edge, sword.broken) == (10, 5, False)
    play(scene, "damage-weapon", "12")
    assert sword.broken
    play(scene, "mend-weapon", quality=14)
    assert (sword.quality, sword.broken) == (10, False)
