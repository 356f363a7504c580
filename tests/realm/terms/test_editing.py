"""Overrides and edit forms that were open while somebody else changed the same thing."""

from dataclasses import replace

import pytest

from club.models import Country, JournalEntry, Office
from club.refusals import Refusal
from club.viewer import Viewer
from realm.rules import engine
from realm.rules.catalogue import SaveAsset, SaveSettings
from realm.rules.charts import SaveChartRow, SetContents
from realm.rules.overrides import OverrideHex
from realm.rules.reference import Chart, ChartRow
from realm.rules.relics import DropRelic, SaveRelic
from realm.services import commands
from tests.factories import CharacterFactory, UserFactory
from tests.realm.terms.pages import CHANGED, amend

VILLAGE = "[{build: {by: Avalon, asset: village, at: B1}}, {event: {times: 2}}]"
SEND = "[{send_money: {by: Avalon, to: Borea, stones: 15000}}]"


def test_an_override_of_coffers_that_have_moved_makes_no_stones(scene, office):
    avalon = scene.id("Avalon")
    page = office("override", avalon, "coffers")
    scene.then(SEND)
    told = page.press("Override", stones="63,500", reason="A prize")
    assert CHANGED in told.words and "Now: 47,500 stones" in told.words
    assert "was “62,500”, and is now “47,500”" in told.words
    assert scene.realm.countries[avalon].coffers == 47_500
    assert [told.value("Override", name) for name in ("stones", "reason")] == ["63,500", "A prize"]
    told.press("Override", stones="48,500")
    assert scene.realm.countries[avalon].coffers == 48_500


def test_a_late_second_tap_on_an_override_changes_nothing(scene, office):
    page = office("override", scene.id("Avalon"), "coffers")
    page.press("Override", stones="63,500", reason="A prize")
    scene.then(SEND)
    assert CHANGED not in page.press("Override", stones="63,500", reason="A prize").words
    assert scene.realm.countries[scene.id("Avalon")].coffers == 48_500


def test_adding_a_mine_keeps_a_village_that_was_finished_meanwhile(scene, office):
    page = office("override_hex", "B1")
    scene.then(VILLAGE)
    page.press("Override", mine="2,000", reason="Found")
    holding = scene.realm.holdings["B1"]
    assert (holding.settlement, holding.mine) == ("village", 2_000)


def test_giving_a_hex_away_stops_for_a_village_that_was_not_shown(scene, office):
    page = office("override_hex", "B1")
    scene.then(VILLAGE)
    told = page.press("Override", owner=scene.id("Borea"), reason="A swap")
    assert "is now “a Village”" in told.words and scene.realm.owner("B1") == scene.id("Avalon")
    told.press("Override")
    holding = scene.realm.holdings["B1"]
    assert (holding.owner, holding.settlement) == (scene.id("Borea"), "village")


def test_a_gift_stops_if_the_hex_has_changed_hands(scene, office):
    page = office("override_hex", "B1")
    scene.then("[{override_hex: {at: B1, owner: Borea}}]")
    assert "is now “Borea”" in page.press("Override", structure="fort", reason="A gift").words
    assert scene.realm.holdings["B1"].structure is None


def test_an_override_of_a_work_that_is_finished_says_so(scene, office):
    scene.then("[{build: {by: Avalon, asset: village, at: B1}}]")
    page = office("override", scene.id("Avalon"), "work")
    scene.then("[{event: {times: 2}}]")
    assert "no longer there" in page.press("Override", events_left=1, reason="Quick").words
    scene.then("[{build: {by: Avalon, asset: tower, at: B1}}]")
    assert "is now “Tower at B1”" in page.press("Override", events_left=1, reason="Quick").words


@pytest.mark.parametrize(("typed", "mine"), [({}, 3_000), ({"mine": ""}, None)])
def test_unclaimed_land_is_given_with_its_mine_unless_that_is_cleared(scene, office, typed, mine):
    page, entries = office("override_hex", "F1"), JournalEntry.objects.count()
    for _ in "12":
        done = page.press("Override", owner=scene.id("Borea"), reason="A gift", **typed)
        assert "F1 belongs to Borea" in done.words and "already sent" not in done.words
    assert scene.realm.holdings["F1"].mine == mine
    assert JournalEntry.objects.count() == entries + 1


def test_a_mine_with_no_owner_waits_in_the_ground(scene, office):
    done = office("override_hex", "F1").press("Override", mine="700", reason="Richer")
    assert "700" not in done.words  # Everyone is told of an override, and the mine is hidden.
    assert (scene.realm.contents["F1"].mine, scene.realm.contents["F1"].monsters) == (700, "Trolls")
    scene.then("[{override_hex: {at: E1, mine: 900}}, {override_hex: {at: E1, owner: Borea}}]")
    assert scene.realm.holdings["E1"].mine == 900


