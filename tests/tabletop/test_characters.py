from fractions import Fraction

import pytest

from club.refusals import Refusal
from tabletop.rules import creation, kit
from tabletop.rules.armour import Frame, Height, Suit, shortcomings
from tabletop.rules.body import Area
from tabletop.rules.people import KitItem, Skill
from tabletop.rules.scene import Game
from tabletop.rules.suits import SUITS
from tabletop.templatetags.tabletop import weapon_levels
from tests.tabletop.playing import MF, fighter, look_up, play, scene_of


@pytest.fixture
def sheet():
    return scene_of(fighter("Ada"), game=Game.CHARACTER)


@pytest.fixture
def ada(sheet):
    return sheet.people[0]


def made(action, answers="", **values):
    scene = scene_of(game=Game.CHARACTER)
    play(scene, action, answers, name="Ada", **values)
    return scene


def test_h01_one_lore_skill_is_free(sheet, ada):
    play(sheet, "open-skill", name="Folklore", base=11, opening="free lore")
    assert ada.mastery("Folklore") == 22
    with pytest.raises(Refusal, match="just one"):
        play(sheet, "open-skill", name="Cookery", opening="free lore")


def test_h01_a_militia_trade_opens_two_skills_a_base_higher(sheet, ada):
    with pytest.raises(Refusal, match="set the occupation"):
        play(sheet, "open-skill", name="Pike", opening="militia")
    ada.occupation = "Farmer"
    for name in ("Pike", "Bow"):
        play(sheet, "open-skill", name=name, base=12, multiple=3, opening="militia")
    assert ada.mastery("Pike") == 48
    with pytest.raises(Refusal, match="2 skills"):
        play(sheet, "open-skill", name="Sling", opening="militia")


def test_h01_languages_follow_the_homeland_and_are_not_truncated(sheet, ada):
    play(sheet, "native-languages", culture="Azadmere (Khuzdul)", base=13, bonus=80)
    assert [ada.mastery(name) for name in ("Khuzan", "Jarinese", "Hârnic")] == [93, 83, 83]
    assert len(creation.CULTURES) == 34


@pytest.mark.parametrize(
    ("opened", "level"),
    [
        ("with an option point", 24),
        ("with an option point, through trade", 36),
        ("occupational, of the same family", 72),
        ("occupational, of an alien family", 62),
    ],
)
def test_h01_a_second_language_opens_by_how_it_was_learnt(sheet, ada, opened, level):
    play(sheet, "native-languages", culture="Kubora")
    play(sheet, "second-language", language="Harnic", opened=opened)
    assert ada.mastery("Harnic") == level


def test_h02_kit_adds_to_the_load(sheet, ada):
    play(sheet, "pack", item="Torch", quantity=3)
    play(sheet, "pack", item="War saddle")
    play(sheet, "unpack", item="Torch ×3")
    assert (ada.load, ada.encumbrance) == (34, 3)
    assert kit.GOODS["Wineskin of oil"] == 10


def test_h02_a_torch_eases_the_dark_but_never_worsens_it():
    penalties = [look_up("darkness", day=5, light=hexes).results[0] for hexes in (0, 2, 9)]
    assert penalties == ["Half moon: +0.", "Half moon: −10.", "Half moon: −20."]


def test_h03_points_are_bought_within_the_pool():
    ada = made("buy-all", "10,13", strength=18, will=7).people[0]
    assert (ada.spare_points, ada.endurance, ada.score("Comeliness")) == (35, 13, 10)
    with pytest.raises(Refusal, match="2 too many"):
        made("buy-key", strength=18, agility=18)


def test_h03_key_attributes_are_the_best_three_of_four_dice_and_can_be_traded():
    scene = made("roll-up", ",".join(["1 5 6 6"] * 7 + ["9"] * 5 + ["12"]))
    play(scene, "trade-points", attribute="Strength", score=16)
    play(scene, "trade-points", attribute="Voice", score=12)
    with pytest.raises(Refusal, match="costs 1 point"):
        play(scene, "trade-points", attribute="Smell", score=10)
    assert scene.people[0].score("Voice") == 12


def test_h04_a_role_play_point_is_spent_first_and_lifts_the_roll(sheet, ada):
    play(sheet, "award", points=1)
    assert play(sheet, "skill-test", MF, points=1).results == ["Marginal success."]
    assert list(ada.points_to_spend) == [0]


