from datetime import UTC, datetime, timedelta
from importlib import import_module

import icalendar
from django.apps import apps
from django.urls import reverse

from club.models import CalendarLink, Event
from realm.rules.catalogue import SaveSettings
from tests.factories import EventFactory


def address(user):
    return reverse("calendar_feed", args=[CalendarLink.objects.get_or_create(user=user)[0].token])


def test_the_feed_has_events_and_marks_rain_outs(liaison, client, time_machine):
    time_machine.move_to(datetime(2030, 3, 1, tzinfo=UTC))
    start = datetime(2030, 3, 9, 15, tzinfo=UTC)
    EventFactory(name="Long ago", starts_at=datetime(2029, 1, 1, tzinfo=UTC), closed=True)
    EventFactory(name="Feast; war\r\nEND:VEVENT", starts_at=start, days=2, place="Hill, north")
    EventFactory(starts_at=datetime(2030, 3, 16, 15, tzinfo=UTC), cancelled=True)
    response = client.get(address(liaison))
    feast, rained, lock = icalendar.Calendar.from_ical(response.content).events
    assert (lock["summary"], lock.start) == ("Deadline for land declarations", start)
    assert response["Content-Type"].startswith("text/calendar")
    assert (feast["summary"], feast["location"]) == ("Feast; war END:VEVENT", "Hill, north")
    # The clocks go forward in the club's zone on the second day.
    assert (feast.start, feast.end) == (start, datetime(2030, 3, 11, 4, tzinfo=UTC))
    assert (rained["summary"], rained["status"]) == ("Rained out: Test Shire", "CANCELLED")


def test_a_link_ends_when_it_is_replaced_or_revoked(liaison, client_for, client):
    owner, page = client_for(liaison), reverse("calendar_link")
    first = address(liaison)
    owner.post(page, {"once": "tap"})
    second = address(liaison)
    assert second in owner.post(page, {"once": "tap"}, follow=True).text
    assert (client.get(first).status_code, client.get(second).status_code) == (404, 200)
    owner.post(page, {"revoke": ""})
    assert client.get(second).status_code == 404


def test_a_deactivated_accounts_link_is_dead(liaison, client):
    url = address(liaison)
    liaison.is_active = False
    liaison.save()
    assert client.get(url).status_code == 404


def test_a_wars_deadline_leaves_the_feed_with_its_liaison(realm_case, client):
    scene = realm_case("""
        map: h h h
        countries: {Avalon: {land: [A1]}, Borea: {land: [C1, B1]}}
        steps: [{declare_war: {by: Avalon, at: B1}}, {event: {results: {B1: Avalon}}}]
    """)
    liaison = scene.liaisons["Avalon"]
    assert "Deadline for your move against Borea" in client.get(address(liaison)).text
    liaison.liaison_for = None
    liaison.save()
    assert "Deadline for your move against Borea" not in client.get(address(liaison)).text


def entries(client, user):
    return icalendar.Calendar.from_ical(client.get(address(user)).content).events


def test_only_what_subscribers_already_had_keeps_its_old_uid(club, liaison, client):
    old = EventFactory(starts_at=datetime.now(UTC) + timedelta(days=3))
    event, lock = (entry["uid"] for entry in entries(client, liaison))
    assert (event, lock) == (str(old.calendar_id), f"deadline-lock-1@{club.calendar_id}")
    import_module("club.migrations.0010_calendar_ids_and_discord_threads").name_events(apps, None)
    new = EventFactory(starts_at=old.starts_at + timedelta(days=7))
    uids = [entry["uid"] for entry in entries(client, liaison)]
    assert uids == [f"event-{old.pk}@harchaon", str(new.calendar_id), "deadline-lock-1@harchaon"]


def test_a_moved_event_has_a_later_sequence_and_date(liaison, client, time_machine):
    made, moved = datetime(2030, 3, 1, tzinfo=UTC), datetime(2030, 3, 2, tzinfo=UTC)

    def versions():
        return {(e["sequence"], e["last-modified"].dt) for e in entries(client, liaison)}

    time_machine.move_to(made, tick=False)
    EventFactory(starts_at=datetime(2030, 3, 9, 15, tzinfo=UTC))
    time_machine.move_to(moved, tick=False)
    event = Event.objects.get()
    event.save()
    assert versions() == {(0, made)}
    event.starts_at += timedelta(hours=1)
    event.save()
    assert versions() == {(1, moved)}


def test_a_close_and_an_amendment_each_raise_the_sequence_of_the_lock(realm_case, client):
    scene = realm_case("{map: h h h, countries: {Avalon: {land: [A1]}}}")
    for days in (7, 14):
        EventFactory(starts_at=datetime.now(UTC) + timedelta(days=days))

    def sequence():
        found = entries(client, scene.liaisons["Avalon"])
        return next(entry["sequence"] for entry in found if "deadline-lock" in entry["uid"])

    first = sequence()
    scene.then("[{event: {}}]")
    closed = sequence()
    scene.run(SaveSettings(settings=scene.realm.settings.changed(lock_days=1)))
    assert first < closed < sequence()
