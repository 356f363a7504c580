"""Who can still act, and when a fight is over."""

import pytest

from club.refusals import Refusal
from tabletop.rules.injury import Condition, Wound
from tabletop.rules.people import Held, Hold, example_horse
from tabletop.rules.play.index import offered
from tabletop.rules.scene import Game
from tabletop.rules.situation import Posture
from tests.tabletop.playing import CS, MF, MS, fighter, play, scene_of

DONE_TO_THEM = {
    "hit", "wound", "blast", "fall", "set-state", "set-skill", "wear", "damage-weapon",
    "discard-weapon", "award", "describe", "set-attribute", "leave",
}  # fmt: skip


def with_one_down(condition=Condition.DEAD):
    scene = scene_of(*(fighter(name, "Broadsword") for name in ("Ada", "Bo", "Cy")))
    scene.people[1].worsen(condition)
    return scene, *scene.people[:2]


@pytest.mark.parametrize(
    ("condition", "more"), [(Condition.DEAD, set()), (Condition.UNCONSCIOUS, {"wake", "eat"})]
)
def test_somebody_who_is_down_has_no_actions_of_their_own(condition, more):
    scene, _, bo = with_one_down(condition)
    keys = {action.key for group in offered(scene, bo).values() for action in group}
    assert keys == DONE_TO_THEM | more


@pytest.mark.parametrize("condition", list(Condition)[1:])
@pytest.mark.parametrize(
    ("action", "inputs"),
    [
        ("stanch", {"healer": "Bo"}),
        ("contest", {"foe": "Bo"}),
        ("meet", {"foe": "Bo"}),
        ("grope", {"foe": "Bo", "raced": True}),
        ("grope", {"foe": "Bo", "opposed": True}),
    ],
)
def test_somebody_who_is_down_takes_no_part_in_anothers_action(condition, action, inputs):
    scene, ada, _ = with_one_down(condition)
    ada.wounds = [Wound("G4", "cut", "arm", bleeding=True)]
    with pytest.raises(Refusal, match=f"Bo is {condition}, and cannot"):
        play(scene, action, **inputs)


@pytest.mark.parametrize("action", ["disarm", "barge", "sweep", "throw", "grab", "disengage"])
def test_somebody_who_is_down_rolls_nothing_to_resist(action):
    scene, ada, bo = with_one_down()
    ada.hold = Hold(bo.id, Held.ITEM, True, "Broadsword")
    foe = {} if action in ("throw", "grab") else {"foe": "Bo"}
    answers = f"{MS},A1,roll-on" if action in ("disarm", "barge", "sweep") else "roll-on"
    played = play(scene, action, answers, **foe)
    assert played.question is None
    assert not [line for line in played.lines if line.dice and line.text.startswith("Bo")]


def test_the_last_one_standing_wins_and_no_new_round_begins():
    scene, *_ = with_one_down()
    assert play(scene, "set-state", by=2, condition="unconscious").results[-1] == scene.outcome
    for _ in range(3):
        assert play(scene, "end-turn").results == ["Ada wins the fight."]
    assert (scene.round, scene.current) == (1, None)
    play(scene, "wake", "3,3", by=2)
    assert scene.outcome == ""


@pytest.mark.parametrize(
    ("sides", "outcome"),
    [
        (("Party", "Bandits", "party"), "Ada and Cy win the fight for Party."),
        (("Party", "Party", "Party"), ""),
        (("Party", "Party", "Bandits"), ""),
        (("", "Bandits", ""), ""),
    ],
)
def test_a_side_wins_once_every_foe_is_down(sides, outcome):
    scene, *_ = with_one_down()
    for person, side in zip(scene.people, sides, strict=True):
        person.side = side
    assert scene.outcome == outcome


@pytest.mark.parametrize(
    ("sides", "turns", "outcome"),
    [
        (("", ""), 1, "Ada wins the fight."),
        (("Party", "Bandits", "Party"), 1, "Ada and Cy win the fight for Party."),
        (("Party", "Bandits", "Bandits"), 1, ""),
        (("", ""), 0, ""),
    ],
)
def test_a_foe_who_leaves_is_beaten_if_the_fight_had_begun(sides, turns, outcome):
    names = ("Ada", "Bo", "Cy")
    scene = scene_of(*(fighter(n, side=side) for n, side in zip(names, sides, strict=False)))
    for _ in range(turns):
        play(scene, "end-turn")
    play(scene, "leave", by=1)
    assert scene.outcome == outcome


def test_taking_the_fallen_off_the_sheet_does_not_start_the_fight_again():
    scene = scene_of(fighter("Ada"), fighter("Bo", condition=Condition.DEAD))
    play(scene, "leave", by=1)
    assert scene.outcome == "Ada wins the fight."


@pytest.mark.parametrize(
    ("game", "outcome"), [(Game.JOUST, "Ada wins the joust."), (Game.HARN, "")]
)
def test_unhorsing_a_knight_ends_only_a_joust(game, outcome):
    knights = (fighter(name, endurance=60, horse=example_horse()) for name in ("Ada", "Bo"))
    scene = scene_of(*knights, game=game)
    played = play(scene, "ride-a-pass", "1,1,1,99,1,Sk,10,4,8,1,1,18,4,1,50,4")
    assert played.question is None
    assert "Bo is unhorsed." in played.results
    assert (scene.outcome, scene.round) == (outcome, 1)


def test_a_joust_that_went_on_foot_is_won_by_flooring_the_other():
    ada, bo = (fighter(name, posture=Posture.PRONE) for name in ("Ada", "Bo"))
    scene = scene_of(ada, bo, game=Game.JOUST, verdict="Both are down: they settle it on foot.")
    for by in (0, 1):
        play(scene, "rise", by=by, easy=True)
        assert scene.outcome == ""
    play(scene, "sweep", f"dodge,{CS},{MF},A3,18")
    assert scene.outcome == "Ada wins the joust."


@pytest.mark.parametrize(("game", "asks"), [(Game.HARN, True), (Game.PENDRAGON, False)])
def test_a_knight_is_asked_for_initiative_where_it_orders_the_fight(game, asks):
    assert bool(play(scene_of(game=game), "convert-knight", name="Kay").question) is asks
