"""Erasing a person's private details. The hub adds what lies outside the club's tables."""

from django.db import connection, transaction
from django.db.models import Q

from club import sqlite_files
from club.members.records import clear_private_fields
from club.models import Delivery, JournalEntry, MailSubscription, Player, Signature, User
from club.models.people import new_card


def erase_details(player: Player) -> None:
    """Call it under the club's lock. Names, characters, credits and check-ins all stay."""
    records = [player, *player.merged_records.all()]
    for record in records:
        clear_private_fields(record)
        record.card = new_card()  # So that an old link to sign the waiver stays dead.
        record.save()
    Signature.objects.filter(player__in=records).delete()
    if player.user_id:
        User.objects.filter(pk=player.user_id).update(first_name="", last_name="", email="")
        MailSubscription.objects.filter(user=player.user_id).delete()
        Delivery.objects.filter(user=player.user_id).delete()  # An error can quote the address.
    _drop_fingerprints([record.pk for record in records])
    transaction.on_commit(_empty_write_ahead_log, robust=True)


def _drop_fingerprints(players: list[int]) -> None:
    """Somebody with the site's secret key could test a guess against a fingerprint."""
    theirs = Q(payload__player__in=players) | Q(kind="club.add_player", made__in=players)
    for entry in JournalEntry.objects.filter(theirs, payload__has_key="private"):
        del entry.payload["private"]
        entry.save(update_fields=["payload"])


def _empty_write_ahead_log() -> None:
    """SQLite's log holds earlier copies of the rows until it is written over."""
    if connection.vendor == "sqlite":
        sqlite_files.empty_log()
