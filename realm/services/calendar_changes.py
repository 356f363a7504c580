"""What the land game does when the calendar changes (T1). `FOLLOW_CALENDAR` names it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import Q
from django.urls import reverse

from club.models import Audience, Notice
from club.viewer import Viewer
from realm.models import BattleTime, ChronicleLine
from realm.rules import docket, unlocking
from realm.rules.state import Realm
from realm.selectors import calendar, sight
from realm.services.battle_plans import tell_sides
from realm.storage import store


@contextmanager
def following(actor: Viewer) -> Iterator[list[str]]:
    """Wraps a change to the calendar, and then fills the list with warnings for the actor."""
    warnings: list[str] = []
    before = _dated(store.load())
    was = calendar.events(before).get(before.clock.current)
    yield warnings
    after = _dated(before)
    current = after.clock.current
    event = calendar.events(after).get(current)
    _reword_chronicle(before, after)
    if not after.clock.locked or (event == was and before.when(current) == after.when(current)):
        return
    destination = after.when(current) if event else "the next campaign event that is added"
    tell_sides(after, docket.battles(after), event, f"has moved to {destination}")
    if event != was and was and not unlocking.lock_is_empty(after):
        # A rained-out event keeps its times, in case the rain-out is undone.
        BattleTime.objects.filter(event=was.pk, event__cancelled=False).delete()
        text = f"The locked declarations and battles of {was} pass to {destination}."
        Notice.objects.create(
            audience=Audience.OFFICERS, topic="event", text=text, link=reverse("realm:desk")
        )
        warnings += [text, *_moving_battles(actor, after)]


def _dated(realm: Realm) -> Realm:
    return realm.draft(dates=calendar.Dates(realm.clock))


def _moving_battles(actor: Viewer, realm: Realm) -> Iterator[str]:
    for battle in docket.battles(realm):
        if sight.runs_battle(actor, battle):
            sides = " against ".join(map(realm.name, battle.sides))
            yield f"This battle moves: {docket.title(battle)} ({sides})."
    if not actor.is_impartial:
        yield "Any battle that is hidden from you moves too."


def _reword_chronicle(before: Realm, after: Realm) -> None:
    """The chronicle names coming events by their dates, which only the calendar decides."""
    turns = {*before.dates, *after.dates}
    moved = {before.when(t): after.when(t) for t in turns if before.when(t) != after.when(t)}
    if not moved:
        return
    old_dates = re.compile("|".join(rf"{re.escape(words)}\b" for words in moved))
    mentions = Q(*(("text__contains", words) for words in moved), _connector=Q.OR)
    lines = list(ChronicleLine.objects.current().filter(mentions))
    for line in lines:
        line.text = old_dates.sub(lambda found: moved[found[0]], line.text)
    ChronicleLine.objects.bulk_update(lines, ["text"])
