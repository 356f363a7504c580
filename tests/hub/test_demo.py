from datetime import UTC, datetime

import pytest
import time_machine
from django.contrib.auth import authenticate
from django.test import RequestFactory

from club.members import reports
from club.models import Club, JournalEntry, Notice
from harchaon import demo
from realm.selectors import audit
from realm.storage import store
from tests.plain_words import unreadable


@pytest.mark.parametrize(
    "day", [datetime(2031, 5, 25, 4, 30, tzinfo=UTC), datetime(2031, 11, 2, 23, tzinfo=UTC)]
)
def test_the_demo_is_a_sound_club_on_the_day_of_a_siege(db, day):
    with time_machine.travel(day):
        sign_ins = demo.ensure()
        assert demo.ensure() == sign_ins
        club, today = Club.current(), day.date()
        assert {voter.may_vote for voter in reports.voters(club, today)} == {True, False}
        assert any(turnout.guests for turnout in reports.turnouts(today, months=12))
        assert "Perrin" in [absentee.player.name for absentee in reports.absentees(today, weeks=8)]
    realm = store.load()
    assert (realm.clock.closed, realm.clock.locked) == (14, True)
    assert {battle.kind for battle in realm.battles.values()} == {"siege", "search"}
    assert realm.clock.last_season
    assert realm.queued_searches
    assert audit.faults() == []
    assert unreadable(Notice.objects.values_list("text", flat=True)) == []
    assert Notice.objects.filter(topic="muster").earliest("at").at.month != day.month
    assert unreadable(JournalEntry.objects.values_list("summary", flat=True)) == []
    for each in sign_ins:
        assert authenticate(
            RequestFactory().get("/"), username=each.username, password=each.password
        )
