"""Where a member's private details go, and that erasing leaves none."""

from datetime import date

import pytest
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from club import attendance
from club.members import records, waivers
from club.models import Club, JournalEntry, MailSubscription, Notice
from club.services import players
from club.viewer import Viewer
from harchaon.hub.merging import merge_players
from tests.databases import every_row
from tests.factories import CharacterFactory, CountryFactory, EventFactory, UserFactory
from tests.hub.field.test_paper import pages

SECRET = "hushhush"


@pytest.fixture
def event(club):
    return EventFactory()


@pytest.fixture
def fox(marshall, event):
    """A suspended minor who lacks the newest waiver. Each private text has `SECRET` in it."""
    officer = Viewer(marshall)
    Club.objects.update(member_records=True)
    fox = players.add_player(officer, name="Fox", real_name=f"Ann {SECRET}", contact=SECRET)
    players.set_account(officer, fox, UserFactory())
    MailSubscription.objects.create(user=fox.user, address=f"{SECRET}@example.org")
    attendance.check_in(officer, event, CharacterFactory(player=fox, name="Vixen"))
    waiver = waivers.publish(officer, text="Play safely.", sign_again=False)
    typed = dict.fromkeys(("name", "guardian", "emergency_contact"), SECRET)
    waivers.sign(Viewer(fox.user), fox, waiver, is_minor=True, **typed)
    waivers.publish(officer, text="Play very safely.", sign_again=True)
    dates = {"suspended_until": date(2099, 1, 2), "dues_until": date(2098, 3, 4)}
    records.change_record(officer, fox, suspension_reason=SECRET, **dates)
    return fox


def test_the_gate_and_its_paper_warn_with_no_private_detail(fox, event, marshall, client_for):
    for keeper in (marshall, UserFactory(is_referee=True)):
        client = client_for(keeper)
        pdf = client.get(reverse("event_packet", args=[event.pk]))
        for text in (
            client.get(reverse("club:check_in", args=[event.pk])).text,
            client.get(reverse("player_card", args=[fox.card])).text,
            pages(pdf)[0],
        ):
            assert "Suspended until 2 Jan 2099" in text
            assert "No waiver" in text
            assert SECRET not in text


def test_other_members_the_journal_and_notices_hold_nothing_private(fox, client_for):
    client = client_for(UserFactory(liaison_for=CountryFactory()))
    shown = [
        client.get(reverse(route, args=args)).text
        for route, *args in (
            ("club:players",),
            ("club:player", fox.pk),
            ("club_api:player-detail", fox.pk),
            ("player_card", fox.card),
        )
    ]
    for text in (*shown, str([*JournalEntry.objects.values(), *Notice.objects.values()])):
        assert "Fox" in text
        assert not [word for word in (SECRET, "2099-", "2098-", "uspen") if word in text]


def test_a_member_downloads_what_the_club_holds(fox, client_for):
    held = client_for(fox.user).get(reverse("personal_data", args=[fox.pk])).json()
    assert (held["real_name"], held["dues_until"]) == (f"Ann {SECRET}", "2098-03-04")
    assert held["waivers"][0]["text"] == "Play safely."
    assert held["account"]["notices_mailed_to"] == f"{SECRET}@example.org"
    assert [entry["character"] for entry in held["check_ins"]] == ["Vixen"]


def test_a_merge_keeps_the_record_and_the_later_dates(fox, marshall):
    dates = {"suspended_until": date(2030, 1, 1), "dues_until": date(2100, 1, 1)}
    kept = CharacterFactory().player
    records.change_record(Viewer(marshall), kept, suspension_reason="Older", **dates)
    merge_players(Viewer(marshall), kept, fox)
    kept.refresh_from_db()
    assert (kept.suspended_until.year, kept.dues_until.year) == (2099, 2100)
    assert (kept.suspension_reason, kept.guardian, kept.is_minor) == (SECRET, SECRET, True)
    assert kept.signatures.count() == 1


def test_erasing_leaves_no_private_detail_anywhere_and_keeps_the_history(fox, marshall, client_for):
    kept = CharacterFactory().player
    merge_players(Viewer(marshall), kept, fox)
    sheet = f"Player,Character,Class,Credits,Real name\nFox,Vixen,Mage,1,Ann {SECRET}".encode()
    other_officer = client_for(UserFactory(office="deputy"))
    other_officer.post(reverse("moving_in"), {"uploads": SimpleUploadedFile("a.csv", sheet)})

    def sessions():
        return str([session.get_decoded() for session in Session.objects.all()])

    assert SECRET in sessions()
    assert SECRET in str(every_row())
    client_for(marshall).post(reverse("erase_player", args=[kept.pk]), {"sure": "on"})
    assert SECRET not in sessions() + str(every_row())
    assert not JournalEntry.objects.filter(payload__has_key="private").exists()
    kept.refresh_from_db()
    assert (kept.suspended_until, kept.is_minor) == (None, False)
    assert kept.check_ins.get().character.credit_history.count() == 1
