from datetime import date

import pytest

from club.models import JournalEntry
from realm.rules import building, overrides
from realm.rules.command import COMMANDS
from realm.rules.records import WarStage
from tests.realm.desk.helpers import as_drawn, url


@pytest.fixture
def scene(realm_case):
    return realm_case("""
        map: h h h h h h m m m ~
        countries:
          Avalon: {land: [A1]}
          Borea: {land: [B1, C1, D1]}
          Cymru: {land: [F1, E1]}
        hexes: {D1: {structure: castle}}
        ships: {J1: Cymru caravel}
        steps:
          - move_treasury: {by: Borea, to: D1}
          - declare_war: {by: Avalon, at: B1}
          - build: {by: Cymru, asset: fort, at: E1}
          - search: {by: Cymru, at: I1}
    """)


def test_every_override_has_a_page_that_starts_from_the_present(scene, officer):
    before = scene.realm
    pages = [url("override_hex", "D1"), url("override_hex", "J1"), url("override_season")]
    for country in map(scene.id, ("Borea", "Cymru")):
        subjects = officer.get(url("override_country", country)).context["subjects"]
        pages += [url("override", country, what) for what in subjects]
    for page in pages:
        assert as_drawn(officer, page, reason="As it was").status_code == 302, page
    for table in ("countries", "holdings", "works", "parties", "moves"):
        assert getattr(scene.realm, table) == getattr(before, table)
    [war] = before.wars
    assert url("override_war", war) in officer.get(url("overrides")).text
    as_drawn(officer, url("override_war", war), reason="They are there already")
    assert scene.realm.wars[war].stage is WarStage.FIELD
    every = {f"realm.{k}" for k, c in COMMANDS.items() if c.__module__ == overrides.__name__}
    assert every <= set(JournalEntry.objects.values_list("kind", flat=True))


def test_an_override_changes_what_was_typed(scene, officer):
    cymru = scene.id("Cymru")
    party = next(party.id for party in scene.realm.parties.values() if party.country == cymru)
    as_drawn(officer, url("override", cymru, "coffers"), stones="1,000", reason="A fine")
    as_drawn(officer, url("override", cymru, "work"), events_left=1, reason="Hard work")
    as_drawn(officer, url("override", cymru, f"party-{party}"), home="on", reason="Lost")
    as_drawn(officer, url("override_hex", "G1"), owner=cymru, mine=700, reason="A gift")
    realm = scene.realm
    assert (realm.countries[cymru].coffers, realm.holdings["G1"].mine) == (1000, 700)
    assert building.under_way(realm, cymru).events_left == 1 and party not in realm.parties


def test_a_bad_override_is_refused_with_its_cause(scene, officer):
    before, [war] = scene.realm, scene.realm.wars
    for page, changes, cause in (
        (url("override_hex", "C1"), {"reason": " "}, "required"),
        (url("override_hex", "A1"), {"owner": ""}, "is a Capitol"),
        (url("override_hex", "J1"), {"asset": ""}, "kind of ship"),
        (url("override_war", war), {"target": "F1"}, "other side holds"),
        (url("override_war", war), {"lost": "Z99"}, "Not land"),
        (url("override_season"), {"day": date(1030, 5, 25)}, "from last year"),
        (url("override_season"), {"day": date(2030, 5, 24)}, "25 May and 25 November."),
    ):
        form = as_drawn(officer, page, **{"reason": "Because", **changes}).context["form"]
        assert cause in str(form.errors)
    assert scene.realm == before


def test_a_rivals_affairs_answer_as_if_they_did_not_exist(busy, playing_deputy, client_for):
    deputy = client_for(playing_deputy)
    assert deputy.get(url("override", busy.id("Avalon"), "coffers")).status_code == 200
    for country in (busy.id("Cymru"), 10**30):
        assert deputy.get(url("override_country", country)).status_code == 404
        assert deputy.get(url("override", country, "coffers")).status_code == 404
