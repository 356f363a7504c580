"""Stored deliveries: creating them, claiming them, and recording each attempt."""

from collections.abc import Iterable, Iterator
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from club import long_work
from club.models import Audience, Club, Delivery, MailSubscription, Notice, Webhook
from club.notices.selectors import addressed_to
from club.viewer import Viewer

ON_DISCORD = (Audience.PUBLIC, Audience.MEMBERS)
BACK_OFF = tuple(timedelta(minutes=minutes) for minutes in (1, 5, 15, 60, 240, 720, 1440))
MOST_ATTEMPTS = len(BACK_OFF) + 1
LEASE = timedelta(minutes=15)
"""How long a claim lasts. An older one was made by a worker that has died."""

# In seconds. Both channels must finish between two runs, even if a last call times out.
TURN = 15
TIMEOUT = 10


def dispatch() -> None:
    """Creates each new notice's deliveries, once, for the channels that are now enabled.

    A flag marks the notices that are done. A cursor would skip one that committed out of order.
    """
    fresh = Notice.objects.filter(dispatched=False).order_by("pk").values_list("pk", flat=True)
    if not (ids := list(fresh)):
        return
    wanted = list(_deliveries_of(ids))  # It takes a query for each subscriber, so before the lock.
    with transaction.atomic():
        ours = set(fresh.filter(pk__in=ids).select_for_update())
        Delivery.objects.bulk_create(each for each in wanted if each.notice_id in ours)
        Notice.objects.filter(pk__in=ours).update(dispatched=True)


def _deliveries_of(ids: list[int]) -> Iterator[Delivery]:
    if Webhook.objects.filter(revoked=False).exists():
        public = Notice.objects.filter(pk__in=ids, audience__in=ON_DISCORD, in_gazette=False)
        yield from (Delivery(notice=notice) for notice in public)
    if settings.EMAIL_URL:
        club = Club.current()
        for subscription in long_work.steps(MailSubscription.objects.select_related("user")):
            for notice in addressed_to(Viewer(subscription.user), club).filter(pk__in=ids):
                yield Delivery(notice=notice, user=subscription.user)


def waiting() -> QuerySet[Delivery]:
    return Delivery.objects.filter(state=Delivery.State.WAITING)


def due() -> QuerySet[Delivery]:
    """Oldest notice first."""
    found = waiting().filter(due_at__lte=timezone.now())
    return found.select_related("notice").order_by("notice_id")


@transaction.atomic
def claim(deliveries: Iterable[Delivery]) -> list[Delivery]:
    """Returns the deliveries that this worker claimed. No lock is held while they are sent."""
    now, won = timezone.now(), []
    for delivery in deliveries:
        untouched = waiting().filter(pk=delivery.pk, attempts=delivery.attempts, due_at__lte=now)
        if delivery.attempts >= MOST_ATTEMPTS:
            untouched.update(state=Delivery.State.FAILED, error="Sending was interrupted.")
        elif untouched.update(attempts=delivery.attempts + 1, tried_at=now, due_at=now + LEASE):
            delivery.attempts += 1
            won.append(delivery)
    return won


def sent(deliveries: list[Delivery]) -> None:
    _rows(deliveries).update(state=Delivery.State.SENT, error="")


def drop(deliveries: list[Delivery]) -> None:
    _rows(deliveries).update(state=Delivery.State.DROPPED)


def postpone(deliveries: list[Delivery]) -> None:
    """Releases the claims without counting an attempt."""
    _rows(deliveries).update(attempts=F("attempts") - 1, due_at=timezone.now())


@transaction.atomic
def failed(deliveries: list[Delivery], error: str, *, for_good: bool = False) -> None:
    for delivery in deliveries:
        row = waiting().filter(pk=delivery.pk)
        if for_good or delivery.attempts >= MOST_ATTEMPTS:
            row.update(error=error, state=Delivery.State.FAILED)
        else:
            row.update(error=error, due_at=timezone.now() + BACK_OFF[delivery.attempts - 1])


def _rows(deliveries: list[Delivery]) -> QuerySet[Delivery]:
    return Delivery.objects.filter(pk__in=[delivery.pk for delivery in deliveries])