def test_h05_a_script_is_not_truncated(sheet, ada):
    play(sheet, "open-skill", name="Runic", base=19, multiple=5, opening="language or script")
    assert ada.mastery("Runic") == 95
    assert (creation.truncation(60), creation.truncation(61)) == ([], [61])


def test_h06_a_specialty_needs_seventy_and_adds_ten(sheet, ada):
    with pytest.raises(Refusal, match="allows 0"):
        play(sheet, "specialise", skill="Sword 60", specialty="Estoc")
    ada.skill("Sword").mastery = 70
    play(sheet, "specialise", skill="Sword 70", specialty="Estoc")
    assert play(sheet, "skill-test", skill="Sword 70", specialty=True).target == 80
    assert look_up("craftsman", "20", stars=5).results == ["ML 120, with 7 specialties."]


@pytest.mark.parametrize(("combat", "level"), [(False, 50), (True, 60)])
def test_h10_training_stops_at_five_bases_and_everything_at_initiative(sheet, ada, combat, level):
    ada.skills.append(Skill("Mace", 48, base=10))
    play(sheet, "improve", skill="Mace 48", gain=30, in_combat=combat)
    assert ada.mastery("Mace") == level


def test_h15_move_is_rolled_and_loses_half_the_encumbrance(sheet, ada):
    play(sheet, "roll-move", "17")
    ada.kit, ada.other_penalty = [KitItem("Anvil", 36)], 1
    assert (ada.base_move, ada.move) == (14, 11)
    assert creation.rolled_move(30, 3) == 26


def test_h32_a_breastplate_guards_the_front_alone():
    suit = Suit(("plate-breastplate",))
    assert (suit.at("Tx").edge, suit.at("Tx", behind=True).edge) == (10, 0)
    both = Suit(("plate-breastplate", "plate-backplate"))
    assert both.over(Area.TORSO) == Suit(("plate-cuirass",)).over(Area.TORSO)


def test_h33_size_scales_weight_and_price_and_wet_quilt_weighs_double():
    suit = Suit(
        ("quilt-tunic", "leather-shoes"), height=Height.TALL, frame=Frame.HEAVY, soaked=True
    )
    assert (suit.weight, suit.price) == (Fraction("33.1"), 240)
    assert look_up("found-armour", "7,16").results == ["Short and massive: weight and price × 1.1."]


def test_h34_the_wearer_needs_more_endurance_than_apv_and_more_move_than_encumbrance():
    heavy = SUITS["Heavy/10"]
    assert len(shortcomings(heavy, endurance=10, move=10)) == 2
    assert shortcomings(heavy, endurance=11, move=10) == []


def test_h35_the_average_is_the_number_in_each_suits_name():
    assert len(SUITS) == 26
    for name, suit in SUITS.items():
        assert name.split("/")[1].rstrip("ab+") == str(suit.average)


def test_h36_an_area_is_the_mean_over_its_surface():
    assert Suit(("plate-greaves",)).over(Area.LEG) == (2, 3, 2, 1)


def test_p02_p03_p04_a_knight_converts_to_a_combat_profile():
    figures = {"size": 16, "dexterity": 11, "strength": 14, "constitution": 13, "sword": 15}
    knight = made("convert-knight", **figures, helm="great helm").people[0]
    assert (knight.endurance, knight.base_move) == (14, 13)
    assert [knight.mastery(name) for name in ("Dodge", "Unarmed", "Sword")] == [55, 38, 75]
    assert weapon_levels(knight, knight.ready_weapons[0]) == "90/85"
    assert (knight.suit.weight, knight.encumbrance, knight.move) == (Fraction("86.3"), 7, 6)


@pytest.mark.parametrize(("move", "expected"), [(12, 15), (13, 16)], ids=["plain", "rolled"])
def test_move_follows_agility(move, expected):
    scene = scene_of(fighter("Ada", base_move=move))
    play(scene, "set-attribute", attribute="Agility", score=15)
    assert scene.people[0].base_move == expected


def test_a_knights_figures_follow_their_attributes_and_keep_what_was_set_by_hand():
    scene = scene_of(game=Game.PENDRAGON)
    play(scene, "convert-knight", name="Kay", dexterity=10)
    play(scene, "set-skill", name="Dodge", level=53)
    play(scene, "set-attribute", attribute="Dexterity", score=14)
    play(scene, "set-attribute", attribute="Size", score=17)
    kay = scene.people[0]
    assert (kay.base_move, kay.endurance) == (14, 15)
    assert (kay.mastery("Dodge"), kay.mastery("Unarmed")) == (73, 42)
