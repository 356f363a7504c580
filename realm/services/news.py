"""Turning what the rules have to say into notices and the chronicle."""

from collections.abc import Iterable

from django.db.models import Q
from django.urls import reverse
from django.utils import dateformat

from club.access_alerts import tell
from club.models import Audience, JournalEntry, Notice, Office, User
from club.viewer import Viewer
from realm.models import ChronicleLine
from realm.rules import docket
from realm.rules.amendments import enacting
from realm.rules.records import Battle, Turn
from realm.rules.state import News, Realm
from realm.rules.turn import CloseEvent
from realm.selectors import sight


def notify(news: Iterable[News], entry: JournalEntry, *, at_close: bool = False) -> None:
    Notice.objects.bulk_create(
        Notice(
            at=entry.at,
            audience=_audience(item),
            country_id=item.country,
            topic=item.topic,
            text=item.text,
            link=_link(item),
            in_gazette=at_close and item.public,
        )
        for item in news
    )


def announce_gazette(close: CloseEvent, entry: JournalEntry) -> None:
    """It names no result, since a correction may change them. Nothing is drawn until it is read."""
    Notice.objects.create(
        at=entry.at,
        audience=Audience.PUBLIC,
        topic=Notice.GAZETTE,
        text=f"The gazette for the event of {dateformat.format(close.day, 'j F Y')} is out.",
        link=reverse("realm:chronicle", args=[close.turn]),
    )


def announce_called_off(before: Realm, after: Realm) -> None:
    """T8: tells a battle's referee, and each officer who may know of it, that it is off."""
    for battle in docket.called_off(before, after):
        text = f"{docket.title(battle)} has been called off. It will not be fought at this event."
        for account in officials_of(battle):
            tell(account, text, topic="battle", link=reverse("realm:battles"))


def officials_of(battle: Battle) -> list[User]:
    """Its referee, and each officer who may know of it."""
    concerned = Q(pk=battle.referee or 0) | ~Q(office=Office.NONE)
    accounts = User.objects.filter(concerned, is_active=True)
    return [account for account in accounts if sight.runs_battle(Viewer(account), battle)]


def chronicle(news: Iterable[News], entry: JournalEntry, turn: Turn) -> list[ChronicleLine]:
    """Unsaved lines, for the news that is public."""
    return [
        ChronicleLine(
            entry=entry,
            turn=turn,
            topic=item.topic,
            text=item.text,
            war=item.war or "",
            at=item.at or "",
        )
        for item in news
        if item.public
    ]


def _audience(item: News) -> Audience:
    if item.country is not None:
        return Audience.COUNTRY
    return Audience.OFFICERS if item.officers else Audience.PUBLIC


def _link(item: News) -> str:
    if item.officers:
        return reverse("realm:desk")
    if item.topic == enacting.TOPIC:
        return reverse("realm:amendments")
    if item.war:
        return reverse("realm:war", args=[item.war])
    if item.country is not None:
        page = "realm:coffers" if item.topic in ("money", "season") else "realm:country"
        return reverse(page, args=[item.country])
    return reverse("realm:map", query={"at": item.at}) if item.at else ""