def test_a_structure_with_no_owner_is_refused(scene, office):
    page = office("override_hex", "F1").press("Override", structure="fort", reason="Ruins")
    assert "A structure needs an owner" in page.words


def test_a_playing_officer_cannot_set_a_hidden_mine_without_a_reveal(scene):
    deputy = UserFactory(office=Office.DEPUTY)
    CharacterFactory(player__user=deputy, country_id=scene.id("Avalon"))
    with pytest.raises(Refusal, match="Reveal"):
        commands.execute(OverrideHex(at="F1", owner=None, mine=5, reason="Mine"), Viewer(deputy))


def test_the_first_edition_still_drops_the_mine(scene):
    old = scene.realm.draft(clock=replace(scene.realm.clock, edition=1))
    engine.play(old, OverrideHex(at="E1", owner=None, mine=5, reason="As played"))
    engine.play(old, OverrideHex(at="F1", owner=scene.id("Borea"), reason="As played"))
    assert old.holdings["F1"].mine is None and "E1" not in old.contents


@pytest.mark.parametrize(
    ("address", "button"),
    [("settings", "See what it does"), ("/admin/realm/head/1/change/", "Save")],
)
def test_two_officers_change_different_settings(scene, office, address, button):
    page = office(address)
    theirs = replace(scene.realm.settings, search=1, founding_criteria=("Surcoats", "A banner"))
    scene.run(SaveSettings(settings=theirs))
    amend(page, button, lock_days=5)
    assert scene.realm.settings == replace(theirs, lock_days=5)


def test_a_clash_in_the_catalogue_is_shown_and_can_be_overruled(scene, office):
    page = office("change_asset", "tower")
    scene.run(SaveAsset(asset=replace(scene.realm.assets["tower"], cost=9_000, events=7)))
    told = page.press("See what it does", cost=8_000, passed_by="The Council", reason="A vote")
    assert "Cost to build: was" in told.words and scene.realm.assets["tower"].cost == 9_000
    amend(told)
    assert (scene.realm.assets["tower"].cost, scene.realm.assets["tower"].events) == (8_000, 7)


def test_a_second_tap_on_a_new_asset_is_not_told_that_its_name_is_taken(scene, office):
    page = office("new_asset", "settlement")
    typed = {"name": "Mill", "cost": 1, "events": 1, "income": 1, "approval": "The May meeting"}
    review = page.press("See what it does", reason="More to build", **typed)
    for _ in "12":
        assert "A new settlement, the Mill" in review.press("Pass the amendment").words
    assert len(scene.realm.amendments) == 1


def test_a_chart_row_keeps_what_another_officer_changed(scene, office):
    row = ChartRow(id="boars", chart=Chart.MONSTERS, terrain="forest", low=1, high=2, name="Boars")
    scene.run(SaveChartRow(row=row))
    page = office("chart_row", "boars")
    scene.run(SaveChartRow(row=replace(row, name="Wolves")))
    assert "Wolves" in page.press("Take this row out").words
    page.press("Save the row", high=5)
    assert scene.realm.chart_rows["boars"] == replace(row, name="Wolves", high=5)


def test_a_relic_keeps_its_new_holder_and_says_when_it_is_gone(scene, office):
    relic = scene.run(SaveRelic(name="Horn")).id
    page = office("change_relic", relic)
    scene.run(SaveRelic(relic=relic, name="Horn", holder="Robin"))
    page.press("Save the relic", note="It is loud")
    assert (scene.realm.relics[relic].holder, scene.realm.relics[relic].note) == (
        "Robin",
        "It is loud",
    )
    page = office("change_relic", relic)
    scene.run(DropRelic(relic=relic))
    assert "no longer there" in page.press("Save the relic").words


def test_a_reroll_stops_for_contents_that_were_not_shown(scene, office):
    page = office("hex_contents", "F1")
    scene.run(SetContents(at="F1", monsters="A dragon", reason="For the story"))
    told = page.press("Roll again", reason="Too dull")
    assert CHANGED in told.words and scene.realm.contents["F1"].monsters == "A dragon"
    told.press("Roll again")
    assert scene.realm.contents["F1"].dice


def test_new_arms_keep_a_name_that_was_changed_meanwhile(scene, office):
    one, other = (office("arms", scene.id("Avalon")) for _ in "12")
    one.press("Save", name="Albion")
    emblem = next(e for e in Country.Emblem.values if e != other.value("Save", "emblem"))
    other.press("Save", emblem=emblem)
    assert Country.objects.get(name="Albion").emblem == emblem
