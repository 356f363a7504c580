"""Turning what the rules have to say into notices and the chronicle."""

from collections.abc import Iterable

from club.models import Audience, JournalEntry, Notice
from realm.models import ChronicleLine
from realm.rules.records import Turn
from realm.rules.state import News


def notify(news: Iterable[News], entry: JournalEntry) -> None:
    Notice.objects.bulk_create(
        Notice(
            at=entry.at,
            audience=_audience(item),
            country_id=item.country,
            topic=item.topic,
            text=item.text,
            link=_link(item),
        )
        for item in news
    )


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
        return "/realm/desk/"
    if item.war:
        return f"/realm/wars/{item.war}/"
    if item.country is not None and item.topic in ("money", "season"):
        return f"/realm/countries/{item.country}/coffers/"
    if item.country is not None:
        return f"/realm/countries/{item.country}/"
    return f"/realm/map/?at={item.at}" if item.at else ""
