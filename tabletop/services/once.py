"""Wraps each write in one transaction with one lock, so that a repeat acts only once."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from club.models import User
from club.models.journal import new_uid
from club.refusals import not_allowed
from club.submissions import details_digest, require_same_details
from club.viewer import Viewer
from tabletop.models import Receipt

KEPT_FOR = timedelta(days=7)


@dataclass(frozen=True)
class Write:
    owner: User
    is_repeat: bool
    uid: str
    """The uid for a record that this write creates. A repeat gets the same one."""


@contextmanager
def submission(actor: Viewer, key: str | None, *details: object) -> Iterator[Write]:
    """Private play stays out of the club's journal, so its keys are kept as receipts."""
    if actor.user is None:
        raise not_allowed("Sign in to save anything.")
    with transaction.atomic():
        # Locks the account's row, so that two requests with one key cannot both act.
        owner = User.objects.select_for_update(no_key=True).get(pk=actor.user.pk)
        if key is None:
            yield Write(owner, False, new_uid())
            return
        Receipt.objects.filter(owner=owner, at__lt=timezone.now() - KEPT_FOR).delete()
        digest, hashed = details_digest([owner.pk, key, details]), details_digest(key)
        if first := Receipt.objects.filter(owner=owner, key=hashed).first():
            require_same_details(first.digest, digest)
        receipt, is_new = Receipt.objects.get_or_create(
            owner=owner, digest=digest, defaults={"key": hashed}
        )
        yield Write(owner, not is_new, receipt.made)
