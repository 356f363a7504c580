import pytest

from club.models import JournalEntry, Office
from realm.rules.reference import PrizeKind, Reward
from tests.factories import CharacterFactory, UserFactory
from tests.realm.desk.helpers import as_drawn, url
from tests.realm.terms.pages import Open, amend


@pytest.fixture
def scene(realm_case):
    return realm_case("{map: h h f ~, house_charts: true, countries: {Avalon: {land: [A1]}}}")


def test_a_chart_row_is_added_changed_and_taken_out(scene, officer):
    assert "house rules" in officer.get(url("charts")).text
    new = url("new_chart_row", "forest", "finds")
    row = {"name": "Amber pit", "has_mine": "on", "prize": "asset:tower"}
    assert "already mean" in officer.post(new, row | {"low": 1, "high": 20}).text
    officer.post(new, row | {"low": 1, "high": 1})
    made = next(row for row in scene.realm.chart_rows.values() if row.name == "Amber pit")
    as_drawn(officer, url("chart_row", made.id), name="Amber mine")
    page = officer.get(url("charts"), {"terrain": "forest"}).text
    assert "Amber mine" in page and "earns 2,500 a season. Ruins that hold a Tower." in page
    officer.post(url("drop_chart_row", made.id))
    assert officer.get(url("chart_row", made.id)).status_code == 404
    assert officer.get(url("charts"), {"terrain": "sea"}).status_code == 404


def test_a_hex_is_filled_three_ways_and_changed_only_with_a_reason(scene, officer):
    page = url("hex_contents", "B1")
    assert officer.get(url("rolled_hexes"), {"at": "2,1"}).url == page
    assert "not on the Realm Map" in officer.get(url("rolled_hexes"), {"at": "Z9"}).text
    officer.post(page)
    assert len(scene.realm.contents["B1"].dice) == 2
    assert "Give a reason" in officer.post(page).text
    officer.post(f"{page}?way=dice", {"finds": 1, "monsters": 19, "reason": "Real dice"})
    assert "Hill giant" in officer.get(url("rolled_hexes")).text
    as_drawn(officer, f"{page}?way=hand", prize="stones", stones="4,000", reason="A quest")
    held = scene.realm.contents["B1"]
    assert (held.monsters, held.reward) == ("Hill giant", Reward(PrizeKind.STONES, 4000))
    assert JournalEntry.objects.latest("pk").reason == "A quest"
    assert "Only unclaimed land" in officer.get(url("hex_contents", "A1")).text


def test_an_officer_who_plays_neither_sees_nor_rolls_a_hex(scene, officer, client_for):
    officer.post(url("hex_contents", "B1") + "?way=hand", {"monsters": "Bog trolls"})
    user = UserFactory(office=Office.DEPUTY)
    CharacterFactory(player__user=user, country_id=scene.id("Avalon"))
    deputy = client_for(user)
    for page in (url("hex_contents", "B1") + "?way=hand", url("rolled_hexes")):
        assert "Bog trolls" not in deputy.get(page).text
    assert "Reveal what unclaimed" in deputy.post(url("hex_contents", "C1")).text
    assert "C1" not in scene.realm.contents


def test_a_new_asset_needs_approval_and_a_price_can_change(scene, officer, client_for):
    new = url("new_asset", "settlement")
    asset = {"name": "Столица", "cost": 90_000, "events": 12, "income": 9000}
    assert "approval" in officer.post(new, asset).context["form"].errors
    officer.post(new, asset | {"approval": "The Council, in May", "upgrades_from": "city"})
    assert "can already build" in officer.post(new, asset | {"approval": "Again"}).text
    amend(Open(officer, url("change_asset", "tower")), cost="13,000")
    assert (scene.realm.assets["tower"].cost, scene.realm.assets["tower"].shelter) == (13_000, 10)
    liaison = client_for(scene.liaisons["Avalon"])
    page = liaison.get(url("catalogue")).text
    assert "The Council, in May" in page and page.count("House rule") == 2
    assert liaison.get(url("change_asset", "tower")).status_code == 403


def test_the_land_settings_are_saved(scene, officer):
    assert as_drawn(officer, url("settings"), lock_days=61).context["form"].errors
    amend(Open(officer, url("settings")), search=6000, founding_criteria="A banner\r\n\r\nSurcoats")
    settings = scene.realm.settings
    assert (settings.search, settings.founding_criteria) == (6000, ("A banner", "Surcoats"))


def test_a_prize_is_awarded_and_waits(scene, officer):
    award = {"country": scene.id("Avalon"), "prize": "stones", "reason": "The tourney"}
    assert "Say how many" in officer.post(url("award_prize"), award).text
    assert (
        "takes a sum"
        in officer.post(url("award_prize"), award | {"prize": "hex", "stones": 5}).text
    )
    officer.post(url("award_prize"), award | {"stones": 500})
    assert [prize.reward.stones for prize in scene.realm.prizes.values()] == [500]
    assert "The tourney" in officer.get(url("award_prize")).text


def test_the_register_of_relics_is_read_by_those_who_see_the_map(scene, officer, client_for):
    officer.post(url("new_relic"), {"name": "The <b>Horn", "held_for": scene.id("Avalon")})
    [horn] = scene.realm.relics
    as_drawn(officer, url("change_relic", horn), holder="Bran")
    page = client_for(scene.liaisons["Avalon"]).get(url("relics")).text
    assert "The &lt;b&gt;Horn" in page and "Held by Bran, for Avalon" in page
    assert client_for(UserFactory()).get(url("relics")).status_code == 403
    officer.post(url("drop_relic", horn))
    assert "No relic is listed yet" in officer.get(url("relics")).text
