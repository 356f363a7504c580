import pytest
from django.urls import reverse

from club.models import Office
from realm.selectors import season_reports
from tests.factories import CharacterFactory, UserFactory
from tests.realm.country.pages import words

REALM = """
map: h h h h h h
countries: {Avalon: {land: [A1]}, Borea: {land: [F1, E1], coffers: 81234}}
hexes: {E1: {structure: tower}}
contents: {B1: {monsters: true, mine: 2500}}
steps:
  - search: {by: Avalon, at: B1}
  - event: {results: {B1: {winner: null}}}
  - refuse_upkeep: {by: Borea, at: E1}
"""
OVERVIEW = "/realm/seasons/"


@pytest.fixture
def scene(realm_case):
    return realm_case(REALM)


def test_the_preview_of_a_season_is_what_its_report_then_says(scene, marshall, client_for):
    client, day = client_for(marshall), scene.realm.clock.next_season
    page = words(client.get(OVERVIEW))
    assert "Avalon 70,000 1 " in page
    assert "Borea would lose, with upkeep unpaid: Tower at E1." in page
    totals = page[page.index("Country Before") : page.index("See it line by line")]

    borea = scene.then("[settle: {}]").realm.countries[scene.id("Borea")]
    assert f"{borea.coffers:,}" in totals
    url = reverse("realm:season_report", args=[day])
    assert url in client.get(OVERVIEW).text
    report = words(client.get(url))
    assert totals in report
    assert "Vanished, with upkeep unpaid: Tower at E1." in report
    assert client.get(reverse("realm:season_report", args=["2001-02-31"])).status_code == 404


def test_a_report_and_its_download_follow_a_correction(scene, marshall, client_for):
    client, day = client_for(marshall), scene.realm.clock.next_season
    scene.then("[settle: {}, correct: {event: 1, results: {B1: Avalon}}]")
    page = words(client.get(reverse("realm:season_report", args=[day])))
    assert "Income: 1 mine +2,500" in page
    assert "After the season 82,500" in page
    rows = client.get(reverse("export_season", args=[day, "csv"])).text.splitlines()
    assert "Avalon,Income: 1 mine,2500" in rows
    assert "Avalon,After the season,82500" in rows


def test_an_officer_who_plays_sees_only_their_own_country(scene, client_for):
    deputy = UserFactory(office=Office.DEPUTY)
    CharacterFactory(country_id=scene.id("Avalon"), player__user=deputy)
    client, day = client_for(deputy), scene.realm.clock.next_season
    scene.then("[settle: {}]")
    assert season_reports.settled_days() == [day]
    for url in (
        OVERVIEW,
        reverse("realm:season_report", args=[day]),
        reverse("export_season", args=[day, "csv"]),
    ):
        assert "Borea" not in client.get(url).text
