from fractions import Fraction

import pytest

from club.refusals import Refusal
from tabletop.rules.armour import Suit
from tabletop.rules.injury import Condition
from tabletop.rules.people import Held, Hold, KitItem
from tabletop.rules.scene import Game, HitDetail
from tabletop.rules.situation import Gait, Posture
from tests.tabletop.playing import CF, CS, MF, MS, fighter, play, scene_of

HITS = f"ignore,{MS}"
TORSO = "50"


def duel(*weapons, game=Game.HARN, **fields):
    size = 10 if game is Game.PENDRAGON else None
    ada, bo = (
        fighter("Ada", *weapons, size=size),
        fighter("Bo", "Broadsword", "Kite shield", size=size),
    )
    return scene_of(ada, bo, game=game, **fields), ada, bo


def to_hit(scene, **values):
    return play(scene, "attack", "ignore", **values).target


def test_the_melee_matrix_is_asked_for_with_the_reason_and_remembered():
    scene, *_ = duel("Broadsword")
    asked = play(scene, "attack", f"dodge,{MS},{MF}").question
    assert "MS against dodge MF" in asked.label
    assert "core rules" in asked.why
    play(scene, "attack", f"dodge,{MS},{MF},miss")
    assert play(scene, "attack", f"dodge,{MS},{MF}").question.suggested == "miss"


def test_the_one_printed_cell_is_not_asked_for():
    scene, *_ = duel("Broadsword")
    played = play(scene, "attack", f"counterstrike Broadsword,{MS},{MF},{TORSO}")
    assert str(played.question.dice) == "2d6+5"


def test_a_skill_that_is_not_on_the_sheet_is_asked_for_once():
    scene, ada, _ = duel("Mace")
    assert play(scene, "attack", "40,ignore").target == 55
    assert ada.mastery("Mace") == 40


def test_h13_a_strike_wounds_and_a_failed_shock_roll_floors():
    scene, _, bo = duel("Broadsword")
    played = play(scene, "attack", f"{HITS},A2,{TORSO},8,13")
    assert [str(wound) for wound in bo.wounds] == ["G4 cut, torso"]
    assert (bo.condition, bo.posture, bo.is_bleeding) == (
        Condition.UNCONSCIOUS,
        Posture.PRONE,
        True,
    )
    assert played.question is None


def test_h28_a_stopped_edge_tries_again_as_blunt_and_the_odds_say_so():
    scene, _, bo = duel("Broadsword", detail=HitDetail.LOCATION)
    bo.suit = Suit(("quilt-tunic", "mail-vest"))
    odds = play(scene, "attack", f"{HITS},A1,{TORSO},Tx").question.odds
    assert odds == {"No injury": Fraction(4, 6), "M1 bruise": Fraction(2, 6)}


def test_h29_a_point_finds_the_eyes_through_a_helm_that_costs_its_wearer_five():
    scene, ada, bo = duel("Spear", detail=HitDetail.LOCATION)
    ada.suit = bo.suit = Suit(("plate-great-helm",))
    assert to_hit(scene) == 60 + 20 - 5 - 5
    assert "kill" in play(scene, "attack", f"{HITS},A2,1,Eyes,10").question.label


def test_h16_one_hand_costs_chance_and_impact():
    scene, *_ = duel("Battlesword")
    play(scene, "change-grip")
    assert to_hit(scene) == 60 + 25 - 20
    assert str(play(scene, "attack", f"{HITS},A1,{TORSO}").question.dice) == "1d6+6"


def test_h21_close_mode_spares_shields_and_counts_a_dodge_as_three():
    scene, *_ = duel("Battleaxe", threshold=1)
    options = play(scene, "attack").question.options
    assert to_hit(scene) == 60 + 20 - 30
    assert options["block Kite shield"].endswith("(85)")
    assert options["block Broadsword"].endswith("(60)")
    assert options["dodge"].endswith("(40)")


def test_h22_a_thrust_in_the_dark_has_half_its_class():
    scene, *_ = duel("Spear", night=True)
    assert (to_hit(scene), to_hit(scene, aspect="blunt")) == (60 + 10 - 10, 60 + 20 - 10)


@pytest.mark.parametrize(("gait", "target"), [(Gait.STILL, 55), (Gait.TROT, 60), (Gait.GALLOP, 45)])
def test_h23_a_rider_is_capped_by_riding_and_bears_half_the_load(gait, target):
    scene, ada, _ = duel("Broadsword")
    ada.skill("Riding").mastery, ada.kit = 50, [KitItem("Pack", 48)]
    play(scene, "mount", gait=gait)
    assert to_hit(scene) == target


