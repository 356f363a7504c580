import re
from datetime import timedelta
from html import unescape

import pytest

from club.models import MapAudience
from realm.rules.charts import SetContents
from realm.rules.overrides import OverrideHex, OverrideRest, OverrideShip
from tests.factories import EventFactory, UserFactory

PAGES = ["", "?at=F2&shade=swift", "hex/?at=H2", "hex/?at=J1", "table/?show=all", "poster.svg"]


TWO_COUNTRIES = {
    "map": "h h h h f f f f h h h h\n" * 6 + "~ " * 12,
    "countries": {
        "Aster": {"land": ["B2", "A1", "A2", "D2", "B6"]},
        "Bryn": {"land": ["K2", "J1", "I2"]},
    },
    "people": {"Wren": "Aster ranger 3", "Tam": "Aster scout 4", "Fen": "Bryn ranger 3"},
    "steps": [],
}


@pytest.fixture
def table(realm_case):
    return realm_case(TWO_COUNTRIES)


@pytest.fixture
def aster(table):
    return table.liaisons["Aster"]


@pytest.fixture
def bryn(table):
    return table.liaisons["Bryn"]


@pytest.fixture
def get(client_for):
    return lambda user, path="": client_for(user).get(f"/realm/map/{path}")


def options(response):
    return {option.label: option for option in response.context["options"]}


def test_the_map_is_for_those_whom_the_marshall_allows(club, aster, get):
    member = UserFactory()
    for path in [*PAGES, "poster.pdf"]:
        assert [get(user, path).status_code for user in (None, member)] == [302, 403]

    club.map_audience = MapAudience.EVERYONE
    club.save()

    assert {get(None, path).status_code for path in PAGES} == {200}


def test_with_no_map_the_pages_say_what_to_do(marshall, get):
    assert "Generate or import one" in get(marshall).text
    assert "Generate or import one" in get(marshall, "table/").text
    assert get(marshall, "poster.pdf").status_code == 404


def test_a_rivals_secrets_change_nothing_that_a_liaison_fetches(table, aster, bryn, get):
    def fetched(liaison):
        random = r'name="(csrfmiddlewaretoken|once)" value=".*?"'
        return [re.sub(random, "", get(liaison, path).text) for path in PAGES]

    before, own_before = fetched(aster), fetched(bryn)

    table.then("[build: {by: Bryn, asset: tower, at: J1}, search: {by: Bryn, at: H2}]")
    table.run(SetContents(at="H2", monsters="A troll", reason="Planted"))

    assert fetched(aster) == before
    changed = [now != then for now, then in zip(fetched(bryn), own_before, strict=True)]
    assert changed == [True, True, True, True, True, False]


def test_only_those_who_may_know_see_a_treasury_or_a_hexs_contents(table, marshall, aster, get):
    table.run(SetContents(at="H2", monsters="A troll", reason="Planted"))

    def chests(user, path=""):
        drawing = get(user, path).text.split('class="map-zoom"')[0]
        return drawing.count('href="#draw-treasury"')

    assert (chests(marshall), chests(aster), chests(marshall, "poster.svg")) == (2, 1, 0)
    assert "A troll" in get(marshall, "hex/?at=H2").text
    assert "A troll" not in get(aster, "hex/?at=H2").text


def test_an_empty_hex_shows_the_way_the_fee_the_arrival_and_the_leaders(table, club, aster, get):
    second = EventFactory(starts_at=table.next_event().starts_at + timedelta(weeks=1))
    table.join("Ash", "Aster", "ranger", 3)
    ash = table.person("Ash")
    table.run(
        OverrideRest(country=ash.country, player=ash.player, name="Ash", until=3, reason="Fell")
    )

    response = get(aster, "hex/?at=h2")

    search, swift = options(response).values()
    assert (search.route[0], search.points, search.cost, search.due) == ("D2", 8, 5_000, 2)
    assert (swift.due, swift.query) == (1, "at=H2&swift=on")
    day = club.date_of(second.starts_at)
    assert search.day == f"{day:%a} {day.day} {day:%b %Y}"
    objections = {c.person.name: c.refusal and c.refusal.code for c in search.leaders}
    assert [objections[name] for name in ("Wren", "Tam", "Ash")] == [
        None,
        "leader_unqualified",
        "leader_resting",
    ]


