"""Posting the public news on Discord, one post at a time however many workers there are."""

from itertools import takewhile
from time import monotonic

from django.conf import settings
from django.utils import timezone
from django.utils.module_loading import import_string

from club.hex_names import named
from club.models import Delivery, Notice, Webhook
from club.notices import discord, outbox

MOST_IN_A_MESSAGE = 20


def send_due() -> None:
    stop = monotonic() + outbox.TURN
    while monotonic() < stop and _send_next():
        pass


def announce(content: str, picture: discord.Attachment | None = None) -> discord.Answer | None:
    """Posts at once. None if the webhook is off, in use, or waiting out a rate limit."""
    now = timezone.now()
    free = Webhook.objects.filter(revoked=False, quiet_until__lte=now)
    webhook = free.first()
    if webhook is None or not free.filter(pk=webhook.pk).update(quiet_until=now + outbox.LEASE):
        return None
    answer = discord.post(webhook, content, picture, timeout=outbox.TIMEOUT)
    Webhook.objects.filter(pk=webhook.pk).update(
        quiet_until=timezone.now() + answer.pause, revoked=answer.revoked
    )
    return answer


def _send_next() -> bool:
    """Returns whether to go on."""
    batch = outbox.claim(_one_message(list(outbox.due().filter(user=None)[:MOST_IN_A_MESSAGE])))
    if not batch:
        return False
    answer = announce(*_post(batch))
    if answer is None or answer.rate_limited:
        outbox.postpone(batch)
        return False
    if answer.ok:
        outbox.sent(batch)
    elif answer.revoked:
        outbox.waiting().filter(user=None).update(state=Delivery.State.FAILED, error=answer.error)
    else:
        outbox.failed(batch, answer.error, for_good=answer.wrong_place)
    return answer.ok and not answer.pause


def _one_message(deliveries: list[Delivery]) -> list[Delivery]:
    """Joins as many notices as fit in one message, except that a gazette goes by itself."""
    deliveries = list(takewhile(lambda each: not _is_gazette(each), deliveries)) or deliveries[:1]
    while len(deliveries) > 1 and discord.length(_content(deliveries)) > discord.LONGEST_MESSAGE:
        deliveries = deliveries[:-1]
    return deliveries


def _is_gazette(delivery: Delivery) -> bool:
    return delivery.notice.topic == Notice.GAZETTE


def _post(batch: list[Delivery]) -> discord.Post:
    if _is_gazette(batch[0]):
        return import_string(settings.GAZETTE_POST)(batch[0].notice)
    return discord.Post(_content(batch))


def _content(deliveries: list[Delivery]) -> str:
    notices = (delivery.notice for delivery in deliveries)
    return "\n".join(discord.line(named(notice.text), notice.public_url) for notice in notices)
