"""What people change about their notices."""

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.views.decorators.debug import sensitive_variables

from club.changes import change, fingerprint
from club.models import CalendarLink, Club, Delivery, MailSubscription, Receipt, User, Webhook
from club.models.accounts import ALL_AUDIENCES
from club.notices import discord, discord_sender, outbox, reading, selectors
from club.refusals import Refusal, not_allowed, not_found
from club.viewer import Viewer


@transaction.atomic
def mark_read(actor: Viewer, club: Club, *, through: str) -> None:
    """Marks notices read up to the newest one that was shown. Later ones stay unread."""
    user = _account(actor)
    last = selectors.addressed_to(actor, club).filter(uid=through).first()
    if last is None:
        raise not_found("notice")
    reading.read_up_to(user, last.pk, {ALL_AUDIENCES})
    Receipt.objects.filter(user=user, notice__lte=last.pk).delete()


def mark_opened(actor: Viewer, club: Club, *, notices: str) -> None:
    """Marks some notices read. `notices` holds their uids, with spaces between them."""
    user = _account(actor)
    opened = selectors.unread(actor, club).filter(uid__in=notices.split())
    Receipt.objects.bulk_create(
        (Receipt(user=user, notice=notice) for notice in opened), ignore_conflicts=True
    )


@transaction.atomic
def subscribe(actor: Viewer, *, address: str, key: str | None = None) -> None:
    if not settings.EMAIL_URL:
        raise Refusal("no_mail_server", "This site has no mail server, so it cannot send e-mail.")
    summary = "Asked for their notices by e-mail."
    if _first_time(actor, key, "club.subscribe", summary, address=fingerprint(address)):
        # Dispatch earlier notices first, so that they are not sent to the new recipient.
        outbox.dispatch()
        MailSubscription.objects.update_or_create(
            user=_account(actor), defaults={"address": address}
        )


@transaction.atomic
def unsubscribe(actor: Viewer, *, key: str | None = None) -> None:
    user = _account(actor)
    if _first_time(actor, key, "club.unsubscribe", "Stopped their notices by e-mail."):
        MailSubscription.objects.filter(user=user).delete()
        outbox.waiting().filter(user=user).update(state=Delivery.State.DROPPED)


@transaction.atomic
def renew_calendar_link(actor: Viewer, *, key: str | None = None) -> None:
    """Makes the account's link, and ends any that it had."""
    user = _account(actor)
    if _first_time(actor, key, "club.renew_calendar_link", "Made a new calendar link."):
        CalendarLink.objects.filter(user=user).delete()
        CalendarLink.objects.create(user=user)


@transaction.atomic
def revoke_calendar_link(actor: Viewer, *, key: str | None = None) -> None:
    user = _account(actor)
    if _first_time(actor, key, "club.revoke_calendar_link", "Revoked their calendar link."):
        CalendarLink.objects.filter(user=user).delete()


@sensitive_variables()
@transaction.atomic
def connect_discord(actor: Viewer, *, address: str, key: str | None = None) -> None:
    """Only the ids and the token are kept, so nothing stored can send a post to another host."""
    _require_marshall(actor)
    parts = discord.ADDRESS.fullmatch(address)
    if parts is None:
        raise Refusal(
            "not_a_webhook",
            "That is not a Discord webhook’s address. Use Discord’s “Copy Webhook URL”, "
            "which gives one that begins https://discord.com/api/webhooks/.",
        )
    summary = "Connected a Discord channel."
    if _first_time(actor, key, "club.connect_discord", summary, address=fingerprint(address)):
        # Dispatch earlier notices first, so that they are not sent to the new recipient.
        outbox.dispatch()
        Webhook.objects.all().delete()
        Webhook.objects.create(**parts.groupdict(""))


@transaction.atomic
def disconnect_discord(actor: Viewer, *, key: str | None = None) -> None:
    _require_marshall(actor)
    if _first_time(actor, key, "club.disconnect_discord", "Disconnected the Discord channel."):
        Webhook.objects.all().delete()
        outbox.waiting().filter(user=None).update(state=Delivery.State.DROPPED)


def send_discord_test(actor: Viewer, club: Club, *, key: str | None = None) -> bool:
    """Posts a test at once, so that the Marshall sees how it went. False for a repeat."""
    _require_marshall(actor)
    with transaction.atomic():
        if not Webhook.objects.filter(revoked=False).exists():
            raise Refusal("no_webhook", "Connect a Discord channel first.")
        if not _first_time(actor, key, "club.greet_discord", "Tested the Discord channel."):
            return False
    answer = discord_sender.announce(
        discord.line(f"A test from {club.name}. Its news will appear here.")
    )
    if answer is None:
        raise Refusal("discord_busy", "Discord is busy with other posts. Try again in a minute.")
    if not answer.ok:
        raise Refusal("discord_failed", answer.error)
    return True


@transaction.atomic
def retry_failures(actor: Viewer, *, key: str | None = None) -> None:
    """Resets the attempts of failed deliveries, so that they are tried again."""
    _require_marshall(actor)
    if _first_time(actor, key, "club.retry_notices", "Retried the notices that were given up."):
        given_up = Delivery.objects.filter(state=Delivery.State.FAILED)
        if not Webhook.objects.filter(revoked=False).exists():
            given_up = given_up.exclude(user=None)
        given_up.update(state=Delivery.State.WAITING, attempts=0, due_at=timezone.now())


def _first_time(actor: Viewer, key: str | None, kind: str, summary: str, **details: str) -> bool:
    """Journals a submission, unless it is a repeat. Call inside the transaction that acts."""
    with change(actor, kind, key, **details) as submission:
        if not submission.repeat:
            submission.record(summary)
        return not submission.repeat


def _account(actor: Viewer) -> User:
    if actor.user is None:
        raise not_allowed("Sign in first.")
    return actor.user


def _require_marshall(actor: Viewer) -> None:
    if not actor.is_marshall:
        raise not_allowed("Only the Land Marshall can change how notices are sent.")
