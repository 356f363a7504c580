"""E-mail: one plain-text message for all that an account has waiting."""

from contextlib import suppress
from time import monotonic

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.urls import reverse
from django.utils import dateformat
from django.utils.text import Truncator

from club.hex_names import named
from club.models import Club, Delivery, MailSubscription, Notice
from club.notices import mail_faults, outbox
from club.notices.selectors import addressed_to
from club.viewer import Viewer

MOST_IN_A_MESSAGE = 100


def send_due() -> None:
    stop = monotonic() + outbox.TURN
    mail = outbox.due().filter(user__isnull=False)
    for user_id in dict.fromkeys(mail.values_list("user", flat=True)):
        if monotonic() > stop:
            return
        if batch := outbox.claim(list(mail.filter(user=user_id)[:MOST_IN_A_MESSAGE])):
            outage = _send(user_id, batch)
            if outage:
                # The remaining messages would each hit the same timeout.
                outbox.failed(outbox.claim(list(mail.all())), outage)
                return


def _send(user_id: int, batch: list[Delivery]) -> str:
    """Returns what is wrong with the mail server, if the fault is not this message's alone."""
    club = Club.current()
    subscription = MailSubscription.objects.select_related("user").filter(user=user_id).first()
    if subscription is None or not subscription.user.is_active or not settings.EMAIL_URL:
        outbox.drop(batch)
        return ""
    allowed = addressed_to(Viewer(subscription.user), club).in_bulk([d.notice_id for d in batch])
    outbox.drop([delivery for delivery in batch if delivery.notice_id not in allowed])
    batch = [delivery for delivery in batch if delivery.notice_id in allowed]
    if not batch:
        return ""
    fault = _hand_over(_compose(club, subscription, [delivery.notice for delivery in batch]))
    if fault is None:
        outbox.sent(batch)
        return ""
    outbox.failed(batch, fault.text, for_good=fault.for_good)
    return fault.text if fault.stops_all else ""


def _hand_over(message: EmailMessage) -> mail_faults.MailFault | None:
    connection, describe = get_connection(timeout=outbox.TIMEOUT), mail_faults.of_connecting
    try:
        connection.open()
        describe = mail_faults.of_sending
        connection.send_messages([message])
    except (OSError, ValueError) as error:
        return describe(error)
    finally:
        with suppress(OSError):  # A message that the server has taken must not be sent again.
            connection.close()
    return None


def _compose(club: Club, subscription: MailSubscription, notices: list[Notice]) -> EmailMessage:
    headline = named(notices[0].text) if len(notices) == 1 else f"{len(notices)} new notices"
    # One line, and nothing that a mail reader would decode as an encoded word.
    subject = " ".join(f"{club.name}: {headline}".split()).replace("=?", "= ?")
    footer = f"The account {subscription.user} at {club.name} asked for these. To stop them, see "
    if settings.PUBLIC_URL:
        footer += settings.PUBLIC_URL + reverse("club:email")
    else:
        footer += "“E-mail” on the site’s More page."
    return EmailMessage(
        subject=Truncator(subject).chars(120),
        body="\n\n".join([*(_paragraph(club, notice) for notice in notices), f"-- \n{footer}\n"]),
        to=[subscription.address],
        headers={"Auto-Submitted": "auto-generated"},
    )


def _paragraph(club: Club, notice: Notice) -> str:
    when = dateformat.format(notice.at.astimezone(club.zone), "D j M Y, H:i")
    return f"{when}\n{named(notice.text)}\n{notice.public_url}".rstrip()
