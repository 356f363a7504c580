from datetime import timedelta

from django.utils import timezone

from club.models import Character, Event, Player
from club.prepared import prepared
from tests.factories import CharacterFactory


def test_it_builds_once_and_reads_the_database_each_time(club):
    builds = []

    @prepared
    def named(part, players):
        builds.append(part)
        found = Character.objects.filter(name__contains=part, player__pk__in=players)
        return found.with_credits().select_related("player")

    wool, silk = CharacterFactory(name="100% wool"), CharacterFactory(name="100 silks")
    both = (wool.player_id, silk.player_id)
    assert named("0%", both) == [wool]
    Player.objects.filter(pk=silk.player_id).update(name="Renamed")
    [found] = named("silk", both)
    assert (found, found.player.name, found.credits) == (silk, "Renamed", 0)
    assert named("' OR '1'='1", both) == []
    assert len(builds) == 1
    assert named("100", both[:1]) == [wool]
    assert named("100", ()) == []


def test_times_none_and_options_give_what_the_queryset_gives(club):
    def starts(since, *, cancelled):
        events = Event.objects.filter(cancelled=cancelled).values_list("starts_at", flat=True)
        return events if since is None else events.filter(starts_at__gte=since)

    now, quick = timezone.now().astimezone(club.zone), prepared(starts)
    for hours in (-1, 0, 1):
        Event.objects.create(starts_at=now + timedelta(hours=hours), cancelled=hours > 0)
    found = [quick(since, cancelled=off) for since in (now, None) for off in (False, True)]
    assert found == [list(starts(at, cancelled=off)) for at in (now, None) for off in (False, True)]
    assert [len(rows) for rows in found] == [1, 1, 2, 1]