def test_h27_a_turn_has_one_tactical_advantage():
    scene, ada, _ = duel("Broadsword")
    assert play(scene, "meet", f"{CS},{MS}").results == ["Ada gains a tactical advantage."]
    assert "so it ends" in play(scene, "attack", f"dodge,{CF},{CS},DTA").text
    assert scene.advantage == ada.id
    play(scene, "end-turn")
    assert scene.advantage is None


def test_h20_a_barge_adds_dice_for_strength_and_handicaps():
    scene, ada, bo = duel()
    assert str(play(scene, "barge", f"{HITS},A1", unaware=True).question.dice) == "4d6"
    play(scene, "barge", f"{HITS},A1,13")
    assert bo.posture is Posture.PRONE
    play(scene, "barge", f"{HITS},miss,2,13")
    assert ada.posture is Posture.PRONE


@pytest.mark.parametrize(("which", "dropped"), [("0", ["Broadsword"]), ("1", [])])
def test_h20_straps_save_a_shield_from_a_disarm(which, dropped):
    scene, _, bo = duel("Broadsword")
    play(scene, "disarm", f"{which},{HITS},A3,17,8")
    assert [weapon.name for weapon in bo.weapons if weapon.dropped] == dropped


@pytest.mark.parametrize(("four_legged", "posture"), [(False, "prone"), (True, "standing")])
def test_h20_a_sweep_seldom_fells_four_legs(four_legged, posture):
    scene, _, bo = duel("Spear")
    play(scene, "sweep", f"{HITS},A3,15", four_legged=four_legged)
    assert bo.posture == posture


@pytest.mark.parametrize(("roll", "posture"), [(12, "standing"), (13, "kneeling"), (14, "prone")])
def test_h11_a_rise_that_misses_by_one_reaches_the_knees(roll, posture):
    scene, ada, _ = duel()
    ada.posture = Posture.PRONE
    play(scene, "rise", str(roll))
    assert ada.posture == posture


def test_h11_a_defenders_advantage_gropes_on_two_dice_with_the_margin():
    scene, *_ = duel()
    played = play(scene, "grope", f"dodge,{MF},{CS},DTA", foe="Bo", opposed=True)
    assert (str(played.question.dice), played.target) == ("2d6", 14)
    assert "south-east" in play(scene, "grope", "18,18,3", foe="Bo", raced=True).text


@pytest.mark.parametrize(
    ("rolls", "end"), [(f"{CS},{MS}", "6 hexes more."), (f"{MS},{MS}", "stops.")]
)
def test_h19_disengaging_earns_a_half_move_only_by_winning(rolls, end):
    assert play(duel()[0], "disengage", rolls).results[0].endswith(end)


def test_h26_each_limb_has_its_own_zone_and_is_hurt_by_a_block():
    scene, ada, _ = duel()
    assert to_hit(scene, weapon="Foot", aim="high") == 60 + 5 - 20
    assert to_hit(scene, weapon="Head", aim="high") == 60
    play(scene, "attack", f"block Broadsword,{MS},{MS},block,2,2")
    assert [str(wound) for wound in ada.wounds] == ["S2 cut, arm"]


def test_h26_a_blocked_grapple_seizes_the_weapon_which_can_be_wrested_away():
    scene, ada, bo = duel()
    assert play(scene, "grapple", "ignore", part="torso", both_hands=False).target == 10
    play(scene, "grapple", f"block Broadsword,{MS},{MS},block")
    assert ada.hold == Hold(bo.id, Held.ITEM, True, "Broadsword")
    assert "block Broadsword" not in play(scene, "attack").question.options
    with pytest.raises(Refusal, match="hold of Bo’s broadsword"):
        play(scene, "attack", by=1)
    play(scene, "grab", f"{MS},{MF}", foe_both_hands=True)
    assert (ada.ready_weapons[0].name, bo.ready_weapons[0].name) == ("Broadsword", "Kite shield")


@pytest.mark.parametrize(
    ("rolls", "dice"), [((MS, MS), "1d6"), ((MS, MF), "2d6"), ((CS, CF), "3d6")]
)
def test_h26_a_squeeze_grows_with_the_margin(rolls, dice):
    scene, ada, bo = duel()
    ada.hold = Hold(bo.id, Held.TORSO, True)
    assert str(play(scene, "squeeze", ",".join(rolls)).question.dice) == dice


