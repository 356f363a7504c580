"""What others are told when the Marshall downloads, backs up or restores the club."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.dateformat import format as format_date

from club import access_alerts, journal
from club.models import Audience, Country, Notice, Reveal, User
from club.refusals import Refusal, not_allowed
from club.text import listing
from club.viewer import SYSTEM, Viewer
from harchaon.archive import backups, upkeep

BACKUP = "archive.backup"
DOWNLOAD = "archive.download"
RESTORE = "archive.restore"
DOUBLE_TAP = timedelta(minutes=1)


def require_marshall(actor: Viewer) -> User:
    if not (actor.is_marshall and actor.user):
        raise not_allowed("Only the Land Marshall looks after the club’s data.")
    return actor.user


def back_up(actor: Viewer, *, key: str | None = None) -> None:
    require_marshall(actor)
    if not journal.earlier(actor, key, BACKUP, {}):
        backups.take("by hand")
        _record_once(actor, BACKUP, "Took a backup.", key=key)


@transaction.atomic
def record_download(actor: Viewer, what: str, *, reason: str, key: str | None = None) -> None:
    """An archive holds every secret, so for a Marshall who plays this is a reveal of them all."""
    marshall = require_marshall(actor)
    if not (actor.is_impartial or reason):
        raise Refusal("reason_needed", "Say why you need every country’s secrets.")
    transaction.on_commit(upkeep.note_download)
    key = key and f"{key}:{what}:{reason}"
    now = timezone.now()
    if earlier := journal.earlier(actor, key, DOWNLOAD, {}):
        if now - earlier.at < DOUBLE_TAP:
            return
        key = None  # Resending an old form downloads newer secrets, so it is recorded too.
    if not _record_once(actor, DOWNLOAD, f"Downloaded {what}.", key=key, reason=reason):
        return
    if not actor.is_impartial:
        rivals = list(Country.objects.exclude(pk__in=actor.countries))
        access_alerts.record(marshall, [*rivals, None], reason, Reveal.Way.ASKED)
        who = access_alerts.playing_officer(actor)
        text = f"{who} downloaded {what}, which holds every country’s secrets. Why: {reason}"
        _tell(rivals, "reveal", text)


def news_of_restore(actor: Viewer, *, made: datetime) -> str:
    """Names those who made a reveal since, whose accounts the archive may not hold."""
    news = (
        f"{access_alerts.name_of(actor)} restored the club to how it stood on {when(made)}. "
        "Whatever was done after that must be done again."
    )
    reveals = Reveal.objects.filter(at__gt=made, way=Reveal.Way.ASKED)
    if lookers := sorted({reveal.officer.known_as for reveal in reveals}):
        news += f" In between, {listing(lookers)} had chosen to see a rival’s secrets."
    return news


@contextmanager
def keeping_reveals(*, since: datetime) -> Iterator[None]:
    """Wraps a restore, to keep existing reveals and to log any access that it grants.

    A restore grants access if it goes back to a day when an officer had no country.
    """
    reveals = list(Reveal.objects.filter(at__gt=since).select_related("officer"))
    before = {_identity(account): was for account, was in access_alerts.access_by_account().items()}
    yield
    accounts = set(map(_identity, User.objects.all()))
    countries = {None: None, **Country.objects.in_bulk()}
    for reveal in reveals:
        if _identity(reveal.officer) in accounts and reveal.country_id in countries:
            Reveal.objects.get_or_create(
                officer_id=reveal.officer_id,
                country=countries[reveal.country_id],
                way=reveal.way,
                reason=reveal.reason,
                at=reveal.at,
                defaults={"until": min(reveal.until, timezone.now())},
            )
    for account, now in access_alerts.access_by_account().items():
        if was := before.get(_identity(account)):
            access_alerts.record_move(account, was, now, "a restore")


def _identity(account: User) -> tuple[int, datetime]:
    """Identifies an account across archives, since another club's reuses the same ids."""
    return account.pk, account.date_joined.replace(microsecond=0)


def announce_restore(news: str, *, key: str | None) -> None:
    """Journals a restore with no actor, since the Marshall's account may not be restored."""
    journal.record(SYSTEM, RESTORE, news, key=key)
    _tell(Country.objects.all(), "restore", news)


def when(moment: datetime) -> str:
    return format_date(timezone.localtime(moment), "j M Y, H:i")


def _record_once(
    actor: Viewer, kind: str, summary: str, *, key: str | None, reason: str = ""
) -> bool:
    """Returns False if a concurrent request with the same key has already recorded it."""
    try:
        with transaction.atomic():
            journal.record(actor, kind, summary, key=key, reason=reason)
    except IntegrityError:
        return False
    return True


def _tell(countries: Iterable[Country], topic: str, text: str) -> None:
    Notice.objects.create(audience=Audience.OFFICERS, topic=topic, text=text)
    for country in countries:
        Notice.objects.create(audience=Audience.COUNTRY, country=country, topic=topic, text=text)
