"""Replies, announcements, reminders, and what members are told when an event changes."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from club import attendance
from club.events import announcements, replies
from club.models import Club, Credit, Delivery, Event, JournalEntry, Notice, Reply, Webhook
from club.notices import outbox
from club.notices.selectors import inbox
from club.selectors import people
from club.services import calendar, players
from club.viewer import Viewer
from harchaon.hub.merging import merge_players
from realm.services.schedule import sweep
from tests.club.helpers import form_in, refused, send
from tests.factories import CharacterFactory, EventFactory, UserFactory


@pytest.fixture
def event(club):
    return EventFactory(place="The Meadow")


@pytest.fixture
def member(borea):
    return CharacterFactory(
        player__name="Bryn", player__user=UserFactory(), country=borea
    ).player.user


def told(user):
    return [notice.text for notice in inbox(Viewer(user), Club.current())]


def page_of(client, event):
    return client.get(reverse("club:event", args=[event.pk]))


def edit(client, event, **typed):
    form = form_in(client.get(reverse("club:change_event", args=[event.pk])), "Save")
    return send(client, form, **typed)


def test_an_event_shows_its_details_and_links_only_to_the_web(client_for, marshall, member, event):
    officer = client_for(marshall)
    assert "Give a web address" in edit(officer, event, place_link="ftp://example.org/map").text
    edit(officer, event, place_link="example.org/map", fee="$5", schedule="Noon <b>\r\nFeast")
    page = page_of(client_for(member), event).text
    assert 'href="https://example.org/map"' in page and "$5" in page
    assert "Noon &lt;b&gt;<br>Feast" in page


@pytest.mark.parametrize(
    ("typed", "news"),
    [
        ({"day": "2031-05-04"}, "has moved to Sun 4 May 2031"),
        ({"place": "The Barn"}, "has a new place: The Barn."),
        ({"days": 2}, "now lasts 2 days."),
    ],
)
def test_every_member_is_told_of_a_change(client_for, marshall, member, event, typed, news):
    edit(client_for(marshall), event, **typed)
    (text,) = told(member)
    assert news in text
    assert told(None) == []


def test_new_wording_tells_nobody_and_a_removal_tells_all(client_for, marshall, member, event):
    edit(client_for(marshall), event, description="Bring water")
    assert told(member) == []
    calendar.remove_event(Viewer(marshall), event)
    assert "taken off the calendar" in told(member)[0]


def test_a_rain_out_names_the_next_event(officer, member, event):
    later = EventFactory(starts_at=event.starts_at + timedelta(weeks=2))
    calendar.set_rained_out(officer, event, True)
    assert told(member) == [f"{event} is rained out. The next event is {later}."]


@pytest.mark.parametrize(("choice", "left"), [("keep", 1), ("take_back", 0)])
def test_a_rain_out_asks_about_credits_and_can_be_undone(client_for, officer, event, choice, left):
    client = client_for(officer.user)
    opened = form_in(page_of(client, event), "Rain it out")
    attendance.check_in(officer, event, CharacterFactory())
    asked = send(client, opened)
    assert not Event.objects.get().cancelled
    page = send(client, form_in(asked, "Rain it out and keep"), credits=choice)
    assert (Event.objects.get().cancelled, Credit.objects.count()) == (True, left)
    send(client, form_in(page, "Undo the rain-out"), undo="")
    assert (Event.objects.get().cancelled, Credit.objects.count()) == (False, 1)


def test_undoing_a_rain_out_does_not_return_a_credit_that_was_deducted(officer, event):
    character = CharacterFactory()
    attendance.check_in(officer, event, character)
    players.award_credits(officer, character, amount=-1, reason="Left early")
    for rained_out in (True, False):
        calendar.set_rained_out(officer, event, rained_out, keep_credits=False)
        assert people.characters().get(pk=character.pk).credits == 0


def test_past_dates_are_added_only_after_a_warning(client_for, marshall):
    client, today = client_for(marshall), timezone.now().date()
    form = form_in(client.get(reverse("club:schedule")), "Add to the calendar")
    pattern = {"day": today - timedelta(days=24), "until": today + timedelta(days=5)}
    asked = send(client, form, repeat="weekly", **pattern)
    assert "4 dates, from" in asked.text and not Event.objects.exists()
    agreed = form_in(asked, "Go ahead")
    send(client, agreed)
    send(client, agreed)
    assert Event.objects.count() == 5


def test_a_member_is_reminded_once_and_replies_from_the_notice(client_for, member, event):
    sweep(event.starts_at - timedelta(days=3))
    assert told(member) == []
    for hours in (47, 46):
        sweep(event.starts_at - timedelta(hours=hours))
    (text,) = told(member)
    assert "Place: The Meadow. Are you coming?" in text
    client = client_for(member)
    send(client, form_in(client.get(reverse("club:inbox")), "Maybe"), answer="maybe")
    assert 'value="maybe" class="primary"' in client.get(reverse("club:inbox")).text


def test_a_moved_event_gets_a_new_reminder_and_a_rained_out_one_none(member, event):
    sweep(event.starts_at - timedelta(days=1))
    Event.objects.update(starts_at=event.starts_at + timedelta(weeks=1), cancelled=True)
    sweep(event.starts_at + timedelta(days=6))
    assert len(told(member)) == 1
    Event.objects.update(cancelled=False)
    sweep(event.starts_at + timedelta(days=6))
    assert len(told(member)) == 2


def test_a_club_can_do_without_replies_and_reminders(client_for, member, liaison, event):
    Club.objects.update(takes_replies=False, reminder_days=0)
    sweep(event.starts_at - timedelta(minutes=1))
    assert told(member) == []
    page = page_of(client_for(liaison), event).text
    assert "Are you coming" not in page and "Head count" not in page
    with refused("no_replies"):
        replies.reply(Viewer(member), event, answer="going")


def test_a_reply_to_an_event_that_has_moved_is_confirmed_first(client_for, member, event):
    client = client_for(member)
    opened = form_in(page_of(client, event), "Going")
    Event.objects.update(starts_at=event.starts_at + timedelta(days=1))
    assert "This has changed" in send(client, opened, answer="going").text
    assert not Reply.objects.exists()


def test_rivals_do_not_see_a_countrys_replies(client_for, member, liaison, playing_deputy, event):
    replies.reply(Viewer(member), event, answer="going")
    url = reverse("club_api:event-replies", args=[event.pk])
    for user, sees in ((liaison, True), (playing_deputy, False), (UserFactory(), False)):
        assert ("Bryn" in page_of(client_for(user), event).text) is sees
        assert len(client_for(user).get(url).json()["results"]) == sees
    assert "1 in surcoats could bring 1 ally" in page_of(client_for(liaison), event).text
    assert "oing" not in JournalEntry.objects.last().summary


def test_officers_see_volunteers_until_they_drop_out(client_for, officer, member, event):
    client = client_for(member)
    send(client, form_in(page_of(client, event), "Maybe"), answer="maybe")
    send(client, form_in(page_of(client, event), "Save my offer"), offer="", plays_monsters="on")
    assert replies.staffing(officer, event) == replies.Staffing(0, 1, ["Bryn"], [])
    replies.reply(Viewer(member), event, answer="not_going")
    assert replies.staffing(officer, event).monsters == []


def test_merged_players_keep_their_latest_replies(officer, event):
    kept, duplicate = (CharacterFactory().player for _ in range(2))
    other = EventFactory()
    Reply.objects.create(event=event, player=kept, answer="maybe")
    Reply.objects.create(event=event, player=duplicate, answer="going")
    Reply.objects.create(event=other, player=duplicate, answer="not_going")
    merge_players(officer, kept, duplicate)
    assert dict(kept.replies.values_list("event", "answer")) == {
        event.pk: "going",
        other.pk: "not_going",
    }


def test_only_an_officers_announcement_reaches_everyone_and_discord(
    client_for, marshall, member, liaison, playing_deputy, aria, borea
):
    Webhook.objects.create(discord_id="1", token="t")
    client_for(marshall).post(reverse("club:announce"), {"text": "Feast"})
    client_for(liaison).post(
        reverse("club_api:announcements"),
        {"text": "Plot", "country": borea.pk},
        "application/json",
    )
    assert told(member) == [
        "From liaison (liaison for Borea): Plot",
        "From marshall (Land Marshall): Feast",
    ]
    assert told(playing_deputy) == told(marshall) == ["From marshall (Land Marshall): Feast"]
    outbox.dispatch()
    assert [each.notice.text for each in Delivery.objects.all()] == [
        "From marshall (Land Marshall): Feast"
    ]
    for country in (None, aria):
        with refused("not_allowed"):
            announcements.announce(Viewer(liaison), text="Hello", country=country)
    assert Notice.objects.count() == 2
