from celery import shared_task

from club.notices import discord_sender, mail, outbox


@shared_task(ignore_result=True)
def deliver_notices() -> None:
    """Sends what is due. E-mail comes last, so that a dead mail server holds up nothing."""
    outbox.dispatch()
    try:
        discord_sender.send_due()
    finally:
        mail.send_due()
