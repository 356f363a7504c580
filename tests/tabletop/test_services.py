import pytest

from club.refusals import Refusal
from club.viewer import Viewer
from tabletop import demo, selectors
from tabletop.models import Receipt, Sheet
from tabletop.services import play, sheets
from tests.club.helpers import refused
from tests.factories import UserFactory


def wounds(gm, sheet, who=1):
    return [wound.code for wound in selectors.sheet(gm, sheet.uid).scene().find(who).wounds]


def test_the_sheet_changes_only_when_the_step_is_done_and_undo_restores_it(gm, fight):
    play.begin(gm, fight.uid, "wound", 1, {"code": "S2"})
    assert wounds(gm, fight) == []
    play.answer(gm, fight.uid, 2, 0, "3 4")
    assert wounds(gm, fight) == ["S2"]
    play.undo(gm, fight.uid, 2)
    assert selectors.sheet(gm, fight.uid).state == fight.state
    assert "3 4 = 7" in [line.shown for line in fight.steps.get(number=2).lines]


def test_undo_goes_back_step_by_step_and_a_double_tap_takes_back_one(gm, fight):
    for _ in range(2):
        play.begin(gm, fight.uid, "end-turn")
    with pytest.raises(Refusal, match="latest"):
        play.undo(gm, fight.uid, 2)
    for number in (3, 3):
        play.undo(gm, fight.uid, number)
    assert selectors.sheet(gm, fight.uid).scene().acted == [1]
    play.undo(gm, fight.uid, 2)
    assert selectors.sheet(gm, fight.uid).state == fight.state


def test_a_double_tap_acts_once(gm, fight):
    for _ in range(2):
        sheets.start_character(gm, "convert-knight", {"name": "Kay"}, key="a")
        play.begin(gm, fight.uid, "fall", 1, key="b")
        play.answer(gm, fight.uid, 2, 0, "roll")
    assert selectors.characters(gm).count() == 1
    assert [step.answers for step in fight.steps.all()] == [["roll"], []]


def test_a_key_with_other_details_is_refused(gm, fight):
    play.begin(gm, fight.uid, "fall", 1, key="a")
    with refused("key_reused"):
        play.begin(gm, fight.uid, "end-turn", key="a")
    assert fight.steps.count() == 2


def test_a_receipt_from_the_first_release_still_answers_a_repeat(gm, fight):
    play.begin(gm, fight.uid, "fall", 1, key="a")
    Receipt.objects.update(key="")
    play.begin(gm, fight.uid, "fall", 1, key="a")
    assert fight.steps.count() == 2


def test_an_answer_from_a_stale_page_is_refused(gm, fight):
    play.begin(gm, fight.uid, "fall", 1)
    play.answer(gm, fight.uid, 2, 0, "7")
    with pytest.raises(Refusal, match="another screen"):
        play.answer(gm, fight.uid, 2, 0, "8")


def test_the_same_seed_gives_the_same_character(gm):
    def rolled(seed):
        sheet = sheets.start_character(gm, "roll-up", {"name": "Odo"}, seed)
        play.answer(gm, sheet.uid, 1, 0, "roll-on")
        play.answer(gm, sheet.uid, 1, 1, "12")
        return selectors.sheet(gm, sheet.uid).scene().people[0].attributes

    assert rolled("one") == rolled("one") != rolled("two")


def test_attributes_keep_their_order_on_any_database(gm):
    sheet = sheets.start_character(gm, "convert-knight", {"name": "Kay"})
    sheet.state["people"][0]["attributes"] = {"Size": 1, "Will": 2, "Dexterity": 3, "Strength": 4}
    assert list(sheet.scene().people[0].attributes) == ["Strength", "Dexterity", "Will", "Size"]


def test_a_refused_character_leaves_no_sheet(gm):
    with pytest.raises(Refusal):
        sheets.start_character(gm, "buy-key", {"name": "Odo", "strength": 18, "will": 18})
    assert not Sheet.objects.exists()


def test_another_accounts_character_cannot_be_enlisted(gm, fight):
    theirs = sheets.start_character(Viewer(UserFactory()), "convert-knight", {"name": "Kay"})
    with pytest.raises(Refusal, match="no such"):
        sheets.enlist(gm, fight.uid, [theirs.uid])


def test_the_demo_has_characters_and_a_fight_under_way_and_is_made_once(user, gm, browser):
    for _ in range(2):
        demo.populate(user)
    ambush = selectors.fights(gm).first().scene()
    assert selectors.characters(gm).count() == 4
    assert [len(person.wounds) for person in ambush.people] == [0, 0, 1, 0]
    for sheet in selectors.sheets(gm):
        assert sheet.name in browser.get(sheet.get_absolute_url()).text
