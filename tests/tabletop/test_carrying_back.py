"""What a fight did is added to the character's own sheet, which may have changed since."""

import pytest

from tabletop import aftermath
from tabletop.models import Sheet, Step
from tabletop.services import sheets
from tests.club.helpers import refused


@pytest.fixture
def kay(gm):
    return sheets.start_character(gm, "convert-knight", {"name": "Kay"})


def fight_with(gm, character, game="pendragon"):
    fight = sheets.create(gm, "The ford", game)
    sheets.enlist(gm, fight.uid, [character.uid])
    return fight


def person(sheet):
    return Sheet.objects.get(pk=sheet.pk).scene().people[0]


def wounds(sheet):
    return [str(wound) for wound in person(sheet).wounds]


def forget_originals():
    """Leaves the sheets as the first release stored them."""
    for model, field in ((Sheet, "state"), (Step, "before")):
        for record in model.objects.all():
            getattr(record, field).pop("originals", None)
            for fighter in getattr(record, field).get("people", []):
                fighter.pop("copy_key", None)
            record.save()


@pytest.mark.parametrize("released", [False, True])
def test_both_sheets_changes_are_kept_and_added_only_once(gm, kay, do, released):
    do(kay, "award", points=2)
    fight = fight_with(gm, kay)
    do(fight, "wound", "1", code="M1", place="arm")
    do(fight, "skill-test", "50", points=1)
    do(fight, "damage-weapon", "13")
    do(kay, "take-weapon", weapon="Dagger")
    do(kay, "award", points=3)
    do(kay, "wound", "2", code="S2", place="leg")
    if released:
        forget_originals()
    for _ in range(2):
        sheets.carry_back(gm, fight.uid, 1)
    assert aftermath.preview(gm, fight.uid, 1).changes == {}
    assert wounds(kay) == ["S2 cut, leg", "M1 cut, arm"]
    assert person(kay).role_play_points == 4
    weapons = [(weapon.name, weapon.quality) for weapon in person(kay).weapons[3:]]
    assert weapons == [("Broadsword", 11), ("Kite shield", 14), ("Dagger", 11)]


def test_a_fight_that_the_first_release_carried_back_adds_only_what_is_new(gm, kay, do):
    fight = fight_with(gm, kay)
    do(fight, "wound", "1", code="M1", place="arm")
    sheets.carry_back(gm, fight.uid, 1)
    forget_originals()
    do(fight, "wound", "1", code="M1", place="leg")
    sheets.carry_back(gm, fight.uid, 1)
    assert wounds(kay) == ["M1 cut, arm", "M1 cut, leg"]


def test_a_wound_that_healed_on_their_own_sheet_does_not_come_back(gm, kay, do):
    do(kay, "wound", "4", code="G4")
    fight = fight_with(gm, kay)
    do(fight, "stanch", "5")
    do(kay, "set-state", mended=True)
    sheets.carry_back(gm, fight.uid, 1)
    assert wounds(kay) == []


def test_a_preview_that_is_out_of_date_is_refused(gm, kay, do):
    fight = fight_with(gm, kay)
    do(fight, "award")
    shown = aftermath.preview(gm, fight.uid, 1).terms
    assert shown == {"Role-play points": "0 → 1"}
    do(fight, "wound", "1", code="M1")
    with refused("terms_changed"):
        sheets.carry_back(gm, fight.uid, 1, shown=shown)
    assert wounds(kay) == []


@pytest.mark.parametrize(
    ("healing", "survival"),
    [
        (("set-state", {"condition": "awake"}), 14),
        (("wake", {"calm": True}), 14),
        (("survive", {"change": 5}), 5),
    ],
)
def test_a_healed_character_starts_a_two_dice_fight_with_points(gm, kay, do, healing, survival):
    fight = fight_with(gm, kay, "two-dice")
    do(fight, "survive", change=-14)
    sheets.carry_back(gm, fight.uid, 1)
    assert not person(kay).can_act
    action, inputs = healing
    do(kay, action, *["3", "3"] * (action == "wake"), **inputs)
    fresh = person(fight_with(gm, kay, "two-dice"))
    assert (fresh.can_act, fresh.posture, fresh.arms.survival) == (True, "standing", survival)


def test_a_weapon_that_was_dropped_is_ready_on_their_own_sheet(gm, kay, do):
    fight = fight_with(gm, kay)
    do(fight, "add-fighter", who=None, name="Bo", size=10)
    do(fight, "attack", "ignore", "100", "AF", "dropped")
    do(fight, "damage-weapon", "13")
    assert person(fight).weapons[3].dropped
    sheets.carry_back(gm, fight.uid, 1)
    assert [(w.quality, w.ready) for w in person(kay).weapons[3:]] == [(11, True), (14, True)]
    assert aftermath.preview(gm, fight.uid, 1).changes == {}