@pytest.mark.parametrize(("rolls", "advantage"), [((MF, MS), None), ((CF, MS), 2)])
def test_h26_a_lost_throw_breaks_the_hold_and_a_critical_failure_gives_advantage(rolls, advantage):
    scene, ada, bo = duel()
    ada.hold = Hold(bo.id, Held.ARM, True)
    play(scene, "throw", ",".join(rolls))
    assert (ada.hold, scene.advantage) == (None, advantage)


def test_h26_a_grapple_blocked_by_a_hand_seizes_the_arm():
    scene, ada, bo = duel()
    play(scene, "grapple", f"block Hand,{MS},{MS},block", part="head")
    assert ada.hold == Hold(bo.id, Held.ARM, True)


def test_h26_a_tackle_floors_both_and_pins_the_legs():
    scene, ada, bo = duel("Broadsword")
    assert not any(key.startswith("block") for key in play(scene, "tackle").question.options)
    play(scene, "tackle", f"{HITS},A1")
    assert ada.posture is bo.posture is Posture.PRONE
    assert to_hit(scene) == 60 + 15 - 30
    with pytest.raises(Refusal, match="holds their legs"):
        play(scene, "rise", by=1)


def test_p05_knights_act_from_the_highest_dexterity_and_ties_go_by_skill():
    people = [fighter(name, "Broadsword", size=10) for name in ("Ada", "Bo", "Cy")]
    people[1].skill("Sword").mastery, people[2].attributes["Dexterity"] = 70, 13
    scene, turns = scene_of(*people, game=Game.PENDRAGON), []
    for _ in range(4):
        turns.append((scene.round, scene.current.name))
        play(scene, "end-turn")
    assert turns == [(1, "Cy"), (1, "Bo"), (1, "Ada"), (2, "Cy")]


def test_p06_a_knight_loses_all_of_the_penalty_but_always_moves_a_hex():
    scene, ada, _ = duel(game=Game.PENDRAGON)
    ada.kit = [KitItem("Pack", 48)]
    assert play(scene, "move", pace="double move").results == ["Ada may go 16 hexes (80 ft)."]
    ada.other_penalty = 20
    assert play(scene, "move", pace="half move").results == ["Ada may go 1 hex (5 ft)."]


def test_p07_aim_and_posture_shift_the_attack():
    scene, ada, bo = duel("Broadsword", game=Game.PENDRAGON)
    assert to_hit(scene, aim="low") == 65
    bo.posture = Posture.PRONE
    assert to_hit(scene) == 95
    ada.posture, bo.posture = Posture.PRONE, Posture.STANDING
    assert to_hit(scene) == 55


def test_p08_a_charge_adds_a_die_and_calls_for_a_fumble_roll():
    scene, ada, _ = duel("Lance", game=Game.PENDRAGON)
    ada.gait = Gait.CANTER
    played = play(scene, "attack", f"{HITS},A1,{TORSO},1 1,3,dropped", charge=True)
    assert (played.question, ada.weapons[-1].dropped) == (None, True)
    assert str(play(scene, "unhorse", TORSO, gait="canter").question.dice) == "4d6"


def test_p09_blunt_beyond_size_knocks_back_and_a_light_cut_only_bruises():
    scene, _, bo = duel("Broadsword", game=Game.PENDRAGON)
    play(scene, "hit", f"{TORSO},1", by=1, dice="4", aspect="edge")
    assert str(bo.wounds[0]) == "M1 bruise, torso"
    assert play(scene, "hit", f"{TORSO},3", by=1, dice="10", aspect="blunt").question is None
    assert (
        "stumble"
        in play(scene, "hit", f"{TORSO},3", by=1, dice="11", aspect="blunt").question.label
    )


def test_h22_darkness_hinders_a_throw():
    scene = scene_of(fighter("Ada", hold=Hold(2, Held.ARM, True)), fighter("Bo"), night=True)
    assert [play(scene, "throw", rolls).target for rolls in ("", MS)] == [50, 50]


def test_h26_a_tackle_gives_no_advantage_when_both_strike():
    scene = scene_of(fighter("Ada", endurance=30), fighter("Bo", "Broadsword"))
    played = play(scene, "tackle", f"counterstrike Broadsword,{MS},{MS},B1,50,1,2")
    assert (played.question, scene.advantage) == (None, None)
    assert scene.people[0].hold
