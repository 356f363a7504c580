import pytest
from django.apps import apps
from django.contrib import admin
from django.urls import reverse

from club.models import JournalEntry
from realm.rules.overrides import OverrideRest
from realm.services import schedule
from tests.realm.terms.pages import Open, amend

LEFT_OUT = {
    "magic.Incantation": "A spellbook is its player’s own.",
    "tabletop.Receipt": "It only keeps a double tap from acting twice.",
    "realm.EntryDigest": "Only a replay reads it.",
    "realm.SnapshotData": "It holds every secret, compressed.",
    "realm.KeptByCorrection": "Only a replay reads it, and it holds hidden rolls.",
    "realm.KeptReceipt": "The journal says the same.",
    "realm.BattleCall": "The event's page shows it to those who may know of the battle.",
    "realm.BattleRecord": "Its own page shows it to those who may know of the battle.",
    "realm.BattleReport": "An officer changes or removes it on the battle's record.",
    "realm.Dispute": "An officer decides it from the desk.",
    "realm.BattleTime": "The event's page shows it to those who may know of the battle.",
    "realm.Plan": "A plan is its country’s own, and changes nothing in the realm.",
    "realm.Sweep": "One row, which /healthz reports.",
}
SINGLE_ROWS = {
    "club.Club",
    "club.FrontPage",
    "club.JoinLink",
    "club.Webhook",
    "realm.Head",
    "realm.Rulebook",
}
OURS = [
    model
    for model in apps.get_models()
    if model._meta.app_label in ("club", "realm", "magic", "tabletop")
]
REALMS = [m for m in OURS if m._meta.app_label == "realm" and admin.site.is_registered(m)]


def rows_on(client, model, **query):
    page = client.get(f"/admin/realm/{model}/", query)
    assert page.status_code == 200
    return [row.pk for row in page.context["cl"].result_list]


def pages(client):
    """The text of each of the realm's lists, and of its first rows' own pages."""
    for model in REALMS:
        url = reverse(f"admin:realm_{model._meta.model_name}_changelist")
        listed = client.get(url, {"_facets": "1"})
        assert listed.status_code == 200
        yield listed.text
        found = listed.context["cl"]
        for row in found.result_list[:3] if found.list_display_links else ():
            page = client.get(found.url_for_result(row))
            assert page.status_code == 200
            yield page.text


def test_every_model_is_in_the_admin_with_a_search_or_filters():
    assert {m._meta.label for m in OURS if not admin.site.is_registered(m)} == set(LEFT_OUT)
    shown = {
        m._meta.label: admin.site.get_model_admin(m) for m in OURS if admin.site.is_registered(m)
    }
    bare = {name for name, page in shown.items() if not (page.search_fields or page.list_filter)}
    assert bare <= SINGLE_ROWS


def test_the_marshall_reads_and_searches_all_but_the_seed(client_for, busy_realm, marshall):
    client = client_for(marshall)
    text = "".join(pages(client))
    assert all(secret in text for secret in ("Wyverns", "970,154", "987,654", "Cymru Ranger"))
    assert busy_realm.realm.seed not in text
    assert client.get("/admin/realm/head/", {"seed__startswith": "a"}).status_code == 400
    for model in REALMS:
        rows_on(client, model._meta.model_name, q="cymru", o="1")
    assert rows_on(client, "holding", q="cymru") == ["F1", "G1", "G2"]


