from datetime import UTC, date, datetime, time

import pytest
import time_machine
from django.urls import reverse

from club import attendance, recurrence
from club.models import Event, JournalEntry
from club.selectors.calendar import next_event
from club.services import calendar
from club.viewer import Viewer
from tests.club.helpers import refused
from tests.factories import CharacterFactory, UserFactory

NOON = time(12)


def add(actor, day, **details):
    return calendar.schedule(actor, day=day, start=NOON, **details)[0]


def closed(event):
    Event.objects.filter(pk=event.pk).update(closed=True)
    return event


def test_every_other_sunday_stays_at_noon_across_daylight_saving(client_for, marshall, club):
    typed = {"day": "2027-02-28", "start": "12:00", "repeat": "fortnightly", "until": "2027-11-07"}
    for _ in "12":
        client_for(marshall).post(reverse("club:schedule"), typed | {"days": 1, "once": "tap"})
    starts = [event.starts_at for event in Event.objects.all()]
    assert len(starts) == 19
    assert {f"{start.astimezone(club.zone):%a %H:%M}" for start in starts} == {"Sun 12:00"}
    assert [start.hour for start in (starts[0], starts[1], starts[-1])] == [17, 16, 17]


@pytest.mark.parametrize(("first", "days"), [(10, [10, 14, 14, 11]), (31, [31, 28, 28, 25])])
def test_monthly_keeps_to_the_weekday_and_a_fifth_means_the_last(first, days):
    found = recurrence.dates("monthly", date(2027, 1, first), date(2027, 4, 30))
    assert [day.day for day in found] == days


def test_a_pattern_skips_a_weekend_that_is_already_planned(officer, club):
    add(officer, date(2027, 5, 8), days=2)
    added = calendar.schedule(
        officer, day=date(2027, 5, 2), start=NOON, repeat="weekly", until=date(2027, 5, 16)
    )
    assert [event.dates(club.zone)[0].day for event in added] == [2, 16]


@pytest.mark.parametrize(
    ("code", "when"),
    [
        ("bad_date", {"day": date(1, 1, 1)}),
        ("bad_date", {"day": date(9999, 12, 31)}),
        ("bad_date", {"day": date(2027, 1, 1), "repeat": "weekly"}),
        (
            "too_many_events",
            {"day": date(2027, 1, 1), "repeat": "weekly", "until": date(2100, 1, 1)},
        ),
    ],
)
def test_absurd_dates_are_refused(officer, code, when):
    with refused(code):
        add(officer, **when)


def test_only_officers_change_the_calendar(club):
    with refused("not_allowed"):
        add(Viewer(UserFactory(is_referee=True)), date(2027, 5, 2))


def test_a_rain_out_is_journalled_once_and_can_be_undone(officer, club):
    first, second = add(officer, date(2027, 5, 2)), add(officer, date(2027, 5, 9))
    with time_machine.travel(datetime(2027, 5, 1, tzinfo=UTC)):
        for _ in "12":
            calendar.set_rained_out(officer, first, True)
        assert next_event(club) == second
        calendar.set_rained_out(officer, first, False)
        assert next_event(club) == first
    assert JournalEntry.objects.filter(kind="club.rain_out").count() == 2


def test_a_closed_event_can_change_only_its_name_and_place(officer):
    event = closed(add(officer, date(2027, 5, 2)))
    for attempt in (
        lambda: calendar.change_event(officer, event, day=date(2027, 5, 9), start=NOON),
        lambda: calendar.change_event(
            officer, event, day=date(2027, 5, 2), start=NOON, land_play=False
        ),
        lambda: calendar.set_rained_out(officer, event, True),
        lambda: calendar.remove_event(officer, event),
    ):
        with refused("event_closed"):
            attempt()
    calendar.change_event(officer, event, day=date(2027, 5, 2), start=NOON, name="May Day")
    assert Event.objects.get().name == "May Day"


def test_no_land_event_gets_before_a_closed_one_by_any_road(officer):
    rained = add(officer, date(2027, 4, 4))
    calendar.set_rained_out(officer, rained, True)
    closed(add(officer, date(2027, 5, 2)))
    later = add(officer, date(2027, 5, 9))
    feast = add(officer, date(2027, 4, 11), land_play=False)
    for attempt in (
        lambda: add(officer, date(2027, 4, 18)),
        lambda: calendar.change_event(officer, later, day=date(2027, 4, 18), start=NOON),
        lambda: calendar.change_event(
            officer, feast, day=date(2027, 4, 11), start=NOON, land_play=True
        ),
        lambda: calendar.set_rained_out(officer, rained, False),
    ):
        with refused("before_closed_event"):
            attempt()


def test_an_event_with_check_ins_keeps_its_day(officer):
    event = add(officer, date(2027, 5, 2))
    attendance.check_in(officer, event, CharacterFactory())
    with refused("has_check_ins"):
        calendar.change_event(officer, event, day=date(2027, 5, 9), start=NOON)
    with refused("event_in_use"):
        calendar.remove_event(officer, event)
    calendar.change_event(officer, event, day=date(2027, 5, 2), start=time(14))
    assert Event.objects.get().starts_at.hour == 18
