from club.models import Character
from tests.realm.country.pages import words


def character(name):
    return Character.objects.get(name=name).pk


def test_a_search_shows_its_way_its_fee_and_who_can_lead(avalon):
    response = avalon.quote("search", at="E1", leader=character("Robin"), size=5)
    assert 'data-route="B1 C1 D1 E1"' in response.text
    quoted = words(response)
    assert "Cost now 10,000 Balance after 190,000 Movement points 7" in quoted
    assert "arrives at campaign event 2" in quoted
    assert "Robin can lead" in quoted
    assert "Wren is a rank 1 Ranger" in quoted

    swift = words(avalon.quote("search", at="E1", leader=character("Robin"), size=3, swift="on"))
    assert "Robin cannot lead a swift party" in swift
    assert "would spend 7 movement points, and arrive at the event of" in swift


def test_a_search_takes_a_drawn_route_and_can_be_rerouted_and_recalled(scene, avalon):
    robin = character("Robin")
    assert "jumps from C2 to E2" in avalon.file("search", at="E2", leader=robin, size=3, via="C2")
    avalon.file("search", at="E2", leader=robin, size=3, via="C1 D1")
    (party,) = scene.realm.parties.values()
    assert party.route == ("C1", "D1", "E2")
    assert "busy with the search of E2" in avalon.read("search")

    assert "takes a new route" in avalon.file("reroute", party=party.id, via="C2 D2")
    assert scene.realm.parties[party.id].route == ("C2", "D2", "E2")
    assert "5,000 stones are refunded" in avalon.press("Call it home")
    assert "No such party" in avalon.read("reroute", party=party.id)


def test_a_search_goes_by_ship(scene, avalon):
    (ship,) = scene.realm.ships
    page = avalon.file("search", at="E2", leader=character("Robin"), size=3, ship=ship)
    assert "10,000 stones paid" in page
    assert scene.realm.voyages[ship].to == "E3"


def test_another_country_s_ranger_leads_nothing(scene, borea):
    page = borea.file("search", at="E1", leader=character("Robin"), size=3)
    assert "Choose one of the country’s Rangers or Scouts" in page
    assert "Robin" not in page


def test_an_escape_is_reported_and_opens_an_invasion(scene, avalon, borea):
    assert "No leader of yours has just escaped" in avalon.read("invade_monsters")
    scene.then("""
        - search: {by: Avalon, at: C1, leader: Robin}
        - lock:
    """)
    assert "Land Search at C1 Bring your fighters" in avalon.read()
    scene.then("[{event: {results: {C1: {winner: null, escaped: [Avalon]}}}}]").next_event()
    assert "Your leader escaped from C1" in avalon.read()
    assert "Three trolls" in avalon.read("reports")
    assert "trolls" not in borea.read("reports")
    assert "Robin is resting" in avalon.read("search", at="C2")
    assert "Cost now 7,500" in avalon.read("invade_monsters")
    assert "Your leader escaped" not in avalon.file("invade_monsters", at="C1")


def test_passage_is_asked_granted_and_revoked(avalon, borea):
    assert "You asked to cross Borea" in avalon.file("passage", other=borea.country, deal="ask")
    borea.press("Grant")
    assert "You may cross the land of Borea" in avalon.read("passage")
    assert "None yet" in borea.press("Revoke", on="passage")

    avalon.file("passage", other=borea.country, deal="sea")
    borea.press("Accept")
    assert "those of Borea may pass each other" in avalon.read("passage")


def test_a_blocked_party_needs_its_liaison(realm_case, client_for):
    scene = realm_case("""
        map: h h m m m
        countries: {Avalon: {land: [A1]}, Borea: {land: [B1]}}
        steps:
          - grant_passage: {by: Borea, to: Avalon, over: land}
          - search: {by: Avalon, at: E1}
          - revoke_passage: {by: Borea, to: Avalon, over: land}
    """)
    page = words(
        client_for(scene.liaisons["Avalon"]).get(f"/realm/countries/{scene.id('Avalon')}/")
    )
    assert page.index("Its way is blocked") < page.index("Under way")


def test_a_party_that_lands_on_its_target_has_no_march_to_reroute(scene, avalon):
    (ship,) = scene.realm.ships
    page = avalon.file("search", at="E2", ship=ship, leader=scene.character("Robin").pk, size=3)
    assert "Call it home" in page
    assert "Reroute" not in page


def test_a_side_is_led_to_its_battle_which_keeps_the_monsters_secret(scene, avalon):
    scene.then("[{search: {by: Avalon, at: C1}}, {lock: {}}]")
    assert 'href="/realm/battles/C1/">See the battle' in avalon.get().text
    assert "trolls" not in avalon.read("/realm/battles/C1/")
