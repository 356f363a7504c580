"""Giving battles a time, and telling each country's members of those that they must fight."""

from collections.abc import Iterable
from datetime import date, datetime, time

from django.utils import dateformat

from club.attendance import day_of
from club.changes import change, require_officer
from club.events.notices import notice_about
from club.models import Audience, Club, Event, Notice
from club.refusals import not_allowed
from club.viewer import Viewer
from realm.models import BattleCall, BattleTime
from realm.rules import docket
from realm.rules.grid import Hex
from realm.rules.records import Battle, CountryId
from realm.rules.state import Realm
from realm.selectors import calendar, event_battles, sight
from realm.storage import store


def set_time(
    actor: Viewer,
    event: Event,
    at: Hex,
    *,
    day: date | None = None,
    start: time | None = None,
    key: str | None = None,
) -> None:
    """Without a `day` it is on the event's first. Without a `start`, its time is cleared."""
    require_officer(actor, "give a battle its time")
    with change(actor, "club.time_battle", key, event=event, at=at, day=day, start=start) as this:
        if this.repeat:
            return
        realm, club = store.load(), this.club
        battle = _battle_at(realm, event, at)
        if not sight.runs_battle(actor, battle):
            raise docket.no_such_battle(at)
        days = event.dates(club.zone)
        day = day_of(club, event, day=day or days[0])
        starts_at = None if start is None else datetime.combine(day, start, club.zone)
        if starts_at == event_battles.times(event, club).get(at):
            return
        BattleTime.objects.filter(event=event, at=at).delete()
        if start is not None:
            BattleTime.objects.create(event=event, at=at, day=days.index(day), time=start)
        news = f"will be fought {_in_words(starts_at)}" if starts_at else "no longer has a set time"
        secret = not docket.in_the_open(battle)
        this.record(
            f"{docket.title(battle)} {news}.",
            country_id=battle.sides[0] if secret else None,
            sealed=secret,
        )
        tell_sides(realm, [battle], event, news)


def call_members(actor: Viewer, event: Event, at: Hex, *, key: str | None = None) -> None:
    """A liaison tells their country's members of its search or invasion, which was secret."""
    country = actor.liaison_for
    if country is None:
        raise not_allowed("Only a liaison can call a country’s members to a battle.")
    with change(actor, "club.call_members", key, event=event, at=at) as this:
        if this.repeat:
            return
        realm = store.load()
        battle = _battle_at(realm, event, at)
        if country not in battle.sides:
            raise docket.no_such_battle(at)
        if country in event_battles.told_sides(battle, event_battles.calls(realm)):
            return
        BattleCall.objects.create(turn=realm.clock.current, country_id=country, at=at)
        this.record(f"Called the members to the {docket.title(battle)}.", country_id=country)
        _summons(realm, battle, country, event, this.club).save()


def follow_docket(before: Realm, after: Realm) -> None:
    """After a command, tells members of their new public battles, and of any that is off."""
    listed = {(battle.at, battle.sides) for battle in docket.battles(before)}
    added = [battle for battle in docket.battles(after) if (battle.at, battle.sides) not in listed]
    public, dropped = list(filter(docket.in_the_open, added)), docket.called_off(before, after)
    event = calendar.current_event() if public or dropped else None
    if event is None:
        return
    club = Club.current()
    Notice.objects.bulk_create(
        _summons(after, battle, side, event, club) for battle in public for side in battle.sides
    )
    called = event_battles.calls(before)
    Notice.objects.bulk_create(
        _notice(event, side, f"{docket.title(battle)} has been called off.")
        for battle in dropped
        for side in event_battles.told_sides(battle, called)
    )


def tell_sides(realm: Realm, battles: Iterable[Battle], event: Event | None, news: str) -> None:
    """Tells each side's members, or only its liaisons if the members have not been called."""
    called, notices = event_battles.calls(realm), []
    for battle in battles:
        told = event_battles.told_sides(battle, called)
        for side in battle.sides:
            audience = Audience.COUNTRY_MEMBERS if side in told else Audience.COUNTRY
            notices.append(_notice(event, side, f"{docket.title(battle)} {news}.", audience))
    Notice.objects.bulk_create(notices)


def _battle_at(realm: Realm, event: Event, at: Hex) -> Battle:
    for battle in event_battles.fought_at(realm, event):
        if battle.at == at:
            return battle
    raise docket.no_such_battle(at)


def _summons(realm: Realm, battle: Battle, side: CountryId, event: Event, club: Club) -> Notice:
    enemies = battle.sides if docket.in_the_open(battle) else ()
    against = "".join(f", against {realm.name(enemy)}" for enemy in enemies if enemy != side)
    starts_at = event_battles.times(event, club).get(battle.at)
    when = _in_words(starts_at) if starts_at else f"on {calendar.day_of(event, club.zone)}"
    text = f"{realm.name(side)} needs you {when}: {docket.title(battle)}{against}."
    return _notice(event, side, text)


def _notice(
    event: Event | None, side: CountryId, text: str, audience: str = Audience.COUNTRY_MEMBERS
) -> Notice:
    return notice_about(event, text, audience=audience, country_id=side, topic="muster")


def _in_words(moment: datetime) -> str:
    return dateformat.format(moment, r"\o\n D j M Y \a\t H:i")
