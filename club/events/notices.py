"""What every member is told about an event: changes to it, and a reminder."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from club.models import Audience, Club, Event, Notice
from club.selectors.calendar import is_over
from club.text import count


def tell_members(club: Club, event: Event, text: str) -> None:
    """Nobody is told about an event that is over."""
    if not is_over(club, event):
        notice_about(event, text, audience=Audience.MEMBERS, topic="calendar").save()


def tell_of_removal(club: Club, event: Event) -> None:
    """Call before the event is deleted. Its old notices then link to the calendar."""
    calendar = reverse("club:calendar")
    Notice.objects.filter(link=reverse("club:event", args=[event.pk])).update(link=calendar)
    if not (is_over(club, event) or event.cancelled):
        text = f"{event} has been taken off the calendar."
        Notice.objects.create(audience=Audience.MEMBERS, topic="calendar", text=text, link=calendar)


def describe_change(club: Club, before: str, event: Event, changed: set[str]) -> str:
    """The changes that affect a member's plans. It is empty if only the wording has changed."""
    start, fee = event.starts_at.astimezone(club.zone), event.fee.rstrip(".")
    place = event.place.rstrip(".") or "still to be announced"
    news = {
        "starts_at": f"has moved to {event} at {start:%H:%M}",
        "days": f"now lasts {count(event.days, 'day')}",
        "place": f"has a new place: {place}",
        "fee": f"has a new fee: {fee}" if fee else "no longer lists a fee",
        "land_play": f"{'now' if event.land_play else 'no longer'} includes the land game",
    }
    if "place" not in changed:
        news["place_link"] = "has a new link to its place"
    said = [words for name, words in news.items() if name in changed]
    return f"The event of {before} {'. It '.join(said)}." if said else ""


def notice_about(event: Event | None, text: str, **fields: object) -> Notice:
    """An unsaved notice that links to the event's page, and has its reply buttons."""
    link = reverse("club:event", args=[event.pk]) if event else ""
    return Notice(event=event, text=text, link=link, **fields)


def send_reminders(now: datetime) -> None:
    """Sends each reminder that is due, once. Any number may run at the same time."""
    club = Club.current()
    soon = now + timedelta(days=club.reminder_days)
    due = Event.objects.filter(cancelled=False, starts_at__gt=now, starts_at__lte=soon)
    due = due.exclude(reminded_for=F("starts_at"))
    for event in due:
        with transaction.atomic(), timezone.override(club.zone):
            unchanged = due.filter(pk=event.pk, starts_at=event.starts_at)
            if unchanged.update(reminded_for=event.starts_at):
                text = _reminder(club, event)
                notice_about(event, text, audience=Audience.MEMBERS, topic="reminder").save()


def _reminder(club: Club, event: Event) -> str:
    sentences = (
        f"Reminder: {event} starts at {timezone.localtime(event.starts_at):%H:%M}.",
        event.place and f"Place: {event.place.rstrip('.')}.",
        event.fee and f"Fee: {event.fee.rstrip('.')}.",
        "Are you coming?" if club.takes_replies else "",
    )
    return " ".join(filter(None, sentences))