def test_an_officer_who_plays_finds_none_of_a_rivals_secrets(
    client_for, busy_realm, avalons_deputy
):
    cymru, client = busy_realm.id("Cymru"), client_for(avalons_deputy)
    ranger = busy_realm.people["Cymru Ranger"]
    busy_realm.run(
        OverrideRest(
            country=cymru, player=ranger.player_id, name=ranger.name, until=3, reason="Ill"
        )
    )
    text = "".join(pages(client))
    assert "383,750" in text
    for secret in ("Wyverns", "970,154", "987,654", "Cymru Ranger", ">E2<", ">F3<"):
        assert secret not in text

    for model in ("work", "party", "voyage", "passage", "ledgerentry"):
        assert rows_on(client, model, q="Cymru") == []
    assert rows_on(client, "work", country__id__exact=cymru) == []
    assert rows_on(client, "countrystate", q="G2") == []
    by_name = rows_on(client, "countrystate")
    assert all(rows_on(client, "countrystate", o=way) == by_name for way in ("3", "-3", "4", "-4"))
    for lookup in ("coffers__gt", "treasury", "treasury__exact"):
        assert client.get("/admin/realm/countrystate/", {lookup: 1}).status_code == 400
    for ending in ("change", "history"):
        assert client.get(f"/admin/realm/contents/E2/{ending}/").url == "/admin/"
    entries = {"app_label": "realm", "model_name": "ledgerentry", "field_name": "entry"}
    assert client.get("/admin/autocomplete/", entries).status_code == 403


def test_game_rows_cannot_be_written(client_for, busy_realm, marshall):
    client = client_for(marshall)
    for route in ("holding/add", "holding/A1/change", "holding/A1/delete", "asset/tower/delete"):
        assert client.post(f"/admin/realm/{route}/", {"post": "yes"}).status_code == 403


def test_an_action_is_previewed_and_then_given_once(client_for, busy_realm, marshall):
    client, entries = client_for(marshall), JournalEntry.objects.count()
    chosen = {"action": "postpone", "_selected_action": ["C1", "E2"]}
    assert "Field battle at C1: postponed." in client.post("/admin/realm/battle/", chosen).text
    assert JournalEntry.objects.count() == entries
    for _ in "12":
        client.post("/admin/realm/battle/", chosen | {"confirmed": "1", "once": "tap"})
    assert JournalEntry.objects.count() == entries + 2
    assert all(battle.outcome.postponed for battle in busy_realm.realm.battles.values())

    lapse = {"action": "confirm_lapse", "_selected_action": busy_realm.id("Borea"), "confirmed": 1}
    assert "Ruling F2" in client.post("/admin/realm/countrystate/", lapse, follow=True).text


@pytest.mark.parametrize(
    ("model", "action", "table"),
    [
        ("work", "withdraw", "works"),
        ("party", "recall", "parties"),
        ("voyage", "anchor", "voyages"),
    ],
)
def test_an_action_withdraws_a_filing(client_for, busy_realm, marshall, model, action, table):
    filed = list(getattr(busy_realm.realm, table))
    chosen = {"action": action, "_selected_action": filed, "confirmed": "1"}
    client_for(marshall).post(f"/admin/realm/{model}/", chosen)
    assert filed
    assert getattr(busy_realm.realm, table) == {}


def test_an_action_locks_the_event(client_for, realm_case, marshall):
    scene = realm_case({"map": "h", "steps": []})
    schedule.sweep(scene.now)
    chosen = {"action": "lock", "_selected_action": 1, "confirmed": "1"}
    client_for(marshall).post("/admin/realm/landevent/", chosen)
    assert scene.realm.clock.locked


def test_reference_data_is_edited_by_commands(client_for, realm_case, marshall):
    scene, client = realm_case({"map": "h", "steps": []}), client_for(marshall)
    for route, change in (("asset/tower", {"cost": 9000}), ("head/1", {"lock_days": 5})):
        url = f"/admin/realm/{route}/change/"
        amend(Open(client, url), "Save", **change)
    assert (scene.realm.assets["tower"].cost, scene.realm.settings.lock_days) == (9000, 5)

    add = "/admin/realm/chartrow/add/?kind=Monsters in hills"
    assert client.post(add, {"low": 1, "high": 5, "name": "Boars"}).status_code == 302
    refused = client.post(add, {"low": 5, "high": 6, "name": "Wolves"}).text
    assert "already mean “Boars”" in refused
    assert 'value="Wolves"' in refused
    drop = {"action": "drop", "_selected_action": list(scene.realm.chart_rows), "confirmed": "1"}
    client.post("/admin/realm/chartrow/", drop)
    kinds = JournalEntry.objects.values_list("kind", flat=True)
    assert [kind.removeprefix("realm.") for kind in kinds][-4:] == [
        *("save_asset", "save_settings", "save_chart_row", "drop_chart_rows")
    ]
