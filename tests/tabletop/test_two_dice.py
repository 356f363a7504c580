import pytest

from club.refusals import Refusal
from tabletop.rules.scene import Game
from tabletop.rules.two_dice import ArmourLayer, require_legal_layers
from tests.tabletop.playing import play, scene_of

HIT = "7,yes"
THROWN = "stone or other blunt missile"


def fight(attacker=None, **defender):
    scene = scene_of(game=Game.TWO_DICE)
    play(scene, "add-two-dice-fighter", name="Ada", survival=20, **attacker or {})
    play(
        scene,
        "add-two-dice-fighter",
        name="Bo",
        survival=20,
        **{"strength": 9, "agility": 5} | defender,
    )
    return scene, scene.people[1].arms


def test_d01_either_weapon_or_the_shield_deals_the_damage():
    scene, _ = fight(
        {"second_weapon": "Maul, hammer or mace", "shield": "small", "material": "wicker or hide"}
    )
    weapons = ("Sword or axe", "Maul, hammer or mace", "Shield")
    assert [str(play(scene, "blow", HIT, weapon=w).question.dice) for w in weapons] == [
        "2d6",
        "1d6+4",
        "1d3",
    ]


def test_d02_bare_hands_deal_a_third_of_a_die():
    scene, bo = fight({"weapon": "Bare hands"})
    play(scene, "blow", f"{HIT},6")
    assert bo.survival == 18


@pytest.mark.parametrize(
    ("answers", "left"), [("11,8,yes", 20), ("12,8,yes,5", 15), ("7,3,no,yes,5", 15)]
)
def test_d03_a_defensive_success_stops_all_but_a_twelve(answers, left):
    scene, bo = fight()
    assert play(scene, "blow", answers, defensive=True).question is None
    assert bo.survival == left


def test_the_last_ruling_on_the_same_roll_is_suggested():
    scene, _ = fight()
    play(scene, "blow", "5,no")
    assert [play(scene, "blow", roll).question.suggested for roll in "56"] == ["no", ""]


@pytest.mark.parametrize("roll", ["2", "12"])
def test_the_effects_of_two_and_twelve_are_asked_for(roll):
    assert "effects of 2 and 12" in play(fight()[0], "blow", roll).question.why


@pytest.mark.parametrize(
    ("size", "target", "uses"), [("large", 9, 3), ("medium", 9, 2), ("small", 5, 1)]
)
def test_d04_a_shield_catches_by_its_size_until_its_uses_are_spent(size, target, uses):
    scene, bo = fight(shield=size)
    for _ in range(uses):
        assert f"Needs {target} or less" in [
            line.working for line in play(scene, "blow", f"{HIT},2,1,2").lines
        ]
    assert play(scene, "blow", HIT).question.label == "Damage"
    play(scene, "end-round")
    assert bo.uses_left == uses


def test_d05_a_shield_wears_out_but_not_from_arrows():
    scene, bo = fight(shield="large", material="wicker or hide")
    play(scene, "shoot", f"{HIT},2,6,6")
    play(scene, "blow", f"{HIT},2,6,7")
    assert (bo.wear, bo.has_shield) == (6, True)
    play(scene, "blow", f"{HIT},2,4,4")
    assert not bo.has_shield


@pytest.mark.parametrize(
    ("material", "asks"), [("bronze", "How much damage?"), ("heavy steel", "Bo’s shield")]
)
def test_d05_only_heavy_steel_meets_a_gunshot(material, asks):
    scene, _ = fight(shield="medium", material=material)
    assert play(scene, "shoot", HIT, missile="gunshot").question.label == asks


@pytest.mark.parametrize("figures", [{"shield": "large"}, {"shield": "small", "strength": 8}])
def test_d05_heavy_steel_is_limited(figures):
    with pytest.raises(Refusal, match="steel"):
        fight(material="heavy steel", **figures)


@pytest.mark.parametrize("names", ["FULL_PLATE PADDED", "HIDE MAIL", "CURED MAIL", "CURED PADDED"])
def test_d06_some_layers_cannot_be_combined(names):
    with pytest.raises(Refusal):
        require_legal_layers([ArmourLayer[name] for name in names.split()])


@pytest.mark.parametrize(("armour", "left"), [("3", 14), ("12", 20)])
def test_d07_shield_and_armour_come_off_the_damage_down_to_nothing(armour, left):
    scene, bo = fight(shield="large", armour="mail", padding=True, partial_plate=True)
    play(scene, "blow", f"{HIT},9,2,11,{armour}")
    assert (str(bo.armour), bo.survival) == ("2d3+1d6", left)


def test_a_fighter_cut_down_still_strikes_until_the_round_ends():
    scene, _ = fight()
    play(scene, "survive", by=1, change=-20)
    assert scene.people[1].can_act
    play(scene, "end-round")
    assert not scene.people[1].can_act


@pytest.mark.parametrize(("action", "inputs"), [("blow", {}), ("shoot", {"missile": THROWN})])
def test_d05_a_shield_wears_only_by_the_points_that_it_stops(action, inputs):
    scene, bo = fight({"weapon": "Knife or truncheon"}, shield="large")
    play(scene, action, f"{HIT},2,6,1", **inputs)
    assert (bo.wear, bo.survival) == (1, 20)


@pytest.mark.parametrize("new_shield", [False, True])
def test_a_failed_shield_stays_failed_until_it_is_replaced(new_shield):
    scene, _ = fight(shield="large")
    play(scene, "shoot", "12,shield-fails,1", missile="gunshot")
    play(scene, "equip", by=1, survival=20, weapon="Club", shield="large", new_shield=new_shield)
    assert scene.people[1].arms.has_shield is new_shield
