from django.apps import apps
from django.contrib import admin
from django.urls import reverse

from club import attendance, journal
from club.models import CharacterClass, JournalEntry
from club.services import links, membership
from tests.factories import CharacterFactory, EventFactory


def test_every_club_model_can_be_listed_searched_and_read(client_for, officer, borea):
    character = CharacterFactory(name="Zoë")
    attendance.check_in(officer, EventFactory(), character)
    membership.ask_to_join(officer, character, borea)
    links.invite(officer, "Ann")
    client = client_for(officer.user)
    for model in apps.get_app_config("club").get_models():
        url = reverse(f"admin:club_{model._meta.model_name}_changelist")
        assert [client.get(url, query).status_code for query in ({}, {"q": "zoe"})] == [200, 200]
        if admin.site.get_model_admin(model).list_display_links is not None:
            for record in model.objects.all()[:1]:
                assert client.get(f"{url}{record.pk}/change/").status_code == 200
    assert "Zoë" in client.get("/admin/club/character/?q=ZOE").text


def test_the_admin_gives_a_deputy_no_way_into_another_account(client_for, deputy, marshall):
    client, url = client_for(deputy), f"/admin/club/user/{marshall.pk}/change/"
    assert marshall.password not in client.get(url).text
    assert client.post(url, {"office": ""}).status_code == 403
    assert client.get("/admin/club/user/?password__startswith=m").status_code == 400
    assert client.get("/admin/knox/authtoken/add/").status_code == 404


def test_the_journal_hides_a_rivals_and_sealed_entries(
    client_for, officer, playing_deputy, aria, borea
):
    entries = {"open": {}, "ours": {"country": aria}, "theirs": {"country": borea}}
    entries["hidden"] = {"sealed": True}
    for name, fields in entries.items():
        journal.record(officer, f"realm.deed_{name}", f"A deed_{name}.", **fields)
    for account, seen in ((playing_deputy, ["open", "ours"]), (officer.user, list(entries))):
        page = client_for(account).get("/admin/club/journalentry/").text
        assert [name for name in entries if f"deed_{name}" in page] == seen


def test_an_edit_of_reference_data_is_journalled_with_both_values(client_for, marshall):
    monk = CharacterClass.objects.get(key="monk")
    client_for(marshall).post(f"/admin/club/characterclass/{monk.pk}/change/", {"name": "Friar"})
    entry = JournalEntry.objects.get()
    assert (entry.actor, entry.payload["changes"]) == (marshall, {"name": ["Monk", "Friar"]})


def test_the_admin_checks_settings_as_the_site_does(client_for, marshall, club):
    typed = {"name": "Shire", "map_audience": "members", "credits_per_rank": 4}
    for zone, saved in (("Middle/Earth", "America/New_York"), ("Europe/Oslo", "Europe/Oslo")):
        client_for(marshall).post(
            f"/admin/club/club/{club.pk}/change/", typed | {"time_zone": zone}
        )
        club.refresh_from_db()
        assert club.time_zone == saved
