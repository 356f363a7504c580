"""Characters and fights, played on typed dice in a browser.

`act` plays an action on the page. `perform` plays it through the services, which is much quicker.
"""

import pytest
from playwright.sync_api import expect

from club.viewer import Viewer
from tabletop.services import play, sheets
from tests.browser.tabletop_steps import act, answer, fits_a_phone, shows, tap
from tests.factories import UserFactory
from tests.tabletop.playing import perform


@pytest.fixture
def gm(club):
    return Viewer(UserFactory())


def fight_of(gm, game, action, *fighters):
    fight = sheets.create(gm, "The ford", game)
    for inputs in fighters:
        play.begin(gm, fight.uid, action, None, inputs)
    return fight


def carry_back(page, fight, who, preview):
    page.goto(f"{fight.get_absolute_url()}people/{who}/")
    page.get_by_role("link", name="Carry wounds back").click()
    expect(page.locator("tbody")).to_contain_text(preview)
    tap(page, "Carry them back")


def test_a_knight_fights_and_nothing_typed_is_lost(gm, visit):
    kay = sheets.start_character(gm, "convert-knight", {"name": "Kay"})
    guards = {"name": "Guard", "number": 2, "weapon": "Mace", "agility": 13}
    fight = fight_of(gm, "harnmaster", "add-fighter", guards)
    page = visit(gm.user, kay.get_absolute_url())
    tap(page, "Undo")  # The question is dismissed.
    shows(page, "Broadsword")
    page.once("dialog", lambda dialog: dialog.accept())
    tap(page, "Undo")
    shows(page, "no attributes yet")
    tap(page, "Redo")
    shows(page, "Broadsword")

    page.goto(f"{fight.get_absolute_url()}enlist/")
    page.get_by_label("Kay").check()
    tap(page, "Add them")
    shows(page, "What is Kay’s Initiative ML?", "Not set")
    answer(page, "70")
    expect(page.get_by_role("article", name="Kay")).to_contain_text("Initiative65")
    act(page, fight, "set-attribute", attribute="Agility", score=16)
    expect(page.get_by_role("article", name="Guard", exact=True)).to_contain_text("Move16")

    act(page, fight, "attack", "Dodge", "11", "98", foe="Kay")
    tap(page, "Undo")
    page.get_by_role("article", name="Guard 2").get_by_role("link", name="Test a skill").click()
    tap(page, "Go")
    answer(page, "7")
    expect(page.get_by_label("The latest step")).to_contain_text("Marginal success.")
    expect(page.get_by_label("The step under way").locator(".shown")).to_have_text(["11"])
    assert fits_a_phone(page)
    answer(page, "99", "Attacker strikes, 2d6", "50", "7", "4")
    shows(page, "G4 bruise, torso, bleeding")

    perform(gm, fight, "set-state", condition="dead")
    act(page, fight, "stanch", who=3, healer="Guard")
    expect(page.get_by_role("alert")).to_contain_text("Guard is dead, and cannot treat anyone.")
    act(page, fight, "set-state", who=2, condition="unconscious")
    expect(page.locator(".verdict")).to_have_text("Kay wins the fight.")
    expect(page.get_by_role("button", name="End turn")).to_have_count(0)

    perform(gm, kay, "take-weapon", weapon="Dagger")
    perform(gm, kay, "award", points=2)
    perform(gm, kay, "wound", "1", code="M1", place="hand")
    carry_back(page, fight, 3, "M1 cut, hand; G4 bruise, torso, bleeding")
    page.goto(kay.get_absolute_url())
    shows(page, "Dagger", "Role-play points: 2", "M1 cut, hand", "G4 bruise, torso")


