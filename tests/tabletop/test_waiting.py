"""A step that is half answered waits for others, and is taken back one answer at a time."""

import pytest
from django.urls import reverse

from club.submissions import seal
from tabletop import selectors
from tabletop.services import play, sheets
from tests.club.helpers import refused

ATTACK = 2


def answer(gm, sheet, number, *texts, start=0):
    for position, text in enumerate(texts, start):
        play.answer(gm, sheet.uid, number, position, text)


def in_hand(gm, sheet):
    sheet = selectors.sheet(gm, sheet.uid)
    return selectors.resumed(sheet, selectors.open_step(sheet))


def state(gm, sheet):
    return selectors.sheet(gm, sheet.uid).state


@pytest.fixture
def attack(gm, fight):
    """The first guard has rolled 11 to attack, and the second is about to dodge."""
    play.begin(gm, fight.uid, "attack", 1)
    answer(gm, fight, ATTACK, "dodge", "11")
    return fight


def test_an_attack_waits_and_is_undone_in_the_order_of_play(gm, attack):
    play.begin(gm, attack.uid, "award", 1)
    awarded = state(gm, attack)
    assert in_hand(gm, attack).answers == ["dodge", "11"]
    answer(gm, attack, ATTACK, "99", "miss", start=2)
    assert selectors.sheet(gm, attack.uid).scene().find(1).role_play_points == 1
    play.undo(gm, attack.uid, ATTACK)
    assert state(gm, attack) == awarded
    play.undo(gm, attack.uid, 3)
    assert state(gm, attack) == attack.state


def test_an_answer_is_never_used_for_a_different_question(gm, attack):
    answer(gm, attack, ATTACK, "1", start=2)
    play.begin(gm, attack.uid, "award", 2)
    waiting = in_hand(gm, attack)
    assert waiting.answers == ["dodge", "11"]
    assert "role-play points" in waiting.question.label
    play.undo(gm, attack.uid, 3)
    assert in_hand(gm, attack).answers == ["dodge", "11", "1"]


@pytest.mark.parametrize("who", [1, 2])
def test_a_step_whose_fighter_has_left_says_so_and_can_be_dropped(gm, attack, browser, who):
    play.begin(gm, attack.uid, "leave", who)
    assert "this cannot go on" in browser.get(attack.get_absolute_url()).text
    assert browser.get(f"/api/v1/tabletop/sheets/{attack.uid}/").json()["question"] is None
    play.undo(gm, attack.uid, ATTACK)
    assert selectors.open_step(attack) is None
    assert len(state(gm, attack)["people"]) == 1


def test_a_double_tap_takes_back_one_answer(gm, attack):
    for _ in range(2):
        play.take_back_answer(gm, attack.uid, ATTACK, 1)
    assert in_hand(gm, attack).answers == ["dodge"]


def test_an_old_page_cannot_drop_an_action_that_has_since_been_finished(gm, attack, browser):
    assert browser.get(attack.get_absolute_url()).text.count('name="answered" value="2"') == 2
    answer(gm, attack, ATTACK, "99", "DTA", start=2)
    sent = {"step": ATTACK, "answered": 2}
    page = browser.post(reverse("tabletop:undo", args=[attack.uid]), sent, follow=True)
    assert "has been played further" in page.text
    assert selectors.undoable(attack).number == ATTACK


def test_the_last_answer_of_a_finished_step_can_be_changed(gm, attack):
    answer(gm, attack, ATTACK, "99", "DTA", start=2)
    play.take_back_answer(gm, attack.uid, ATTACK, 3)
    assert state(gm, attack) == attack.state
    assert in_hand(gm, attack).answers == ["dodge", "11", "99"]


def test_redo_puts_steps_back_in_order_until_something_else_is_done(gm):
    kay = sheets.start_character(gm, "convert-knight", {"name": "Kay"})
    play.begin(gm, kay.uid, "award", 1)
    made = state(gm, kay)
    for number in (2, 1):
        play.undo(gm, kay.uid, number)
    for number in (1, 1, 2):
        play.redo(gm, kay.uid, number)
    assert state(gm, kay) == made
    play.undo(gm, kay.uid, 2)
    play.begin(gm, kay.uid, "award", 1)
    with refused("moved_on"):
        play.redo(gm, kay.uid, 2)


def test_redo_reopens_a_dropped_step_with_its_answers(gm, attack):
    play.undo(gm, attack.uid, ATTACK)
    play.redo(gm, attack.uid, ATTACK)
    assert in_hand(gm, attack).answers == ["dodge", "11"]


def test_a_roll_is_refused_if_its_figures_changed_on_another_screen(gm, attack, browser):
    token = seal(in_hand(gm, attack).terms)
    play.begin(gm, attack.uid, "set-scene", None, {"night": True})
    sent = {"step": ATTACK, "position": 2, "answer": "50", "terms_token": token}
    page = browser.post(reverse("tabletop:answer", args=[attack.uid]), sent).text
    assert "has changed since you were shown it" in page
    assert in_hand(gm, attack).answers == ["dodge", "11"]


@pytest.mark.parametrize("place", [("end-turn",), (1, "set-state")])
def test_an_old_form_does_not_overwrite_what_happened_since(gm, fight, browser, place):
    url = reverse("tabletop:act", args=[fight.uid, *place])
    token = seal(browser.get(url).context["terms"])
    play.begin(gm, fight.uid, "set-state", 1, {"condition": "dead"})
    sent = {"condition": "awake", "posture": "standing", "penalty": 0, "blood_lost": 0}
    page = browser.post(url, sent | {"terms_token": token}).text
    assert "has changed since you were shown it" in page
    assert fight.steps.count() == 2
