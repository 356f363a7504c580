import csv
import io
import re
from html import unescape

import pytest
from django.urls import reverse
from openpyxl import load_workbook

from club.models import Notice, Office, Player
from realm.rules.money import SendMoney
from realm.selectors.replay import history
from tests.factories import CharacterFactory, UserFactory


@pytest.fixture
def scene(realm_case):
    return realm_case("""
        map: h h h h ~ h h
        countries: {Avalon: {land: [A1]}, Borea: {land: [D1, C1, B1]}, Cymru: {land: [F1]}}
        contents: {G1: {monsters: Wyverns}}
        steps:
          - declare_war: {by: Avalon, at: B1}
          - search: {by: Cymru, at: G1}
          - event: {results: {B1: Avalon, G1: {winner: null}}}
          - press_on: {by: Avalon, at: C1}
          - event: {results: {C1: Avalon}}
    """)


@pytest.fixture
def deputy(scene):
    """An officer who plays for Avalon."""
    user = UserFactory(office=Office.DEPUTY)
    CharacterFactory(player__user=user, country=scene.countries["Avalon"])
    return user


def confirmation(response):
    return unescape(re.search(r'name="confirm" value="([^"]*)"', response.text)[1])


def test_a_result_is_previewed_and_then_corrected(scene, client_for):
    client, page = client_for(scene.marshall), reverse("realm:change_result", args=[1, "B1"])
    borea = scene.id("Borea")
    sent = {"bout_1": borea, "bout_2": borea, "reason": "Misheard", "once": "a"}
    preview = client.post(page, sent)
    assert "No longer stands" in preview.text
    assert scene.realm.owner("B1") == scene.id("Avalon")

    edited = client.post(page, sent | {"postponed": "on", "confirm": confirmation(preview)})
    assert edited.status_code == 200
    done = client.post(page, sent | {"confirm": confirmation(preview)}, follow=True)
    assert "Entered on the day: Avalon won 2–0" in done.text
    scene.then("- expect: {owner: {B1: Borea, C1: Borea}, coffers: {Avalon: 65000}}")
    chronicle = client.get(reverse("realm:chronicle", args=[1])).text
    assert "<s>Avalon took B1 from Borea.</s>" in chronicle


def test_a_declaration_is_struck_and_let_stand_again(scene, client_for):
    client, uid = client_for(scene.marshall), history.entries().get(kind="realm.search").uid
    for query, coffers in (("", 75_000), ("?restore", 70_000)):
        page = reverse("realm:strike", args=[uid]) + query
        preview = client.post(page, {"reason": "Never filed"})
        client.post(page, {"reason": "Never filed", "confirm": confirmation(preview)})
        scene.then(f"- expect: {{coffers: {{Cymru: {coffers}}}}}")


def test_an_officer_who_plays_corrects_neither_a_secret_nor_their_own_battle(
    scene, deputy, client_for
):
    client, uid = client_for(deputy), history.entries().get(kind="realm.search").uid
    assert not re.search(r"\bG1\b", client.get(reverse("realm:past_event", args=[1])).text)
    assert client.get(reverse("realm:change_result", args=[1, "G1"])).status_code == 404
    assert client.get(reverse("realm:strike", args=[uid])).status_code == 404
    own = client.post(
        reverse("realm:change_result", args=[1, "B1"]), {"postponed": "on", "reason": "Rain"}
    )
    assert "Ask another officer" in own.text


def test_a_chronicle_tells_only_what_is_public(scene, client_for):
    text = client_for(scene.liaisons["Borea"]).get(reverse("realm:chronicle", args=[1])).text
    assert "- Avalon won the battle for B1, 2–0." in text
    assert "Wyverns" not in text
    assert not re.search(r"\bG1\b", text[text.index('id="chronicle"') :])


def test_standings_count_land_at_each_close(scene, client_for):
    rows = client_for(scene.liaisons["Borea"]).get(reverse("realm:standings")).context["rows"]
    assert [(r.country.name, r.past) for r in rows] == [
        ("Avalon", [2, 3]),
        ("Borea", [2, 1]),
        ("Cymru", [1, 1]),
    ]


def test_a_reveal_opens_one_rivals_secrets_and_tells_it(scene, deputy, client_for):
    client, cymru = client_for(deputy), scene.id("Cymru")
    journal = f"{reverse('club:journal')}?words=search+g1"
    assert "Land Search of G1" not in client.get(journal).text
    client.post(reverse("club:reveal"), {"country": cymru, "reason": "They asked me to file"})

    assert "Land Search of G1" in client.get(journal).text
    assert client.get(reverse("realm:coffers", args=[scene.id("Borea")])).status_code == 404
    assert set(Notice.objects.filter(topic="reveal").values_list("country", flat=True)) == {
        None,
        cymru,
    }
    for name, sees in (("Cymru", True), ("Borea", False)):
        log = client_for(scene.liaisons[name]).get(reverse("club:reveals")).text
        assert ("They asked me to file" in log) is sees


def test_exports_hold_the_figures_and_no_formula(scene, client_for):
    scene.run(SendMoney(country=scene.id("Avalon"), to=scene.id("Borea"), stones=500))
    Player.objects.filter(name="Avalon Mage").update(name="=1+1")
    client = client_for(scene.marshall)

    def rows(route, *arguments):
        return list(
            csv.reader(
                io.StringIO(client.get(reverse(route, args=arguments)).content.decode("utf-8-sig"))
            )
        )

    statement = rows("export_statement", scene.id("Avalon"), "csv")
    assert [row[2:4] for row in statement[-2:]] == [["-7500", "57500"], ["-500", "57000"]]
    assert rows("export_holdings", "csv")[1][:5] == ["Avalon", "A1", "Hills", "Castle", "City"]
    assert "'=1+1" in [row[2] for row in rows("export_attendance", "csv")]
    book = load_workbook(
        io.BytesIO(client.get(reverse("export_attendance", args=["xlsx"])).content)
    )
    hostile = [cell for row in book.active.rows for cell in row if cell.value == "=1+1"]
    assert [cell.data_type for cell in hostile] == ["s", "s"]
    rival = client_for(scene.liaisons["Borea"])
    assert (
        rival.get(reverse("export_statement", args=[scene.id("Avalon"), "csv"])).status_code == 404
    )
