"""Naming a hex from its panel, and what becomes of the name."""

import pytest
from django.urls import reverse
from django.utils.safestring import mark_safe

from realm.casebook.steps.registry import VERBS
from realm.models import MapVersion
from realm.rules.grid import Grid
from realm.rules.hex_names import named
from realm.rules.records import CountryState, Holding
from realm.rules.state import Realm
from realm.selectors import hex_names
from realm.storage import store

SQUAD = CountryState(id=1, name="Squad A1", capitol="B1", treasury="B1", founding=(), since=1)
REALM = Realm(
    map_version=1,
    maps={1: Grid(labels={"A1": "Old Wood", "B1": "Painted", "H4": "<Fen>"})},
    countries={1: SQUAD},
    holdings={"B1": Holding(at="B1", owner=1, name="Highgate")},
)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("A1, B1 and C1.", "Old Wood (A1), Highgate (B1) and C1."),
        ("Squad A1 claimed A1.", "Squad A1 claimed Old Wood (A1)."),
        ("Old Wood (A1), A11, W-A1, ?at=A1, ruling H4", None),
    ],
)
def test_only_a_hex_is_given_its_name(text, shown):
    assert named(REALM, text) == (shown or text)


def test_a_name_stays_text_in_html():
    html = mark_safe('H4 &amp; <a href="/H4" title="H4">Ruling H4</a>')
    assert hex_names.named(html, lambda: REALM) == "&lt;Fen&gt; (H4)" + html[2:]


def test_a_name_that_an_officer_removes_leaves_the_past_too(realm_case, marshall, client_for):
    game = realm_case({"map": "h h h", "countries": {"Avalon": {"land": ["A1"]}}, "steps": []})
    client, maps = client_for(marshall), MapVersion.objects.count()
    form = f"/realm/countries/{game.id('Avalon')}/name-hex/"
    assert form in client.get("/realm/map/", {"at": "A1", "country": game.id("Avalon")}).text
    receipt = client.post(form, {"at": "A1", "name": "Rude\u202e Wood"}, follow=True)
    assert "The hex is now called Rude Wood (A1)." in receipt.text
    assert MapVersion.objects.count() == maps
    VERBS["event"](game)
    pages = [reverse("realm:map"), reverse("realm:chronicle", args=[1]), reverse("club:inbox")]
    assert all("Rude Wood" in client.get(page).text for page in pages[:2])
    client.post(reverse("realm:remove_hex_name", args=["A1"]), {"reason": "Unkind"})
    assert store.load().holdings["A1"].name == ""
    assert not any("Rude Wood" in client.get(page).text for page in pages)
