from datetime import date
from pathlib import Path

import pytest

from club.models import Character, JournalEntry, Player
from club.spreadsheets import read_sheets
from club.viewer import Viewer
from harchaon.moving_in import campaign
from realm.rules import marching, passage, searches
from realm.rules.catalogue import SaveSettings
from realm.rules.corrections import Correct
from realm.rules.records import Way
from realm.selectors import audit, figures, past_events
from realm.services import commands, land_events
from realm.storage import store
from tests.factories import EventFactory
from tests.moving_in.test_campaign import move_in, play_event, preview
from tests.old_campaign import SHEETS, lay_map

SEARCHES = "Country,Hex,Leader,Events away\n"
UNDER_WAY = {
    "Searches": SEARCHES + "Corve,J1,Kit,3",
    "Voyages": "Country,Hex,Destination\nDunmere,P6,N6",
    "Passage": "Granted by,Granted to,Over\nCorve,Dunmere,\nAster,Dunmere,Sea",
    "Relics": "Relic,Holder,Country,Description\nAsh Crown,Wren,Aster,It glows.",
}


@pytest.fixture
def officer(marshall):
    lay_map()
    return Viewer(marshall)


def test_searches_voyages_passage_and_relics_go_on_at_no_cost_and_come_in_once(officer):
    added = move_in(officer, **UNDER_WAY)
    assert added[-4:] == ["1 search", "1 voyage", "2 grants of passage", "1 relic"]
    realm = store.load()
    aster, corve, dunmere = map(realm.owner, ("B4", "J4", "N4"))
    assert realm.countries[corve].coffers == 10_000
    assert passage.hosts(realm, dunmere, Way.LAND) == {dunmere, corve}
    assert passage.hosts(realm, aster, Way.SEA) == {dunmere, aster}
    assert [(r.name, r.holder, r.country) for r in realm.relics.values()] == [
        ("Ash Crown", "Wren", aster)
    ]
    for _ in range(2):
        play_event(officer)
    assert (store.load().owner("J1"), store.load().ship_at("N6").owner) == (None, dunmere)
    EventFactory(starts_at="2020-01-01T12:00Z")
    land_events.lock(officer, 3)
    assert list(searches.searching(store.load())) == ["J1"]
    assert move_in(officer, **UNDER_WAY) == []


BY_SEA = "Country,Hex,Leader,Events away,Ship at,Landing\n"


@pytest.mark.parametrize("row", ["Aster,N1,Wren,1,H6,", "Aster,N1,Wren,2,,D6"])
def test_a_search_by_sea_arrives_when_the_import_says_and_costs_nothing(officer, row):
    sheets = {"Ships": "Country,Ship,Hex\nAster,Frigate,H6", "Searches": BY_SEA + row}
    sheets["Wars"] = "Attacker,Defender,Stage"
    warned = [found.where for found in preview(officer, **sheets).report.warnings]
    move_in(officer, **sheets)
    realm = store.load()
    [party] = realm.parties.values()
    assert (realm.countries[party.country].coffers, party.refundable) == (82_500, 0)
    assert realm.grid.is_sea(party.at)
    assert bool(party.ship) == row.endswith(",") == any("Events away" in where for where in warned)
    due = marching.due(realm, party)
    assert party.ship or due == 2
    for _ in range(due - 1):
        play_event(officer)
    EventFactory(starts_at="2020-01-01T12:00Z")
    land_events.lock(officer, due)
    assert list(searches.searching(store.load())) == ["N1"]
    assert audit.faults() == []


def test_a_search_by_sea_needs_its_own_ship_and_a_landing_at_sea(officer):
    rows = BY_SEA + "Aster,N1,Wren,,P6,\nAster,N1,Wren,,,N2"
    assert [problem.where for problem in preview(officer, Searches=rows).report.problems] == [
        "Searches, row 2, column E (Ship at)",
        "Searches, row 3, column F (Landing)",
    ]


def test_a_journey_that_cannot_be_made_names_its_cell(officer):
    changed = {
        "Searches": SEARCHES + "Corve,B4,Kit,\nCorve,J1,Nobody,\nCorve,J1,Kit,\nCorve,K1,Kit,",
        "Voyages": "Country,Hex,Destination\nAster,P6,N6\nAster,A6,A1",
        "Passage": "Granted by,Granted to\nCorve,Corve",
    }
    assert [problem.where for problem in preview(officer, **changed).report.problems] == [
        "Passage, row 2, column B (Granted to)",
        "Voyages, row 2, column B (Hex)",
        "Voyages, row 3, column C (Destination)",
        "Searches, row 2, column B (Hex)",
        "Searches, row 3, column C (Leader)",
        "Searches, row 5, column B (Hex)",
    ]


@pytest.mark.parametrize("balance", ["75,00", "120,0000"])
def test_a_balance_with_a_misplaced_comma_is_a_problem(officer, balance):
    found = preview(officer, Countries=SHEETS["Countries"].replace("82500", f'"{balance}"'))
    assert [problem.where for problem in found.report.problems] == [
        "Countries, row 2, column C (Balance)"
    ]


def test_a_sum_may_be_written_with_the_clubs_own_word(officer):
    commands.execute(
        SaveSettings(settings=figures.current().changed(money_plural="Gold Crowns")), officer
    )
    move_in(
        officer,
        Countries=SHEETS["Countries"].replace("82500", "82.500 gold crowns"),
        Holdings=SHEETS["Holdings"].replace("3000", "Gold Crowns 3000"),
    )
    realm = store.load()
    assert (realm.countries[realm.owner("C3")].coffers, realm.holdings["C3"].mine) == (82_500, 3000)


def test_a_workbook_saved_by_libreoffice_is_read(officer):
    """It has a title, formulas, merged cells, formatted numbers and dates, and a hidden sheet."""
    data = (Path(__file__).parent / "files/libreoffice-campaign.xlsx").read_bytes()
    campaign.move_in(officer, read_sheets(data))
    found = Character.objects.with_credits().order_by("name")
    assert list(found.values_list("name", "credits", "country__name", "retired")) == [
        ("Elm", 0, "Corve", False),
        ("Moth", 3, "Bryn", True),
        ("Oak", 21, "Corve", False),
        ("Wren", 12, "Aster", False),
    ]
    assert Player.objects.get(name="Sam").dues_until == date(2027, 2, 1)
    realm = store.load()
    assert [country.coffers for country in realm.living()] == [82_500, 40_000, 10_000, 0]
    assert len(realm.wars) == 1


def test_the_history_starts_with_the_realm_as_it_was_moved_in(officer, client_for):
    client = client_for(officer.user)
    assert client.get("/realm/history/0/").status_code == 404
    move_in(officer)
    assert "At the start" in client.get("/realm/history/").text
    play_event(officer)
    bryn = store.load().owner("F4")
    assert (past_events.map_moved_in().owner("E4"), bryn != store.load().owner("E4")) == (
        bryn,
        True,
    )
    assert past_events.map_moved_in().works == {}
    assert 'href="/realm/history/0/"' in client.get("/realm/history/").text


def test_striking_an_imported_ship_takes_it_off_the_first_map_too(officer):
    move_in(officer)
    play_event(officer)
    entry = JournalEntry.objects.filter(kind="realm.adopt_ship", country__name="Aster").get()
    commands.execute(Correct(entry=entry.uid, strike=True, reason="It sank last year."), officer)
    assert [ship.at for ship in past_events.map_moved_in().ships.values()] == ["P6"]
    assert audit.faults() == []
