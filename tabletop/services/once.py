"""The frame round every write: one transaction, one lock, and a double tap that acts once."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from hashlib import sha256

from django.db import transaction
from django.utils import timezone

from club.models import User
from club.models.journal import new_uid
from club.refusals import not_allowed
from club.viewer import Viewer
from tabletop.models import Receipt

KEPT_FOR = timedelta(days=7)


@dataclass(frozen=True)
class Submission:
    owner: User
    is_repeat: bool
    uid: str
    """For a record that it makes. A repeat has the same one."""


@contextmanager
def submission(actor: Viewer, key: str | None, *details: object) -> Iterator[Submission]:
    """A repeat has the same key and the same details."""
    if actor.user is None:
        raise not_allowed("Sign in to save anything.")
    with transaction.atomic():
        # An account's writes queue on its own row, so two taps cannot both find no receipt.
        owner = User.objects.select_for_update(no_key=True).get(pk=actor.user.pk)
        if key is None:
            yield Submission(owner, False, new_uid())
            return
        Receipt.objects.filter(owner=owner, at__lt=timezone.now() - KEPT_FOR).delete()
        digest = sha256(json.dumps([owner.pk, key, details], default=str).encode()).hexdigest()
        receipt, is_new = Receipt.objects.get_or_create(owner=owner, digest=digest)
        yield Submission(owner, not is_new, receipt.made)
