import re
from datetime import UTC, datetime, timedelta

from django.urls import reverse

from realm.map.drawing.balance import balance_chart
from realm.models import LedgerEntry
from realm.rules.corrections import Correct
from tests.realm.country.pages import Pages


def test_a_transfer_has_a_certificate_for_both_sides_alone(scene, avalon, borea):
    page = avalon.file("send_money", to=borea.country, stones="2,500", note="<i>Ransom</i>")
    assert "Avalon sent 2,500 stones to Borea: <i>Ransom</i>" in page
    assert "−2,500 197,500" in page
    number = re.search(r"Certificate (\d{5}-\d{5})", page)[1]
    for side in (avalon, borea):
        assert "2,500 stones From the coffers of Avalon" in side.read(
            f"{side.url()}certificates/{number}/"
        )
    assert borea.get(f"{avalon.url()}certificates/{number}/").status_code == 404
    assert avalon.get(f"{avalon.url()}certificates/1/").status_code == 404
    assert "can send 47,500 more" in avalon.file("send_money", to=borea.country, stones=47_501)


def test_a_certificate_is_void_while_a_correction_undoes_its_transfer(scene, avalon, borea):
    scene.then("[{send_money: {by: Avalon, to: Borea, stones: 50000}}]")
    scene.then("[{send_money: {by: Borea, to: Avalon, stones: 30000}}]")  # Too much, without that.
    scene.then("[{send_money: {by: Avalon, to: Borea, stones: 5}}, {event: {}}]")
    transfers = list(LedgerEntry.objects.exclude(certificate=""))

    def void():
        pages = (borea.read(f"{borea.url()}certificates/{t.certificate}/") for t in transfers)
        return ["Cancelled." in page for page in pages]

    assert void() == [False, False, False]
    scene.run(Correct(entry=transfers[0].entry.uid, strike=True, reason="Never agreed"))
    assert void() == [True, True, False]
    scene.run(Correct(entry=transfers[0].entry.uid, reason="It was agreed after all"))
    assert void() == [False, False, False]


def test_an_officer_who_plays_is_led_to_reveal_a_rival(busy_realm, avalons_deputy, client_for):
    rival = Pages(client_for(avalons_deputy), busy_realm.id("Cymru"))
    assert f'href="{reverse("club:reveal")}?country={rival.country}"' in rival.get().text


def test_the_statement_is_paged(scene, avalon):
    scene.then("[" + "{send_money: {by: Avalon, to: Borea, stones: 1}}," * 30 + "]")
    assert "−1 199,970" in avalon.read("coffers")
    last = avalon.read("coffers", page=2)
    assert "+200,000 200,000" in last
    assert "199,999" not in last


def test_the_forecast_is_what_the_season_then_pays(scene, avalon):
    page = avalon.read("coffers")
    assert "Income: 4 hexes +20,000" in page
    assert "After the season 219,000" in page
    assert scene.then("[{settle: }]").realm.countries[avalon.country].coffers == 219_000


def test_coin_is_asked_for_handed_over_and_paid_in(scene, avalon, office):
    assert "a tenth of the club’s coin" in avalon.file("ask_for_coin", stones=5_001)
    assert "Request for 300 stones in coin" in avalon.file("ask_for_coin", stones=300)
    action, handing = office.button("Hand over", on="coffers")
    assert "Only the Marshall" in avalon.file(action, **handing)
    assert avalon.get("pay_in_coin").status_code == 403
    assert "Drawn in coin" in office.file(action, **handing)
    office.file("hand_over_coin", stones=50)
    assert "+100 199,750" in office.file("pay_in_coin", stones=100)


def test_upkeep_is_ordered_and_refused(scene, avalon):
    page = avalon.press("Pay sooner", on="upkeep")
    assert page.index("Tower at B1") < page.index("Castle at A2")
    assert "Refused, so it vanishes" in avalon.press("Refuse", on="upkeep")
    assert "Tower at B1 Refused: it vanishes" in avalon.read("coffers")
    avalon.press("Pay after all", on="upkeep")
    avalon.press("Use the usual order", on="upkeep")
    country = scene.realm.countries[avalon.country]
    assert (country.upkeep_order, country.refused_upkeep) == ((), ())


def test_a_country_is_warned_of_a_lapse(realm_case, client_for):
    scene = realm_case("""
        map: h
        countries: {Avalon: {land: [A1]}}
        steps: [{event: {times: 3, present: {Avalon: 1}}}]
    """)
    avalon = Pages(client_for(scene.liaisons["Avalon"]), scene.id("Avalon"))
    assert "could be taken off the map" not in avalon.read()
    scene.then("[{event: {present: {Avalon: 1}}}]")
    assert "could be taken off the map" in avalon.read()
    scene.then("[{event: {times: 2, present: {Avalon: 1}}}, {confirm_lapse: {country: Avalon}}]")
    assert "has lapsed" in avalon.read()
    assert "The country lapsed" in avalon.read("coffers")
    assert avalon.get("build").url == avalon.url()


def test_the_chart_steps_at_each_change():
    start, day = datetime(2030, 1, 1, tzinfo=UTC), timedelta(days=1)
    chart = balance_chart([(start, 75_000), (start + day, 19_000)], start + 4 * day)
    assert (chart.top, chart.steps) == (76_000, "M0 1.3H0V1.3H150V75.0H600")
    assert balance_chart([(start, 0)], start).steps == "M0 100.0H0V100.0H600"