def test_two_dice_shields_shots_and_a_knockout(gm, visit):
    kay = sheets.start_character(gm, "convert-knight", {"name": "Kay"})
    ada = {"name": "Ada", "survival": 20, "weapon": "Knife or truncheon"}
    fight = fight_of(gm, "two-dice", "add-two-dice-fighter", ada)
    sheets.enlist(gm, fight.uid, [kay.uid])
    perform(gm, fight, "equip", who=2, shield="large")
    perform(gm, fight, "blow", "7", "yes", "5", "6")
    page = visit(gm.user, fight.get_absolute_url())
    card = page.get_by_role("article", name="Kay")
    answer(page, "1")
    expect(card).to_contain_text("wear 1/20")
    act(page, fight, "shoot", "7", "Yes", "5", "4", "6")
    shows(page, "wear 1/20", "12 of 14")
    perform(gm, fight, "shoot", "12", "shield-fails", "12", missile="gunshot")
    act(page, fight, "equip", who=2, weapon="Club")
    expect(card).to_contain_text("Failed")
    tap(page, "End round")
    expect(page.locator(".verdict")).to_have_text("Ada wins the fight.")

    sheets.carry_back(gm, fight.uid, 2)
    perform(gm, kay, "set-state", condition="dead")
    page.goto(kay.get_absolute_url())
    shows(page, "0 of 14")
    expect(page.locator(".badge.bad")).to_have_text("Dead")
    perform(gm, kay, "set-state", condition="awake")
    again = sheets.create(gm, "The return", "two-dice")
    sheets.enlist(gm, again.uid, [kay.uid])
    page.goto(again.get_absolute_url())
    expect(card).to_contain_text("14 of 14")


def test_a_joust_ends_when_a_knight_is_unhorsed(gm, visit):
    knights = ({"name": name, "endurance": 60, "weapon": "Lance"} for name in ("Ada", "Bo"))
    joust = fight_of(gm, "joust", "add-fighter", *knights)
    strike = ("1", "1", "1", "99", "1", "Sk", "10", "4", "8", "1", "1")
    perform(gm, joust, "ride-a-pass", *strike, "18", "4", "1", "50")
    page = visit(gm.user, joust.get_absolute_url())
    answer(page, "4")
    expect(page.locator(".verdict")).to_have_text("Ada wins the joust.")
    expect(page.locator(".turn-bar p")).to_have_text("It is over")


def test_darkness_close_mode_grappling_and_days_of_hunger_and_rest(gm, visit):
    ada, bo = {"name": "Ada", "weapon": "Battleaxe"}, {"name": "Bo", "weapon": "Spear"}
    fight = fight_of(gm, "harnmaster", "add-fighter", ada | {"endurance": 13}, bo)
    page = visit(gm.user, fight.get_absolute_url())
    act(page, fight, "set-scene", who=None, night=True, day=5, sky="cloudy", threshold=2)
    perform(gm, fight, "attack")
    page.reload()
    shows(page, "Block with spear (40)", "Dodge (15)", "Counterstrike with spear (40)")
    answer(page, "Ignore")
    shows(page, "Needs 30 or less", "close mode −20, darkness −30")
    tap(page, "Drop this action")

    perform(gm, fight, "set-scene", who=None, night=False, threshold="")
    act(page, fight, "grapple", part="torso", blocked=4)
    answer(page, "Dodge (15)")
    shows(page, "Needs 50 or less", "for the torso −10")
    answer(page, "1", "99", "Attacker strikes, 1d6")
    shows(page, "Holds Bo’s torso", "Ada gains a tactical advantage")
    perform(gm, fight, "squeeze", "1", "99", "8", "2")

    for roll in ("1", "5", "1"):
        perform(gm, fight, "heal", "50", roll, who=2)
    act(page, fight, "heal", who=2)
    shows(page, "S2 bruise, torso, healing 4/5")
    answer(page, "50", "5")
    shows(page, "M1 bruise, torso, healing 1/5")

    for day in range(1, 5):
        perform(gm, fight, "eat", str(day), ration="half")
    act(page, fight, "eat")
    expect(page.locator(".question .dice")).to_have_text("4d2+1d6")
    answer(page, "14", "3", "6")
    shows(page, "Malnutrition 1")
    perform(gm, fight, "eat", ration="a full ration")
    act(page, fight, "eat", ration="three quarters")
    expect(page.locator(".question .dice")).to_have_text("4d2+1")