def test_own_land_offers_what_fits_and_says_why_the_rest_is_refused(table, aster, get):
    table.run(OverrideHex(at="A1", owner=aster.liaison_for_id, structure="fort", reason="A prize"))

    found = options(get(aster, "hex/?at=A1"))

    assert {label: (option.cost, option.due) for label, option in found.items()} == {
        "Upgrade to a Castle": (50_000, 5),
        "Build a Village": (6_250, 2),
        "Build a Town": (25_000, 5),
        "Build a City": (50_000, 10),
        "Name this hex": (0, None),
    }
    castle = options(get(aster, "hex/?at=A2"))["Build a Castle"]
    assert castle.refusal.code == "insufficient_funds"


def test_while_one_thing_is_built_the_next_is_offered_for_the_queue(table, aster, get):
    table.then("[build: {by: Aster, asset: tower, at: A1}]")

    response = get(aster, "hex/?at=A1")

    assert "Being built: Tower" in response.text
    fort = options(response)["Queue: upgrade to a Fort"]
    assert (fort.cost, fort.due) == (37_500, 5)


def test_a_ship_is_offered_for_sailing_and_where_it_lands_a_party_sooner(table, aster, get):
    table.run(OverrideShip(at="B7", owner=aster.liaison_for_id, asset="caravel", reason="A prize"))

    sail = options(get(aster, "hex/?at=D7"))["Sail the Caravel here from B7"]
    by_ship = options(get(aster, "hex/?at=L6"))["Search this hex, by the Caravel at B7"]

    assert (sail.route, sail.cost) == (("B7", "C7", "D7"), 0)
    assert (by_ship.due, by_ship.cost) == (1, 10_000)
    assert "Build a Frigate" in options(get(aster, "hex/?at=C7"))


def test_a_war_is_offered_at_its_price_and_then_drawn_for_all(table, aster, bryn, get):
    assert options(get(aster, "hex/?at=I2"))["Declare war on Bryn"].cost == 10_000

    table.then("[declare_war: {by: Aster, at: I2}]")

    assert "Aster and Bryn fight here at campaign event 2" in get(bryn, "hex/?at=I2").text
    assert 'href="#draw-swords"' in get(bryn, "poster.svg").text
    search = options(get(aster, "hex/?at=E2"))["Search this hex"]
    assert (search.refusal.code, search.route) == ("land_event_taken", ("D2", "E2"))


def test_an_officer_acts_for_any_country_and_a_liaison_only_for_their_own(
    marshall, aster, bryn, get
):
    path = f"hex/?at=J1&country={bryn.liaison_for_id}"

    assert "Build a Tower" in options(get(marshall, path))
    assert options(get(marshall, "hex/?at=J1")) == options(get(aster, path)) == {}


def test_the_table_gives_the_events_of_travel_nearest_first(aster, get):
    rows = get(aster, "table/?show=near").context["rows"]

    events = {place.at: away for place, away in rows}
    assert (events["G2"], events["H2"]) == ((1, 1), (2, 1))
    assert list(events.values()) == sorted(events.values())
    assert not events.keys() & {"B2", "A7"}


@pytest.mark.parametrize("at", ["", "Z99", "<b>", "%00", "9" * 5000])
def test_a_hex_that_is_not_there_is_named_as_such(aster, get, at):
    response = get(aster, f"hex/?at={at}")

    assert response.status_code == 404
    assert re.search("is not (a hex|on the map)", response.text)
    for path in (f"?at={at}&country={at}&shade={at}", f"table/?show={at}&page={at}"):
        assert get(aster, path).status_code == 200


def test_the_poster_downloads_as_a_pdf(aster, get):
    response = get(aster, "poster.pdf")

    assert response["Content-Disposition"].startswith('attachment; filename="realm-map-')
    assert response.content.startswith(b"%PDF") and b"Alegreya" in response.content


def test_each_option_leads_to_its_form_with_the_hex_filled_in(table, aster, get, client_for):
    table.run(OverrideShip(at="B7", owner=aster.liaison_for_id, asset="caravel", reason="A prize"))
    browser = client_for(aster)

    for at in ("A1", "H2", "I2", "D7"):
        links = re.findall(r'href="([^"]*)"><span>', get(aster, f"hex/?at={at}").text)
        for link in (links[0], links[-1]):
            assert f'value="{at}"' in browser.get(unescape(link)).text
